"""A mailbox, read over IMAP. It marks, moves and deletes nothing."""

import select
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, date, datetime, timedelta
from email.utils import quote
from typing import Any, NamedTuple, Self

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError, LoginError

from modassist.mail.account import Account
from modassist.mail.faults import MailError, OneMailError, connection_fault, no_starttls
from modassist.mail.limits import MAIL_BYTES
from modassist.mail.passwords import Password

_CHUNK = 500
_GLANCE = "BODY.PEEK[HEADER.FIELDS (FROM TO SUBJECT IN-REPLY-TO REFERENCES CONTENT-TYPE)]"
_IDLE_SECONDS = 30
_POLL_SECONDS = 10
_TEMPORARY = ("UNAVAILABLE", "[INUSE]", "[LIMIT]", "[SERVERBUG]", "TOO MANY", "THROTTL", "AGAIN")
_MOST_REFUSED = 10
"""Of one chunk. With more, the fault is the server's and not the mails'."""

_Items = dict[bytes, Any]


class Cursor(NamedTuple):
    """How far a mailbox has been read."""

    uid_validity: int
    uid_next: int


class Listing(NamedTuple):
    """A mail whose body has not been downloaded."""

    uid: int
    arrived: datetime
    size: int
    header: bytes

    @property
    def too_large(self) -> bool:
        return self.size > MAIL_BYTES


class Scan(NamedTuple):
    listings: list[Listing]
    """In order of arrival."""
    cursor: Cursor
    """Where the next scan starts, once these have been dealt with."""
    looked_at: int
    """How many mails, wanted or not."""
    refused: int
    """How many of them the server would not show even the header of."""


def mentioning(words: Iterable[str]) -> Callable[[bytes], bool]:
    """A quick test for `scan`: is one of the words there, ignoring case and (for Gmail) dots?"""
    needles = [word.encode().lower().replace(b".", b"") for word in words]

    def mentions(header: bytes) -> bool:
        plain = header.lower().replace(b".", b"")
        return any(needle in plain for needle in needles)

    return mentions


class Inbox:
    """Connects at once. After a MailError other than OneMailError, close it and open another."""

    def __init__(self, account: Account) -> None:
        self._account = account
        self._server = server = account.imap
        self._broken = False
        tls, password = account.tls, account.password()
        with self._talking():
            self._client = IMAPClient(
                server.host,
                server.port,
                ssl=server.implicit_tls,
                ssl_context=tls,
                timeout=account.timeout,
            )
        self._client.normalise_times = False
        # imapclient turns on a transcript, which has the password and takes a fifth of a scan.
        self._client._imap.debug = 0
        try:
            with self._talking():
                if not server.implicit_tls:
                    if not self._client.has_capability("STARTTLS"):
                        raise no_starttls(server)
                    self._client.starttls(tls)
                self._log_in(password)
                self.end = self._examine()
                """The mailbox's UIDVALIDITY and UIDNEXT, as of the last scan."""
        except BaseException:
            self._broken = True
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if not self._broken:
            with suppress(MailError), self._talking():
                self._client.logout()
        self._broken = True
        with suppress(OSError):
            self._client.shutdown()

    def scan(
        self,
        cursor: Cursor | None = None,
        *,
        since: date | None = None,
        wanted: Callable[[bytes], bool] = lambda _: True,
        progress: Callable[[int, int], None] = lambda done, total: None,
    ) -> Scan:
        """List the mail after the cursor or, if that is absent or void, since about that day.

        `wanted` sees From, To, Subject, In-Reply-To, References and Content-Type as raw bytes.
        Nothing more is downloaded of a mail that it turns down.
        """
        with self._talking():
            self.end = self._examine()
            uids = self._search(cursor, since)
        listings: list[Listing] = []
        refused = 0
        for start in range(0, len(uids), _CHUNK):
            progress(start, len(uids))
            bad: list[int] = []
            glances = self._fetch(uids[start : start + _CHUNK], [_GLANCE], bad)
            chosen = [uid for uid, data in glances.items() if wanted(_section(data) or b"")]
            details = self._fetch(chosen, ["INTERNALDATE", "RFC822.SIZE", "BODY.PEEK[HEADER]"], bad)
            refused += len(bad)
            listings += [_listing(uid, data) for uid, data in sorted(details.items())]
        progress(len(uids), len(uids))
        return Scan(listings, self.end, len(uids), refused)

    def fetch(self, listing: Listing) -> bytes | None:
        """The whole mail; None if it has been deleted since the scan."""
        if listing.too_large:
            raise OneMailError(
                f"A mail of {listing.size:,} bytes was skipped: the limit is {MAIL_BYTES:,}. "
                "Ask for it again without attachments."
            )
        with self._talking():
            try:
                return _section(
                    self._client.fetch([listing.uid], ["BODY.PEEK[]"]).get(listing.uid, {})
                )
            except IMAPClientAbortError:
                raise
            except IMAPClientError as error:
                raise OneMailError(
                    f"{self._server} would not hand over a mail. Read it in your mail program.",
                    retry=_is_temporary(error),
                ) from None

    def wait(self, seconds: float) -> bool:
        """Wait, at most this long, for mail that the last scan did not see. True if some came."""
        stop = time.monotonic() + seconds
        # Mail that comes just as IDLE begins is seen only when it ends, and mail comes in bursts.
        spell = 1
        with self._talking():
            while self._examine() == self.end:
                left = stop - time.monotonic()
                if left <= 0:
                    return False
                if self._client.has_capability("IDLE"):
                    self._idle(min(left, spell))
                    spell = min(spell * 2, _IDLE_SECONDS)
                else:
                    time.sleep(min(left, _POLL_SECONDS))
        return True

    def _idle(self, seconds: float) -> None:
        self._broken = True  # if Ctrl-C comes now, a LOGOUT would not be understood
        self._client.idle()
        # Not idle_check, which loses the start of a line that comes in two packets.
        select.select([self._client.socket()], [], [], seconds)
        self._client.idle_done()
        self._broken = False

    def _log_in(self, password: Password) -> None:
        user = self._account.settings.user
        mechanism, message = password.sasl(user)
        try:
            if password.oauth or self._client.has_capability("AUTH=PLAIN"):
                answers = iter([message])
                self._client.sasl_login(mechanism, lambda _: next(answers, b""))
            elif message.isascii():
                # imaplib quotes only the password, and a user may be DOMAIN\name.
                self._client.login(f'"{quote(user)}"', password.reveal())
            else:
                raise MailError(
                    f"{self._server} takes only plain English letters, digits and signs in a user "
                    "name or password. Change the password, or make an app password."
                )
        except LoginError as error:
            if isinstance(error.__context__, IMAPClientAbortError):
                fault = connection_fault(self._server, error)
            else:
                fault = self._account.login_fault(self._server, temporary=_is_temporary(error))
        else:
            return
        raise fault  # out here, it has no link to the server's words

    def _examine(self) -> Cursor:
        folder = self._account.settings.folder
        try:
            state = self._client.select_folder(folder, readonly=True)
        except IMAPClientAbortError:
            raise
        except IMAPClientError as error:
            raise MailError(
                f'{self._server} cannot open the folder "{folder}". Check folder in [mail].',
                retry=_is_temporary(error),
            ) from None
        uid_next = state.get(b"UIDNEXT") or max(self._client.search(["UID", "*"]), default=0) + 1
        return Cursor(state[b"UIDVALIDITY"], uid_next)

    def _search(self, cursor: Cursor | None, since: date | None) -> list[int]:
        first, criteria = 1, list[object](["ALL"])
        if cursor and cursor.uid_validity == self.end.uid_validity and cursor <= self.end:
            first = cursor.uid_next
            criteria = ["UID", f"{first}:{self.end.uid_next - 1}"]
        elif since:
            criteria = ["SINCE", since - timedelta(days=1)]  # days are the server's, in any zone
        if first >= self.end.uid_next:
            return []
        return sorted(
            uid for uid in self._client.search(criteria) if first <= uid < self.end.uid_next
        )

    def _fetch(self, uids: list[int], items: list[str], bad: list[int]) -> dict[int, _Items]:
        """One damaged mail fails a whole FETCH, so it is found by halving, and added to `bad`."""
        with self._talking():
            try:
                return dict(self._client.fetch(uids, items))
            except IMAPClientError as error:
                lost = isinstance(error, IMAPClientAbortError)
                if lost or _is_temporary(error) or len(bad) >= _MOST_REFUSED:
                    raise
        if len(uids) == 1:
            bad += uids
            return {}
        half = len(uids) // 2
        return self._fetch(uids[:half], items, bad) | self._fetch(uids[half:], items, bad)

    @contextmanager
    def _talking(self) -> Iterator[None]:
        try:
            yield
        # The last three come from imapclient's parser, on an answer that is cut or garbled.
        except (OSError, IMAPClientError, ValueError, LookupError, TypeError) as error:
            self._broken = True
            raise connection_fault(self._server, error) from None


def _is_temporary(error: Exception) -> bool:
    said = str(error).upper()
    # "Wrong password, try again" is final: to repeat it would get the account locked.
    return "[AUTHENTICATIONFAILED]" not in said and any(sign in said for sign in _TEMPORARY)


def _section(data: _Items) -> bytes | None:
    """The one BODY[...] item. Servers differ in how they spell its name."""
    return next((value for key, value in data.items() if key.startswith(b"BODY[")), None)


def _listing(uid: int, data: _Items) -> Listing:
    arrived = data.get(b"INTERNALDATE") or datetime.now(UTC)
    return Listing(uid, arrived.astimezone(UTC), data.get(b"RFC822.SIZE", 0), _section(data) or b"")
