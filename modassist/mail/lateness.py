"""Whether a mail answers a question that has closed since."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from modassist import order_form
from modassist.deadlines import first_asked, resolved_at
from modassist.engine import Player, Question
from modassist.errors import OrderError
from modassist.game import Game
from modassist.mail.tags import POST, Mark, version_of
from modassist.orders.book import Receipt
from modassist.orders.order import Order, Rank


def is_late(
    game: Game, player: Player, text: str, mark: Mark | None, arrived: datetime | None
) -> bool:
    """`mark` is that of the mail replied to. Without one, the time of arrival must tell."""
    seen = mark.number if mark else _latest_post_at(game, arrived)
    undone = mark is not None and (
        seen > game.number or mark.version != version_of(game.file.log, seen)
    )
    asked_in = first_asked(game.replay, game.number)
    if seen >= asked_in and not undone:
        return False
    receipt = game.book.consider(player, text)
    if not receipt.problem and all(each.rank is Rank.STANDING for each in _orders(receipt)):
        return False
    if undone:
        return True
    then = game.narrator.as_it_stood(seen)
    if then.table.period != game.table.period:
        return True

    # Within a round or turn, players may write ahead on any mail. What counts against an order is
    # that it also fits the question which that mail put to them.
    if player.seat not in then.marks[seen].asked:
        return False
    aliases = order_form.aliases_of(then.table, game.file.seats)
    book = order_form.open_book(game.ruleset, then.table, aliases, {})
    if not _answers(book.consider(then.table.players[player.seat], text), then.table.question):
        return False
    if _latest_post_at(game, arrived) < asked_in:
        return True
    old, new = game.replay.marks[seen].question, game.table.question
    same_matter = old is not None and new is not None and old.topic == new.topic
    to_a_receipt = mark is not None and mark.matter != POST
    asked_again = player in game.match.waiting and _answers(receipt, new)
    return asked_again and not same_matter and not to_a_receipt


def _latest_post_at(game: Game, moment: datetime | None) -> int:
    number = game.number
    while number and moment and moment < (resolved_at(game.file, number) or moment):
        number -= 1
    return number


def _orders(receipt: Receipt) -> Iterable[Order]:
    return (order for line in receipt.lines for order in line.orders)


def _answers(receipt: Receipt, question: Question[Any, Any] | None) -> bool:
    plain = (order for order in _orders(receipt) if order.rank is Rank.PLAIN)
    try:
        return question is not None and any(order.answer(question) is not None for order in plain)
    except OrderError:
        return True  # it speaks to the question, though wrongly
