"""`Game`, the public API. It joins the parts, and holds no rule of its own."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from modassist import order_form
from modassist.allowance import over_allowance
from modassist.deadlines import deadline
from modassist.engine import MODERATOR, PUBLIC, Player, Team, View, Viewer, fold
from modassist.engine.notation import MODERATOR_MARK
from modassist.errors import (
    GameFileError,
    IllegalError,
    ModassistError,
    NothingToResolveError,
    OrderError,
    SettingError,
    UnreadableError,
    did_you_mean,
    listed,
)
from modassist.history.ledger import Ledger
from modassist.orders.book import Receipt
from modassist.orders.order import Rank
from modassist.orders.resolver import Resolver, missing, speaks_to
from modassist.outputs import current_stamps, list_older_files
from modassist.render.dialects import dialect_names
from modassist.replay import name_change
from modassist.rules import find_ruleset
from modassist.store.disk import GameOnDisk, Saved
from modassist.store.entries import Entry
from modassist.store.game_file import GameFile

if TYPE_CHECKING:
    from modassist.history.amending import Amendment
    from modassist.render.renderer import Renderer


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


class Game(Ledger):
    """One game, in memory. Only `load`, `editing` and `save` touch the game file."""

    def __init__(self, file: GameFile, disk: GameOnDisk | None = None) -> None:
        self.disk = disk
        self._own_templates = disk.templates if disk else None
        with file.locating():
            ruleset = find_ruleset(file.game)
            self._check_settings(file, ruleset.steps)
        super().__init__(file, ruleset)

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

    def _check_settings(self, file: GameFile, steps: Sequence[str]) -> None:
        known = dialect_names(self._own_templates)
        if file.dialect not in known:
            hint = did_you_mean(file.dialect, known) or f" There are {listed(known)}."
            raise SettingError(("dialect",), f'There is no dialect "{file.dialect}".{hint}')
        for step in file.deadlines.steps:
            if steps and step not in steps:
                message = f'This game has no step "{step}". Its steps are {listed(steps)}.'
                raise SettingError(("deadlines", "steps", step), message)

    @cached_property
    def renderer(self) -> "Renderer":
        from modassist.render.renderer import Renderer

        return Renderer(self.ruleset.templates, self._own_templates)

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

    # Who and where.

    @property
    def title(self) -> str:
        return self.file.title or self.ruleset.title

    def audience(self, name: str) -> Player | Team:
        team = next((each for each in self.table.teams if fold(each.name) == fold(name)), None)
        return team or self.player(name)

    def missing(self) -> list[str]:
        """The awaited players who have no usable order."""
        return [player.name for player in missing(self.match, self.book)]

    def faults(self) -> list[Fault]:
        keys = order_form.keys_of(self.file.orders, self.aliases)
        return [
            Fault(who.name, self.file.where(("orders", keys.get(who, who.name))), order, reason)
            for who, order, reason in self.book.faults
        ]

    def deadline(self) -> datetime | None:
        return deadline(self.file, self.replay, self.number)

    def status(self, player: str | None = None, *, public: bool = False) -> View:
        """Everything; or what one player, one team or the public may know."""
        viewer = MODERATOR if player is None else Viewer.of(self.audience(player))
        return {
            "game": self.ruleset.name,
            **self.match.status(PUBLIC if public else viewer),
            "missing": self.missing(),
        }

    # Orders and moves.

    def record(self, player: str, text: str) -> list[str]:
        """Store a player's message, and return its orders as they were read."""
        receipt = self.receive(player, text)
        if receipt.problem:
            raise receipt.problem
        return receipt.orders

    def receive(self, name: str, text: str, *, public_only: bool = False, **noted: Any) -> Receipt:
        """As `record`, but a refusal comes back in the receipt. `noted` goes into the log."""
        player = self.player(name)
        text = text.encode(errors="replace").decode().replace("\r\n", "\n")
        receipt, orders = self.book.weigh(player, text, public_only)
        if problem := receipt.problem or self._objection(player, text, receipt):
            receipt = Receipt(receipt.lines, [], [], self._if_too_late(player, receipt) or problem)
        else:
            self.book.accept(player, receipt, orders)
            key = order_form.keys_of(self.file.orders, self.aliases).get(player, player.name)
            line = order_form.line_for(self.book, player, player.name in self.needed())
            self.file.orders[key] = line or ""
            read = tuple(receipt.orders)
            self.log("received", player=player.name, text=text.strip(), read=read, **noted)
            for note in receipt.notes:
                self.log("note", player=player.name, text=note.words)
        return receipt

    def _objection(self, player: Player, text: str, receipt: Receipt) -> OrderError | None:
        too_much = over_allowance(self.file, self.number, player.name, text, receipt.notes)
        return self._if_too_late(player, receipt) or too_much

    def _if_too_late(self, player: Player, receipt: Receipt) -> OrderError | None:
        """The refusal of an order for a step in which the player's move was made with `play`."""
        question = self.table.question
        if not question or player in self.match.waiting or player not in question.awaited():
            return None
        for order in (order for line in receipt.lines for order in line.orders):
            if order.rank is not Rank.STANDING and speaks_to(order, question):
                late = f'"{order.text}" is too late: your move for this step has been made.'
                return IllegalError(late)
        return None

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
            self.log("note", player=sender.name, text=note.words)
        self.book.typed_notes.clear()
        defaulted = [player.name for player in resolver.defaulted]
        self.close_entry(resolver.moves, resolver.notices, defaulted)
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
        from modassist.history.ruling import rule

        return rule(self, ruling)

    def replace(self, old: str, new: str, email: Sequence[str] | str = ()) -> None:
        """Give a seat to a substitute, who inherits no orders, aliases, address or absence."""
        from modassist.history.ruling import replace

        replace(self, self.player(old), new, [email] if isinstance(email, str) else email)

    def rename(self, old: str, new: str) -> None:
        from modassist.history.ruling import rename

        rename(self, self.player(old), new)

    def amend(
        self, player: str, move: str, number: int | None = None, instead_of: str | None = None
    ) -> "Amendment":
        """Correct the latest of the player's moves that `move` can stand in for."""
        from modassist.history.amending import amend

        return amend(self, self.player(player), move, number, instead_of)

    def undo(self) -> Entry:
        """Take back the last entry. Orders sent since are kept as comments."""
        from modassist.history.undoing import undo

        return undo(self)

    def redo(self) -> Entry:
        """Bring back the entry that was last undone, unless the game has gone another way."""
        from modassist.history.undoing import redo

        return redo(self)

    # Posts and messages.

    def post(
        self,
        number: int | None = None,
        dialect: str | None = None,
        *,
        posting_at: datetime | None = None,
    ) -> str:
        """The latest public post, or an earlier one. Post 0 opens the game.

        A silent step has no post, and gives the one before it.
        """
        number = self.narrator.last_public(self._existing(number))
        context = self.narrator.context(self.narrator.as_it_stood(number), PUBLIC, posting_at)
        return self.render("post.j2" if number else "opening.j2", context, dialect)

    def sheet(self, number: int | None = None, dialect: str | None = None) -> str:
        """The public state of the game, to keep in the thread's first post."""
        then = self.narrator.as_it_stood(self._existing(number))
        return self.render("state.j2", self.narrator.context(then, PUBLIC), dialect)

    def pm(self, player: str, number: int | None = None, dialect: str | None = None) -> str:
        """A player's or a team's latest private message, or the one for post `number`."""
        who = self.audience(player)
        numbers = range(self.number, -1, -1)
        # A team's message is a file that is kept up to date, whether or not it had to be sent.
        latest = next(
            n for n in numbers if isinstance(who, Team) or who in self.narrator.recipients(n)
        )
        number = self._existing(latest if number is None else number)
        then = self.narrator.as_it_stood(number)
        if isinstance(who, Team):
            team = then.table.teams[self.table.teams.index(who)]
            return self.render("team.j2", self.narrator.for_team(then, team), dialect)
        me = then.table.players[who.seat]
        if number >= latest:
            orders = self.book.orders[who]
        else:
            aliases = order_form.aliases_of(then.table, self.file.seats)
            form = self.file.history[number].orders
            orders = order_form.open_book(self.ruleset, then.table, aliases, form).orders[me]
        if then is self.replay:
            needed = who.name in self.needed()
        else:
            ready = self.file.history[number - 1].ready if number else ()
            needed = me.seat in then.marks[number].asked and me.name not in ready
        return self.render("pm.j2", self.narrator.for_player(then, me, orders, needed), dialect)

    def recipients(self, number: int | None = None) -> list[str]:
        """The players and teams who have a private message with this post."""
        return [who.name for who in self.narrator.recipients(self._existing(number))]

    def render(self, template: str, context: Mapping[str, Any], dialect: str | None = None) -> str:
        return self.renderer.render(template, context, (dialect or self.file.dialect).lower())

    def _existing(self, number: int | None) -> int:
        if number is not None and not 0 <= number <= self.number:
            raise ModassistError(f"There is no post {number}. They go from 0 to {self.number}.")
        return self.number if number is None else number
