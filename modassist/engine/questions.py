"""How a rule asks: it yields a question, and is sent the answers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable, Sequence
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from modassist.engine.events import Viewer
from modassist.engine.players import Player, fold
from modassist.errors import IllegalError, listed

Move: TypeAlias = Any
"""Each game has its own type of move. The engine needs only `str(move)`: its notation."""

P = TypeVar("P", bound=Player)
M = TypeVar("M")
T = TypeVar("T")

Flow: TypeAlias = Generator["Question[Any, Any]", dict[Any, Any], T]
"""A rule in progress. Each question comes back as a dict from player to move."""


class Question(ABC, Generic[P, M]):
    """A decision that the game waits for.

    A ruling or an any-time move can change the table while a question is open, so every method
    looks at the present state. A question that awaits nobody is void, and its rule goes on.
    """

    step: str
    together = False
    """Whether the answers are secret until the last one is in."""

    @abstractmethod
    def awaited(self) -> Sequence[P]:
        """Everyone who must answer, whether or not they have."""

    @abstractmethod
    def moves(self, player: P) -> Iterable[M]:
        """Every legal answer."""

    def check(self, player: P, move: M) -> M:
        """The move in full, or an IllegalError that gives the rule. Changes nothing."""
        legal = list(self.moves(player))
        for each in legal:
            if fold(str(each)) == fold(str(move)):
                return each
        raise IllegalError(f'"{move}" is not possible now. Send {listed(legal[:8], "or")}.')

    def default(self, player: P) -> M:
        """The answer of a player who misses the deadline. Changes nothing."""
        return next(iter(self.moves(player)))

    def upcoming(self) -> Sequence[P]:
        """Who is publicly next to face the same matter, and is asked to answer it already."""
        return ()

    @property
    def topic(self) -> object:
        """Questions with equal topics are one matter: a missed deadline defaults them all."""
        return self

    def details(self, viewer: Viewer) -> dict[str, Any]:
        """What templates may say about the question to this viewer."""
        return {}


class Ask(Question[P, M]):
    """A question to one player."""

    def __init__(self, player: P) -> None:
        self.player = player

    def is_open(self) -> bool:
        """False once an interruption has made the question pointless."""
        return True

    def awaited(self) -> Sequence[P]:
        return (self.player,) if self.is_open() else ()


def ask(question: Ask[P, M]) -> Flow[M | None]:
    """The player's answer, or None if the question became void."""
    answers = yield question
    return answers.get(question.player)


class Interruption(NamedTuple):
    """An any-time move or a ruling that has been checked, and not yet made."""

    text: str
    """Its notation in full, for the history."""
    effect: Callable[[], Flow[None] | None]
    """Makes it. If this asks questions, the open one waits until they are answered."""
