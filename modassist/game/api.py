"""`Game`, the public API. It joins the parts, and holds no rule of its own."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from modassist import limits
from modassist.engine import MODERATOR, PUBLIC, Player, View, Viewer
from modassist.engine.notation import MODERATOR_MARK
from modassist.engine.rulings import forms_of
from modassist.errors import (
    GameFileError,
    IllegalError,
    NothingToResolveError,
    SettingError,
    UnreadableError,
    did_you_mean,
    listed,
)
from modassist.game import order_form
from modassist.game.deadlines import deadline
from modassist.game.outputs import current_stamps, list_older_files
from modassist.game.receiving import Receiving
from modassist.game.replay import name_change
from modassist.game.weighing import storable
from modassist.orders.order import MOD, SAY
from modassist.orders.resolver import Resolver
from modassist.render.dialects import dialect_names
from modassist.rules import find_ruleset
from modassist.store import times
from modassist.store.disk import GameOnDisk, Saved
from modassist.store.entries import Entry
from modassist.store.game_file import GameFile
from modassist.store.mail_settings import MailSettings
from modassist.store.message_settings import ForumSettings
from modassist.store.records import Configured, Said, TeamNote

if TYPE_CHECKING:
    from modassist.game.amending import Amendment


class Fault(NamedTuple):
    """An order typed into `[orders]` that cannot be used."""

    player: str
    where: str
    order: str
    reason: str

    def __str__(self) -> str:
        if self.reason.startswith(f'"{self.order}"'):
            return f"{self.where}: {self.player}'s order {self.reason}"
        return f'{self.where}: {self.player}\'s order "{self.order}": {self.reason}'


class Game(Receiving):
    """One game, in memory. Only `load`, `editing` and `save` touch the game file."""

    def __init__(self, file: GameFile, disk: GameOnDisk | None = None) -> None:
        self.disk = disk
        self.own_templates = disk.templates if disk else None
        with file.locating():
            ruleset = find_ruleset(file.game)
            self._check_settings(file, ruleset.steps)
        super().__init__(file, ruleset, self.own_templates)

    @classmethod
    def loads(cls, text: str) -> Self:
        return cls(GameFile(text))

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        disk = GameOnDisk(path)
        return cls(disk.read(), disk)

    @classmethod
    @contextmanager
    def editing(cls, path: str | os.PathLike[str]) -> Iterator[Self]:
        """Load under the lock, and save on leaving the block unless it raises."""
        disk = GameOnDisk(path)
        if not disk.path.is_file():
            disk.read()  # says why, before the lock makes a folder for a mistyped name
        with disk.locked():
            game = cls(disk.read(), disk)
            yield game
            game.save()

    @contextmanager
    def editing_again(self) -> Iterator[Self]:
        """As `editing`, with this very game unless its file has changed since it was loaded."""
        assert self.disk is not None
        with self.disk.locked():
            game = self if self.disk.is_as_read() else self.load(self.disk.path)
            yield game
            game.save()

    def _check_settings(self, file: GameFile, steps: Sequence[str]) -> None:
        known = dialect_names(self.own_templates)
        if file.dialect not in known:
            hint = did_you_mean(file.dialect, known) or f" There are {listed(known)}."
            raise SettingError(("dialect",), f'There is no dialect "{file.dialect}".{hint}')
        for step in file.deadlines.steps:
            if steps and step not in steps:
                message = f'This game has no step "{step}". Its steps are {listed(steps)}.'
                raise SettingError(("deadlines", "steps", step), message)

    # The file.

    def dumps(self) -> str:
        self.catch_up_form()
        return self.file.dumps()

    def save(self) -> None:
        """Write it back where it was loaded from. Refused if the file has changed since."""
        if self.disk is None:
            raise GameFileError("This game was not loaded from a file. Write `dumps()` to one.")
        text = self.dumps()
        if text != self.file.text:
            self.write(text)

    def write(self, text: str, still_lost: list[Saved] | None = None) -> None:
        """Save this text, and remove the files beside the game that it outdates."""
        assert self.disk is not None
        with self.disk.locked():
            list_older_files(self.disk)
            is_new = not self.disk.path.exists()
            if self.file.changes_settings() and not is_new:
                self.disk.keep_as_read()
            self.disk.write(text, self.file.newline, still_lost=still_lost)
            self.file.was_saved_as(text)
            self.disk.folder.sweep(() if is_new else current_stamps(self))

    def put_files(self, group: str, stamp: str, files: Mapping[str, bytes]) -> dict[str, Path]:
        """Write files beside the game, in place of the group's older ones."""
        assert self.disk is not None
        with self.disk.locked():
            list_older_files(self.disk)
            return self.disk.folder.put(group, stamp, files)

    def written_files(self) -> dict[Path, str]:
        """The files that were written beside the game, each with the digest of its content."""
        assert self.disk is not None
        folder = self.disk.folder
        return {folder.path / each.name: each.digest for each in folder.listed()}

    # Who and where.

    @property
    def path(self) -> Path:
        assert self.disk is not None
        return self.disk.path

    def set_mailbox(self, settings: MailSettings, addresses: Mapping[int, str]) -> None:
        """`addresses` are those of the players, by seat."""
        self.file.mail = settings
        for seat, address in addresses.items():
            self.file.seats[seat] = self.file.seats[seat]._replace(email=(address,))
        if self.file.changes_settings():
            self.keep(Configured())

    def change_seat(self, player: Player, **changes: Any) -> None:
        """Its nicknames, addresses or absence."""
        self.catch_up_form()
        self.file.seats[player.seat] = self.seats[player.seat]._replace(**changes)
        self.replay_again()

    def set_forum(self, settings: ForumSettings, handles: Mapping[int, str]) -> None:
        """`handles` are the forum's names for the players, by seat."""
        self.file.forum = settings
        for seat, handle in handles.items():
            self.file.seats[seat] = self.file.seats[seat]._replace(handle=handle)
        if self.file.changes_settings():
            self.keep(Configured())

    def on_hold(self) -> list[str]:
        """The players with an unclear text in `[orders]`."""
        return sorted(player.name for player in self.book.on_hold)

    def ruling_forms(self) -> Sequence[str]:
        return forms_of(self.table)

    def faults(self) -> list[Fault]:
        keys = order_form.keys_of(self.file.orders, self.aliases)
        return [
            Fault(who.name, self.file.where(("orders", keys.get(who, who.name))), order, reason)
            for who, order, reason in self.book.faults
        ]

    def deadline(self) -> datetime | None:
        return deadline(self.file, self.replay, self.number)

    def is_before_deadline(self) -> bool:
        due = self.deadline()
        return due is not None and times.now() < due

    def status(self, player: str | None = None, *, public: bool = False) -> View:
        """Everything; or what one player, one team or the public may know."""
        viewer = MODERATOR if player is None else Viewer.of(self.audience(player))
        return {
            "game": self.ruleset.name,
            **self.match.status(PUBLIC if public else viewer),
            "missing": self.missing(),
        }

    # Moves.

    def play(self, player: str, move: str) -> None:
        """Make one move now, in the notation. It is final, and the next `resolve` tells of it."""
        if player != MODERATOR_MARK:
            self.play_openly(self.player(player).name, move)
        elif name_change(f"{MODERATOR_MARK}: {move}"):
            self.rule(move)
        else:
            self.play_openly(MODERATOR_MARK, move)

    def resolve(self, *, defaults: bool = False, only: Sequence[str] | str = ()) -> int:
        """Play the orders until a decision is needed. Returns the number of the new post."""
        if self.table.over and not self.has_untold_moves():
            raise NothingToResolveError("The game is over.")
        self.catch_up_form()
        late = self._late([only] if isinstance(only, str) else only) if defaults else []
        early = self.is_before_deadline() if late else False
        if ruled := self.has_untold_ruling():
            self.close_untold_moves()
        resolver = Resolver(self.match, self.book).run(late)
        if ruled and not resolver.moves:
            return self.number
        if not resolver.moves and not self.has_untold_moves():
            still = [name for name in self.missing() if self.player(name) not in late]
            lines = [*map(str, self.faults()), f"Nothing to resolve: waiting for {listed(still)}."]
            raise NothingToResolveError("\n".join(lines))
        for sender, note in self.book.typed_notes:
            if note.word != MOD:  # the moderator typed it
                kind = Said if note.word == SAY else TeamNote
                self.keep(kind(player=sender.name, text=note.words[: limits.NOTES_LENGTH]))
        self.book.typed_notes.clear()
        defaulted = [player.name for player in resolver.defaulted]
        self.close_entry(
            resolver.moves, resolver.notices, defaulted, early=early and bool(defaulted)
        )
        return self.number

    def _late(self, only: Sequence[str]) -> list[Player]:
        needed = order_form.still_needed(self.match, self.book)
        late = [self.player(name) for name in only] or needed
        for player in late:
            if player not in needed:
                raise IllegalError(f"{player.name} is not missing, and needs no default.")
            if player in self.book.on_hold:
                faults = [str(fault) for fault in self.faults() if fault.player == player.name]
                mend = "Mend that order, or clear it if the default should be used."
                raise UnreadableError("\n".join([*faults, mend]))
        return late

    # The moderator's hand. Most commands need none of these modules.

    def rule(self, ruling: str) -> str:
        """Make a ruling, typed freely, as a post of its own. Returns it in the notation."""
        from modassist.game.ruling import rule

        return rule(self, ruling)

    def replace(self, old: str, new: str, email: Sequence[str] | str = ()) -> None:
        """Give a seat to a substitute, who inherits no orders, aliases, address or absence."""
        from modassist.game.ruling import replace

        replace(self, self.player(old), new, [email] if isinstance(email, str) else email)

    def rename(self, old: str, new: str) -> None:
        from modassist.game.ruling import rename

        rename(self, self.player(old), new)

    def amend(
        self, player: str, move: str, number: int | None = None, instead_of: str | None = None
    ) -> "Amendment":
        """Correct the latest of the player's moves that `move` can stand in for."""
        from modassist.game.amending import amend

        return amend(self, self.player(player), move, number, instead_of)

    def undo(self, why: str = "") -> Entry:
        """Take back the last entry. Orders sent since are kept as comments.

        The correction gives `why`, in the moderator's words.
        """
        from modassist.game.undoing import undo

        return undo(self, " ".join(storable(why).split())[: limits.MOVE_LENGTH])

    def redo(self) -> Entry:
        """Bring back the entry that was last undone, unless the game has gone another way."""
        from modassist.game.undoing import redo

        return redo(self)
