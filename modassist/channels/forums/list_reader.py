"""Reads one list, the thread or an inbox. Only what a player wrote for this game is opened."""

from collections.abc import Mapping
from itertools import chain, islice
from typing import NamedTuple

from modassist.channels import Incoming, OneMessageError, Proof
from modassist.channels.forums.addresses import Thread
from modassist.channels.forums.site import Item, ItemPages, Site
from modassist.channels.forums.which_game import ForumGameInfo, by_subject, by_text
from modassist.store.files import digest

_FIRST_PAGES = 10
_FINGERPRINT_LENGTH = 6


class ListCursor(NamedTuple):
    """How far a list has been read."""

    top: int
    watched: dict[str, str]
    """By item id: a fingerprint of its text, followed by how often it has been edited."""


class ListReader:
    def __init__(
        self,
        site: Site,
        info: ForumGameInfo,
        seats: Mapping[str, int],
        name: str,
        thread: Thread | None,
    ) -> None:
        """`seats` are by member's id. The list is a private one if there is no `thread`."""
        self._site, self._info, self._seats = site, info, seats
        self._name, self._thread = name, thread
        self._listed: list[Item] = []
        self.messages: list[Incoming] = []
        self.passed = 0
        """How many items were new, whoever wrote them."""

    def read(self, pages: ItemPages, cursor: ListCursor | None, most_watched: int) -> ListCursor:
        """Collect the new and the edited items in `messages`. Returns the new cursor."""
        top, watched = (cursor.top, dict(cursor.watched)) if cursor else (0, {})
        for item in chain.from_iterable(self._newest_first(pages, cursor)):
            if cursor is None and self._is_too_old(item):
                break
            self.passed += item.id > top
            if item.author not in self._seats:
                continue
            fingerprint, known = _fingerprint(item), watched.get(str(item.id), "")
            if known.startswith(fingerprint) or (not known and item.id <= top):
                continue
            edits = int(known[_FINGERPRINT_LENGTH:] or 0) + 1 if known else ""
            version = f"{fingerprint}{edits}"
            if not (message := self._opened(item, is_first_look=cursor is None)):
                continue
            if cursor is None and self._is_too_old(message):
                break
            identity = f"{message.reference}-{version}"
            self.messages.insert(0, message._replace(identity=identity, edited=bool(known)))
            if (item.text or self._thread) and message.proof is not Proof.PERSONAL:
                watched[str(item.id)] = version
        top = max([top, *(each.id for each in self._listed if not each.is_queued)])
        latest = sorted(watched, key=int)[-most_watched:]
        return ListCursor(top, {each: watched[each] for each in latest})

    def _newest_first(self, pages: ItemPages, cursor: ListCursor | None) -> ItemPages:
        """The pages with new items, and then a few more if they hold items watched for edits."""
        most = self._site.watched_pages if self._thread else 1
        for count, page in enumerate(pages if cursor else islice(pages, _FIRST_PAGES), 1):
            known = {each.id for each in self._listed}
            page = sorted((each for each in page if each.id not in known), key=lambda e: -e.id)
            self._listed += page
            yield page
            if not page:
                return
            if cursor and page[-1].id <= cursor.top:
                is_further_back = any(int(each) < page[-1].id for each in cursor.watched)
                if count >= most or not is_further_back:
                    return

    def _is_too_old(self, message: Item | Incoming) -> bool:
        since = self._info.since
        return bool(since and message.at and message.at < since)

    def _opened(self, item: Item, *, is_first_look: bool) -> Incoming | None:
        info, seat = self._info, self._seats[item.author]
        message = Incoming(
            seat, at=item.at, public=bool(self._thread), reference=f"{self._name}-{item.id}"
        )
        if self._thread:
            proof: Proof | None = Proof.PROVEN
        elif self._site.has_subjects or item.subject:
            proof = by_subject(info, seat, item.subject)
        else:
            proof = Proof.UNTAGGED
        if proof is None or (proof is Proof.PERSONAL and is_first_look and not item.at):
            return None
        if proof is Proof.PERSONAL and not item.text:
            return message._replace(proof=proof)
        try:
            whole = self._site.read(item, self._thread)
        except OneMessageError:
            return message._replace(problem="the forum would not show it")
        if whole and proof is Proof.PERSONAL:
            return message._replace(proof=proof)
        if whole and proof is Proof.UNTAGGED:
            if self._comes_first(item) and not info.is_order(seat, whole.text):
                return None
            proof = by_text(info, seat, item.subject, whole.text, message.reference)
        if whole is None or proof is None:
            return None
        return message._replace(text=whole.text, at=whole.at, proof=proof)

    def _comes_first(self, item: Item) -> bool:
        """Whether it is in a chat, before any of ours. That is how a player opts in."""
        earlier = (each.author for each in self._listed if each.id < item.id)
        return not self._site.has_subjects and self._site.me.id not in earlier


def _fingerprint(item: Item) -> str:
    return digest(item.text.encode(errors="replace"))[:_FINGERPRINT_LENGTH]
