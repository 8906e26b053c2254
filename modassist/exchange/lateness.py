"""Whether a message answers a question that has closed since."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from modassist.channels.reply_codes import BUTTON, POST, ReplyCode
from modassist.engine import Player, Question
from modassist.errors import OrderError
from modassist.exchange.tags import Tags
from modassist.game import Game
from modassist.game.deliveries import Deliveries
from modassist.orders.order import Order, Rank
from modassist.orders.receipt import Receipt


def is_late(
    game: Game, player: Player, text: str, code: ReplyCode | None, arrived: datetime | None
) -> bool:
    """`code` is that of the mail replied to. Without one, the time of arrival decides."""
    seen = Tags(game).post_of(code) if code else game.latest_post_at(arrived)
    if seen is not None and seen >= game.asked_in:
        return False
    if code and code.purpose == BUTTON and (seen is None or not _is_still_open(game, seen)):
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
    if is_over and not (code and _has_had_nothing_since(game, player, seen)):
        return True

    # Within a round or turn, players may write ahead on any mail. What counts against an order is
    # that it also fits the question which that mail put to them.
    if player.seat not in then.checkpoints[seen].asked:
        return False
    earlier = game.empty_book(then).consider(then.table.players[player.seat], text)
    if not _answers(earlier, then.table.question):
        return False
    if is_over or game.latest_post_at(arrived) < game.asked_in:
        return True
    old, new = game.replay.checkpoints[seen].question, game.question
    same_topic = old is not None and new is not None and old.topic == new.topic
    to_a_receipt = code is not None and not code.purpose.startswith((POST, BUTTON))
    asked_again = player in game.match.waiting and _answers(receipt, new)
    return asked_again and not same_topic and not to_a_receipt


def _is_still_open(game: Game, seen: int) -> bool:
    """Whether post `seen`'s question is still open. A player's turn stays open until it ends."""
    old, new = game.replay.checkpoints[seen].question, game.question
    return old is not None and new is not None and old.topic in (new.topic, game.period)


def _has_had_nothing_since(game: Game, player: Player, seen: int) -> bool:
    """Whether no later post reached or concerned them. A digest may be many turns old."""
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
        return True  # it tries to answer the question, though not legally
