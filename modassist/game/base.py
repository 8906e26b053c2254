"""A game file and its replay, kept in step as entries are written."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from modassist import limits
from modassist.engine import Event, Player, Question, Table, Team, fold
from modassist.engine.notation import MODERATOR_MARK, is_by_moderator, is_story
from modassist.errors import IllegalError
from modassist.game import order_form
from modassist.game.deadlines import first_asked, resolved_at
from modassist.game.narration import Narrator
from modassist.game.replay import Replay
from modassist.orders.book import Notice, OrderBook
from modassist.orders.names import Names
from modassist.orders.resolver import missing
from modassist.rules import Ruleset
from modassist.store import times
from modassist.store.deadline_settings import DeadlineSettings
from modassist.store.entries import Dropped, Entry
from modassist.store.game_file import GameFile
from modassist.store.log import FORUM, HAND, MAIL, Log
from modassist.store.mail_settings import MailSettings
from modassist.store.message_settings import ForumSettings, MessageSettings
from modassist.store.records import Committed, Edited, Record
from modassist.store.seals import sealed, unsealed
from modassist.store.seats import Seat

if TYPE_CHECKING:
    from modassist.rules.buttons import Buttons

R = TypeVar("R", bound=Record)


class BaseGame:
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
        return len(self.replay.checkpoints) - 1

    # What the outer layers may ask, so that none of them reaches into the file or the table.

    @property
    def title(self) -> str:
        return self.file.title or self.ruleset.title

    @property
    def dialect(self) -> str:
        return self.file.dialect

    @property
    def seats(self) -> Sequence[Seat]:
        return self.file.seats

    @property
    def history(self) -> Sequence[Entry]:
        return self.file.history

    @property
    def log(self) -> Log:
        return self.file.log

    @property
    def mail(self) -> MailSettings | None:
        return self.file.mail

    @property
    def forum(self) -> ForumSettings | None:
        return self.file.forum

    @property
    def messages(self) -> MessageSettings:
        return self.file.messages

    @property
    def deadlines(self) -> DeadlineSettings:
        return self.file.deadlines

    @property
    def players(self) -> Sequence[Player]:
        return self.table.players

    @property
    def teams(self) -> Sequence[Team]:
        return self.table.teams

    @property
    def over(self) -> bool:
        return self.table.over

    @property
    def has_open_entry(self) -> bool:
        """Whether moves or story were added that no post has told of yet."""
        return len(self.history) > self.number

    @property
    def seed(self) -> str:
        return self.file.seed

    @property
    def round(self) -> int:
        return self.table.round

    @property
    def period(self) -> object:
        """The round or turn within which an order holds."""
        return self.table.period

    @property
    def question(self) -> Question[Any, Any] | None:
        return self.table.question

    @property
    def remarks(self) -> Sequence[str]:
        """Comments that the next save writes under `[orders]`."""
        return self.file.remarks

    @property
    def asked_in(self) -> int:
        """The post that first put the open question."""
        return self.first_asked(self.number)

    def first_asked(self, number: int) -> int:
        return first_asked(self.replay, min(number, self.number))

    def latest_post_at(self, moment: datetime | None) -> int:
        number = self.number
        while number and moment and moment < (resolved_at(self.file, number) or moment):
            number -= 1
        return number

    def names_in_use(self) -> tuple[Table[Any], Mapping[Player, Sequence[str]]]:
        """The table and the aliases, for finding the players' names in a text."""
        return self.table, self.aliases

    def empty_book(self, then: Replay) -> OrderBook:
        """An order book for an earlier state of the game, to read a late order against."""
        aliases = order_form.aliases_of(then.table, self.seats)
        return order_form.open_book(self.ruleset, then.table, aliases, {})

    def hint(self) -> str:
        return self.ruleset.hint(self.table)

    def buttons(self, player: Player) -> "Buttons[Any]":
        return self.ruleset.buttons(self.table, player)

    def events_since(self, number: int) -> Sequence[Event]:
        """All that has happened after that post, secrets too."""
        return self.table.events[self.replay.checkpoints[number].events :]

    def team_word(self, player: Player) -> str:
        """What begins their note to their team. Empty if they have none."""
        return self.table.team_word if player.team else ""

    def is_out(self, player: Player) -> bool:
        return self.table.is_out(player)

    def orders_of(self, player: Player) -> list[str]:
        return [order.text for order in self.book.orders[player]]

    def route(self, player: Player) -> str:
        """The name of the channel that reaches them."""
        if self.mail and self.seats[player.seat].email:
            return MAIL
        return FORUM if self.forum and self.forum.is_connected else HAND

    @property
    def is_connected(self) -> bool:
        """Whether it has a channel that needs no pasting."""
        return bool(self.mail or (self.forum and self.forum.is_connected))

    def reached_by(self, via: str) -> list[Player]:
        return [player for player in self.players if self.route(player) == via]

    def thread_readers(self) -> list[Player]:
        return [player for player in self.players if self.route(player) != MAIL]

    def audience(self, name: str) -> Player | Team:
        team = next((each for each in self.teams if fold(each.name) == fold(name)), None)
        return team or self.player(name)

    def player(self, name: str) -> Player:
        """By name or alias, in any spelling that an order may use and that fits one player."""
        found: Player = (
            order_form.player_called(name, self.aliases)
            or Names.of(self.players, self.aliases).players.get(fold(name))
            or self.table.roster.find(name)
        )
        return found

    def missing(self) -> list[str]:
        """The awaited players who have no usable order."""
        return [player.name for player in missing(self.match, self.book)]

    def needed(self) -> list[str]:
        """Those who are missing, and those who are next and could answer already."""
        return [player.name for player in order_form.still_needed(self.match, self.book)]

    def refresh_form(self) -> None:
        """Leave `[orders]` with what is still on file, and a blank for each who is needed."""
        self.file.orders = order_form.fresh_form(self.match, self.book)
        self.refresh_hint()
        self._form_is_outdated = False

    def refresh_hint(self) -> None:
        self.file.hint = self.hint() or "The game is over."

    def catch_up_form(self) -> None:
        """Update `[orders]` after `play`, which leaves that out to save time."""
        if self._form_is_outdated:
            self.refresh_form()

    def keep(self, record: R, number: int | None = None) -> R:
        """Add it to the log, as made now and after the latest post unless it is about another."""
        number = self.number if number is None else number
        self.log.append(kept := record.with_(at=record.at or times.now(), number=number))
        return kept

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
        return line, book.catch_up(told)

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
        self,
        moves: Sequence[str],
        notices: Sequence[Notice],
        defaulted: Sequence[str] = (),
        *,
        early: bool = False,
    ) -> None:
        """Write moves that the match has just played into the history, as a new post."""
        begun, needed = self._take_open_entry(), self.needed()
        self.accept_edits()
        self.replay.add_checkpoint()
        asked = (
            self.table.players[seat].name for seat in sorted(self.replay.checkpoints[-1].asked)
        )
        entry = Entry(
            at=times.now(),
            moves=(*begun.moves, *moves),
            orders={key: line for key, line in self.file.orders.items() if line},
            defaulted=tuple(defaulted),
            dropped=(*begun.dropped, *_dropped(notices)),
            early=early,
            ready=tuple(name for name in asked if name not in needed),
        )
        self.file.history = sealed([*self.file.history, entry], self.replay.commitment)
        self.refresh_form()

    def accept_edits(self) -> None:
        """Log the entries that were edited by hand, before new checks hide that."""
        for number in unsealed(self.file.history):
            self.keep(Edited(), number)
        # Until the first step, the moderator may still change the settings and post them anew.
        recorded = self.log.commitments()
        if not recorded or (not self.number and recorded[-1] != self.replay.commitment):
            self.keep(Committed(hash=self.replay.commitment))

    def _take_open_entry(self) -> Entry:
        """Take the open entry off the history, or begin one."""
        history = self.file.history
        return history.pop() if len(history) > self.number else Entry(open=True)


def _is_ruling(move: str) -> bool:
    return is_by_moderator(move) and not is_story(move)


def is_only_story(entry: Entry) -> bool:
    return entry.open and bool(entry.moves) and all(map(is_story, entry.moves))


def _dropped(notices: Sequence[Notice]) -> list[Dropped]:
    return [Dropped(player.name, order, reason) for player, order, reason in notices]
