"""Where a mail password is kept: the keyring, or a command in the user's own settings.

Both are stored under the account's `login_key`.
"""

import os
import subprocess
from pathlib import Path
from typing import Any

import tomli

from modassist.channels.mail.limits import PASSWORD_COMMAND_SECONDS
from modassist.channels.system_keyring import store_secret, stored_secret
from modassist.errors import DeliveryError
from modassist.store.files import write_whole

PASSWORD_VARIABLE = "MODASSIST_MAIL_PASSWORD"
SETTINGS_VARIABLE = "MODASSIST_MAIL_SETTINGS"
_WITHOUT_A_KEYRING = (
    f"Set {PASSWORD_VARIABLE}, or run `modassist mail setup --password-command COMMAND`."
)


class Password:
    """A password or an XOAUTH2 token, which no traceback or log can print by accident."""

    def __init__(self, secret: str, *, oauth: bool = False) -> None:
        if not secret or not secret.replace("\xa0", " ").isprintable():
            raise DeliveryError(
                "The mail password is empty, or is not one line of text. Set it again."
            )
        self._secret = secret
        self.oauth = oauth

    def __repr__(self) -> str:
        return "<password>"

    def reveal(self) -> str:
        return self._secret

    def sasl(self, user: str) -> tuple[str, bytes]:
        """The SASL mechanism and its one message. Unlike LOGIN, these carry any character."""
        if self.oauth:
            return "XOAUTH2", f"user={user}\1auth=Bearer {self._secret}\1\1".encode()
        return "PLAIN", f"\0{user}\0{self._secret}".encode()


def settings_path() -> Path:
    """The user's own file of password commands."""
    from platformdirs import user_config_path

    chosen = os.environ.get(SETTINGS_VARIABLE)
    return Path(chosen) if chosen else user_config_path("modassist", appauthor=False) / "mail.toml"


def stored_password(login_key: str) -> Password | None:
    if entry := _commands().get(login_key):
        return run_password_command(entry["password_command"], oauth=entry.get("oauth") is True)
    secret = stored_secret(login_key, _WITHOUT_A_KEYRING)
    return Password(secret) if secret else None


def store_password(login_key: str, password: Password) -> None:
    store_secret(login_key, password.reveal(), _WITHOUT_A_KEYRING)
    commands = _commands()
    if commands.pop(login_key, None):
        _save_commands(commands)


def store_command(login_key: str, command: str, *, oauth: bool) -> None:
    _save_commands({**_commands(), login_key: {"password_command": command, "oauth": oauth}})


def run_password_command(command: str, *, oauth: bool) -> Password:
    """The password is the first line that it prints. No error repeats the command or its output."""
    advice = f"Try it in a terminal; it is kept in {settings_path()}."
    try:
        # Not in the game's folder, where Windows would look first for the program.
        done = subprocess.run(
            command,
            shell=True,
            cwd=Path.home(),
            stdout=subprocess.PIPE,
            encoding="utf-8-sig",
            errors="replace",
            timeout=PASSWORD_COMMAND_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise DeliveryError(f"Your password_command took too long. {advice}", retry=True) from None
    except (OSError, ValueError):
        raise DeliveryError(f"Your password_command could not be started. {advice}") from None
    if done.returncode:
        # A command that renews a token fails whenever the network is down.
        raise DeliveryError(
            f"Your password_command failed with status {done.returncode}. {advice}", retry=oauth
        )
    if not (secret := done.stdout.partition("\n")[0]):
        raise DeliveryError(f"Your password_command printed nothing. {advice}")
    return Password(secret, oauth=oauth)


def _commands() -> dict[str, Any]:
    path = settings_path()
    try:
        commands = tomli.loads(path.read_text(encoding="utf-8-sig"))
    except FileNotFoundError:
        return {}
    except (OSError, ValueError) as error:
        raise DeliveryError(f"Cannot read {path}: {error}. Mend it or delete it.") from None
    for key, entry in commands.items():
        if not isinstance(entry, dict) or not isinstance(entry.get("password_command"), str):
            raise DeliveryError(
                f'{path}: "{key}" is not an account with a password_command. Delete it, and run '
                "`modassist mail setup`, which ties the command to your servers."
            )
    return commands


def _save_commands(commands: dict[str, Any]) -> None:
    import tomli_w

    path = settings_path()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, tomli_w.dumps(commands).encode(), 0o600)
    except OSError as error:
        raise DeliveryError(f"Cannot write {path}: {error.strerror}.") from None
