"""How new orders join those that a player has on file."""

from collections.abc import Iterable, Sequence

from modassist import limits
from modassist.errors import IllegalError, OrderError
from modassist.orders.order import Cancel, DoubtError, Note, Order


def replaces(new: Order, old: Order) -> bool:
    if isinstance(new, Cancel):
        return not isinstance(old, Note) and new.clears(old)
    if new.rank is not old.rank or (old.slot != new.slot and old.slot not in new.covers):
        return False
    if isinstance(new, Note) or isinstance(old, (Note, Cancel)):
        return False
    return new.instead or not new.queued or new.takes_place_of(old)


def added(orders: Sequence[Order], *more: Order) -> list[Order]:
    """The orders on file after these have joined them, and pushed out what they replace."""
    kept = list(orders)
    for new in more:
        kept = [order for order in kept if not replaces(new, order)]
        kept += [] if isinstance(new, (Cancel, Note)) else [new]
    return kept


def vetted(orders: Sequence[Order], *more: Order) -> list[Order]:
    """As `added`, or else an OrderError that says why one cannot work."""
    after = list(orders)
    for new in more:
        after = added(after, new)
        new.vet([order for order in after if order is not new])
        if len(after) > (most := limits.ORDERS_PER_PLAYER):
            raise IllegalError(f"A player can have at most {most} orders on file.")
    return after


def are_legal(earlier: Sequence[Order], *orders: Order) -> bool:
    try:
        vetted(earlier, *orders)
    except OrderError:
        return False
    return True


def sent_together(sent: Iterable[Order]) -> list[Order]:
    """One message's orders, unless two of them contradict each other."""
    orders: list[Order] = []
    for order in sent:
        rival = next((each for each in orders if replaces(order, each)), None)
        if rival is None or order.queued or isinstance(order, Cancel):
            orders.append(order)
        elif both := rival.joined(order):
            orders[orders.index(rival)] = both
        elif rival.text != order.text:
            raise DoubtError(f'It says both "{rival.text}" and "{order.text}". Send one.')
    return orders
