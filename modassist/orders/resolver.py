"""Plays the orders on file until somebody's decision is needed."""

from collections.abc import Collection
from typing import Any

from modassist.engine import Match, Move, Player, Question
from modassist.errors import OrderError
from modassist.orders.book import Choice, Notice, OrderBook
from modassist.orders.order import Order

# Autopilots and standing orders could play on for ever, so one post tells no more than this.
MOST_MOVES = 300


def missing(match: Match, book: OrderBook) -> list[Player]:
    """The awaited players whose orders give no move."""
    question = match.table.question
    return [
        player
        for player in match.waiting
        if question and not player.plays_by_default and book.choose(player, question).move is None
    ]


def asked_early(match: Match, book: OrderBook) -> list[Player]:
    """Those who are next to face the open matter, and have no order that speaks to it."""
    question = match.table.question
    return [
        player
        for player in (question.upcoming() if question else ())
        if question
        and not player.plays_by_default
        and not any(speaks_to(order, question) for order in book.orders[player])
    ]


def speaks_to(order: Order, question: Question[Any, Any]) -> bool:
    try:
        return order.answer(question) is not None
    except OrderError:
        return False


class Resolver:
    """One run of `resolve`. If `moves` stays empty, nothing has changed."""

    def __init__(self, match: Match, book: OrderBook) -> None:
        self.match = match
        self.book = book
        self.moves: list[str] = []
        self.defaulted: list[Player] = []
        self.notices: list[Notice] = []

    def run(self, late: Collection[Player] = ()) -> "Resolver":
        """Play all that can be played. Those in `late` get the default for the open matter."""
        table = self.match.table
        topic = table.question.topic if table.question else None
        while (question := table.question) and len(self.moves) < MOST_MOVES:
            if self._interject(None):
                continue
            excused = late if question.topic == topic else ()
            choices = {player: self.book.choose(player, question) for player in self.match.waiting}
            silent = [player for player, choice in choices.items() if choice.move is None]
            if any(not player.plays_by_default and player not in excused for player in silent):
                if self.moves:
                    self._drop_failures(choices)
                break
            if not self._interject(question):
                self._drop_failures(choices)
                self._answer(question, choices)
        if self.moves:
            self.notices += self.book.weed()
        return self

    def play(self, player: Player, move: Move) -> None:
        """Make one move, and bring the book up to date with it."""
        events = self.match.table.events
        told = len(events)
        self.moves.append(self.match.play(player, move))
        self.notices += self.book.review(events[told:])

    def _interject(self, closing: Question[Any, Any] | None) -> bool:
        for player, order, move in self.book.interjections(closing):
            try:
                if self.match.table.anytime(player, move) is None:
                    continue
            except OrderError:
                continue  # it may become possible later; `weed` drops it if it cannot
            self.book.spend(player, order)
            self.play(player, move)
            return True
        return False

    def _drop_failures(self, choices: dict[Player, Choice]) -> None:
        for player, choice in choices.items():
            for order, reason in choice.failed:
                self.notices += self.book.drop(player, order, reason)

    def _answer(self, question: Question[Any, Any], choices: dict[Player, Choice]) -> None:
        for player, choice in choices.items():
            if choice.order:
                self.book.spend(player, choice.order)
            elif not player.plays_by_default and player not in self.defaulted:
                self.defaulted.append(player)
            self.play(player, choice.move if choice.order else question.default(player))
