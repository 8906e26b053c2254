"""A forum as a channel: one game's thread, and its share of an account's private messages."""

import json
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from itertools import islice

from modassist.channels import Incoming, OneMessageError, Outgoing, QueuedError
from modassist.channels.forums import web
from modassist.channels.forums.account import ForumAccount
from modassist.channels.forums.addresses import Thread
from modassist.channels.forums.list_reader import ListCursor, ListReader
from modassist.channels.forums.members import match_member, match_poster
from modassist.channels.forums.site import Item, Member, Site, Submission
from modassist.channels.forums.which_game import REF, ForumGameInfo
from modassist.errors import DeliveryError
from modassist.outcome import listener
from modassist.store.files import digest
from modassist.store.log import FORUM
from modassist.store.seats import Seat

_WATCHED = 20
"""This many of the players' latest posts are watched for edits, and as many private messages."""
_WORTH_SAVING = 10
"""With nothing for the game, the cursor is saved only after this many unrelated items."""
_READ_BACK_PAGES = 10
_SUBJECT_LENGTH = 58  # with its ref and "Re: " it fits SMF's 80, which is the shortest
_END_OF_TIME = datetime.max.replace(tzinfo=UTC)


class ForumChannel:
    name = FORUM

    def __init__(
        self, account: ForumAccount, thread: Thread, info: ForumGameInfo, poll: float = 0
    ) -> None:
        self.dialect = thread.kind
        self._account, self._thread, self._info = account, thread, info
        self._poll = poll
        self._delivered: dict[str, dict[str, Item]] = {}
        """By member's id, or "" for the thread: our latest messages there, by their refs."""

    def _member(self, site: Site, seat: Seat, *, afresh: bool = False) -> Member:
        """The player's account. It is remembered, so no secret follows a name to a new owner."""
        state, handle = self._account.state, seat.handle or seat.name
        known = state.read(self._info.tag).get("members", {})
        if afresh or handle not in known:
            try:
                is_vouched_for = afresh or seat.handle or seat not in self._info.newcomers
                match = match_member if is_vouched_for else match_poster
                known[handle] = match(site, self._thread, handle)
            except OneMessageError as error:
                mend = f"Give {seat.name}'s name there to `modassist forum setup`."
                raise OneMessageError(f"{error} {mend}", retry=error.retry) from None
            state.update(self._info.tag, members=known)
        return Member(*known[handle])

    def members(self, site: Site, *, afresh: bool = False) -> dict[int, Member]:
        """By seat. It raises if one is not found, or their orders could be missed for good."""
        seats, players = self._info.seats, self._info.players
        members = {seat: self._member(site, seats[seat], afresh=afresh) for seat in players}
        owners: dict[str, int] = {}
        for seat, member in members.items():
            if member.id == site.me.id:
                raise DeliveryError(f"{seats[seat].name} cannot play from the moderator's account.")
            if (other := owners.setdefault(member.id, seat)) != seat:
                both = f"{seats[other].name} and {seats[seat].name}"
                raise DeliveryError(f"{both} have the same account, {member.name}. Mend a handle.")
        return members

    # Reading.

    def fetch(self, cursor: str) -> tuple[list[Incoming], str]:
        cursors = _list_cursors(cursor)
        before, messages = dict(cursors), list[Incoming]()
        with self._account.signed_in() as site:
            members = self.members(site)
            seats = {member.id: seat for seat, member in members.items()}
            inboxes = site.inboxes(list(members.values()))
            passed = 0
            for name, pages in (*inboxes.items(), ("", site.posts(self._thread))):
                where = f"{site.root} {site.user} {name}" if name else self._thread.address
                key = ("pm" if name else "post") + digest(where.casefold().encode())[:4]
                reader = ListReader(site, self._info, seats, key, None if name else self._thread)
                most_watched = max(_WATCHED // len(inboxes), 3) if name else _WATCHED
                cursors[key] = reader.read(pages, cursors.get(key), most_watched)
                messages += reader.messages
                passed = max(passed, reader.passed)
            if inbox_problem := site.inbox_problem():  # the cursor must not pass what is held back
                raise DeliveryError(inbox_problem)
        self._account.looked_at[self._info.tag] = web.clock()
        if not messages and cursors.keys() == before.keys() and passed < _WORTH_SAVING:
            return [], cursor
        messages.sort(key=lambda each: each.at or _END_OF_TIME)
        return messages, json.dumps(cursors, separators=(",", ":")).replace('"', "'")

    def wait(self, seconds: float) -> bool:
        """A forum must be polled, so this returns whether the next poll is due."""
        looked_at = self._account.looked_at
        if self._info.tag not in looked_at:
            return True
        # Games on one account share what the forum allows it.
        interval = self._poll * len(looked_at)
        left = looked_at[self._info.tag] + interval - web.clock()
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
            with suppress(OneMessageError):  # a player who is not found holds up only their own
                self.members(site)
            faults = []
            for seat in message.readers:
                try:
                    self._message(site, message, self._member(site, seat))
                except OneMessageError as error:
                    faults.append(error)
            if faults:
                raise faults[0]
            return self._submissions(message)[0].ref

    def _submissions(self, message: Outgoing, reader: str = "") -> list[Submission]:
        return [
            Submission(
                text,
                f"{self._info.tag}-{digest(f'{message.key} {reader} {at}'.encode())[:8]}",
                message.subject[:_SUBJECT_LENGTH],
                message.title,
                message.picture if at == len(message.parts) - 1 else None,
                message.is_sheet,
            )
            for at, text in enumerate(message.parts)
        ]

    def _read_back(self, site: Site, member: Member | None = None) -> dict[str, Item]:
        """Our latest messages there, by ref. An earlier try may have arrived without an answer."""
        tag, key = self._info.tag, member.id if member else ""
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
        for submission in _not_yet_sent(self._submissions(message, member.id), delivered):
            site.message(member, submission)
            delivered[submission.ref] = Item(0, "")

    def _post(self, site: Site, message: Outgoing) -> str:
        seats, members = self._info.seats, dict[int, Member]()
        with suppress(OneMessageError):  # if a player is not found, the post mentions nobody
            members = self.members(site)
        mentioned = {
            (seats[seat].handle or seats[seat].name).removeprefix("@"): member
            for seat, member in members.items()
        }
        submissions = self._submissions(message)
        for submission in _not_yet_sent(submissions, self._read_back(site)):
            if submission.ref not in self._info.queued:
                site.post(self._thread, submission._replace(mentioned=mentioned))
                del self._delivered[""]
            if (post := self._read_back(site).get(submission.ref)) is None:
                raise _unseen(site, submission)
            if submission.picture and not post.has_picture:
                listener().warn(f"{site.web.host} shows the post without its picture.")
        if (post := self._read_back(site)[submissions[-1].ref]).is_queued:
            raise _unseen(site, submissions[-1])
        return str(post.id)

    def _keep_sheet(self, site: Site, message: Outgoing) -> str:
        """Post or edit the state sheet. Returns its post's id, or "" if it cannot be edited."""
        (submission,) = self._submissions(message)
        if not message.replaces and submission.ref not in self._read_back(site):
            return self._post(site, message)
        post = message.replaces or str(self._read_back(site)[submission.ref].id)
        try:
            site.edit(self._thread, int(post), submission)
        except OneMessageError as error:
            if error.retry:
                raise
            listener().warn(f"The state sheet cannot be brought up to date. {error}")
            return ""
        return post


def _unseen(site: Site, submission: Submission) -> QueuedError:
    said = f"{site.web.host} took the post, but does not show it. {site.if_unseen}"
    return QueuedError(f"{said} It is not sent again.", submission.ref)


def _not_yet_sent(
    submissions: Sequence[Submission], delivered: dict[str, Item]
) -> Sequence[Submission]:
    """The parts after the last one that has arrived. Parts are sent in order."""
    done = max((at + 1 for at, each in enumerate(submissions) if each.ref in delivered), default=0)
    return submissions[done:]


def _list_cursors(cursor: str) -> dict[str, ListCursor]:
    with suppress(ValueError, TypeError, AttributeError):
        return {
            key: ListCursor(*each) for key, each in json.loads(cursor.replace("'", '"')).items()
        }
    return {}
