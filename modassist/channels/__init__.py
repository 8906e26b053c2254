"""Channels move text to and from one kind of place, and say who sent it. None sees a `Game`."""

from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple, Protocol

from modassist.channels.reply_codes import ReplyCode
from modassist.errors import DeliveryError
from modassist.store.seats import Seat


class Proof(StrEnum):
    """How sure it is who sent a message, and for which game. The values are reasons in the log."""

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
    """The sender's seat. None if no player is known to have sent it."""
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
    code: ReplyCode | None = None
    """The reply code of our message to which it replies."""
    quoted: str = ""
    """The part that is not the sender's own words."""
    problem: str = ""
    """Why it could not be read, as a clause."""
    automatic: str = ""
    """Why no person seems to have written it, if that is sure."""
    calls_itself_automatic: bool = False
    """Its words say that it is an automatic reply, though its headers do not."""
    text_without_absence: str | None = None
    """If it says that the sender is away: the rest of the text."""
    undelivered: Undelivered | None = None
    withheld_as: str = ""
    """If its server refused to hand it over before: the identity under which that was logged."""
    line: int = 0
    """Where it begins in a paste."""
    copied: bool = False
    """It was copied off a screen, so quotes and signatures look like the sender's own words."""
    doubt: str = ""
    """Why its orders may be somebody else's words, as a sentence."""
    edited: bool = False
    """It has come before with another text, and the same `reference`."""


class PngPicture(NamedTuple):
    png: bytes
    alt: str


class Outgoing(NamedTuple):
    key: str
    """The same each time that this message is tried, so that a second copy can be known."""
    readers: Sequence[Seat]
    """Empty if it is for the thread."""
    subject: str
    """It holds no secret of the game."""
    parts: Sequence[str]
    """The text, split to fit the channel."""
    label: str = ""
    """What it is, for the moderator."""
    title: str = ""
    html: str | None = None
    picture: PngPicture | None = None
    follows: Sequence[str] = ()
    """The keys of earlier messages that it belongs with."""
    answers: str | None = None
    """If it is an answer: the reference of the player's message, which may be empty."""
    is_sheet: bool = False
    """It is the state sheet, which is kept up to date in one post."""
    replaces: str = ""
    """The remote id of the state sheet's post, once there is one."""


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
    """The moderator has gone back to a skipped message. The argument is its key."""


class StoppedError(Exception):
    """The moderator has left all the rest for later."""


class Sender(Protocol):
    """Delivers messages. The clipboard is only this, since what is pasted is never fetched."""

    name: str
    """What the log calls it: "mail", "forum" or "hand"."""
    dialect: str

    def open(self, count: int) -> None:
        """Get ready to send `count` messages."""

    def send(self, message: Outgoing) -> str:
        """Returns the message's remote id, once it has been delivered."""

    def close(self) -> None:
        """Stop sending. It can be opened again."""


class Channel(Sender, Protocol):
    """Also collects the players' messages, with no moderator needed."""

    def fetch(self, cursor: str) -> tuple[list[Incoming], str]:
        """What has come since `cursor`, oldest first, and the cursor to save with it."""

    def wait(self, seconds: float) -> bool:
        """Returns True, and early, if there may be something new to fetch."""
