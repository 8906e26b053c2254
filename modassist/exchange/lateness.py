"""Whether a message answers a question that has closed since."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from modassist.channels.marks import POST, TAP, Mark
from modassist.engine import Player, Question
from modassist.errors import OrderError
from modassist.exchange.tags import Tags
from modassist.game import Game
from modassist.game.deliveries import Deliveries
from modassist.orders.order import Order, Rank
from modassist.orders.receipt import Receipt


def is_late(
    game: Game, player: Player, text: str, mark: Mark | None, arrived: datetime | None
) -> bool:
    """`mark` is that of the mail replied to. Without one, the time of arrival must tell."""
    seen = Tags(game).post_of(mark) if mark else game.latest_post_at(arrived)
    if seen is not None and seen >= game.asked_in:
        return False
    if mark and mark.matter == TAP and (seen is None or not _is_still_open(game, seen)):
        return True  # a button answers one question, and is never an order sent ahead
    receipt = game.book.consider(player, text)
    if not receipt.problem and all(each.rank is Rank.STANDING for each in _orders(receipt)):
        return False
    if seen is None:  # it was undone
        return True
    then = game.narrator.as_it_stood(seen)
    unseen = game.events_since(seen)
    timed = [each for each in _orders(receipt) if each.rank is not Rank.STANDING]
    if not receipt.problem and all(each.is_still_ahead(unseen) for each in timed):
        return False
    is_over = then.table.period != game.period
    if is_over and not (mark and _has_had_nothing_since(game, player, seen)):
        return True

    # Within a round or turn, players may write ahead on any mail. What counts against an order is
    # that it also fits the question which that mail put to them.
    if player.seat not in then.marks[seen].asked:
        return False
    earlier = game.empty_book(then).consider(then.table.players[player.seat], text)
    if not _answers(earlier, then.table.question):
        return False
    if is_over or game.latest_post_at(arrived) < game.asked_in:
        return True
    old, new = game.replay.marks[seen].question, game.question
    same_matter = old is not None and new is not None and old.topic == new.topic
    to_a_receipt = mark is not None and not mark.matter.startswith((POST, TAP))
    asked_again = player in game.match.waiting and _answers(receipt, new)
    return asked_again and not same_matter and not to_a_receipt


def _is_still_open(game: Game, seen: int) -> bool:
    """The matter of that post. One that lasts a whole turn goes on after others have answered."""
    old, new = game.replay.marks[seen].question, game.question
    return old is not None and new is not None and old.topic in (new.topic, game.period)


def _has_had_nothing_since(game: Game, player: Player, seen: int) -> bool:
    """With the digest, a player's newest mail may be many turns old."""
    deliveries = Deliveries(game)
    later = [n for n in range(seen + 1, game.number + 1) if game.first_asked(n) > seen]
    return player.name not in game.needed() and all(
        deliveries.lacks_own_copy(number, player)
        and not game.narrator.had_to_answer(player, number)
        and player.name not in game.history[number - 1].defaulted
        for number in later
    )


def _orders(receipt: Receipt) -> Iterable[Order]:
    return (order for line in receipt.lines for order in line.orders)


def _answers(receipt: Receipt, question: Question[Any, Any] | None) -> bool:
    plain = (order for order in _orders(receipt) if order.rank is Rank.PLAIN)
    try:
        return question is not None and any(order.answer(question) is not None for order in plain)
    except OrderError:
        return True  # it speaks to the question, though wrongly
