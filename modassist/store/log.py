"""The `[[log]]` entries: what was received and delivered. Replay ignores them.

The log only ever grows, which is how a text saved from a stale editor is recognised.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from modassist.engine import Section
from modassist.store.times import read_moment


class LogEntry(NamedTuple):
    kind: str
    """One of:

    The game, as `verify` lists it:
    dealt      the game was made; `text` is the hash for the opening post
    committed  the hash became `text`, in a file that had none or before the first move
    edited     entry `number` was typed in or changed by hand, and has been accepted
    amended    in entry `number`, the first move in `read`, by `player`, became the second
    undone     entry `number`, with the moves in `read`, was taken back; `text` is for `redo`
    redone     entry `number` was brought back
    revealed   every secret was published

    What came in, after post `number`:
    received   `player` sent `text`, which was `read` as these orders
    note       `player` sent `text` to their team

    What went out, `via` "hand" or "mail":
    sent       post `number`, or `player`'s message with it; `read` has whom a shared text reached
    relayed    `player` was given the notes in `read`
    owed       `seat` is to be told that the posts in `read` were "undone" or "amended", or is to
               have the "closing" post: that is the `reason`
    announced  `seat` was told all that was owed for this `reason`
    reminded   `player` was nudged

    Mail:
    held       a mail waits for the moderator, for this `reason`
    dropped    the moderator dropped a held mail
    passed     a mail was passed over, for this `reason`
    asked      `player` asked for their status, or for help
    bounced    a mail to `address` came back
    answered   the `answer` that another entry about this `mail` owes was sent
    fetched    the mailbox has been read up to `cursor`
    tagged     from here on the players' tags are made with `text`
    """
    at: datetime | None = None
    number: int = 0
    player: str = ""
    seat: int = 0
    """Counted from 1. The thread is 0."""
    via: str = ""
    text: str = ""
    read: Sequence[str] = ()
    replaced: Sequence[str] = ()
    reason: str = ""
    problem: str = ""
    """What was unclear, or what a server said."""
    quoted: Sequence[str] = ()
    """Lines of a mail that look like orders, and were not read because they seem to be quoted."""
    mail: str = ""
    """The identity of the mail that this is about."""
    address: str = ""
    message_id: str = ""
    answer: str = ""
    """The template of the mail that `player` is owed for this."""
    cursor: str = ""
    """How far the mailbox had been read when this was saved."""


def read_log(top: Section) -> list[LogEntry]:
    return [_read_entry(section) for section in top.sections("log", LogEntry._fields)]


def _read_entry(section: Section) -> LogEntry:
    section.require("kind")
    fields: dict[str, Any] = {}
    for key in section.values:
        default = LogEntry._field_defaults.get(key, "")
        if default is None:
            fields[key] = read_moment(section, key)
        elif isinstance(default, str):
            fields[key] = section.text(key, "")
        elif isinstance(default, int):
            fields[key] = section.number(key, 0, high=2**63)
        else:
            fields[key] = tuple(section.texts(key, ()))
    fields["kind"] = fields["kind"].strip().lower()
    return LogEntry(**fields)


def still_standing(log: Sequence[LogEntry], *kinds: str) -> list[LogEntry]:
    """The entries of these kinds, less those about posts that were undone afterwards.

    A redo brings them back, except that its post has to be sent again.
    """
    entries: list[LogEntry] = []
    set_aside: list[list[LogEntry]] = []
    for entry in log:
        if entry.kind in kinds:
            entries.append(entry)
        elif entry.kind == "undone":
            set_aside.append([each for each in entries if each.number >= entry.number])
            entries = [each for each in entries if each.number < entry.number]
        elif entry.kind == "redone" and set_aside:
            entries += [each for each in set_aside.pop() if each.kind != "sent"]
    return entries
