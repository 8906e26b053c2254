"""The `[mail]` table of a game file, and the form of an email address."""

import re
from typing import NamedTuple

from modassist.engine.settings import Section, plain_key

KEYS = ("address", "user", "imap", "smtp", "ca_file", "folder", "authserv_id")

_PORTS = {"imaps": 993, "imap": 143, "smtps": 465, "smtp": 587}
_ADDRESS_LENGTH = 254
_ATOM = r"[\w!#$%&'*+/=?^`{|}~-]+"
_HOST = r"[\w-]{1,63}(?:\.[\w-]{1,63})*"
_URL = rf"([a-z]+)://({_HOST}|\[[0-9a-f:.]+\])(?::([0-9]{{1,5}}))?/?"


class Server(NamedTuple):
    scheme: str
    host: str
    port: int

    @property
    def implicit_tls(self) -> bool:
        """Whether TLS begins at once. If not, STARTTLS is required."""
        return self.scheme.endswith("s")

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        port = "" if self.port == _PORTS[self.scheme] else f":{self.port}"
        return f"{self.scheme}://{host}{port}"


class MailSettings(NamedTuple):
    address: str
    user: str
    imap: Server | None = None
    smtp: Server | None = None
    ca_file: str | None = None
    """As typed: a relative path starts from the game file's folder."""
    folder: str = "INBOX"
    authserv_id: str | None = None
    """The name with which the moderator's own server signs Authentication-Results."""


def check_address(text: str) -> str | None:
    """What is wrong with this email address, as a sentence; None if nothing is."""
    if len(text) > _ADDRESS_LENGTH:
        return f"An email address has at most {_ADDRESS_LENGTH} characters."
    # A mail program would decode `=?...?=` into another address.
    if re.fullmatch(rf"{_ATOM}(?:\.{_ATOM})*@{_HOST}", text) and "=?" not in text:
        return None
    shown = text if text.isprintable() else ascii(text)[1:-1]
    if text.count("@") > 1:
        return f'"{shown}" is more than one email address. Give each one in its own quotes.'
    return f'"{shown}" is not an email address. Give the address alone, as in "ann@example.org".'


def parse_server(text: str, protocol: str) -> Server | None:
    """The server that a URL names, if it is a URL of this protocol ("imap" or "smtp")."""
    found = re.fullmatch(_URL, text.strip().lower()) if len(text) < 300 else None
    if not found or found[1] not in (protocol, f"{protocol}s"):
        return None
    port = int(found[3] or _PORTS[found[1]])
    return Server(found[1], found[2].strip("[]"), port) if 0 < port < 2**16 else None


def read_mail_settings(top: Section) -> MailSettings | None:
    """The game's mail settings, or None if it is played without mail."""
    if "mail" not in top:
        return None
    _refuse_passwords(top.section("mail", None))
    mail = top.section("mail", KEYS)
    mail.require("address")
    address = mail.text("address", "").strip()
    if fault := check_address(address):
        raise mail.error("address", fault)
    return MailSettings(
        address=address,
        user=_line(mail, "user") or address,
        imap=_server(mail, "imap"),
        smtp=_server(mail, "smtp"),
        ca_file=_line(mail, "ca_file"),
        folder=_line(mail, "folder") or "INBOX",
        authserv_id=_line(mail, "authserv_id"),
    )


def _refuse_passwords(mail: Section) -> None:
    for key in mail.values:
        if plain_key(key) == "password":
            raise mail.error(
                key,
                "A game file holds no password, because game files get passed around. Delete "
                "this line, and run `modassist mail setup` or set MODASSIST_MAIL_PASSWORD.",
            )
        if plain_key(key) == "password_command":
            raise mail.error(
                key,
                "password_command is read only from your own settings, so that a game file from "
                "someone else cannot run a program. Delete this line, and run "
                "`modassist mail setup`.",
            )


def _line(mail: Section, key: str) -> str | None:
    value = mail.text(key, "").strip()
    if not value.isprintable():
        raise mail.error(
            key, f"{key} must be one plain line. Put text with backslashes in 'single quotes'."
        )
    return value or None


def _server(mail: Section, protocol: str) -> Server | None:
    text = mail.text(protocol, None)
    if text is None:
        return None
    if server := parse_server(text, protocol):
        return server
    # The value is not repeated: a URL may have a password in it.
    raise mail.error(
        protocol,
        f'{protocol} must look like "{protocol}s://mail.example.org", or like '
        f'"{protocol}://mail.example.org:{_PORTS[protocol]}" for STARTTLS, '
        "with no user name or password in it.",
    )
