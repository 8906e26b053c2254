"""An aiosmtpd server on loopback that wants a login and keeps what it is sent."""

import asyncio
from base64 import b64decode
from contextlib import closing
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from modassist.channels import Outgoing
from modassist.channels.mail.smtp import MailSender
from modassist.store.mail_settings import Server
from modassist.store.seats import Seat

USER = "heist"
PASSWORD = "swordfish-4711"


def mail_to(address, name="Ann"):
    return Outgoing("1", [Seat(name, email=(address,))], "Heist", ["From Zoë:\n.\nyour go\n"])


MAIL = mail_to("ann@example.org")


def logged_in(account):
    (sender := MailSender(account)).open(1)
    return closing(sender)


class SmtpServer:
    def __init__(self, scheme, port, tls, **options):
        self.server = Server(scheme, "127.0.0.1", port)
        self.password = PASSWORD
        """Also the XOAUTH2 token."""
        self.refusals = {}
        """An answer to RCPT, such as "550 No such user", for each address that gets one."""
        self.login_refusal = self.text_refusal = None
        """An answer to every login, or to every mail's text."""
        self.seconds_to_accept = 0
        self.envelopes = []
        self.logins = []
        if scheme == "smtps":
            # aiosmtpd does not count implicit TLS as TLS.
            options |= {"ssl_context": tls, "auth_require_tls": False}
        elif tls:
            options |= {"tls_context": tls, "require_starttls": True}
        self._controller = Controller(
            self,
            self.server.host,
            port,
            server_hostname="mail.example.org",
            ready_timeout=30,
            authenticator=self._check,
            **options,
        )

    def __enter__(self):
        self._controller.start()
        return self

    def __exit__(self, *_):
        self._controller.stop()

    def __dir__(self):
        """aiosmtpd reads every attribute at each connection, and `messages` is slow."""
        return [name for name in super().__dir__() if name != "messages"]

    @property
    def messages(self):
        return [message_from_bytes(each.content, policy=policy.default) for each in self.envelopes]

    def _check(self, server, session, envelope, mechanism, given):
        self.logins.append(mechanism)
        if self.login_refusal:
            return AuthResult(success=False, handled=False, message=self.login_refusal)
        right = (given.login, given.password) == (USER.encode(), self.password.encode())
        return AuthResult(success=right, handled=False)

    async def auth_XOAUTH2(self, server, arguments):  # noqa: N802
        self.logins.append("XOAUTH2")
        right = b64decode(arguments[1]) == f"user={USER}\1auth=Bearer {self.password}\1\1".encode()
        if not right:
            await server.challenge_auth('{"status":"401"}')
        return AuthResult(success=right, handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if not session.authenticated:
            return "530 5.7.0 Authentication required"
        if address in self.refusals:
            return self.refusals[address]
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if self.text_refusal:
            return self.text_refusal
        self.envelopes.append(envelope)
        await asyncio.sleep(self.seconds_to_accept)
        return "250 OK"
