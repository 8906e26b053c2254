"""A mail account: its servers, whom it trusts, and its password."""

import hashlib
import os
import ssl
from functools import cached_property
from pathlib import Path

from modassist.channels.mail import passwords
from modassist.channels.mail.faults import MailError
from modassist.channels.mail.limits import CA_FILE_BYTES, SERVER_SECONDS
from modassist.channels.mail.passwords import PASSWORD_VARIABLE, Password
from modassist.channels.mail.providers import (
    account_fault,
    password_advice,
    provider_of,
    with_servers,
)
from modassist.store.mail_settings import MailSettings, Server


class Account:
    def __init__(
        self,
        settings: MailSettings,
        game_folder: Path,
        password: Password | None = None,
        timeout: float = SERVER_SECONDS,
    ) -> None:
        """`password` is for trying one out before it is stored."""
        self.settings = with_servers(settings)
        self.timeout = timeout
        self._game_folder = game_folder
        self._password = password

    @property
    def imap(self) -> Server:
        return self.settings.imap or _missing("imap")

    @property
    def smtp(self) -> Server:
        return self.settings.smtp or _missing("smtp")

    @property
    def approval(self) -> str:
        """All that decides who gets to see the password. Equal for games that share a login."""
        parts = [self.settings.user, str(self.settings.imap), str(self.settings.smtp)]
        if self.settings.ca_file:
            # By content: a file of the same name may come with someone else's game.
            digest = hashlib.sha256("".join(self._authority.split()).encode())
            parts.append(f"ca:{digest.hexdigest()}")
        return " ".join(parts)

    @cached_property
    def tls(self) -> ssl.SSLContext:
        context = ssl.create_default_context()
        if self.settings.ca_file:
            try:
                context.load_verify_locations(cadata=self._authority)
            except (ssl.SSLError, ValueError):
                raise MailError(
                    f'ca_file "{self.settings.ca_file}" holds no certificate. It must be in PEM '
                    'form, with a line "-----BEGIN CERTIFICATE-----".'
                ) from None
        return context

    def password(self) -> Password:
        """Looked up at each connection, since a token expires."""
        if self._password:
            return self._password
        if secret := os.environ.get(PASSWORD_VARIABLE):
            provider = provider_of(self.settings)
            return Password(secret.rstrip("\r\n"), oauth=bool(provider and provider.oauth))
        if stored := passwords.stored_password(self.approval):
            return stored
        servers = " and ".join(
            str(each) for each in (self.settings.imap, self.settings.smtp) if each
        )
        authority = f' with ca_file "{self.settings.ca_file}"' if self.settings.ca_file else ""
        raise MailError(
            f"No password is stored for {self.settings.user} at {servers}{authority}. If you "
            f"trust these settings, run `modassist mail setup` or set {PASSWORD_VARIABLE}."
        )

    def remember_password(self, password: Password) -> None:
        passwords.store_password(self.approval, password)

    def remember_command(self, command: str, *, oauth: bool = False) -> None:
        passwords.store_command(self.approval, command, oauth=oauth)

    def login_fault(self, server: Server, answer: str, *, temporary: bool) -> MailError:
        if fault := account_fault(server, answer):
            return fault
        if temporary:
            return MailError(f"{server} cannot log you in just now. Try again later.", retry=True)
        from_variable = not self._password and os.environ.get(PASSWORD_VARIABLE)
        mend = f"Check {PASSWORD_VARIABLE}" if from_variable else "Run `modassist mail setup` again"
        return MailError(
            f"{server} refused the password of {self.settings.user}. "
            f"{password_advice(self.settings)} {mend}."
        )

    @cached_property
    def _authority(self) -> str:
        """Read once, so that what was approved is what is trusted."""
        path = self._game_folder / (self.settings.ca_file or "")
        try:
            if path.is_file() and path.stat().st_size <= CA_FILE_BYTES:
                return path.read_text(encoding="ascii", errors="ignore")
        except OSError as error:
            raise MailError(f"Cannot read ca_file {path}: {error.strerror}.") from None
        raise MailError(
            f"ca_file {path} is not a file of at most {CA_FILE_BYTES:,} bytes. Check the name in "
            "[mail]; it starts from the game file's folder."
        )


def _missing(protocol: str) -> Server:
    raise MailError(
        f'[mail] needs a line like `{protocol} = "{protocol}s://mail.example.org"`. '
        "Your provider's help pages name the server."
    )
