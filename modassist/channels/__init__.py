"""Channels move text to and from one kind of place, and say who sent it. None sees a `Game`."""

from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple, Protocol

from modassist.channels.marks import Mark
from modassist.errors import DeliveryError
from modassist.store.seats import Seat


class Proof(StrEnum):
    """How far a message can be believed. The values are reasons in the log."""

    PROVEN = "proven"
    UNTAGGED = "untagged"
    WRONG_ADDRESS = "wrong address"
    OLD_TAG = "old tag"
    PERSONAL = "personal"
    """From a player, with no sign that it is about the game. It is not opened."""
    TWO_GAMES = "two games"
    """It could be for this game, or for another in which the sender plays."""


class Undelivered(NamedTuple):
    """A report that one of our messages has not arrived."""

    final: bool
    reason: str


class Incoming(NamedTuple):
    seat: int | None
    """The sender's. None if it is nobody's."""
    text: str = ""
    identity: str = ""
    """The same for every copy of the message. It covers the text, since posts get edited."""
    proof: Proof = Proof.PROVEN
    at: datetime | None = None
    """By the server's clock, if there is one."""
    public: bool = False
    address: str = ""
    reference: str = ""
    """What the channel calls it, for an answer to refer to."""
    mark: Mark | None = None
    """That of our message to which it replies."""
    quoted: str = ""
    """The part that is not the sender's own words."""
    problem: str = ""
    """Why it could not be read, as a clause."""
    automatic: str = ""
    """Why no person seems to have written it, if that is sure."""
    suspect: bool = False
    """It may be an automatic reply."""
    without_absence: str | None = None
    """If it says that the sender is away: the rest of the text."""
    undelivered: Undelivered | None = None
    withheld_as: str = ""
    """The identity that it had while its server would not hand it over."""
    line: int = 0
    """Where it begins in a paste."""
    copied: bool = False
    """It was copied off a screen, so quotes and signatures bear no sure mark."""
    doubt: str = ""
    """Why its orders may be somebody else's words, as a sentence."""
    edited: bool = False
    """It has come before with another text, and the same `reference`."""


class Picture(NamedTuple):
    png: bytes
    alt: str


class Outgoing(NamedTuple):
    key: str
    """The same each time that this message is tried, so that a second copy can be known."""
    readers: Sequence[Seat]
    """None for the thread."""
    subject: str
    """It holds no secret of the game."""
    parts: Sequence[str]
    """The text, split to fit the channel."""
    label: str = ""
    """What it is, for the moderator."""
    title: str = ""
    html: str | None = None
    picture: Picture | None = None
    follows: Sequence[str] = ()
    """The keys of earlier messages that it belongs with."""
    answers: str | None = None
    """If it is an answer: the reference of the player's message, which may be empty."""
    is_sheet: bool = False
    """It is the state sheet, which is kept up to date in one post."""
    replaces: str = ""
    """The remote id of that post, once there is one."""


class OneMessageError(DeliveryError):
    """One message was refused or cannot be had. The channel still serves for the others."""


class QueuedError(OneMessageError):
    """The forum has taken a post, and does not show it yet. It must not be sent again."""

    def __init__(self, message: str, ref: str) -> None:
        super().__init__(message)
        self.ref = ref


class SkippedError(Exception):
    """The moderator has left this message for later."""


class WantedAgainError(Exception):
    """The moderator has gone back to the skipped message whose key is the argument."""


class StoppedError(Exception):
    """The moderator has left all the rest for later."""


class Channel(Protocol):
    name: str
    dialect: str

    def reaches(self, seat: Seat) -> bool: ...

    def fetch(self, cursor: str) -> tuple[list[Incoming], str]:
        """What has come since `cursor`, oldest first, and the cursor to save with it."""

    def open(self, count: int) -> None:
        """Get ready to send so many messages."""

    def send(self, message: Outgoing) -> str:
        """Returns the remote id, once the message has been delivered."""

    def wait(self, seconds: float) -> bool:
        """Returns True, and early, if there may be something new to fetch."""

    def close(self) -> None:
        """Stop sending. It can be opened again."""
