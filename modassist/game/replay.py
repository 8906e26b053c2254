"""The state of a game, from its file: the deal, then each move of the history."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from modassist.engine import PUBLIC, Event, Player, Question, fold
from modassist.engine.notation import unquote
from modassist.engine.settings import read_options
from modassist.errors import OrderError, SettingError
from modassist.rules import Ruleset
from modassist.store.entries import Entry
from modassist.store.game_file import GameFile
from modassist.store.seals import commitment, verify_seals

_NAME = r'("(?:[^"\\]|\\.)*"|.+?)'
_NAME_CHANGE = rf"(?i)\s*\*\s*:\s*(?:replace|rename)\s+{_NAME}\s+(?:with|to)\s+{_NAME}\s*"


class Checkpoint(NamedTuple):
    """How things stood when a post was made."""

    events: int
    """How many events there had been."""
    names: tuple[str, ...]
    question: Question[Any, Any] | None
    step: str
    """As the public knows it."""
    asked: frozenset[int]
    """The seats that were awaited, or asked to answer early."""
    public_number: int
    """The post's number as players know it. A silent step has that of the post before it."""
    silent_steps: int
    """How many silent steps in a row end here. In those, only a secret question was answered."""
    on_autopilot: frozenset[int]
    asked_in_secret: bool
    """Whether only a private message can tell those who are awaited what to send."""


class Replay:
    """Raises SettingError for a fault in the file. `upto` stops it at that post."""

    def __init__(self, file: GameFile, ruleset: Ruleset[Any], upto: int | None = None) -> None:
        if file.revision > ruleset.revision:
            raise SettingError(
                ("rules",),
                f"This game uses revision {file.revision} of the rules, and this modassist knows"
                f" up to {ruleset.revision}. Upgrade modassist.",
            )
        self.match = ruleset.start(
            first_names(file), file.seed, file.options, file.setup, file.revision
        )
        self.table = self.match.table
        self.commitment = commitment_of(file, ruleset)
        verify_seals(file.history, self.commitment)
        self.checkpoints: list[Checkpoint] = []
        self.seated_at: dict[int, int] = {}
        """For each seat that a substitute holds, the post that brought them in."""
        self.add_checkpoint()
        for entry in file.history[:upto]:
            self.advance(entry)

    def advance(self, entry: Entry) -> None:
        """Play the next entry of the history."""
        self._play(len(self.checkpoints) - 1, entry.moves)
        if not entry.open:
            self.add_checkpoint()

    def _play(self, entry: int, moves: Sequence[str]) -> None:
        for at, move in enumerate(moves):
            try:
                if move.strip():
                    self.match.replay(move)
            except OrderError as error:
                raise SettingError(
                    ("history", entry, "moves", at),
                    f'In history entry {entry + 1}, "{move[:200]}" cannot be played. {error}',
                ) from None

    def add_checkpoint(self) -> None:
        """Call this when the moves of an entry have all been played."""
        table, question = self.table, self.table.question
        asked = (*self.match.waiting, *question.upcoming()) if question else ()
        public_number = silent_steps = 0
        if self.checkpoints:
            before = self.checkpoints[-1]
            events = table.events[before.events :]
            for welcome in [each for each in events if each.kind == "welcome"]:
                players = (who for who in welcome.audience or () if isinstance(who, Player))
                self.seated_at |= {player.seat: len(self.checkpoints) for player in players}
            silent = before.question is question and events and not any(map(PUBLIC.hears, events))
            public_number = before.public_number + (0 if silent else 1)
            silent_steps = before.silent_steps + 1 if silent else 0
        self.checkpoints.append(
            Checkpoint(
                len(table.events),
                tuple(player.name for player in table.players),
                question,
                table.step_for(PUBLIC),
                frozenset(player.seat for player in asked),
                public_number,
                silent_steps,
                frozenset(player.seat for player in table.players if player.autopilot),
                table.is_asked_in_secret(),
            )
        )

    def events_of(self, number: int) -> list[Event]:
        start = self.checkpoints[number - 1].events if number else 0
        return self.table.events[start : self.checkpoints[number].events]

    def newly_asked(self, number: int) -> frozenset[int]:
        now = self.checkpoints[number]
        if number and (before := self.checkpoints[number - 1]).question is now.question:
            return now.asked - before.asked
        return now.asked


def first_names(file: GameFile) -> list[str]:
    """The names that the game began with. `[[players]]` has those of today."""
    names = [seat.name for seat in file.seats]
    for entry in reversed(file.history):
        for move in reversed(entry.moves):
            if change := name_change(move):
                old, new = change
                names = [old if fold(name) == fold(new) else name for name in names]
    return names


def name_change(move: str) -> tuple[str, str] | None:
    """The old and the new name, if this line of the history replaces or renames a player."""
    change = re.fullmatch(_NAME_CHANGE, move) if "*" in move else None
    return (unquote(change[1]), unquote(change[2])) if change else None


def house_rules(file: GameFile, ruleset: Ruleset[Any]) -> dict[str, Any]:
    """Only the options that differ, so that a new option leaves old hashes as they are."""
    return {
        key: value
        for key, value in read_options(file.options, ruleset.options).items()
        if value != ruleset.options[key].default and (value or ruleset.options[key].default)
    }


def commitment_of(file: GameFile, ruleset: Ruleset[Any]) -> str:
    """The hash that the opening post shows."""
    names, rules = first_names(file), house_rules(file, ruleset)
    return commitment(ruleset.name, file.revision, file.seed, names, rules, file.setup)
