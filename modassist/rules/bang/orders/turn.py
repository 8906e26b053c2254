"""The queue of a player's own turn, and abilities that can be used at any time."""

from collections.abc import Sequence
from typing import Any

from modassist.engine import Event, Question
from modassist.errors import IllegalError, OrderError
from modassist.orders.order import Order
from modassist.rules.bang import plays
from modassist.rules.bang.moves import END, PLAY_VERBS, Move
from modassist.rules.bang.orders.base import MoveOrder, is_asked, looking_ahead, of_type
from modassist.rules.bang.orders.fight import is_threatened
from modassist.rules.bang.orders.forecast import Forecast
from modassist.rules.bang.rules import BangRules
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.units import Card

ON_MY_TURN, NEXT_TURN, REGARDLESS = "on my turn ", "next turn: ", " regardless"
NEW_CARDS = ("gained", "offered", "mined", "guessed")
"""The kinds of event that bring their player cards."""


class TurnOrder(MoveOrder):
    """A play, `end` or a discard."""

    slot = "turn"
    queued = chained = True

    def __init__(self, table: BangRules, player: Cowboy, move: Move) -> None:
        super().__init__(table, player, move)
        self.closes = move == END
        self.public = move.verb != "discard" or not table.modifier.hides_discards
        self.played_at: int | None = None
        """The number of events before its move, once that is made."""

    def mark_used(self) -> None:
        self.played_at = len(self.table.events)

    @property
    def written(self) -> str:
        # In the player's own Duel, a plain "play Beer" could be meant for a lethal hit.
        unclear = is_threatened(self.table, self.player) and self.move.verb in PLAY_VERBS
        return ON_MY_TURN + self.text if unclear and not self.move.target else self.text

    def gist(self, text: str) -> str:
        step = super().gist(text).removesuffix(REGARDLESS)
        is_plain = step.partition(" ")[0] in (*PLAY_VERBS, "end", "discard")
        return step if is_plain else step.partition(", ")[2]  # after "if it hits"

    def answer(self, question: Question[Any, Any]) -> Move | None:
        step = "discard" if self.move.verb == "discard" else "play"
        return self.move if is_asked(question, self.player, step) else None

    def foresee(self, forecast: Forecast) -> None:
        forecast.make(self.move)

    def check(self, earlier: Sequence[Order]) -> None:
        table = self.table
        if not table.is_on_turn(self.player):
            now = f"It is {table.turn.name}'s turn" if table.turns else "No turn has begun"
            is_attacked = is_threatened(table, self.player)
            why = "that is no answer to the attack" if is_attacked else "nothing is aimed at you"
            raise IllegalError(f"{now}, and {why}. {self._when_to_send()}")
        self.check_after(earlier)

    def check_after(self, earlier: Sequence[Order]) -> None:
        """As if the turn were the player's."""
        with looking_ahead(self.table, self.player, earlier) as forecast:
            if self.move.verb == "discard":
                self._check_discard(forecast, earlier)
            elif forecast.ended:
                self._refuse_as_late(earlier)
            elif self.move != END:
                self._check_play(earlier)
            else:
                plays.check_end(self.table, self.player)

    def _when_to_send(self) -> str:
        card = self.move.card
        if card and card.kind.answers and not card.kind.action:
            return 'To answer shots in advance, send "always dodge".'
        return f'To plan your turn now, send "{NEXT_TURN}{self.text}".'

    def _refuse_as_late(self, earlier: Sequence[Order]) -> None:
        if any(order.move == END for order in of_type(TurnOrder, earlier)):
            raise IllegalError(
                f'"{self.text}" comes after your "end", when you can only discard. '
                'To change your turn, send all of it again, beginning with "instead".'
            )
        raise IllegalError(f'"{self.text}" is too late: you have ended, and can only discard.')

    def _check_play(self, earlier: Sequence[Order]) -> None:
        self._check_not_spent(earlier)
        checked = plays.check(self.table, self.player, self.move)
        if checked.pick and not self.move.pick:
            # The only thing to take now is the one that was meant, whatever comes later.
            self.move = self.move._replace(pick=checked.pick)

    def _check_discard(self, forecast: Forecast, earlier: Sequence[Order]) -> None:
        if not forecast.ended:
            raise IllegalError(
                f'You discard after "end", and only down to your hand limit: "end; {self.text}".'
            )
        self._check_not_spent(earlier)
        if forecast.hand_is_known and forecast.excess() <= 0:
            held, limit = len(self.player.hand), self.table.hand_limit(self.player)
            raise IllegalError(
                f'"{self.text}" is not allowed: you would hold {held} and may keep {limit}, '
                "and you discard only down to your limit."
            )
        forecast.make(self.move)

    def _check_not_spent(self, earlier: Sequence[Order]) -> None:
        if (card := self.move.card) is None:
            return
        try:
            plays.held(self.player, self.move.verb, card)
        except OrderError:
            for order in of_type(TurnOrder, earlier):
                if order.move.verb in (self.move.verb, "play") and order.spends(card):
                    raise IllegalError(f'You have no {card} left after "{order.text}".') from None
            raise

    def spends(self, card: Card) -> bool:
        return any(each and each.kind is card.kind for each in (self.move.card, *self.move.cost))

    def stopped_by(self, events: Sequence[Event]) -> str | None:
        for kind, _, facts in events:
            if kind == "eliminated":
                return f"{facts['player']} is out of the game, so you may want to think again."
            if kind in NEW_CARDS and facts["player"] == self.player.name:
                return "You have new cards to look at, so you may want to think again."
        return None


class AnyTimeOrder(MoveOrder):
    """An ability that works off turn. It waits for the card in progress, unless it is lethal."""

    slot = "any time"
    queued = True

    def check(self, earlier: Sequence[Order]) -> None:
        with looking_ahead(self.table, self.player, earlier):
            plays.check(self.table, self.player, self.move)

    def foresee(self, forecast: Forecast) -> None:
        forecast.make(self.move)

    def interject(self, closing: Question[Any, Any] | None) -> Move:
        return self.move

    def answer(self, question: Question[Any, Any]) -> Move | None:
        return self.move if is_asked(question, self.player, "dying") else None
