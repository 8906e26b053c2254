"""Where a password is kept: the keyring, or a command in the user's own settings.

Both are filed under an approval, which names the user, the servers and the certificate authority.
A game file that changes any of these finds nothing.
"""

import os
import subprocess
from pathlib import Path
from typing import Any

import tomli

from modassist.channels.mail.faults import MailError
from modassist.channels.mail.limits import PASSWORD_COMMAND_SECONDS

PASSWORD_VARIABLE = "MODASSIST_MAIL_PASSWORD"
SETTINGS_VARIABLE = "MODASSIST_MAIL_SETTINGS"
_SERVICE = "modassist"


class Password:
    """A password or an XOAUTH2 token, which no traceback or log can print by accident."""

    def __init__(self, secret: str, *, oauth: bool = False) -> None:
        if not secret or not secret.replace("\xa0", " ").isprintable():
            raise MailError("The mail password is empty, or is not one line of text. Set it again.")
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


def stored_password(approval: str) -> Password | None:
    if entry := _commands().get(approval):
        return run_password_command(entry["password_command"], oauth=entry.get("oauth") is True)
    import keyring

    try:
        secret = keyring.get_password(_SERVICE, approval)
    except Exception as error:  # each backend raises its own platform's errors
        raise _keyring_fault(error) from None
    return Password(secret) if secret else None


def store_password(approval: str, password: Password) -> None:
    import keyring

    try:
        keyring.set_password(_SERVICE, approval, password.reveal())
        kept = keyring.get_password(_SERVICE, approval) is not None
    except Exception as error:
        raise _keyring_fault(error) from None
    if not kept:  # the null backend takes a password and forgets it
        raise _keyring_fault(keyring.errors.NoKeyringError())
    commands = _commands()
    if commands.pop(approval, None):
        _save_commands(commands)


def store_command(approval: str, command: str, *, oauth: bool) -> None:
    _save_commands({**_commands(), approval: {"password_command": command, "oauth": oauth}})


def run_password_command(command: str, *, oauth: bool) -> Password:
    """The first line that it prints. No error repeats the command or its output."""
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
        raise MailError(f"Your password_command took too long. {advice}", retry=True) from None
    except (OSError, ValueError):
        raise MailError(f"Your password_command could not be started. {advice}") from None
    if done.returncode:
        # A command that renews a token fails whenever the network is down.
        raise MailError(
            f"Your password_command failed with status {done.returncode}. {advice}", retry=oauth
        )
    if not (secret := done.stdout.partition("\n")[0]):
        raise MailError(f"Your password_command printed nothing. {advice}")
    return Password(secret, oauth=oauth)


def _keyring_fault(error: Exception) -> MailError:
    from keyring.errors import NoKeyringError

    if isinstance(error, NoKeyringError):
        cause = "This computer has no keyring in which to keep the mail password. Set"
    else:
        cause = f"The keyring cannot be used ({type(error).__name__}). Unlock it, or set"
    return MailError(
        f"{cause} {PASSWORD_VARIABLE}, or run `modassist mail setup --password-command COMMAND`."
    )


def _commands() -> dict[str, Any]:
    path = settings_path()
    try:
        commands = tomli.loads(path.read_text(encoding="utf-8-sig"))
    except FileNotFoundError:
        return {}
    except (OSError, ValueError) as error:
        raise MailError(f"Cannot read {path}: {error}. Mend it or delete it.") from None
    for key, entry in commands.items():
        if not isinstance(entry, dict) or not isinstance(entry.get("password_command"), str):
            raise MailError(
                f'{path}: "{key}" is not an account with a password_command. Delete it, and run '
                "`modassist mail setup`, which ties the command to your servers."
            )
    return commands


def _save_commands(commands: dict[str, Any]) -> None:
    import tomli_w

    path = settings_path()
    draft = path.with_name(f"{path.name}.{os.getpid()}.new")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.touch(mode=0o600)
        draft.write_text(tomli_w.dumps(commands), encoding="utf-8")
        draft.replace(path)
    except OSError as error:
        raise MailError(f"Cannot write {path}: {error.strerror}.") from None
