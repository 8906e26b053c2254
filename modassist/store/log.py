"""The `[[log]]`: what was received and delivered, and the questions that it answers.

It only ever grows, which is how one version of a game file is known to extend another.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import TypeVar, cast

from modassist.store.records import (
    Amended,
    Answerable,
    Answered,
    Audited,
    Change,
    Commitment,
    Configured,
    Dealt,
    Fetched,
    Heard,
    Held,
    Received,
    Record,
    Redone,
    Refused,
    Relayed,
    Replied,
    Revealed,
    Sent,
    Settled,
    Tagged,
    TeamNote,
    Undone,
)

R = TypeVar("R", bound=Record)

HAND, MAIL, FORUM = "hand", "mail", "forum"
LATE, UNCLEAR, QUOTED, UNREADABLE, PERSONAL = "late", "unclear", "quoted", "unreadable", "personal"
TWO_GAMES = "two games"
"""Reasons for holding a message that the player's next good order settles."""
TALK, NOTE, AWAY = "talk", "note", "away"
"""Reasons for holding a message that is no attempt at an order. Only the moderator settles it."""
UNSURE, IDLE = "unsure", "idle"
"""The orders were stored, but some words were not read. IDLE: none of those is about the game."""
CONFIRMED, GRANTED = "confirmed", "granted"
ASIDE = "-aside"
"""Ends the identity of a part of a message that has its own inbox entry, such as a note."""
WITHHELD = "uid-"
"""Begins the identity of a message that its server would not hand over."""
_NOTE = re.compile(r"\w+: ")


def moves_in(read: Iterable[str]) -> tuple[str, ...]:
    """What was read in a message, less its notes."""
    return tuple(each for each in read if not _NOTE.match(each))


class Log(list[Record]):
    def of(self, kind: type[R]) -> list[R]:
        return [record for record in self if isinstance(record, kind)]

    def latest(self, kind: type[R]) -> R | None:
        return next((record for record in reversed(self) if isinstance(record, kind)), None)

    def standing(self, *kinds: type[R]) -> list[R]:
        """The records of these kinds, less those about posts that were undone afterwards.

        A redo brings them back, except that its post has to be sent again.
        """
        records: list[R] = []
        set_aside: list[list[R]] = []
        for record in self:
            if isinstance(record, kinds):
                records += _for_each_post(record)
            elif isinstance(record, Undone):
                set_aside.append([each for each in records if each.number >= record.number])
                records = [each for each in records if each.number < record.number]
            elif isinstance(record, Redone) and set_aside:
                records += [each for each in set_aside.pop() if not isinstance(each, Sent)]
        return records

    # The game.

    def dealt_at(self) -> datetime | None:
        return next((record.at for record in self.of(Dealt)), None)

    def commitments(self) -> list[str]:
        """Each hash that the opening post has had. The last one is in force."""
        return [record.hash for record in self.of(Commitment) if record.hash]

    def is_revealed(self) -> bool:
        """Whether every secret was published, and nothing has been changed since."""
        return isinstance(self.latest(Audited), Revealed)

    def corrections(self) -> list[Change]:
        return [each for each in self.of(Change) if isinstance(each, Undone | Redone | Amended)]

    def still_undone(self) -> list[Undone]:
        undone: list[Undone] = []
        for record in self:
            if isinstance(record, Undone):
                undone.append(record)
            elif isinstance(record, Redone):
                del undone[-1:]
        return undone

    def undo_awaiting_orders(self) -> Undone | None:
        """The last undo, if no order has come since."""
        for record in reversed(self):
            if isinstance(record, Undone):
                return record
            if isinstance(record, Received) and (moves_in(record.read) or record.replaced):
                break
        return None

    # What came in.

    def orders_after(self, number: int) -> list[Received]:
        """Those that came between this post and the next."""
        return [record for record in self.standing(Received) if record.number == number]

    def words_after(self, number: int, player: str) -> list[Heard | TeamNote]:
        """All that the player wrote since this post, undone or not."""
        kept = (each for each in self if isinstance(each, Heard | TeamNote))
        return [each for each in kept if each.number >= number and each.player == player]

    def not_understood(self, since: int) -> list[Heard]:
        """Each player's latest attempt at an order after that post, if it was not taken."""
        waiting = {id(each) for each in self.waiting().values()}
        return list(
            {
                each.player: each
                for each in self.standing(Held, Refused)
                if id(each) in waiting and each.number >= since
                if each.reason in (UNCLEAR, QUOTED, UNREADABLE)
            }.values()
        )

    def has_handled(self, identity: str) -> bool:
        return any(each.identity == identity for each in self.of(Heard))

    def waiting(self) -> dict[int, Heard]:
        """The messages that nothing has settled, each by a number that never changes.

        An unsure message stays here after its orders were played: `Game.inbox` leaves those out.
        """
        waiting: dict[int, Heard] = {}
        count = 0
        for record in self:
            if waiting and isinstance(record, Received | Settled):
                waiting = {n: each for n, each in waiting.items() if not _settles(record, each)}
            if isinstance(record, Held | Refused) or is_unsure(record):
                waiting[count := count + 1] = cast("Heard", record)
        return waiting

    def held(self) -> dict[int, Held]:
        return {number: each for number, each in self.waiting().items() if isinstance(each, Held)}

    def signature(self, player: str) -> set[str]:
        """The lines that have closed a message of theirs which was sure or confirmed."""
        closed = [each for each in self.of(Heard) if each.footer and each.player == player]
        settled = (each for each in self.of(Settled)) if closed else ()
        confirmed = {each.identity for each in settled if each.reason == CONFIRMED}
        return {
            line
            for each in closed
            if each.identity in confirmed or (isinstance(each, Received) and not is_unsure(each))
            for line in each.footer
        }

    def last_from(self, player: str) -> Heard | Replied | None:
        """Their latest attempt at an order, or the moderator's reply if that came later."""
        talk = (e for e in reversed(self) if isinstance(e, Received | Held | Refused | Replied))
        return next((each for each in talk if each.player == player and _may_ask(each)), None)

    def serial(self, player: str) -> str:
        """A unique text for a new record's identity.

        The player can see it in their mail, so it must not show how much the others have sent.
        """
        return f"{sum(each.player == player for each in self.of(Answerable))}-{player}"

    def answered_at(self, record: Answerable) -> datetime | None:
        """When the player was sent the answer to this record, if they were."""
        wanted = record.identity, record.answer
        return next((e.at for e in self.of(Answered) if (e.identity, e.answer) == wanted), None)

    def withheld(self) -> dict[str, Heard]:
        """The messages to ask their server for again, by identity."""
        first: dict[str, Heard] = {}
        for record in self:
            if isinstance(record, Received | Settled):
                first.pop(record.identity, None)
            elif isinstance(record, Heard) and record.identity.startswith(WITHHELD):
                first.setdefault(record.identity, record)
        return first

    def ordered_since(self, identity: str, moment: datetime) -> set[str]:
        """Who has had a newer order taken, while this message was withheld."""
        players: set[str] | None = None
        for record in self.of(Heard):
            if players is None and record.identity == identity:
                players = set()
            elif players is not None and isinstance(record, Received):
                players |= {record.player} if (record.at or moment) >= moment else set()
        return players or set()

    def cursor(self, via: str) -> str:
        """How far this channel has been read."""
        for record in reversed(self):
            if isinstance(record, Heard | TeamNote) and record.cursor:
                channel = record.via if isinstance(record, Fetched) and record.via else MAIL
                if channel == via:
                    return record.cursor
        return ""

    # What went out.

    def posted_at(self, number: int) -> datetime | None:
        """When this post was ticked off as posted, or first mailed, if it was."""
        return self.posting_times().get(number)

    def posting_times(self) -> dict[int, datetime | None]:
        deliveries = reversed(self.standing(Sent))
        return {each.number: each.at for each in deliveries if not each.player or each.via == MAIL}

    def ticked_off(self) -> tuple[list[int], list[int]]:
        """The posts with a delivery on record, and those that were undone after the first one."""
        ticked: list[int] = []
        undone: list[int] = []
        for record in self:
            if isinstance(record, Sent | Relayed):
                ticked.append(record.number - (record.earlier if isinstance(record, Sent) else 0))
            elif isinstance(record, Undone) and ticked:
                undone.append(record.number)
        return ticked, undone

    def connected_at(self) -> int:
        """The post at which a game that was played by hand got a mailbox or a forum; or else 0."""
        played = False
        for record in self:
            if isinstance(record, Configured):
                return record.number if played else 0
            played = played or isinstance(record, Received)
        return 0

    def forum_counts_from(self) -> datetime | None:
        """Forum messages older than this are ignored: they predate the game, or were pasted in."""
        since, has_pasted = self.dealt_at(), False
        for record in self:
            if isinstance(record, Configured) and has_pasted:
                since = record.at
            elif isinstance(record, Fetched) and record.via == FORUM:
                break
            has_pasted = has_pasted or (isinstance(record, Received) and not record.via)
        return since

    def unanswered(self) -> Iterator[tuple[Answerable, "Log"]]:
        """Each record that is owed an answer, with the log as it was then."""
        answered = {(each.identity, each.answer) for each in self.of(Answered)}
        for at, record in enumerate(self):
            if not isinstance(record, Answerable) or not record.answer:
                continue
            if (record.identity, record.answer) not in answered:
                yield record, Log(self[:at])

    def before(self, record: Record) -> "Log":
        return Log(self[: self.index(record)])

    def tag_label(self) -> str | None:
        return next((record.label for record in self.of(Tagged)), None)

    def last_mailed_without_key(self) -> int:
        """The last post that the first release mailed, or 0."""
        mails = (each for each in self.of(Sent) if each.via == MAIL and not each.key)
        return max((each.number for each in mails), default=0)


def _for_each_post(record: R) -> Sequence[R]:
    if not isinstance(record, Sent) or not record.earlier:
        return [record]
    return record.one_for_each_post


def is_unsure(record: Record) -> bool:
    return isinstance(record, Received) and record.reason in (UNSURE, IDLE)


def is_attempt(record: Heard) -> bool:
    """Whether a message that waits may be an order."""
    return record.reason not in (TALK, NOTE, AWAY)


def _may_ask(record: Heard | Replied) -> bool:
    """Talk, a note or a granted absence leaves an earlier question open."""
    if isinstance(record, Replied):
        return record.answer != GRANTED
    if isinstance(record, Received):
        return bool(moves_in(record.read))
    return is_attempt(record)


def _settles(record: Received | Settled, waiting: Heard) -> bool:
    if record.identity and record.identity == waiting.identity:
        return True
    if not isinstance(record, Received) or record.player != waiting.player:
        return False
    if isinstance(waiting, Received):
        return set(moves_in(waiting.read)) <= {*record.read, *record.replaced}
    if waiting.identity in record.leaves_open:
        return False
    is_mended = waiting.reason in (LATE, UNCLEAR, QUOTED, UNREADABLE, PERSONAL, TWO_GAMES)
    return is_mended and bool(moves_in(record.read))
