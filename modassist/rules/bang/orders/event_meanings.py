"""What orders mean in a game with events. `../event-orders.toml` has how they are said."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path

from modassist.errors import IllegalError, UnreadableError
from modassist.orders.filing import added
from modassist.orders.order import Cancel, Order
from modassist.rules.bang.catalogue import MODIFIERS
from modassist.rules.bang.moves import DRAW_NONE, END, PASS, Move
from modassist.rules.bang.orders import plans
from modassist.rules.bang.orders.base import cards_in, is_asked, looking_ahead, of_type, step_of
from modassist.rules.bang.orders.events import (
    DALTONS,
    FOR_THE_DALTONS,
    RANCH,
    AlwaysAnswer,
    EventAnswer,
    EventOrder,
    GiveUp,
    event_question_for,
    is_settled,
)
from modassist.rules.bang.orders.meanings import CowboyMeanings
from modassist.rules.bang.orders.turn import NEXT_TURN, TurnOrder
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.units import Modifier

_BY_STEP = {event.step: event for event in MODIFIERS if event.step}
_BY_WORD = {event.verb: event for event in MODIFIERS if event.verb} | {
    str(DRAW_NONE): _BY_STEP["draw"],
    RANCH: _BY_STEP[RANCH],
    DALTONS: _BY_STEP[DALTONS],
}
_WORDS = "|".join(_BY_WORD)
_ORDER = re.compile(
    rf"(?:(?P<when>always|never|cancel) )?(?P<move>(?P<word>{_WORDS})(?: (?P<rest>.*?))??)"
    r"(?: at (?P<life>[1-9]\d?) life)?"
)


class EventMeanings(CowboyMeanings):
    files = (*CowboyMeanings.files, Path(__file__).parents[1] / "event-orders.toml")

    @classmethod
    def slots(cls) -> Mapping[str, Iterable[str]]:
        return {**super().slots(), "event": [event.name for event in MODIFIERS]}

    @classmethod
    def spellings(cls) -> Mapping[str, Iterable[str]]:
        return {**super().spellings(), **{event.name: [event.short_name] for event in MODIFIERS}}

    def situations(self, player: Cowboy, earlier: Sequence[Order]) -> Collection[str]:
        table, now = self.table, set(super().situations(player, earlier))
        event = table.modifier_at_next_turn(player) if "planning" in now else table.modifier
        now.update(each.step for each in (table.modifier, table.event_pile.next) if each)
        if event.other_shot:
            now.add(event.other_shot.name.lower())
        if (question := event_question_for(table, player)) and "planning" not in now:
            now.discard(asked := f"asked-{question.step}")
            if not (is_settled(earlier) or of_type(TurnOrder, earlier)):
                now = (now | {asked}) - {"on-turn"}  # so that "pass" is not "end"
        return now

    def orders(self, player: Cowboy, text: str, earlier: Sequence[Order]) -> Sequence[Order]:
        """An answer that is sent before its question becomes a standing order."""
        words = text.removeprefix(NEXT_TURN)
        if not (found := _ORDER.fullmatch(words.replace(FOR_THE_DALTONS, f"{DALTONS} ", 1))):
            return super().orders(player, text, earlier)
        event = _BY_WORD[found["word"]]
        if event not in self.table.event_pile.box:
            raise IllegalError(f'"{words}" is for {event}, which is not in this game.')
        if found["when"] == "cancel":
            return [Cancel((found["word"] if event.step == "draw" else event.step,), words)]
        is_for_now = words == text and not of_type(plans.NextTurnHeading, earlier)
        if is_for_now and not (found["when"] or found["life"]) and self._is_due(player, event):
            return self._answers(player, event, found, earlier)
        return [self._standing(player, event, found)]

    def order_for(self, player: Cowboy, move: Move, earlier: Sequence[Order]) -> Order:
        question = event_question_for(self.table, player)
        if question and move.verb in {each.verb for each in question.moves(player)}:
            # After the Ranch's "pass", or a play, these words are about the rest of the turn.
            is_past = is_settled(earlier) or of_type(TurnOrder, earlier)
            if not (question.step == RANCH and is_past):
                return EventAnswer(self.table, player, move, question.step)
        return super().order_for(player, move, earlier)

    def _is_due(self, player: Cowboy, event: Modifier) -> bool:
        table = self.table
        is_open = event_question_for(table, player) or is_asked(table.question, player, "draw")
        return bool(is_open) and table.modifier is event and step_of(table) == event.step

    def _answers(
        self, player: Cowboy, event: Modifier, found: re.Match[str], earlier: Sequence[Order]
    ) -> Sequence[Order]:
        if event.step == DALTONS:
            return [self._standing(player, event, found)]
        if event.step != RANCH:
            return super().orders(player, found["move"], earlier)
        moves = [*(Move("discard", card) for card in cards_in(found["rest"] or "")), PASS]
        return [EventAnswer(self.table, player, move, RANCH) for move in moves]

    def _standing(self, player: Cowboy, event: Modifier, found: re.Match[str]) -> EventOrder:
        table, rest = self.table, found["rest"] or ""
        if event.step in (DALTONS, RANCH):
            cards = [] if found["when"] == "never" else cards_in(rest.removesuffix("any"))
            return GiveUp(table, player, event, cards)
        if found["when"] == "never":
            if event.words or rest:
                raise UnreadableError(f'"{found[0]}" is no order. Send {event.hint}.')
            move = DRAW_NONE if event.step == "draw" else Move(event.verb)
            return AlwaysAnswer(table, player, event, move, up_to=0)
        up_to = int(found["life"]) if found["life"] else None
        return AlwaysAnswer(table, player, event, table.parse(found["move"]), up_to)

    def moves(self, player: Cowboy, text: str, earlier: Sequence[Order]) -> list[Move]:
        """If an event makes the player play a shown card, its name alone means that very copy."""
        moves = super().moves(player, text, earlier)
        if player.shown and [move.verb for move in moves] == ["play"]:
            with looking_ahead(self.table, player, earlier):
                shown = player.shown if player.shown in player.hand else None
            if (
                shown
                and moves[0].card is shown.kind.bare
                and not of_type(plans.NextTurnHeading, earlier)
            ):
                return [moves[0]._replace(card=shown)]
        return moves

    def arranged(
        self, player: Cowboy, orders: list[Order], earlier: Sequence[Order]
    ) -> list[Order]:
        """A player who goes on to their plays has finished with the Ranch."""
        orders = super().arranged(player, orders, earlier)
        turn = of_type(TurnOrder, orders)
        if not turn or not is_asked(self.table.question, player, RANCH):
            return orders
        if is_settled(added(earlier, *orders)):
            return orders
        if turn[0].move == END and of_type(EventAnswer, orders):
            raise UnreadableError(
                'Are those cards for the Ranch, or over your limit? Send "ranch CARD, CARD" to draw'
                ' new ones, or "pass; end; discard CARD".'
            )
        at = orders.index(turn[0])
        return [*orders[:at], EventAnswer(self.table, player, PASS, RANCH), *orders[at:]]

    def advice(self, player: Cowboy, kinds: Collection[str]) -> str:
        if event_question_for(self.table, player):
            return f"Send {self.table.modifier.hint}."
        return super().advice(player, kinds)
