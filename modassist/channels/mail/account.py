"""A mail account: its servers, the certificates that it trusts, and its password."""

import hashlib
import os
import ssl
from functools import cached_property
from pathlib import Path

from modassist.channels.mail.limits import CA_FILE_BYTES, SERVER_SECONDS
from modassist.channels.mail.passwords import PASSWORD_VARIABLE, Password, stored_password
from modassist.channels.mail.providers import (
    account_fault,
    password_advice,
    provider_of,
    with_servers,
)
from modassist.errors import DeliveryError
from modassist.store.mail_settings import MailSettings, Server


class MailAccount:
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
    def login_key(self) -> str:
        """The name under which the password is stored: the user, the servers and the CA.

        A game file that changes any of these finds no password. Games that share a login have the
        same key.
        """
        parts = [self.settings.user, str(self.settings.imap), str(self.settings.smtp)]
        if self.settings.ca_file:
            # The file's content counts, since someone else's game may bring a file of the same
            # name.
            digest = hashlib.sha256("".join(self._ca_certificate.split()).encode())
            parts.append(f"ca:{digest.hexdigest()}")
        return " ".join(parts)

    @cached_property
    def tls(self) -> ssl.SSLContext:
        context = ssl.create_default_context()
        if self.settings.ca_file:
            try:
                context.load_verify_locations(cadata=self._ca_certificate)
            except (ssl.SSLError, ValueError):
                raise DeliveryError(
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
        if stored := stored_password(self.login_key):
            return stored
        servers = " and ".join(
            str(each) for each in (self.settings.imap, self.settings.smtp) if each
        )
        authority = f' with ca_file "{self.settings.ca_file}"' if self.settings.ca_file else ""
        raise DeliveryError(
            f"No password is stored for {self.settings.user} at {servers}{authority}. If you "
            f"trust these settings, run `modassist mail setup` or set {PASSWORD_VARIABLE}."
        )

    def login_fault(self, server: Server, answer: str, *, temporary: bool) -> DeliveryError:
        if fault := account_fault(server, answer):
            return fault
        if temporary:
            return DeliveryError(
                f"{server} cannot log you in just now. Try again later.", retry=True
            )
        from_variable = not self._password and os.environ.get(PASSWORD_VARIABLE)
        mend = f"Check {PASSWORD_VARIABLE}" if from_variable else "Run `modassist mail setup` again"
        return DeliveryError(
            f"{server} refused the password of {self.settings.user}. "
            f"{password_advice(self.settings)} {mend}."
        )

    @cached_property
    def _ca_certificate(self) -> str:
        """The text of ca_file. It is read once, so the login key and TLS use the same content."""
        path = self._game_folder / (self.settings.ca_file or "")
        try:
            if path.is_file() and path.stat().st_size <= CA_FILE_BYTES:
                return path.read_text(encoding="ascii", errors="ignore")
        except OSError as error:
            raise DeliveryError(f"Cannot read ca_file {path}: {error.strerror}.") from None
        raise DeliveryError(
            f"ca_file {path} is not a file of at most {CA_FILE_BYTES:,} bytes. Check the name in "
            "[mail]; it starts from the game file's folder."
        )


def _missing(protocol: str) -> Server:
    raise DeliveryError(
        f'[mail] needs a line like `{protocol} = "{protocol}s://mail.example.org"`. '
        "Your provider's help pages name the server."
    )
