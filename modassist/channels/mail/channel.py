"""Mail as a channel: one game's share of a mailbox."""

import hashlib
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from modassist.channels import Incoming, Outgoing, Proof
from modassist.channels.mail.account import Account
from modassist.channels.mail.addresses import domain_of
from modassist.channels.mail.compose import Letter
from modassist.channels.mail.faults import MailError, OneMailError
from modassist.channels.mail.identity import Directory, Sorter
from modassist.channels.mail.imap import Cursor, Inbox, Listing
from modassist.channels.mail.limits import MAIL_BYTES
from modassist.channels.mail.parse import Mail, read_mail
from modassist.channels.mail.smtp import Outbox
from modassist.channels.marks import message_id
from modassist.store.log import MAIL, WITHHELD
from modassist.store.seats import Seat

_WORTH_SAVING = 50
"""So many unrelated mails may be looked at again, before passing them moves the saved cursor."""
_NOT_HANDED_OVER = "the server would not hand it over (it will be asked again)"
_LISTEN_SECONDS = 0.1  # a sleep, since Ctrl-C cannot end a wait on a socket on Windows


class Mailboxes:
    """Open connections, which games with the same mailbox share."""

    def __init__(self) -> None:
        self._inboxes: dict[tuple[str, str], Inbox] = {}
        self.looked_at: dict[tuple[str, str, str], tuple[str, Cursor]] = {}
        """For a game and a mailbox: its saved cursor, and how far there is nothing more for it."""

    @contextmanager
    def inbox(self, account: Account) -> Iterator[Inbox]:
        """A connection that fails is given up."""
        key = account.approval, account.settings.folder
        if key not in self._inboxes:
            self._inboxes[key] = Inbox(account)
        try:
            yield self._inboxes[key]
        except MailError:
            self._inboxes.pop(key).close()
            raise

    def close(self) -> None:
        while self._inboxes:
            self._inboxes.popitem()[1].close()


class MailChannel:
    name, dialect = MAIL, "text"

    def __init__(
        self,
        account: Account,
        directory: Directory,
        mailboxes: Mailboxes,
        progress: Callable[[int, int], None] = lambda done, total: None,
    ) -> None:
        self._account, self._directory, self._mailboxes = account, directory, mailboxes
        self._progress = progress
        self._seen: Cursor | None = None
        self._outbox: Outbox | None = None

    def reaches(self, seat: Seat) -> bool:
        return bool(seat.email)

    def fetch(self, cursor: str) -> tuple[list[Incoming], str]:
        mailbox, sorter = self._mailbox_name(), Sorter(self._directory)
        name, *numbers = cursor.split() or [""]
        is_ours = name == mailbox and len(numbers) == 2 and all(map(str.isdecimal, numbers))
        start = saved = Cursor(*map(int, numbers)) if is_ours else None
        key = mailbox, self._account.approval, self._directory.tags[0]
        if (look := self._mailboxes.looked_at.pop(key, None)) and look[0] == cursor:
            start = look[1]

        def withheld(uid_validity: int) -> dict[int, str]:
            prefix = f"{WITHHELD}{mailbox}-{uid_validity}-"
            ends = ((each.removeprefix(prefix), each) for each in self._directory.withheld)
            return {int(end): identity for end, identity in ends if end.isdecimal()}

        with self._mailboxes.inbox(self._account) as inbox:
            scan = inbox.scan(
                start,
                since=self._directory.since,
                again=withheld,
                wanted=sorter.glance,
                progress=self._progress,
            )
            waiting, messages = withheld(scan.cursor.uid_validity), []
            refused = dict.fromkeys(scan.refused, Incoming(None))
            for listing in sorted(scan.listings, key=lambda each: (each.arrived, each.uid)):
                try:
                    mail = self._download(inbox, sorter, listing)
                except OneMailError:
                    header = read_mail(listing.header)
                    known = None if header.bounce else sorter.incoming(header, listing.arrived)
                    refused[listing.uid] = known or Incoming(None)
                    continue
                if mail and (message := sorter.incoming(mail, listing.arrived)):
                    messages.append(message._replace(withheld_as=waiting.pop(listing.uid, "")))
        for uid, known in refused.items():  # first, so that the log shows what overtook them
            if not waiting.pop(uid, None):
                identity = f"{WITHHELD}{mailbox}-{scan.cursor.uid_validity}-{uid}"
                messages.insert(0, known._replace(identity=identity, problem=_NOT_HANDED_OVER))
        messages += [Incoming(None, withheld_as=gone) for gone in waiting.values()]
        self._seen, passed = scan.cursor, scan.looked_at
        if saved and saved.uid_validity == scan.cursor.uid_validity:
            passed = scan.cursor.uid_next - saved.uid_next
        if messages or passed >= _WORTH_SAVING:
            return messages, f"{mailbox} {scan.cursor.uid_validity} {scan.cursor.uid_next}"
        self._mailboxes.looked_at[key] = cursor, scan.cursor
        return [], cursor

    def _mailbox_name(self) -> str:
        """Two mailboxes can have the same UIDVALIDITY."""
        settings = self._account.settings
        place = f"{settings.user} {self._account.imap} {settings.folder}"
        return hashlib.sha256(place.encode()).hexdigest()[:6]

    def _download(self, inbox: Inbox, sorter: Sorter, listing: Listing) -> Mail | None:
        """With its body only if it is for this game. Only its body says whose a bounce is."""
        header = read_mail(listing.header)
        if not (header.bounce and self._directory.has_mailed):
            origin = sorter.origin(header)
            is_personal = origin is not None and origin.proof is Proof.PERSONAL
            if origin is None or header.bounce or (header.automatic and is_personal):
                return None
            if header.automatic or is_personal:
                return header
        if listing.too_large:
            return header._replace(problem=f"it is over {MAIL_BYTES // 10**6} MB")
        raw = inbox.fetch(listing)
        return None if raw is None else read_mail(raw)

    def open(self, count: int) -> None:
        self._outbox = Outbox(self._account)

    def send(self, message: Outgoing) -> str:
        assert self._outbox is not None
        letter = as_letter(message, self._account.settings.address)
        self._outbox.send(letter)
        return letter.message_id

    def wait(self, seconds: float) -> bool:
        end = time.monotonic() + seconds
        with self._mailboxes.inbox(self._account) as inbox:
            # Another game's look at a shared mailbox may have seen mail that this one has not.
            while inbox.end == self._seen and not inbox.listen():
                if (left := end - time.monotonic()) <= 0:
                    return False
                time.sleep(min(left, _LISTEN_SECONDS))
        return True

    def close(self) -> None:
        if self._outbox:
            self._outbox.close()
        self._outbox = None


def as_letter(message: Outgoing, sender: str) -> Letter:
    (reader,), domain = message.readers, domain_of(sender)
    thread = [message_id(key, domain) for key in message.follows]
    return Letter(
        to=reader.email[0],
        subject=message.subject,
        text="".join(message.parts),
        html=message.html,
        picture=message.picture,
        message_id=message_id(message.key, domain),
        in_reply_to=message.answers or next(reversed(thread), None),
        references=thread,
        receipt=message.answers is not None,
        sender_name=message.title,
        to_name=reader.name,
    )
