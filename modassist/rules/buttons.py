"""The answers that a player can send with one tap."""

from collections.abc import Iterable
from typing import Any, Generic, NamedTuple, TypeVar

from modassist.engine import Move, Question, Table

T = TypeVar("T", bound=Table[Any])

MOST_BUTTONS = 80
"""For one question. With more, a mail would be hard to read, and some programs would clip it."""


class Button(NamedTuple):
    order: str
    label: str
    row: str = ""
    """Buttons with the same row stand together after these words, as in "Shoot: Ann, Bob"."""
    warning: str = ""
    """What the player may not expect of it."""


class Buttons(Generic[T]):
    """A button for each legal move. Use only what the player may know."""

    def __init__(self, table: T, player: Any) -> None:
        self.table = table
        self.player = player

    def moves(self, question: Question[Any, Any]) -> Iterable[Move]:
        """The answers that are worth a button. The player is awaited, or next to be."""
        return question.moves(self.player)

    def button(self, move: Move) -> Button:
        text = str(move)
        return Button(text, text[:1].upper() + text[1:])

    def answers(self, question: Question[Any, Any]) -> list[Button]:
        """Too many are cut from the middle, since `end` and `pass` come last."""
        moves = list(self.moves(question))
        return [self.button(move) for move in moves[:-1][: MOST_BUTTONS - 1] + moves[-1:]]

    def anytime_moves(self) -> Iterable[Move]:
        return self.table.anytime_moves(self.player)

    def at_any_time(self) -> list[Button]:
        return [self.button(move) for move in list(self.anytime_moves())[:MOST_BUTTONS]]
