"""What all orders share, and where a player stands just now."""

from collections.abc import Sequence
from typing import Any, TypeVar

from modassist.engine import Question
from modassist.errors import IllegalError
from modassist.orders.order import Order, Rank
from modassist.rules.bang import plays
from modassist.rules.bang.moves import PLAY_VERBS, Move
from modassist.rules.bang.names import card_named
from modassist.rules.bang.orders.forecast import Forecast
from modassist.rules.bang.questions import AskOne
from modassist.rules.bang.rules import BangRules
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.units import Action, Card

T = TypeVar("T")


def step_of(table: BangRules) -> str:
    return table.question.step if table.question else ""


def is_asked(question: Question[Any, Any] | None, player: Cowboy, step: str) -> bool:
    return isinstance(question, AskOne) and question.step == step and question.player is player


def action_of(player: Cowboy, move: Move) -> Action | None:
    """What the move does, if it is a play."""
    return plays.action_of(player, move.verb, move.card) if move.verb in PLAY_VERBS else None


def cards_in(text: str) -> list[Card]:
    return [card_named(name.strip()) for name in text.split(",") if name.strip()]


def of_type(kind: type[T], orders: Sequence[Order]) -> list[T]:
    return [order for order in orders if isinstance(order, kind)]


class CowboyOrder(Order):
    def __init__(self, table: BangRules, player: Cowboy) -> None:
        self.table = table
        self.player = player

    def vet(self, earlier: Sequence[Order]) -> None:
        if self._is_out():
            raise IllegalError("You are out of the game, and have no more moves to make.")
        self.check(earlier)

    def check(self, earlier: Sequence[Order]) -> None:
        """Raise IllegalError if the living player's order cannot work."""

    def is_moot(self) -> bool:
        return (not self.player.alive and self._is_out()) or self.has_passed()

    def _is_out(self) -> bool:
        """Standing orders are kept for a player whom an event may bring back."""
        if self.player.alive:
            return False
        return not (self.rank is Rank.STANDING and self.table.may_return(self.player))

    def has_passed(self) -> bool:
        """Whether what it was sent for is over."""
        return False


class MoveOrder(CowboyOrder):
    """An order that names its move outright. It answers the step that its slot names."""

    public = True

    def __init__(self, table: BangRules, player: Cowboy, move: Move) -> None:
        super().__init__(table, player)
        self.move = move

    @property
    def text(self) -> str:
        return str(self.move)

    def answer(self, question: Question[Any, Any]) -> Move | None:
        return self.move if is_asked(question, self.player, self.slot) else None

    def foresee(self, forecast: Forecast) -> None:
        """Change the forecast as the player can be sure that this order would."""


def looking_ahead(table: BangRules, player: Cowboy, earlier: Sequence[Order]) -> Forecast:
    """Use it in a `with`: the table as the player expects it after these orders."""
    # Cards are drawn and taken before the plays that were sent with them.
    orders = sorted(of_type(MoveOrder, earlier), key=lambda order: order.chained)
    return Forecast(table, player, [order.foresee for order in orders])
