"""Sending mail over SMTP."""

import smtplib
import socket
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from modassist.channels import OneMessageError, Outgoing
from modassist.channels.mail.account import MailAccount
from modassist.channels.mail.addresses import domain_of
from modassist.channels.mail.compose import compose, wire_address
from modassist.channels.mail.faults import connection_fault, no_starttls
from modassist.channels.mail.limits import ACCEPTANCE_SECONDS
from modassist.channels.mail.passwords import Password
from modassist.channels.mail.providers import account_fault
from modassist.channels.reply_codes import message_id, without_tags
from modassist.errors import DeliveryError
from modassist.store.log import MAIL
from modassist.text import one_line

_CLIENT_NAME = "[127.0.0.1]"  # the real name is slow to look up, and every player would see it
_LOGGED_IN, _GO_ON, _CLOSING, _LOGIN_NEEDED = 235, 334, 421, 530
_ACCEPTED = (250, 251)


class MailSender:
    """After any error but a OneMessageError, close it and open it again."""

    name, dialect = MAIL, "text"
    _client: smtplib.SMTP

    def __init__(self, account: MailAccount) -> None:
        self._account = account
        self._is_open = False

    def open(self, count: int) -> None:
        account = self._account
        self._server = server = account.smtp
        tls, password = account.tls, account.password()
        with self._explaining_errors():
            if server.implicit_tls:
                self._client = smtplib.SMTP_SSL(
                    server.host, server.port, _CLIENT_NAME, timeout=account.timeout, context=tls
                )
            else:
                self._client = smtplib.SMTP(server.host, server.port, _CLIENT_NAME, account.timeout)
        try:
            with self._explaining_errors():
                # Without this, the end of each mail waits for the server's delayed acknowledgement.
                assert self._client.sock is not None
                self._client.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                self._client.ehlo_or_helo_if_needed()
                if not server.implicit_tls:
                    if not self._client.has_extn("starttls"):
                        raise no_starttls(server)
                    self._client.starttls(context=tls)
                    self._client.ehlo_or_helo_if_needed()
                if self._client.has_extn("auth"):
                    self._log_in(password)
        except BaseException:
            self._client.close()
            raise
        self._is_open = True

    def close(self) -> None:
        if self._is_open:
            self._is_open = False
            with suppress(OSError):
                self._client.quit()
            self._client.close()

    def send(self, message: Outgoing) -> str:
        """Returns as soon as the server has accepted the mail."""
        to = message.readers[0].email[0]
        sender, recipient = wire_address(self._account.settings.address), wire_address(to)
        options = [] if (sender + recipient).isascii() else ["SMTPUTF8"]
        if options and not self._client.has_extn("smtputf8"):
            raise OneMessageError(
                f"{self._server} cannot send from {sender} to {to}: it takes no accents "
                "before the @. Use another address."
            )
        content = compose(message, sender)
        with self._explaining_errors():
            code, words = self._client.mail(sender, options)
            if code not in _ACCEPTED:
                raise self._sender_refusal(code, words)
            code, words = self._client.rcpt(recipient)
            if code in _ACCEPTED:
                code, words = self._hand_over(content)
            if code not in _ACCEPTED:
                with suppress(OSError):
                    self._client.rset()
                raise self._refusal(to, code, words)
        return message_id(message.key, domain_of(sender))

    def _hand_over(self, content: bytes) -> tuple[int, bytes]:
        """Wait long for the answer: a server may scan for minutes, and a retry would send twice."""
        assert self._client.sock is not None
        self._client.sock.settimeout(ACCEPTANCE_SECONDS)
        try:
            return self._client.data(content)
        except smtplib.SMTPDataError as error:
            return error.smtp_code, _said(error.smtp_error).encode()
        finally:
            if self._client.sock:
                self._client.sock.settimeout(self._account.timeout)

    def _refusal(self, to: str, code: int, words: bytes) -> DeliveryError:
        if fault := account_fault(self._server, words.decode(errors="replace")):
            return fault
        if code < 400 or code in (_CLOSING, _LOGIN_NEEDED):
            return self._sender_refusal(code, words)
        advice = "Try again later." if code < 500 else "Check that address."
        return OneMessageError(
            f"{self._server} refused the mail to {to} ({code} {_said(words)}). {advice}",
            retry=code < 500,
        )

    def _sender_refusal(self, code: int, words: bytes) -> DeliveryError:
        retry = code < 500
        advice = "Try again later." if retry else "Check address and user in [mail]."
        return account_fault(self._server, words.decode(errors="replace")) or DeliveryError(
            f"{self._server} takes no mail from {self._account.settings.address} "
            f"({code} {_said(words)}). {advice}",
            retry=retry,
        )

    def _log_in(self, password: Password) -> None:
        """Not smtplib's login, which takes only ASCII and tries a wrong password several times."""
        user = self._account.settings.user
        offered = self._client.esmtp_features["auth"].upper().split()
        mechanism, message = password.sasl(user)
        if mechanism in offered:
            answers = [message, b""]  # a refused token is answered with an empty line
        elif "LOGIN" in offered and not password.oauth:
            mechanism, answers = "LOGIN", [user.encode(), password.reveal().encode()]
        else:
            raise DeliveryError(
                f"{self._server} does not take {'a token' if password.oauth else 'a password'}: "
                f"it offers {one_line(' '.join(offered))}. Run `modassist mail setup` again."
            )
        command = f"AUTH {mechanism}"
        if mechanism != "LOGIN":
            command += f" {b64encode(answers.pop(0)).decode()}"
        code, words = self._client.docmd(command)
        while code == _GO_ON and answers:
            code, words = self._client.docmd(b64encode(answers.pop(0)).decode())
        if code != _LOGGED_IN:
            answer = words.decode(errors="replace")
            raise self._account.login_fault(self._server, answer, temporary=code < 500)

    @contextmanager
    def _explaining_errors(self) -> Iterator[None]:
        try:
            yield
        except (OSError, UnicodeError) as error:  # smtplib's errors are OSErrors
            raise connection_fault(self._server, error) from None


def _said(words: bytes | str) -> str:
    text = words.decode(errors="replace") if isinstance(words, bytes) else words
    return one_line(without_tags(text))
