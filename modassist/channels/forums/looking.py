"""One look through one list. Only what a player wrote for this game is opened."""

from collections.abc import Mapping
from itertools import chain, islice
from typing import NamedTuple

from modassist.channels import Incoming, OneMessageError, Proof
from modassist.channels.forums.addresses import Thread
from modassist.channels.forums.site import Item, Pages, Site
from modassist.channels.forums.sorting import Directory, by_subject, by_text
from modassist.store.files import digest

_FIRST_PAGES = 10
_MARK_LENGTH = 6


class Place(NamedTuple):
    """How far a list has been read."""

    top: int
    watched: dict[str, str]
    """By id: a fingerprint of the text, and then how often it has been edited."""


class Look:
    def __init__(
        self,
        site: Site,
        directory: Directory,
        seats: Mapping[str, int],
        name: str,
        thread: Thread | None,
    ) -> None:
        """`seats` are by member's id. The list is a private one if there is no `thread`."""
        self._site, self._directory, self._seats = site, directory, seats
        self._name, self._thread = name, thread
        self._listed: list[Item] = []
        self.messages: list[Incoming] = []
        self.passed = 0
        """How many items were new, whoever wrote them."""

    def through(self, pages: Pages, place: Place | None, room: int) -> Place:
        """The latest `room` of the players' items are watched for edits."""
        top, watched = (place.top, dict(place.watched)) if place else (0, {})
        for item in chain.from_iterable(self._newest_first(pages, place)):
            if place is None and self._is_too_old(item):
                break
            self.passed += item.id > top
            if item.author not in self._seats:
                continue
            mark, known = _fingerprint(item), watched.get(str(item.id), "")
            if known.startswith(mark) or (not known and item.id <= top):
                continue
            state = f"{mark}{int(known[_MARK_LENGTH:] or 0) + 1}" if known else mark
            if not (message := self._opened(item, is_first_look=place is None)):
                continue
            if place is None and self._is_too_old(message):
                break
            identity = f"{message.reference}-{state}"
            self.messages.insert(0, message._replace(identity=identity, edited=bool(known)))
            if (item.text or self._thread) and message.proof is not Proof.PERSONAL:
                watched[str(item.id)] = state
        top = max([top, *(each.id for each in self._listed if not each.is_queued)])
        return Place(top, {each: watched[each] for each in sorted(watched, key=int)[-room:]})

    def _newest_first(self, pages: Pages, place: Place | None) -> Pages:
        """All that is new, and what is watched as far as a few pages reach."""
        most = self._site.watched_pages if self._thread else 1
        for count, page in enumerate(pages if place else islice(pages, _FIRST_PAGES), 1):
            known = {each.id for each in self._listed}
            page = sorted((each for each in page if each.id not in known), key=lambda e: -e.id)
            self._listed += page
            yield page
            if not page:
                return
            if place and page[-1].id <= place.top:
                is_further_back = any(int(each) < page[-1].id for each in place.watched)
                if count >= most or not is_further_back:
                    return

    def _is_too_old(self, message: Item | Incoming) -> bool:
        since = self._directory.since
        return bool(since and message.at and message.at < since)

    def _opened(self, item: Item, *, is_first_look: bool) -> Incoming | None:
        directory, seat = self._directory, self._seats[item.author]
        message = Incoming(
            seat, at=item.at, public=bool(self._thread), reference=f"{self._name}-{item.id}"
        )
        if self._thread:
            proof: Proof | None = Proof.PROVEN
        elif self._site.has_subjects or item.subject:
            proof = by_subject(directory, seat, item.subject)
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
            if self._comes_first(item) and not directory.is_order(seat, whole.text):
                return None
            proof = by_text(directory, seat, item.subject, whole.text, message.reference)
        if whole is None or proof is None:
            return None
        return message._replace(text=whole.text, at=whole.at, proof=proof)

    def _comes_first(self, item: Item) -> bool:
        """In a chat, before anything of ours: that is how a player agrees to be written to."""
        me = self._site.me
        earlier = (each.author for each in self._listed if each.id < item.id)
        return not self._site.has_subjects and me is not None and me.id not in earlier


def _fingerprint(item: Item) -> str:
    return digest(item.text.encode(errors="replace"))[:_MARK_LENGTH]
