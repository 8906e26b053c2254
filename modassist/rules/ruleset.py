"""What a game gives to modassist, in one object."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from importlib import import_module
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from modassist.engine import Chance, Deal, Match, Move, Option, Player, Question, Table, View
from modassist.engine.settings import read_options
from modassist.errors import SettingError, listed
from modassist.orders.meanings import Meanings
from modassist.orders.order import Aliases, Order, Reader

if TYPE_CHECKING:
    from random import Random

    from modassist.rules.buttons import Buttons
    from modassist.rules.topics import Topic

T = TypeVar("T", bound=Table[Any])


class Bot:
    """Plays one seat, from what that seat may know. This one moves at random."""

    def __init__(self, player: Player, random: "Random") -> None:
        self.player = player
        self.random = random

    def move(self, question: Question[Any, Any]) -> Move:
        """Its answer to one question."""
        return self.random.choice(list(question.moves(self.player)))

    def interject(self) -> Move | None:
        """An any-time move that it wants to make now."""
        return None

    def message(self, question: Question[Any, Any], on_file: Sequence[Order]) -> str:
        """What it sends when asked, as a person who plans ahead would: the answer and more."""
        return str(self.move(question))


class Ruleset(ABC, Generic[T]):
    """A game. Import the reader and the bot inside their methods: most commands need neither."""

    name: str
    """As in the game file: "cash-n-guns"."""
    title: str
    revision = 1
    """The newest revision of the rules. A fix that would change a replay adds one."""
    player_counts: Collection[int]
    steps: Sequence[str] = ()
    """The steps that `[deadlines.steps]` may name."""
    team_key = ""
    """The key in `[setup.players.NAME]` that names a team, if players may choose teams."""
    open_setup: Collection[str] = ()
    """The keys of `[setup]` that are house rules, and so no secret."""
    options: Mapping[str, Option] = MappingProxyType({})
    templates: Sequence[Path] = ()
    """Folders to look in, in order."""

    @abstractmethod
    def table(self, deal: Deal) -> T:
        """Deal a game. Raises SettingError for an impossible setup."""

    def templates_for(self, table: T) -> Sequence[Path]:
        """The folders for one game, if its options call for more than `templates`."""
        return self.templates

    def reader(self, table: T, aliases: Aliases) -> Reader:
        """Reads players' words. Most games need only `meanings`."""
        from modassist.orders.reader import PhraseReader

        return PhraseReader(self.meanings(table), aliases)

    def meanings(self, table: T) -> Meanings:
        """The game's phrase book, and what its orders mean. By default, its legal moves."""
        from modassist.orders.legal_moves import LegalMoves

        return LegalMoves(table)

    def bot(self, table: T, player: Any, random: "Random") -> Bot:
        return Bot(player, random)

    def buttons(self, table: T, player: Any) -> "Buttons[Any]":
        """What a mail offers to one tap. By default, the legal moves."""
        from modassist.rules.buttons import Buttons

        return Buttons(table, player)

    def topics(self, table: T) -> list["Topic"]:
        """What players can look up. The table has a game's house rules, and none of its secrets."""
        return []

    def hint(self, table: T) -> str:
        """What to write in `[orders]` now. Public: it is also shown by `status`."""
        return f"Round {table.round}, {table.question.step}" if table.question else ""

    def summary(self, status: View) -> tuple[dict[str, Any], dict[str, dict[str, Any]]]:
        """What `status` prints of a view: facts about the game, and a row for each player."""
        return {}, status["players"]

    def traits(self, table: T, player: Any) -> dict[str, str]:
        """What `simulate` counts wins by, besides the seat: {"role": "outlaw"}."""
        return {}

    def tallies(self, table: T) -> dict[str, int]:
        """Numbers about a finished game for `simulate` to add up: {"turns": 31}."""
        return {"rounds": table.round}

    def start(
        self,
        names: Sequence[str],
        seed: str,
        options: Mapping[str, Any] | None = None,
        setup: Mapping[str, Any] | None = None,
        revision: int | None = None,
    ) -> Match:
        """Check the settings, deal, and run to the first question."""
        if len(names) not in self.player_counts:
            counts = sorted(self.player_counts)
            unbroken = len(counts) > 2 and counts[-1] - counts[0] + 1 == len(counts)
            allowed = f"{counts[0]} to {counts[-1]}" if unbroken else listed(counts, "or")
            raise SettingError(
                ("players",), f"{self.title} takes {allowed} players, and there are {len(names)}."
            )
        values = read_options(options or {}, self.options)
        deal = Deal(names, Chance(seed), values, setup or {}, revision or self.revision)
        return Match(self.table(deal))


def shipped_templates(folder: str) -> Path:
    """One of the template folders that come with modassist."""
    # importlib.resources would add 10 ms to every command.
    return Path(import_module("modassist.templates").__path__[0], folder)
