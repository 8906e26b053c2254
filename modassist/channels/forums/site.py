"""What each kind of forum has to do. The channel does the rest, the same way for all."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import ClassVar, NamedTuple

from modassist.channels import Picture
from modassist.channels.forums.addresses import Thread
from modassist.channels.forums.web import Web
from modassist.errors import DeliveryError


class Member(NamedTuple):
    id: str
    name: str
    other_names: Sequence[str] = ()
    """Nicknames, which need not be unique."""
    box: str = ""
    """Where private messages go, if the forum has a place for each member."""


class Item(NamedTuple):
    """A post or a private message, as a list shows it."""

    id: int
    author: str
    """The member's id, as the forum gives it."""
    text: str = ""
    """It changes when the item is edited. Only `Site.read` is sure to give the raw markup."""
    subject: str = ""
    at: datetime | None = None
    has_picture: bool = False
    is_queued: bool = False
    """Only its author and the staff can see it."""
    box: str = ""


Pages = Iterator[list[Item]]
"""The newest page first. Each is fetched when it is asked for."""


class Draft(NamedTuple):
    text: str
    ref: str
    """Goes out with it, so that it can be found again."""
    subject: str = ""
    title: str = ""
    picture: Picture | None = None
    is_sheet: bool = False
    mentioned: Mapping[str, Member] = {}
    """By handle: those whom it may mention."""


class SignInError(DeliveryError):
    """The forum has seen the password, and has not let us in. It must not be tried again."""


class Site(ABC):
    """One account on one forum. It serves all the games that use the account."""

    secret_name: ClassVar[str] = "password"
    poll_seconds: ClassVar[int] = 120
    """The least time between two looks."""
    watched_pages: ClassVar[int] = 3
    """So many pages of a thread are looked through for edits."""
    has_subjects: ClassVar[bool] = True
    if_unseen: ClassVar[str] = "It probably waits for the staff's approval."

    def __init__(self, thread: Thread, user: str, secret: str) -> None:
        self.root, self.user, self._secret = thread.root, user, secret
        self.web = Web(thread.root)
        self.me: Member | None = None

    @abstractmethod
    def sign_in(self) -> Member: ...

    @abstractmethod
    def search(self, thread: Thread, name: str) -> list[Member]:
        """The members whose names are like this one."""

    def with_box(self, member: Member) -> Member:
        return member

    @abstractmethod
    def posts(self, thread: Thread) -> Pages: ...

    @abstractmethod
    def inboxes(self, members: Sequence[Member]) -> dict[str, Pages]:
        """The lists in which these members' private messages arrive, by name. None is opened."""

    @abstractmethod
    def sent(self, member: Member, tag: str) -> list[Pages]:
        """The lists that have what this game has sent to the member."""

    def read(self, item: Item, thread: Thread | None) -> Item | None:
        """With its raw markup. It is private if there is no thread; None if it is not to us."""
        return item

    @abstractmethod
    def post(self, thread: Thread, draft: Draft) -> None: ...

    @abstractmethod
    def edit(self, thread: Thread, post: int, draft: Draft) -> None: ...

    @abstractmethod
    def message(self, member: Member, draft: Draft) -> None: ...

    @abstractmethod
    def check(self, thread: Thread) -> Iterator[str]:
        """Raises if posts or messages could not be sent, and yields lesser warnings."""

    def obstacle(self) -> str:
        """Why players' messages do not arrive, if the last look at the inbox showed that."""
        return ""

    def hindrance(self, member: Member) -> str:
        """Why this member may not be written to, if so."""
        return ""
