"""Mail as a channel: fetches one game's mail from a mailbox that other games may share."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from modassist.channels import Incoming, OneMessageError, Proof
from modassist.channels.mail.account import MailAccount
from modassist.channels.mail.identity import Identifier, MailGameInfo
from modassist.channels.mail.imap import Cursor, ImapFolder, Listing
from modassist.channels.mail.limits import MAIL_BYTES
from modassist.channels.mail.parse import Mail, read_mail
from modassist.channels.mail.smtp import MailSender
from modassist.errors import DeliveryError
from modassist.store.files import digest
from modassist.store.log import WITHHELD

_WORTH_SAVING = 50
"""With no mail for the game, the cursor is saved only after this many unrelated mails."""
_NOT_HANDED_OVER = "the server would not hand it over (it will be asked again)"
_LISTEN_SECONDS = 0.1  # a sleep, since Ctrl-C cannot end a wait on a socket on Windows


class Mailboxes:
    """Open connections, which games with the same mailbox share."""

    def __init__(self) -> None:
        self._folders: dict[tuple[str, str], ImapFolder] = {}
        self.looked_at: dict[tuple[str, str, str], tuple[str, Cursor]] = {}
        """By game and mailbox: the saved cursor, and how far it was read since, in vain."""

    @contextmanager
    def folder(self, account: MailAccount) -> Iterator[ImapFolder]:
        """The account's open connection. If it fails it is closed, and made anew next time."""
        key = account.login_key, account.settings.folder
        if key not in self._folders:
            self._folders[key] = ImapFolder(account)
        try:
            yield self._folders[key]
        except DeliveryError:
            self._folders.pop(key).close()
            raise

    def close(self) -> None:
        while self._folders:
            self._folders.popitem()[1].close()


class MailChannel(MailSender):
    def __init__(
        self,
        account: MailAccount,
        info: MailGameInfo,
        mailboxes: Mailboxes,
        progress: Callable[[int, int], None],
    ) -> None:
        super().__init__(account)
        self._info, self._mailboxes, self._progress = info, mailboxes, progress
        self._seen: Cursor | None = None

    def fetch(self, cursor: str) -> tuple[list[Incoming], str]:
        mailbox, identifier = self._mailbox_name(), Identifier(self._info)
        name, *numbers = cursor.split() or [""]
        is_ours = name == mailbox and len(numbers) == 2 and all(map(str.isdecimal, numbers))
        start = saved = Cursor(*map(int, numbers)) if is_ours else None
        key = mailbox, self._account.login_key, self._info.tags[0]
        if (look := self._mailboxes.looked_at.pop(key, None)) and look[0] == cursor:
            start = look[1]

        def withheld(uid_validity: int) -> dict[int, str]:
            prefix = f"{WITHHELD}{mailbox}-{uid_validity}-"
            ends = ((each.removeprefix(prefix), each) for each in self._info.withheld)
            return {int(end): identity for end, identity in ends if end.isdecimal()}

        with self._mailboxes.folder(self._account) as folder:
            scan = folder.scan(
                start,
                since=self._info.since,
                again=withheld,
                wanted=identifier.may_be_relevant,
                progress=self._progress,
            )
            waiting, messages = withheld(scan.cursor.uid_validity), []
            refused = dict.fromkeys(scan.refused, Incoming(None))
            for listing in sorted(scan.listings, key=lambda each: (each.arrived, each.uid)):
                try:
                    mail = self._download(folder, identifier, listing)
                except OneMessageError:
                    header = read_mail(listing.header)
                    known = None if header.bounce else identifier.incoming(header, listing.arrived)
                    refused[listing.uid] = known or Incoming(None)
                    continue
                if mail and (message := identifier.incoming(mail, listing.arrived)):
                    messages.append(message._replace(withheld_as=waiting.pop(listing.uid, "")))
        for uid, known in refused.items():  # logged first, so later orders follow them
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
        """Names the mailbox in the cursor, since two mailboxes can have the same UIDVALIDITY."""
        settings = self._account.settings
        place = f"{settings.user} {self._account.imap} {settings.folder}"
        return digest(place.encode())[:6]

    def _download(
        self, folder: ImapFolder, identifier: Identifier, listing: Listing
    ) -> Mail | None:
        """The mail, or None if it is not for this game. The body is fetched only if it is needed.

        A bounce always needs its body, which says whose mail came back.
        """
        header = read_mail(listing.header)
        if not (header.bounce and self._info.has_mailed):
            origin = identifier.origin(header)
            is_personal = origin is not None and origin.proof is Proof.PERSONAL
            if origin is None or header.bounce or (header.automatic and is_personal):
                return None
            if header.automatic or is_personal:
                return header
        if listing.size > MAIL_BYTES:
            return header._replace(problem=f"it is over {MAIL_BYTES // 10**6} MB")
        raw = folder.fetch(listing)
        return None if raw is None else read_mail(raw)

    def wait(self, seconds: float) -> bool:
        end = time.monotonic() + seconds
        with self._mailboxes.folder(self._account) as folder:
            # Another game's look at a shared mailbox may have seen mail that this one has not.
            while folder.end == self._seen and not folder.listen():
                if (left := end - time.monotonic()) <= 0:
                    return False
                time.sleep(min(left, _LISTEN_SECONDS))
        return True
