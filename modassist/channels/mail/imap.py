"""A mailbox, read over IMAP. It marks, moves and deletes nothing."""

import select
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, date, datetime, timedelta
from email.utils import quote
from typing import Any, NamedTuple

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError, LoginError

from modassist.channels import OneMessageError
from modassist.channels.mail.account import MailAccount
from modassist.channels.mail.faults import connection_fault, no_starttls
from modassist.channels.mail.limits import REFUSED_MAILS
from modassist.channels.mail.passwords import Password
from modassist.channels.mail.providers import account_fault
from modassist.errors import DeliveryError

_CHUNK = 500
_GLANCE = "BODY.PEEK[HEADER.FIELDS (FROM TO SUBJECT IN-REPLY-TO REFERENCES CONTENT-TYPE)]"
_DETAILS = ["INTERNALDATE", "RFC822.SIZE", "BODY.PEEK[HEADER]"]
_IDLE_SECONDS = 240  # some routers forget a connection after five silent minutes
_POLL_SECONDS = 30
_TEMPORARY = ("UNAVAILABLE", "[INUSE]", "[LIMIT]", "[SERVERBUG]", "TOO MANY", "THROTTL", "AGAIN")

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


class Scan(NamedTuple):
    listings: list[Listing]
    """In order of arrival."""
    cursor: Cursor
    """Where the next scan starts, once these have been dealt with."""
    looked_at: int
    """How many mails were looked at, wanted or not."""
    refused: list[int]
    """The UIDs of the mails whose header the server refused to show."""


class ImapFolder:
    """An IMAP folder, connected at once. After any error but OneMessageError, open another."""

    def __init__(self, account: MailAccount) -> None:
        self._account = account
        self._server = account.imap
        self._next_look, self._poll_delay = 0.0, 1.0
        self.end = self._connect()
        """The mailbox's UIDVALIDITY and UIDNEXT, as of the last scan."""

    def _connect(self) -> Cursor:
        account, server = self._account, self._server
        self._broken = self._idling = False
        tls, password = account.tls, account.password()
        with self._explaining_errors():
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
            with self._explaining_errors():
                if not server.implicit_tls:
                    if not self._client.has_capability("STARTTLS"):
                        raise no_starttls(server)
                    self._client.starttls(tls)
                self._log_in(password)
                return self._examine()
        except BaseException:
            self._broken = True
            self.close()
            raise

    def close(self) -> None:
        if not self._broken and not self._idling:
            with suppress(DeliveryError), self._explaining_errors():
                self._client.logout()
        self._broken = True
        with suppress(OSError):
            self._client.shutdown()

    def scan(
        self,
        cursor: Cursor | None = None,
        *,
        since: date | None = None,
        again: Callable[[int], Collection[int]] = lambda uid_validity: (),
        wanted: Callable[[bytes], bool] = lambda _: True,
        progress: Callable[[int, int], None] = lambda done, total: None,
    ) -> Scan:
        """List the mail after the cursor or, if that is absent or void, since about that day.

        `wanted` sees From, To, Subject, In-Reply-To, References and Content-Type as raw bytes.
        Nothing more is downloaded of a mail that it turns down. `again` gives the UIDs of
        earlier mails to list too.
        """
        self._next_look, self._poll_delay = 0.0, 1.0
        with self._explaining_errors():
            self.end = self._examine()
            earlier = self._existing(again(self.end.uid_validity))
            uids = [uid for uid in self._search(cursor, since) if uid not in earlier]
        listings: list[Listing] = []
        refused: list[int] = []

        def refuse(uid: int) -> None:
            refused.append(uid)
            if len(set(refused) - set(earlier)) > REFUSED_MAILS:
                raise DeliveryError(
                    f"{self._server} would not show over {REFUSED_MAILS} mails. Try again later.",
                    retry=True,
                )

        for uid in earlier:
            listings += self._list([uid], wanted, refuse)
        for start in range(0, len(uids), _CHUNK):
            progress(start, len(uids))
            listings += self._list(uids[start : start + _CHUNK], wanted, refuse)
        progress(len(uids), len(uids))
        return Scan(listings, self.end, len(uids), refused)

    def fetch(self, listing: Listing) -> bytes | None:
        """The whole mail; None if it has been deleted since the scan."""
        if raw := _section(self._try_to_fetch([listing.uid], ["BODY.PEEK[]"]).get(listing.uid, {})):
            return raw
        with self._explaining_errors():
            if self._existing([listing.uid]):
                raise OneMessageError(f"{self._server} would not hand over a mail.")
        return None

    def has_new_mail(self) -> bool:
        """Ask the server whether mail has come that the last scan did not see."""
        with self._explaining_errors():
            return self._examine() != self.end

    def listen(self) -> bool:
        """As `has_new_mail`, but cheap to call often: it asks rarely, or when IDLE has news."""
        # Not idle_check, which loses the start of a line that comes in two packets.
        spoke = self._idling and select.select([self._client.socket()], [], [], 0)[0]
        if not spoke and time.monotonic() < self._next_look:
            return False
        if self.has_new_mail():
            return True
        with self._explaining_errors():
            if self._client.has_capability("IDLE"):
                self._client.idle()
                self._idling = True
        # Ask again soon at first: mail comes in bursts, and IDLE misses one that comes as it
        # begins.
        self._poll_delay = min(self._poll_delay, _IDLE_SECONDS if self._idling else _POLL_SECONDS)
        self._next_look = time.monotonic() + self._poll_delay
        self._poll_delay *= 4
        return False

    def _log_in(self, password: Password) -> None:
        user = self._account.settings.user
        mechanism, message = password.sasl(user)
        try:
            # LOGIN comes first, since iCloud offers PLAIN and may refuse it. To try one after the
            # other would count a wrong password twice.
            can_login = message.isascii() and not self._client.has_capability("LOGINDISABLED")
            if can_login and not password.oauth:
                # imaplib quotes only the password, and a user may be DOMAIN\name.
                self._client.login(f'"{quote(user)}"', password.reveal())
            elif password.oauth or message.isascii() or self._client.has_capability("AUTH=PLAIN"):
                answers = iter([message])
                self._client.sasl_login(mechanism, lambda _: next(answers, b""))
            else:
                raise DeliveryError(
                    f"{self._server} takes only plain English letters, digits and signs in a user "
                    "name or password. Change the password, or make an app password."
                )
        except LoginError as error:
            if isinstance(error.__context__, IMAPClientAbortError):
                fault = self._fault(error)
            else:
                fault = self._account.login_fault(
                    self._server, str(error), temporary=_is_temporary(error)
                )
        else:
            return
        raise fault  # raised outside `except`, so that no traceback quotes the server

    def _examine(self) -> Cursor:
        folder = self._account.settings.folder
        try:
            state = self._client.select_folder(folder, readonly=True)
        except IMAPClientAbortError:
            raise
        except IMAPClientError as error:
            raise account_fault(self._server, str(error)) or DeliveryError(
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

    def _list(
        self, uids: list[int], wanted: Callable[[bytes], bool], refuse: Callable[[int], None]
    ) -> list[Listing]:
        glances = self._fetch(uids, [_GLANCE], refuse)
        chosen = [uid for uid, data in glances.items() if wanted(_section(data) or b"")]
        details = self._fetch(chosen, _DETAILS, refuse)
        return [_listing(uid, data) for uid, data in sorted(details.items())]

    def _existing(self, uids: Collection[int]) -> list[int]:
        found = self._client.search(["UID", ",".join(map(str, uids))]) if uids else []
        return sorted(uid for uid in found if uid in uids)

    def _fetch(
        self, uids: list[int], items: list[str], refuse: Callable[[int], None]
    ) -> dict[int, _Items]:
        """Fetch all that the server gives. One damaged mail fails a FETCH, so halve and retry."""
        found = self._try_to_fetch(uids, items)
        missing = [uid for uid in uids if uid not in found]
        if missing and len(uids) == 1:
            refuse(uids[0])
        elif missing:
            half = len(missing) // 2
            found |= self._fetch(missing[:half], items, refuse)
            found |= self._fetch(missing[half:], items, refuse)
        return found

    def _try_to_fetch(self, uids: list[int], items: list[str]) -> dict[int, _Items]:
        """Empty if the server refuses. Its words do not tell whether the refusal will last."""
        with self._explaining_errors():
            try:
                found = self._client.fetch(uids, items)
                return {uid: data for uid, data in found.items() if _section(data) is not None}
            except IMAPClientError as error:
                # Dovecot answers a request for a damaged mail by saying goodbye.
                dismissed = "BYE" in self._client._imap.untagged_responses
                lost = isinstance(error, IMAPClientAbortError) and not dismissed
                if lost or account_fault(self._server, str(error)):
                    raise
        # What came before the refusal would be taken for a part of the next answer.
        self._client._imap.untagged_responses.pop("FETCH", None)
        if dismissed:
            self._broken = True
            self.close()
            if self._connect().uid_validity != self.end.uid_validity:
                raise DeliveryError(
                    f"{self._server} has renumbered its mail. Try again.", retry=True
                )
        return {}

    @contextmanager
    def _explaining_errors(self) -> Iterator[None]:
        try:
            if self._idling:
                self._idling = False
                self._client.idle_done()
            yield
        # The last three come from imapclient's parser, on an answer that is cut or garbled.
        except (OSError, IMAPClientError, ValueError, LookupError, TypeError) as error:
            self._broken = True
            raise self._fault(error) from None

    def _fault(self, error: Exception) -> DeliveryError:
        return account_fault(self._server, str(error)) or connection_fault(self._server, error)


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
