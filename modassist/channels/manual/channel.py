"""Sends through the clipboard. The moderator pastes each message, and says when it has gone."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from modassist.channels import Outgoing, SkippedError, StoppedError, WantedAgainError
from modassist.channels.manual.clipboard import (
    ClipboardError,
    NoClipboardError,
    copy_to_clipboard,
    wipe_clipboard,
)
from modassist.channels.manual.links import page_for
from modassist.outcome import listener
from modassist.store.log import HAND
from modassist.store.message_settings import ForumSettings


class KeyChoice(Enum):
    PASTED = auto()
    ALL_PASTED = auto()
    COPY_AGAIN = auto()
    COPY_SUBJECT = auto()
    SKIP = auto()
    BACK = auto()
    STOP = auto()


class PasteItem(NamedTuple):
    """One part of a message, as it is put on the clipboard for the moderator."""

    message: Outgoing
    label: str
    text: str
    page: str
    """Where it is to be pasted, if that is known."""
    place: int
    total: int
    is_new: bool
    """False if the moderator has been shown it before."""
    was_pasted: bool = False
    has_subject: bool = False
    """The clipboard has the subject, and not the text."""
    fault: ClipboardError | None = None
    """Why it is not on the clipboard."""

    @property
    def is_busy(self) -> bool:
        """Whether copying failed. The clipboard may then still hold another player's secret."""
        return self.fault is not None and not isinstance(self.fault, NoClipboardError)


class ClipboardSender:
    name = HAND

    def __init__(
        self,
        dialect: str,
        forum: ForumSettings | None,
        ask: Callable[[PasteItem], KeyChoice],
        *,
        copies: bool = True,
    ) -> None:
        """If `copies` is false, the clipboard is not used, and `ask` has to show the text."""
        self.dialect, self._forum, self._ask, self._copies = dialect, forum, ask, copies
        self._on_clipboard = ""
        self.open(0)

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
            if choice is KeyChoice.STOP:
                raise StoppedError
            if choice is KeyChoice.SKIP and at == goal:
                raise SkippedError
            self._all_pasted = choice is KeyChoice.ALL_PASTED
            at = max(at - 1, 0) if choice is KeyChoice.BACK else at + 1
        self._pasted.add(message.key)
        return message.key

    def _hand_out(self, message: Outgoing, place: int) -> KeyChoice:
        """Offer each part in turn."""
        at, choice, count = 0, KeyChoice.PASTED, len(message.parts)
        while at < count:
            item = PasteItem(
                message,
                f"{message.label}, part {at + 1} of {count}" if count > 1 else message.label,
                message.parts[at],
                page_for(self._forum, message.readers, message.subject),
                place + 1,
                max(self._count, place + 1),
                is_new=(message.key, at) not in self._shown,
                was_pasted=message.key in self._pasted,
                has_subject=choice is KeyChoice.COPY_SUBJECT,
            )
            item = self._copied(item)
            if not item.is_busy:
                self._shown.add((message.key, at))
            choice = self._ask(item)
            if choice is KeyChoice.PASTED:
                at += 1
            elif choice is KeyChoice.BACK and at:
                at -= 1
            elif choice not in (KeyChoice.COPY_AGAIN, KeyChoice.COPY_SUBJECT):
                break
        return choice

    def _copied(self, item: PasteItem) -> PasteItem:
        if self._copies:
            text = item.message.subject if item.has_subject else item.text
            try:
                copy_to_clipboard(text)
            except ClipboardError as error:
                return item._replace(fault=error)
            self._on_clipboard = text
        return item

    def close(self) -> None:
        if self._on_clipboard and not wipe_clipboard(self._on_clipboard):
            listener().warn(
                "The clipboard is busy, and may still hold a secret. Copy something else."
            )
        self._on_clipboard = ""
