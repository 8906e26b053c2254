"""A game file and its replay, kept in step as entries are written."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from modassist import limits, order_form
from modassist.engine import Player
from modassist.engine.notation import MODERATOR_MARK, is_by_moderator, is_story
from modassist.errors import IllegalError
from modassist.narration import Narrator
from modassist.orders.book import Notice, OrderBook
from modassist.replay import Replay
from modassist.rules import Ruleset
from modassist.store import times
from modassist.store.entries import Dropped, Entry
from modassist.store.game_file import GameFile
from modassist.store.log import LogEntry
from modassist.store.seals import sealed, unsealed


class Ledger:
    def __init__(self, file: GameFile, ruleset: Ruleset[Any]) -> None:
        self.file = file
        self.ruleset = ruleset
        self.replay_again()

    def replay_again(self) -> None:
        """Take the state afresh from `file`, after its history or players were changed."""
        with self.file.locating():
            self.replay = Replay(self.file, self.ruleset)
            self.match, self.table = self.replay.match, self.replay.table
            self.aliases = order_form.aliases_of(self.table, self.file.seats)
            order_form.keys_of(self.file.orders, self.aliases)
        self.narrator = Narrator(self.file, self.ruleset, self.replay)
        self._form_is_outdated = False
        vars(self).pop("book", None)

    @cached_property
    def book(self) -> OrderBook:
        with self.file.locating():
            return order_form.open_book(self.ruleset, self.table, self.aliases, self.file.orders)

    @property
    def number(self) -> int:
        """The number of the latest post."""
        return len(self.replay.marks) - 1

    def player(self, name: str) -> Player:
        """By name or alias, in any letter case."""
        found: Player = order_form.player_called(name, self.aliases) or self.table.roster.find(name)
        return found

    def needed(self) -> list[str]:
        """Those who are missing, and those who are next and could answer already."""
        return [player.name for player in order_form.still_needed(self.match, self.book)]

    def refresh_form(self) -> None:
        """Leave `[orders]` with what is still on file, and a blank for each who is needed."""
        self.file.orders = order_form.fresh_form(self.match, self.book)
        self.refresh_hint()
        self._form_is_outdated = False

    def refresh_hint(self) -> None:
        self.file.hint = self.ruleset.hint(self.table) or "The game is over."

    def catch_up_form(self) -> None:
        """Single moves leave `[orders]` behind, since writing it each time would be slow."""
        if self._form_is_outdated:
            self.refresh_form()

    def log(self, kind: str, **fields: Any) -> None:
        """Add a `[[log]]` entry, made now and after the latest post unless it says otherwise."""
        text = self.replay.commitment if kind in COMMITTING else ""
        self.file.log.append(LogEntry(kind, times.now(), self.number, text=text)._replace(**fields))

    def has_untold_moves(self) -> bool:
        """Whether an open entry calls for a post. A line of story waits for the next one."""
        return any(not is_only_story(entry) for entry in self.file.history[self.number :])

    def has_untold_ruling(self) -> bool:
        untold = self.file.history[self.number :]
        return any(_is_ruling(move) for entry in untold for move in entry.moves[-1:])

    def play_checked(self, name: str, move: str) -> tuple[str, list[Notice]]:
        """Make a move, and bring the orders up to date. The caller writes it into the history."""
        book, told = self.book, len(self.table.events)
        line = self.match.play_text(name, move)
        return line, book.review(self.table.events[told:]) + book.weed()

    def play_openly(self, name: str, move: str) -> None:
        """Add a move to the open entry. A ruling shares one with nothing but lines of story."""
        is_ruling = name == MODERATOR_MARK and not is_story(f"{name}: {move}")
        untold = [each for entry in self.file.history[self.number :] for each in entry.moves]
        story = "".join(filter(is_story, [*untold, f"{name}: {move}"]))
        if is_story(f"{name}: {move}") and len(story) > limits.STORY_LENGTH:
            raise IllegalError(
                f"A post can have at most {limits.STORY_LENGTH:,} characters of story."
            )
        if self.has_untold_ruling() or (is_ruling and self.has_untold_moves()):
            self.match.check_text(name, move)
            self.close_untold_moves()
        line, notices = self.play_checked(name, move)
        entry = self._take_open_entry()
        self.file.history.append(
            entry._replace(moves=(*entry.moves, line), dropped=(*entry.dropped, *_dropped(notices)))
        )
        self._form_is_outdated = True

    def close_untold_moves(self) -> None:
        self.catch_up_form()
        if self.has_untold_moves():
            self.close_entry((), ())

    def close_entry(
        self, moves: Sequence[str], notices: Sequence[Notice], defaulted: Sequence[str] = ()
    ) -> None:
        """Write moves that the match has just played into the history, as a new post."""
        begun, needed = self._take_open_entry(), self.needed()
        self.accept_edits()
        self.replay.mark()
        asked = (self.table.players[seat].name for seat in sorted(self.replay.marks[-1].asked))
        entry = Entry(
            at=times.now(),
            moves=(*begun.moves, *moves),
            orders={key: line for key, line in self.file.orders.items() if line},
            defaulted=tuple(defaulted),
            dropped=(*begun.dropped, *_dropped(notices)),
            ready=tuple(name for name in asked if name not in needed),
        )
        self.file.history = sealed([*self.file.history, entry], self.replay.commitment)
        self.refresh_form()

    def accept_edits(self) -> None:
        """Note what was done by hand, before new checks hide it."""
        for number in unsealed(self.file.history):
            self.log("edited", number=number)
        # Until the first step, the moderator may still change the settings and post them anew.
        recorded = commitments(self.file)
        if not recorded or (not self.number and recorded[-1].text != self.replay.commitment):
            self.log("committed")

    def _take_open_entry(self) -> Entry:
        """Take the open entry off the history, or begin one."""
        history = self.file.history
        return history.pop() if len(history) > self.number else Entry(open=True)


COMMITTING = ("dealt", "committed")


def commitments(file: GameFile) -> list[LogEntry]:
    """The log's records of the opening post's hash. The last one is in force."""
    return [entry for entry in file.log if entry.kind in COMMITTING and entry.text]


def _is_ruling(move: str) -> bool:
    return is_by_moderator(move) and not is_story(move)


def is_only_story(entry: Entry) -> bool:
    return entry.open and bool(entry.moves) and all(map(is_story, entry.moves))


def _dropped(notices: Sequence[Notice]) -> list[Dropped]:
    return [Dropped(player.name, order, reason) for player, order, reason in notices]
