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

    dealt     the game was made
    received  `player` sent `text`, which was `read` as these orders, after post `number`
    note      `player` sent `text` to their team, after post `number`
    sent      post `number`, or with `player` that message, was delivered `via` "hand" or "mail"
    undone    entry `number`, with the moves in `read`, was taken back
    held      a mail waits for the moderator, for this `reason`
    dropped   the moderator dropped a held mail
    passed    a mail was passed over, for this `reason`
    asked     `player` asked by mail for their status, or for help
    bounced   a mail to `address` came back
    reminded  `player` was nudged
    answered  the `answer` that another entry about this `mail` owes was sent
    fetched   the mailbox has been read up to `cursor`
    tagged    from here on the players' tags are made with `text`
    """
    at: datetime | None = None
    number: int = 0
    player: str = ""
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


def still_standing(log: Sequence[LogEntry], kind: str) -> list[LogEntry]:
    """The entries of one kind, less those about posts that were undone afterwards."""
    entries: list[LogEntry] = []
    for entry in log:
        if entry.kind == kind:
            entries.append(entry)
        elif entry.kind == "undone":
            entries = [each for each in entries if each.number < entry.number]
    return entries
