"""The base of every game: its state, its rules, and what each viewer may see of it."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, NoReturn, TypeAlias, TypeVar

from modassist.engine.chance import Chance
from modassist.engine.events import MODERATOR, PUBLIC, Audience, Event, Viewer
from modassist.engine.notation import Roster, Words
from modassist.engine.players import Player, Team
from modassist.engine.questions import Flow, Interruption, Move, Question
from modassist.engine.settings import Section
from modassist.errors import OrderError

P = TypeVar("P", bound=Player)

View: TypeAlias = dict[str, Any]
"""Fresh, plain values that JSON can hold. A view never holds a piece of the state."""


class Deal(NamedTuple):
    """All that decides a game, but for its moves."""

    names: Sequence[str]
    chance: Chance
    options: Mapping[str, Any]
    """Checked, with defaults filled in."""
    setup: Mapping[str, Any]
    """As the moderator wrote it."""
    revision: int = 1


class GameOver(Exception):  # noqa: N818  (a signal, not an error)
    """Unwinds every rule in progress."""


class Table(ABC, Generic[P]):
    """One game in progress. A subclass deals in `__init__`, and gives its rules in `play`."""

    notation_words: Collection[str] = ()
    """Lower-case words of the notation. A name that holds one is quoted in moves."""
    order_labels: ClassVar[Sequence[str]] = ()
    """Words that may begin a line as in "Target: Ann", and so name no sender in a paste."""
    ruling_forms: Sequence[str] = ()
    """The game's own rulings as help shows them, such as "wounds NAME N"."""
    team_word: ClassVar[str] = "team"
    """Begins a note to a player's team."""
    harm_events: ClassVar[Collection[str]] = ()
    """The kinds of event in which `player` loses life. A mail player hears of them at once."""

    def __init__(self, deal: Deal, players: Iterable[P]) -> None:
        self.deal = deal
        self.players = list(players)
        self.roster = Roster(self.players, self.notation_words)
        self.teams: list[Team] = []
        self.events: list[Event] = []
        self.round = 1
        self.over = False
        self.winners: list[P] = []
        self.question: Question[Any, Any] | None = None
        """The open question, kept up to date by the Match."""
        self.is_interrupted = False
        """The open question comes from a ruling, and an earlier one waits behind it."""

    # What a game must or may supply.

    @abstractmethod
    def play(self) -> Flow[None]:
        """The whole game, from the first question to `finish`."""

    @abstractmethod
    def player_view(self, player: P, viewer: Viewer) -> View:
        """One player's keys in the status, with None for what the viewer may not know."""

    def view(self, viewer: Viewer) -> View:
        """The game's own keys in the status."""
        return {}

    def step_for(self, viewer: Viewer) -> str:
        """The open step. Override it where the very question is a secret."""
        return self.question.step if self.question else "over"

    def is_asked_in_secret(self) -> bool:
        """Whether the post is not enough for the awaited players to know what they can send."""
        return self.step_for(MODERATOR) != self.step_for(PUBLIC)

    def is_news(self, event: Event, by_default: bool) -> bool:
        """Whether a private event tells more than the thread and its hearer's own orders do."""
        return True

    def is_out(self, player: P) -> bool:
        """Whether they will have no more to do in this game."""
        return False

    def details(self, viewer: Viewer) -> View:
        """More keys for templates: what is too wordy or too slow for the status."""
        return {}

    def parse(self, text: str) -> Move:
        """A move from its notation. Whether it is legal is for the question to say."""
        return text.strip()

    def anytime_moves(self, player: P) -> Iterable[Move]:
        """The moves that this player could make now, though nobody waits for them."""
        return ()

    def anytime(self, player: P, move: Move) -> Interruption | None:
        """None if the move is to answer a question; IllegalError if it cannot be made now."""
        return None

    def ruling(self, words: Words[P]) -> Interruption | None:
        """One of `ruling_forms`, checked; None if the first word begins none of them."""
        return None

    def house_orders(self) -> Sequence[str]:
        """Standing orders that every player starts with."""
        return ()

    @property
    def period(self) -> object:
        """The round or turn. When it changes, all but standing orders lapse."""
        return self.round

    # What a game can use.

    def tell(self, kind: str, to: Audience = None, /, **facts: Any) -> None:
        """Record an event, for everybody or only for those in `to`."""
        # This is Event(kind, to, facts) without the call that a NamedTuple adds.
        self.events.append(tuple.__new__(Event, (kind, to, facts)))

    def finish(self, winners: Iterable[P]) -> NoReturn:
        self.over = True
        self.winners = sorted(winners, key=lambda player: player.seat)
        self.tell("game_over", winners=[player.name for player in self.winners])
        raise GameOver

    def words(self, text: str) -> Words[P]:
        return Words(text, self.roster)

    def named_in(self, section: Section, key: str) -> P | None:
        """The player whom a setting names, if it is there."""
        name = section.text(key, None)
        return None if name is None else self._find_for(section, key, name)

    def player_setups(self, setup: Section, known: Collection[str]) -> Iterator[tuple[P, Section]]:
        """Each player, in seat order, with their `[setup.players.NAME]`, which may be empty."""
        tables = setup.section("players", None)
        keys: dict[P, str] = {}
        for key in tables.values:
            player = self._find_for(tables, key, key)
            if keys.setdefault(player, key) != key:
                raise tables.error(key, f"{player.name} is set up twice. Keep one table.")
        for player in self.players:
            yield player, tables.section(keys.get(player, player.name), known)

    def _find_for(self, section: Section, key: str, name: str) -> P:
        try:
            return self.roster.find(name)
        except OrderError as error:
            raise section.error(key, str(error)) from None
