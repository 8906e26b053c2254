"""`modassist mail setup`."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from modassist.cli.arguments import File, game_path
from modassist.cli.console import command_line, on_a_terminal, say, show
from modassist.errors import ModassistError, listed

if TYPE_CHECKING:
    from modassist.channels.mail.account import Account
    from modassist.channels.mail.passwords import Password
    from modassist.game import Game
    from modassist.store.mail_settings import MailSettings

_STARTTLS_PORTS = (":143", ":587", ":25")


def command(
    file: File = None,
    address: Annotated[str | None, typer.Option(help="The address that players write to.")] = None,
    user: Annotated[str | None, typer.Option(help="The login, if not the address.")] = None,
    imap: Annotated[str | None, typer.Option(metavar="URL", help="imaps://HOST")] = None,
    smtp: Annotated[str | None, typer.Option(metavar="URL", help="smtps://HOST")] = None,
    ca_file: Annotated[
        str | None, typer.Option(metavar="PATH", help="The server's own certificate authority.")
    ] = None,
    password_command: Annotated[
        str | None, typer.Option(metavar="COMMAND", help="A command that prints the password.")
    ] = None,
    oauth: Annotated[
        bool, typer.Option("--oauth", help="That command prints an XOAUTH2 token.")
    ] = False,
) -> None:
    """Give a game its mailbox: test both logins, write [mail], and keep the password.

    It asks for what it needs, and for the players' addresses. The password goes into this
    computer's keyring, never into a file. With no terminal, it is read from standard input.

    \b
    Examples:
      modassist mail setup heist.toml
      modassist mail setup heist.toml --address heist@gmail.com --password-command "pass heist"
    """
    from modassist.channels.mail.account import Account
    from modassist.channels.mail.passwords import PASSWORD_VARIABLE, run_password_command
    from modassist.channels.mail.providers import password_advice, provider_of
    from modassist.game import Game
    from modassist.store.log import HAND

    path = game_path(file)
    given = {"address": address, "user": user, "imap": imap, "smtp": smtp, "ca_file": ca_file}
    settings = _settings(Game.load(path).mail, {k: v for k, v in given.items() if v})
    trusting = f", trusting {settings.ca_file}" if settings.ca_file else ""
    say(f"Logging in as {settings.user} at {settings.imap} and {settings.smtp}{trusting}.")
    provider = provider_of(settings)
    oauth = oauth or bool(provider and provider.oauth)
    password = None
    if password_command or not os.environ.get(PASSWORD_VARIABLE):
        if not password_command:
            say(password_advice(settings))
        if oauth and not password_command:
            password_command = _ask("Command that prints the token", "--password-command")
        password = (
            run_password_command(password_command, oauth=oauth)
            if password_command
            else _typed_password()
        )
    account = Account(settings, path.parent, password)
    _test_logins(account, path)
    addresses = _players_addresses(Game.load(path)) if on_a_terminal() else {}
    if password_command:
        account.remember_command(password_command, oauth=oauth)
        show("The command is kept in your own settings.")
    elif password:
        account.remember_password(password)
        show("The password is in this computer's keyring.")
    else:
        show(f"The password comes from {PASSWORD_VARIABLE}, and was not stored.")
    with Game.editing(path) as game:
        game.set_mailbox(settings, addresses)
    show(f"The settings are in {path}.")
    if names := [player.name for player in game.reached_by(HAND)]:
        say(f'No email for {listed(names)}. To add one, write email = "..." under their name.')
    say(f"Next: {command_line('send', path)}")


def _test_logins(account: "Account", path: Path) -> None:
    from modassist.channels.mail.faults import MailError
    from modassist.channels.mail.imap import Inbox
    from modassist.channels.mail.smtp import Outbox
    from modassist.store.game_file import mail_values

    try:
        with Inbox(account):
            show(f"Reading mail works: {account.imap}")
        with Outbox(account):
            show(f"Sending mail works: {account.smtp}")
    except MailError as error:
        values = mail_values(account.settings)
        keys = (key for key in ("address", "user", "imap", "smtp", "ca_file") if key in values)
        options = " ".join(f'--{key.replace("_", "-")} "{values[key]}"' for key in keys)
        again = command_line("mail setup", path, options)
        raise MailError(f"{error}\nNothing was saved. Your answers were: {again}") from None


def _players_addresses(game: "Game") -> dict[int, str]:
    return {
        seat: typed
        for seat, each in enumerate(game.seats)
        if not each.email and (typed := _ask_address(f"{each.name}'s email (Enter for none)", ""))
    }


def _settings(old: "MailSettings | None", given: dict[str, str]) -> "MailSettings":
    """What was given, then what the file has, then the provider's servers, then the user's word."""
    from modassist.channels.mail.providers import with_servers
    from modassist.engine import Section
    from modassist.store.game_file import mail_values
    from modassist.store.mail_settings import read_mail_settings

    def checked(values: dict[str, str]) -> "MailSettings":
        settings = read_mail_settings(Section({"mail": values}, (), None))
        assert settings is not None
        return with_servers(settings)

    address = given.get("address") or _ask_address("The game's email address", old and old.address)
    kept = mail_values(old) if old and old.address == address.strip() else {}
    values = kept | given | {"address": address}
    known = checked(values)
    for protocol, server in (("imap", known.imap), ("smtp", known.smtp)):
        if server is None:
            example = f"{protocol}s://{protocol}.{known.address.rpartition('@')[2]}"
            typed = _ask(f"{protocol.upper()} server, like {example}", f"--{protocol}")
            scheme = protocol if typed.endswith(_STARTTLS_PORTS) else f"{protocol}s"
            values[protocol] = typed if "://" in typed else f"{scheme}://{typed}"
    if known.imap is None and "user" not in values:
        values["user"] = _ask("User name", "--user", known.address)
    return checked(values)


def _ask(question: str, option: str, default: str | None = None) -> str:
    if on_a_terminal():
        return str(typer.prompt(question, default, show_default=bool(default), err=True)).strip()
    if default is None:
        raise ModassistError(f"Give {option}, or run this on a terminal to be asked.")
    return default


def _ask_address(question: str, default: str | None) -> str:
    from modassist.store.mail_settings import check_address

    while (typed := _ask(question, "--address", default)) and (fault := check_address(typed)):
        say(fault)
    return typed


def _typed_password() -> "Password":
    from modassist.channels.mail.passwords import PASSWORD_VARIABLE, Password

    if on_a_terminal():
        return Password(typer.prompt("Password (not shown)", hide_input=True, err=True))
    if (
        secret := sys.stdin.readline().rstrip("\r\n")
        if sys.stdin and not sys.stdin.isatty()
        else ""
    ):
        return Password(secret)
    raise ModassistError(
        f"Give the password on standard input, in {PASSWORD_VARIABLE} or by --password-command."
    )
