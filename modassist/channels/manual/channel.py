"""The clipboard as a channel. The moderator carries each message, and says when it has gone."""

import time
from collections.abc import Callable, Iterable
from enum import Enum, auto
from typing import NamedTuple

from modassist.channels import Incoming, Outgoing, SkippedError, StoppedError, WantedAgainError
from modassist.channels.manual.clipboard import (
    ClipboardError,
    NoClipboardError,
    copy_to_clipboard,
    read_clipboard,
    wipe_clipboard,
)
from modassist.channels.manual.links import page_for
from modassist.outcome import listener
from modassist.store.files import digest
from modassist.store.log import HAND
from modassist.store.message_settings import ForumSettings
from modassist.store.seats import Seat


class Choice(Enum):
    PASTED = auto()
    ALL_PASTED = auto()
    COPY_AGAIN = auto()
    COPY_SUBJECT = auto()
    SKIP = auto()
    BACK = auto()
    STOP = auto()


class Offer(NamedTuple):
    """As much as goes into one paste."""

    message: Outgoing
    label: str
    text: str
    page: str
    """Where it is to be pasted, if that is known."""
    place: int
    total: int
    is_new: bool
    """If not, it has been offered before."""
    was_pasted: bool = False
    has_subject: bool = False
    """The clipboard has the subject, and not the text."""
    fault: ClipboardError | None = None
    """Why it is not on the clipboard."""

    @property
    def is_busy(self) -> bool:
        """The clipboard may still hold the last message, which could be another's secret."""
        return self.fault is not None and not isinstance(self.fault, NoClipboardError)


class ClipboardChannel:
    name = HAND

    def __init__(
        self,
        dialect: str,
        forum: ForumSettings | None,
        split: Callable[[str], Iterable[Incoming]],
        ask: Callable[[Offer], Choice],
        *,
        copies: bool = True,
    ) -> None:
        """`split` finds the messages in a paste. Unless it `copies`, `ask` has to show the text."""
        self.dialect, self._forum, self._split, self._ask = dialect, forum, split, ask
        self._copies = copies
        self._on_clipboard = ""
        self.open(0)

    def reaches(self, seat: Seat) -> bool:
        return True

    def fetch(self, cursor: str) -> tuple[list[Incoming], str]:
        text = read_clipboard()
        now = digest(text.encode(errors="replace"))
        return ([] if now == cursor else list(self._split(text))), now

    def open(self, count: int) -> None:
        self._count, self._all_pasted = count, False
        self._offered: dict[str, Outgoing] = {}
        self._pasted: set[str] = set()
        self._shown: set[tuple[str, int]] = set()

    def send(self, message: Outgoing) -> str:
        self._offered[message.key] = message
        keys = list(self._offered)
        at = goal = keys.index(message.key)
        while at <= goal and message.key not in self._pasted and not self._all_pasted:
            if at < goal and keys[at] not in self._pasted:
                raise WantedAgainError(keys[at])
            choice = self._hand_out(self._offered[keys[at]], at)
            if choice is Choice.STOP:
                raise StoppedError
            if choice is Choice.SKIP and at == goal:
                raise SkippedError
            self._all_pasted = choice is Choice.ALL_PASTED
            at = max(at - 1, 0) if choice is Choice.BACK else at + 1
        self._pasted.add(message.key)
        return message.key

    def _hand_out(self, message: Outgoing, place: int) -> Choice:
        """Offer each part in turn."""
        at, choice, count = 0, Choice.PASTED, len(message.parts)
        while at < count:
            offer = Offer(
                message,
                f"{message.label}, part {at + 1} of {count}" if count > 1 else message.label,
                message.parts[at],
                page_for(self._forum, message.readers, message.subject),
                place + 1,
                max(self._count, place + 1),
                is_new=(message.key, at) not in self._shown,
                was_pasted=message.key in self._pasted,
                has_subject=choice is Choice.COPY_SUBJECT,
            )
            offer = self._copied(offer)
            if not offer.is_busy:
                self._shown.add((message.key, at))
            choice = self._ask(offer)
            if choice is Choice.PASTED:
                at += 1
            elif choice is Choice.BACK and at:
                at -= 1
            elif choice not in (Choice.COPY_AGAIN, Choice.COPY_SUBJECT):
                break
        return choice

    def _copied(self, offer: Offer) -> Offer:
        if self._copies:
            try:
                copy_to_clipboard(
                    text := offer.message.subject if offer.has_subject else offer.text
                )
            except ClipboardError as error:
                return offer._replace(fault=error)
            self._on_clipboard = text
        return offer

    def wait(self, seconds: float) -> bool:
        time.sleep(seconds)
        return False  # it is read only when the moderator says so

    def close(self) -> None:
        if self._on_clipboard and not wipe_clipboard(self._on_clipboard):
            listener().warn(
                "The clipboard is busy, and may still hold a secret. Copy something else."
            )
        self._on_clipboard = ""
