"""Answers to the questions of the event cards: sent when asked, or at any time before."""

from collections.abc import Sequence
from typing import Any

from modassist.engine import Question
from modassist.errors import IllegalError
from modassist.orders.order import Order
from modassist.rules.bang import plays
from modassist.rules.bang.moves import DRAW_DECK, DRAW_NONE, PASS, Move
from modassist.rules.bang.orders.base import MoveOrder, looking_ahead, of_type, step_of
from modassist.rules.bang.orders.forecast import Forecast
from modassist.rules.bang.orders.standing import Standing
from modassist.rules.bang.questions import EventQuestion
from modassist.rules.bang.rules import BangRules
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.units import Card, Modifier

DALTONS, RANCH, PEYOTE = "daltons", "ranch", "peyote"
FOR_THE_DALTONS = "for the Daltons discard "


def event_question_for(table: BangRules, player: Cowboy) -> EventQuestion | None:
    """The event's question that the player can answer now."""
    question = table.question
    if isinstance(question, EventQuestion) and player in (question.player, *question.upcoming()):
        return question
    return None


def is_settled(earlier: Sequence[Order]) -> bool:
    """Whether the orders on file finish the question."""
    return any(order.settles for order in of_type(EventAnswer, earlier))


class EventAnswer(MoveOrder):
    """An answer to the open question."""

    def __init__(self, table: BangRules, player: Cowboy, move: Move, step: str) -> None:
        super().__init__(table, player, move)
        self.slot = step
        self.queued = step in (RANCH, PEYOTE)
        self.settles = move == PASS or not self.queued

    def check(self, earlier: Sequence[Order]) -> None:
        if (question := event_question_for(self.table, self.player)) is None or self.has_passed():
            raise IllegalError(f'"{self.text}" is too late.')
        if self.queued and is_settled(earlier):
            raise IllegalError(f'You have sent "pass". To change it, send "instead {self.text}".')
        with looking_ahead(self.table, self.player, of_type(EventAnswer, earlier)):
            if self.slot == RANCH and self.move.card:
                plays.held(self.player, "discard", self.move.card)
            question.check(self.player, self.move)

    def answer(self, question: Question[Any, Any]) -> Move | None:
        return self.move if question.step == self.slot else None

    def foresee(self, forecast: Forecast) -> None:
        if self.slot == RANCH and self.move.card:
            forecast.make(self.move)
            forecast.hand_is_known = False
        elif self.move.verb == "suit":
            forecast.make(self.move)

    def has_passed(self) -> bool:
        question = event_question_for(self.table, self.player)
        return question is None or question.step != self.slot


class EventOrder(Standing):
    """An answer that is sent ahead. It lasts until its event is over."""

    def __init__(self, table: BangRules, player: Cowboy, event: Modifier) -> None:
        super().__init__(table, player)
        self.event = event
        self.slot = event.step

    def answer(self, question: Question[Any, Any]) -> Move | None:
        is_due = self.table.modifier is self.event and question.step == self.event.step
        return self.move_for(question) if is_due else None

    def move_for(self, question: Question[Any, Any]) -> Move | None:
        raise NotImplementedError

    def has_passed(self) -> bool:
        return self.event in self.table.event_pile.gone

    def warning(self, earlier: Sequence[Order]) -> str | None:
        table, player = self.table, self.player
        is_starting = table.is_on_turn(player) and step_of(table) not in ("play", "discard")
        is_to_come = (
            is_starting or table.event_arrives or table.modifier_at_next_turn(player) is self.event
        )
        if self.has_passed() or (table.modifier is self.event and not is_to_come):
            return f'{self.event} will ask you nothing more, so "{self.text}" comes too late.'
        return None


class AlwaysAnswer(EventOrder):
    """This move if it is possible, and else the default. `up_to` is the most life at which to."""

    def __init__(
        self,
        table: BangRules,
        player: Cowboy,
        event: Modifier,
        move: Move,
        up_to: int | None = None,
    ) -> None:
        super().__init__(table, player, event)
        self.move, self.up_to = move, up_to
        if move == DRAW_NONE:
            self.slot = str(move)  # so that it stands beside an order for the character's own draw

    @property
    def text(self) -> str:
        if self.up_to == 0:
            return f"never {self.move}"
        return f"{self.move} at {self.up_to} life" if self.up_to else f"always {self.move}"

    def check(self, earlier: Sequence[Order]) -> None:
        if self.move.target is self.player:
            raise IllegalError(f"Under {self.event} you can heal only another player.")

    def move_for(self, question: Question[Any, Any]) -> Move | None:
        moves = list(question.moves(self.player))
        if self.move in moves and (self.up_to is None or self.player.life <= self.up_to):
            return self.move
        if self.move == DRAW_NONE and set(moves) - {DRAW_DECK, DRAW_NONE}:
            return None  # the character's own choice is still open
        default: Move = question.default(self.player)
        return default


class GiveUp(EventOrder):
    """Discard the first of these cards that can go, and otherwise do the default."""

    def __init__(
        self, table: BangRules, player: Cowboy, event: Modifier, cards: Sequence[Card]
    ) -> None:
        super().__init__(table, player, event)
        self.cards = list(dict.fromkeys(cards))

    @property
    def text(self) -> str:
        cards = ", ".join(map(str, self.cards))
        if self.slot == DALTONS:
            return FOR_THE_DALTONS + (cards or "any")
        return f"always {RANCH} {cards}" if cards else f"never {RANCH}"

    def move_for(self, question: Question[Any, Any]) -> Move:
        can_go = [move.card for move in question.moves(self.player) if move.card]
        found = next(filter(None, (card.among(can_go) for card in self.cards)), None)
        return Move("discard", found) if found else question.default(self.player)
