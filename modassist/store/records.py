"""The kinds of `[[log]]` record. Replay ignores them all."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import cached_property
from typing import Any, ClassVar, Self, dataclass_transform

from modassist import limits
from modassist.engine import Section
from modassist.store.times import read_moment

_KINDS: dict[str, type["Record"]] = {}
_DEFAULTS_BY_KEY: dict[str, Any] = {"kind": ""}


@dataclass_transform(kw_only_default=True, frozen_default=True)
class _Fields:
    """Works like a frozen dataclass. Thirty real ones would make `status` a tenth slower."""

    kind: ClassVar[str] = ""
    keys: ClassVar[Mapping[str, str]] = {}
    """The key in the file, for each field that has another name there."""
    defaults: ClassVar[dict[str, Any]] = {}
    fields: ClassVar[Mapping[str, str]] = {}
    """The name of each field, by its key in the file."""

    def __init__(self, **fields: Any) -> None:
        vars(self).update(fields)

    def __init_subclass__(cls) -> None:
        own = {
            name: getattr(cls, name)
            for name, annotation in cls.__annotations__.items()
            if getattr(annotation, "__origin__", None) is not ClassVar
        }
        cls.defaults = cls.defaults | own
        cls.fields = {cls.keys.get(name, name): name for name in cls.defaults}
        _DEFAULTS_BY_KEY.update({cls.keys.get(name, name): each for name, each in own.items()})
        if "kind" in vars(cls):
            _KINDS[cls.kind] = cls  # type: ignore[assignment]

    def values(self) -> dict[str, Any]:
        """The record's lines in the file: its kind, and each field that is not at its default."""
        fields = ((name, getattr(self, name), usual) for name, usual in self.defaults.items())
        return {"kind": self.kind} | {
            self.keys.get(name, name): list(value) if isinstance(value, tuple) else value
            for name, value, usual in fields
            if value != usual
        }

    def with_(self, **changes: Any) -> Self:
        fields = {name: getattr(self, name) for name in ("kind", *self.defaults)}
        return type(self)(**fields | changes)

    def __eq__(self, other: object) -> bool:
        return self is other or (
            type(self) is type(other)
            and self.kind == other.kind
            and all(getattr(self, name) == getattr(other, name) for name in self.defaults)
        )

    def __hash__(self) -> int:
        return hash((self.kind, *(getattr(self, name) for name in self.defaults)))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.values()})"


class Record(_Fields):
    """A record of no known kind is one of these, and stays in the file as it is."""

    at: datetime | None = None
    number: int = 0
    """The post that it is about. If there is none, the latest post when it was made."""


# The game, as `verify` lists it.


class Audited(Record):
    """Records of this kind stay in the copy of the game that `reveal` publishes."""


class Commitment(Audited):
    keys: ClassVar[Mapping[str, str]] = {"hash": "text"}
    hash: str = ""


class Dealt(Commitment):
    kind = "dealt"


class Committed(Commitment):
    """The hash changed before the first move, or the file had none."""

    kind = "committed"


class Revealed(Audited):
    kind = "revealed"


class Change(Audited):
    """The moderator changed entry `number` of the history."""

    keys: ClassVar[Mapping[str, str]] = {"moves": "read", "shelved": "text"}
    moves: tuple[str, ...] = ()


class Edited(Change):
    """It was typed in or changed by hand, and has been accepted."""

    kind = "edited"


class Amended(Change):
    """`moves` holds the wrong move, and then the one that replaced it."""

    kind = "amended"
    player: str = ""


class Undone(Change):
    kind = "undone"
    shelved: str = ""
    """What `redo` needs, as TOML."""
    unposted: bool = False
    """The undone entry never had a public post: it was a silent step, or not yet resolved."""
    silent_before: int = 0
    """How many silent steps came before it."""
    why: str = ""
    """In the moderator's words, for everybody to read."""

    @property
    def public_number(self) -> int:
        return self.number - self.silent_before


class Redone(Change):
    kind = "redone"


class Configured(Record):
    """The game was given a mailbox or a forum."""

    kind = "configured"


# What came in.


class Answerable(Record):
    keys: ClassVar[Mapping[str, str]] = {"identity": "mail", "reference": "message_id"}
    player: str = ""
    via: str = ""
    identity: str = ""
    """The same for every copy of the message."""
    reference: str = ""
    """What its channel calls the message, for an answer to refer to."""
    answer: str = ""
    """The template of the message that `player` is owed for this."""


class Heard(Answerable):
    """A message from a player."""

    text: str = ""
    """As they wrote it."""
    reason: str = ""
    problem: str = ""
    """What was unclear, or what a server said."""
    quoted: tuple[str, ...] = ()
    """Lines that look like orders, and were not read because they seem to be quoted."""
    address: str = ""
    offers: tuple[str, ...] = ()
    """If it was refused: what it may mean, in the notation, the likeliest first."""
    word: str = ""
    """A word that stands where a player's name should, and names nobody."""
    footer: tuple[str, ...] = ()
    """Its closing lines, which are the player's signature once it is sure or confirmed."""
    cursor: str = ""
    """Only in files of the first release. `Fetched` has it since."""


class Received(Heard):
    kind = "received"
    read: tuple[str, ...] = ()
    replaced: tuple[str, ...] = ()
    meaning: str = ""
    """What the moderator typed, which was read in place of `text`."""
    unread: tuple[str, ...] = ()
    behind: tuple[str, ...] = ()
    """The orders on file that are played before these."""
    warnings: tuple[str, ...] = ()
    leaves_open: tuple[str, ...] = ()
    """The identities of the player's refused messages that this order does not settle."""


class Refused(Heard):
    """A message that `record` could not take. It waits in the inbox, like a held one."""

    kind = "refused"


class Held(Heard):
    """A fetched message that waits in the inbox for the moderator."""

    kind = "held"


class Passed(Heard):
    """A message that was passed over: an automatic reply, or one that came too late."""

    kind = "passed"


class Asked(Heard):
    """A request for the player's status, for help, or for a rule."""

    kind = "asked"
    topics: tuple[str, ...] = ()
    """What they looked up."""


class Chose(Heard):
    """The player chose how often to get mail. `reason` holds the choice."""

    kind = "chose"
    seat: int = 0


class Bounced(Heard):
    kind = "bounced"


class Fetched(Heard):
    """The channel has been read up to `cursor`.

    With an `identity`, it notes a message that the server withheld, so that its sender is unknown.
    """

    kind = "fetched"


class TeamNote(Record):
    kind = "note"
    player: str = ""
    text: str = ""
    cursor: str = ""
    """Only in files of the first release."""


class Said(Record):
    """A line for the whole table."""

    kind = "said"
    player: str = ""
    text: str = ""


class Settled(Record):
    """The message with this `identity` has left the inbox, or is no longer withheld."""

    kind = "dropped"
    keys: ClassVar[Mapping[str, str]] = {"identity": "mail"}
    identity: str = ""
    reason: str = ""


# What went out. Seats count from 1, and 0 is the thread.


class Sent(Record):
    """Post `number` was delivered. With a `player`, it was that player's or team's message."""

    kind = "sent"
    keys: ClassVar[Mapping[str, str]] = {"reached": "read"}
    player: str = ""
    via: str = ""
    reached: tuple[str, ...] = ()
    """For a text that several read: their names as they were then."""
    seat: int = 0
    earlier: int = 0
    """How many posts before `number` it covered too."""
    key: str = ""
    """What tells this message from all others. The first release recorded none."""
    setting: str = ""
    """Is "news" or "digest" if `[messages]` said so then, as a change affects only later posts."""

    @cached_property
    def one_for_each_post(self) -> Sequence[Self]:
        numbers = range(max(self.number - self.earlier, 0), self.number + 1)
        return [self.with_(number=each, earlier=0) for each in numbers[-limits.HISTORY_ENTRIES :]]


class Shown(Record):
    """The state sheet was brought up to date, in the post that the forum calls `reference`.

    If that is empty, the forum would not let it be changed.
    """

    kind = "sheet"
    keys: ClassVar[Mapping[str, str]] = {"reference": "message_id"}
    reference: str = ""
    key: str = ""


class Queued(Record):
    """The forum took the post that bears `key`, and did not show it."""

    kind = "queued"
    key: str = ""


class Relayed(Record):
    """These team `notes` were passed on to `player`."""

    kind = "relayed"
    keys: ClassVar[Mapping[str, str]] = {"notes": "read"}
    player: str = ""
    via: str = ""
    notes: tuple[str, ...] = ()


class Retold(Record):
    """The first `count` lines of table talk have `reached` these seats' holders."""

    kind = "retold"
    keys: ClassVar[Mapping[str, str]] = {"reached": "read"}
    via: str = ""
    reached: tuple[str, ...] = ()
    count: int = 0


class Replied(Answerable):
    """The moderator's answer to a player's `words`."""

    kind = "replied"
    text: str = ""
    words: str = ""


class Owed(Record):
    """`seat` is owed the news that `posts` were "undone" or "amended", or the "closing" post."""

    kind = "owed"
    keys: ClassVar[Mapping[str, str]] = {"posts": "read"}
    seat: int = 0
    reason: str = ""
    posts: tuple[str, ...] = ()
    wrong: tuple[str, ...] = ()
    """Lines that they were told, and that are not true."""
    retold: tuple[str, ...] = ()
    """The posts whose story has changed, and not only their table."""
    why: str = ""
    """In the moderator's words."""
    moves: tuple[str, ...] = ()
    """If the amended move was this seat's own: what it was, and what it is."""


class Announced(Record):
    """`seat` was told all that was owed for this `reason`."""

    kind = "announced"
    seat: int = 0
    reason: str = ""
    via: str = ""


class Reminded(Answerable):
    kind = "reminded"


class Answered(Record):
    """The `answer` that another record with this `identity` owes was sent."""

    kind = "answered"
    keys: ClassVar[Mapping[str, str]] = {"identity": "mail"}
    identity: str = ""
    answer: str = ""


class Tagged(Record):
    """From here on the players' tags are made with `label`."""

    kind = "tagged"
    keys: ClassVar[Mapping[str, str]] = {"label": "text"}
    label: str = ""


def read_records(top: Section) -> list[Record]:
    return [_read_record(section) for section in top.sections("log", _DEFAULTS_BY_KEY)]


def _read_record(section: Section) -> Record:
    section.require("kind")
    values = {key: _read_value(section, key) for key in section.values}
    kind = values["kind"].strip().lower()
    shape = _KINDS.get(kind, Record)
    fields = {shape.fields[key]: value for key, value in values.items() if key in shape.fields}
    return shape(**fields) if kind in _KINDS else shape(**fields).with_(kind=kind)


def _read_value(section: Section, key: str) -> Any:
    default = _DEFAULTS_BY_KEY[key]
    if default is None:
        return read_moment(section, key)
    if isinstance(default, str):
        return section.text(key, "")
    if isinstance(default, bool):
        return section.flag(key, False)
    if isinstance(default, int):
        return section.number(key, 0, high=2**63)
    return tuple(section.texts(key, ()))
