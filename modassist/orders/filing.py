"""How new orders join those that a player has on file."""

from collections.abc import Iterable, Sequence
from copy import copy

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


def without_refused(earlier: Sequence[Order], orders: Sequence[Order]) -> list[Order]:
    """What to offer of a message's orders: those that are legal once the others are left out.

    Only further steps of a turn may follow a refused order on the same matter. The turn or the
    choice stays open, so that the player can send another order in its place.
    """
    kept: list[Order] = []
    refused_slots: set[str] = set()
    must_replace = False
    for order in orders:
        is_a_step = order.chained and not order.closes
        if isinstance(order, Note) or (order.slot in refused_slots and not is_a_step):
            continue
        if must_replace:  # the "instead" of a refused order holds for the next
            order = copy(order)
            order.instead = True
        try:
            earlier, must_replace = vetted(earlier, order), False
            kept.append(order)
        except OrderError:
            refused_slots.add(order.slot)
            must_replace = order.instead
    only_cancels = all(isinstance(order, Cancel) for order in kept)
    return [] if refused_slots and only_cancels else kept


def sent_together(sent: Iterable[Order]) -> list[Order]:
    """One message's orders, unless two of them contradict each other."""
    orders: list[Order] = []
    for order in sent:
        rival = next((each for each in orders if replaces(order, each)), None)
        if rival and order.takes_place_of(rival) and rival.text == order.text:
            continue  # it says the same thing again, as in "I take the hit, -1 life"
        if rival is None or order.queued or isinstance(order, Cancel):
            orders.append(order)
        elif both := rival.joined(order):
            orders[orders.index(rival)] = both
        elif rival.text != order.text:
            raise DoubtError(f'It says both "{rival.text}" and "{order.text}". Send one.')
    return orders
