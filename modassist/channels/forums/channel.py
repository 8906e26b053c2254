"""A forum as a channel: one game's thread, and its share of an account's private messages."""

import json
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from itertools import islice

from modassist.channels import Incoming, OneMessageError, Outgoing, QueuedError
from modassist.channels.forums import web
from modassist.channels.forums.account import Account
from modassist.channels.forums.addresses import Thread
from modassist.channels.forums.looking import Look, Place
from modassist.channels.forums.members import match_member, match_poster
from modassist.channels.forums.site import Draft, Item, Member, Site
from modassist.channels.forums.sorting import REF, Directory
from modassist.errors import DeliveryError
from modassist.outcome import listener
from modassist.store.files import digest
from modassist.store.log import FORUM
from modassist.store.seats import Seat

_WATCHED = 20
"""So many of the players' latest posts are watched for edits, and as many private messages."""
_WORTH_SAVING = 10
"""So many other people's items may be listed again, before passing them moves the saved cursor."""
_READ_BACK_PAGES = 10
_SUBJECT_LENGTH = 58  # with its ref and "Re: " it fits SMF's 80, which is the shortest
_END_OF_TIME = datetime.max.replace(tzinfo=UTC)


class ForumChannel:
    name = FORUM

    def __init__(
        self, account: Account, thread: Thread, directory: Directory, poll: float = 0
    ) -> None:
        self.dialect = thread.kind
        self._account, self._thread, self._directory = account, thread, directory
        self._poll = poll
        self._delivered: dict[str, dict[str, Item]] = {}
        """By member's id, or "" for the thread: our latest messages there, by their refs."""

    def reaches(self, seat: Seat) -> bool:
        return any(self._directory.seats[each] == seat for each in self._directory.players)

    def _member(self, site: Site, seat: Seat, *, afresh: bool = False) -> Member:
        """Looked up once, so that a name which changes hands later takes no secrets with it."""
        memory, handle = self._account.memory, seat.handle or seat.name
        known = memory.read(self._directory.tag).get("members", {})
        if afresh or handle not in known:
            try:
                is_vouched_for = afresh or seat.handle or seat not in self._directory.newcomers
                match = match_member if is_vouched_for else match_poster
                known[handle] = match(site, self._thread, handle)
            except OneMessageError as error:
                mend = f"Give {seat.name}'s name there to `modassist forum setup`."
                raise OneMessageError(f"{error} {mend}", retry=error.retry) from None
            memory.update(self._directory.tag, members=known)
        return Member(*known[handle])

    def members(self, site: Site, *, afresh: bool = False) -> dict[int, Member]:
        """By seat. Without one of them, an order could be passed by for good."""
        seats, players = self._directory.seats, self._directory.players
        members = {seat: self._member(site, seats[seat], afresh=afresh) for seat in players}
        owners: dict[str, int] = {}
        for seat, member in members.items():
            if site.me and member.id == site.me.id:
                raise DeliveryError(f"{seats[seat].name} cannot play from the moderator's account.")
            if (other := owners.setdefault(member.id, seat)) != seat:
                both = f"{seats[other].name} and {seats[seat].name}"
                raise DeliveryError(f"{both} have the same account, {member.name}. Mend a handle.")
        return members

    # Reading.

    def fetch(self, cursor: str) -> tuple[list[Incoming], str]:
        places = _places_in(cursor)
        before, messages = dict(places), list[Incoming]()
        with self._account.signed_in() as site:
            members = self.members(site)
            seats = {member.id: seat for seat, member in members.items()}
            inboxes = site.inboxes(list(members.values()))
            passed = 0
            for name, pages in (*inboxes.items(), ("", site.posts(self._thread))):
                where = f"{site.root} {site.user} {name}" if name else self._thread.address
                key = ("pm" if name else "post") + digest(where.casefold().encode())[:4]
                look = Look(site, self._directory, seats, key, None if name else self._thread)
                room = max(_WATCHED // len(inboxes), 3) if name else _WATCHED
                places[key] = look.through(pages, places.get(key), room)
                messages += look.messages
                passed = max(passed, look.passed)
            if obstacle := site.obstacle():  # the cursor must not pass what is held back
                raise DeliveryError(obstacle)
        self._account.looked_at[self._directory.tag] = web.clock()
        if not messages and places.keys() == before.keys() and passed < _WORTH_SAVING:
            return [], cursor
        messages.sort(key=lambda each: each.at or _END_OF_TIME)
        return messages, json.dumps(places, separators=(",", ":")).replace('"', "'")

    def wait(self, seconds: float) -> bool:
        """A forum has to be asked, so this says when it may be asked again."""
        looked_at = self._account.looked_at
        if self._directory.tag not in looked_at:
            return True
        # Games on one account share what the forum allows it.
        interval = self._poll * len(looked_at)
        left = looked_at[self._directory.tag] + interval - web.clock()
        web.pause(min(seconds, left))
        return left <= seconds

    # Writing.

    def open(self, count: int) -> None:
        self._delivered.clear()

    def close(self) -> None:
        self._delivered.clear()

    def send(self, message: Outgoing) -> str:
        with self._account.signed_in() as site:
            if message.is_sheet:
                return self._keep_sheet(site, message)
            if not message.readers:
                return self._post(site, message)
            with suppress(OneMessageError):  # one who is not found holds up only their own
                self.members(site)
            faults = []
            for seat in message.readers:
                try:
                    self._message(site, message, self._member(site, seat))
                except OneMessageError as error:
                    faults.append(error)
            if faults:
                raise faults[0]
            return self._drafts(message)[0].ref

    def _drafts(self, message: Outgoing, reader: str = "") -> list[Draft]:
        return [
            Draft(
                text,
                f"{self._directory.tag}-{digest(f'{message.key} {reader} {at}'.encode())[:8]}",
                message.subject[:_SUBJECT_LENGTH],
                message.title,
                message.picture if at == len(message.parts) - 1 else None,
                message.is_sheet,
            )
            for at, text in enumerate(message.parts)
        ]

    def _read_back(self, site: Site, member: Member | None = None) -> dict[str, Item]:
        """The last try may have gone through though its answer never came, so look first."""
        assert site.me is not None
        tag, key = self._directory.tag, member.id if member else ""
        if key not in self._delivered:
            found: dict[str, Item] = {}
            for pages in site.sent(member, tag) if member else [site.posts(self._thread)]:
                for page in islice(pages, _READ_BACK_PAGES):
                    # A list of sent messages has the ref in the subject, and names the reader.
                    refs = {
                        ref[0]: item
                        for item in page
                        for ref in REF.finditer(item.text or item.subject)
                        if ref[1] == tag and (item.author == site.me.id or not item.text)
                    }
                    found |= refs
                    if refs:
                        break
            self._delivered[key] = found
        return self._delivered[key]

    def _message(self, site: Site, message: Outgoing, member: Member) -> None:
        delivered = self._read_back(site, member)
        for draft in _after_the_last(self._drafts(message, member.id), delivered):
            site.message(member, draft)
            delivered[draft.ref] = Item(0, "")

    def _post(self, site: Site, message: Outgoing) -> str:
        seats, members = self._directory.seats, self.members(site)
        mentioned = {
            (seats[seat].handle or seats[seat].name).removeprefix("@"): member
            for seat, member in members.items()
        }
        drafts = self._drafts(message)
        for draft in _after_the_last(drafts, self._read_back(site)):
            if draft.ref not in self._directory.queued:
                site.post(self._thread, draft._replace(mentioned=mentioned))
                del self._delivered[""]
            if (post := self._read_back(site).get(draft.ref)) is None:
                raise _unseen(site, draft)
            if draft.picture and not post.has_picture:
                listener().warn(f"{site.web.host} shows the post without its picture.")
        if (post := self._read_back(site)[drafts[-1].ref]).is_queued:
            raise _unseen(site, drafts[-1])
        return str(post.id)

    def _keep_sheet(self, site: Site, message: Outgoing) -> str:
        """Returns nothing if its post can no longer be changed."""
        (draft,) = self._drafts(message)
        if not message.replaces and draft.ref not in self._read_back(site):
            return self._post(site, message)
        post = message.replaces or str(self._read_back(site)[draft.ref].id)
        try:
            site.edit(self._thread, int(post), draft)
        except OneMessageError as error:
            if error.retry:
                raise
            listener().warn(f"The state sheet cannot be brought up to date. {error}")
            return ""
        return post


def _unseen(site: Site, draft: Draft) -> QueuedError:
    said = f"{site.web.host} took the post, but does not show it. {site.if_unseen}"
    return QueuedError(f"{said} It is not sent again.", draft.ref)


def _after_the_last(drafts: Sequence[Draft], delivered: dict[str, Item]) -> Sequence[Draft]:
    """Parts go in order, so one that has arrived vouches for those before it."""
    done = max((at + 1 for at, each in enumerate(drafts) if each.ref in delivered), default=0)
    return drafts[done:]


def _places_in(cursor: str) -> dict[str, Place]:
    with suppress(ValueError, TypeError, AttributeError):
        return {key: Place(*each) for key, each in json.loads(cursor.replace("'", '"')).items()}
    return {}
