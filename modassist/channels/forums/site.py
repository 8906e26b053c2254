"""What each kind of forum has to do. The channel does the rest, the same way for all."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import ClassVar, NamedTuple

from modassist.channels import PngPicture
from modassist.channels.forums.addresses import Thread
from modassist.channels.forums.web import Web
from modassist.errors import DeliveryError


class Member(NamedTuple):
    id: str
    name: str
    other_names: Sequence[str] = ()
    """Nicknames, which need not be unique."""
    private_channel: str = ""
    """Where private messages go, if the forum has a place for each member."""


NOT_SIGNED_IN = Member("", "")


class Item(NamedTuple):
    """A post or a private message, as a list shows it."""

    id: int
    author: str
    """The member's id, as the forum gives it."""
    text: str = ""
    """The text as listed, which shows edits. Only `Site.read` is sure to give the raw markup."""
    subject: str = ""
    at: datetime | None = None
    has_picture: bool = False
    is_queued: bool = False
    """Only its author and the staff can see it."""
    private_channel: str = ""


ItemPages = Iterator[list[Item]]
"""The newest page first. Each is fetched when it is asked for."""


class Submission(NamedTuple):
    text: str
    ref: str
    """A code that is sent with it, so that it can be found again."""
    subject: str = ""
    title: str = ""
    picture: PngPicture | None = None
    is_sheet: bool = False
    mentioned: Mapping[str, Member] = {}
    """The members whom it may mention, by handle."""


class SignInError(DeliveryError):
    """The forum has seen the password, and has not let us in. It must not be tried again."""


class Site(ABC):
    """One account on one forum. It serves all the games that use the account."""

    secret_name: ClassVar[str] = "password"
    poll_seconds: ClassVar[int] = 120
    """The least time between two looks."""
    watched_pages: ClassVar[int] = 3
    """This many pages of a thread are searched for edits."""
    has_subjects: ClassVar[bool] = True
    if_unseen: ClassVar[str] = "It probably waits for the staff's approval."

    def __init__(self, thread: Thread, user: str, secret: str) -> None:
        self.root, self.user, self._secret = thread.root, user, secret
        self.web = Web(thread.root)
        self.me = NOT_SIGNED_IN

    @abstractmethod
    def sign_in(self) -> Member: ...

    @abstractmethod
    def search(self, thread: Thread, name: str) -> list[Member]:
        """The members whose names are like this one."""

    def with_private_channel(self, member: Member) -> Member:
        return member

    @abstractmethod
    def posts(self, thread: Thread) -> ItemPages: ...

    @abstractmethod
    def inboxes(self, members: Sequence[Member]) -> dict[str, ItemPages]:
        """The lists in which these members' private messages arrive, by name. None is opened."""

    @abstractmethod
    def sent(self, member: Member, tag: str) -> list[ItemPages]:
        """The lists that have what this game has sent to the member."""

    def read(self, item: Item, thread: Thread | None) -> Item | None:
        """The item with its raw markup. With no `thread` it is private: None if not sent to us."""
        return item

    @abstractmethod
    def post(self, thread: Thread, submission: Submission) -> None: ...

    @abstractmethod
    def edit(self, thread: Thread, post: int, submission: Submission) -> None: ...

    @abstractmethod
    def message(self, member: Member, submission: Submission) -> None: ...

    @abstractmethod
    def check(self, thread: Thread) -> Iterator[str]:
        """Raises if posts or messages could not be sent, and yields lesser warnings."""

    def inbox_problem(self) -> str:
        """Why players' messages do not arrive, if the last look at the inbox showed that."""
        return ""

    def why_unreachable(self, member: Member) -> str:
        """Why this member may not be written to, if so."""
        return ""
