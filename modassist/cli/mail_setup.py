"""Gives a game its mailbox: asks for the settings, tests both logins, and keeps the password."""

import os
from contextlib import closing
from pathlib import Path

from modassist.channels.mail import passwords
from modassist.channels.mail.account import MailAccount
from modassist.channels.mail.imap import ImapFolder
from modassist.channels.mail.passwords import PASSWORD_VARIABLE, Password
from modassist.channels.mail.providers import password_advice, provider_of, with_servers
from modassist.channels.mail.smtp import MailSender
from modassist.cli.console import command_line, on_a_terminal, say, show
from modassist.cli.prompts import ask, ask_secret
from modassist.engine import Section
from modassist.errors import DeliveryError, listed
from modassist.game import Game
from modassist.store.game_file import mail_values
from modassist.store.log import HAND
from modassist.store.mail_settings import MailSettings, check_address, read_mail_settings

_STARTTLS_PORTS = (":143", ":587", ":25")


def set_up(path: Path, given: dict[str, str], password_command: str | None, *, oauth: bool) -> None:
    """`given` has the values for [mail] that came as options."""
    game = Game.load(path)
    settings = _settings(game.mail, given)
    trusting = f", trusting {settings.ca_file}" if settings.ca_file else ""
    say(f"Logging in as {settings.user} at {settings.imap} and {settings.smtp}{trusting}.")
    provider = provider_of(settings)
    oauth = oauth or bool(provider and provider.oauth)
    password = None
    if not password_command and not os.environ.get(PASSWORD_VARIABLE):
        say(password_advice(settings))
        if oauth:
            password_command = ask("Command that prints the token", "--password-command")
        else:
            other_ways = f"in {PASSWORD_VARIABLE} or by --password-command"
            password = Password(ask_secret("password", other_ways))
    if password_command:
        password = passwords.run_password_command(password_command, oauth=oauth)
    account = MailAccount(settings, path.parent, password)
    _test_logins(account, path)
    addresses = _players_addresses(game) if on_a_terminal() else {}
    if password_command:
        passwords.store_command(account.login_key, password_command, oauth=oauth)
        show("The command is kept in your own settings.")
    elif password:
        passwords.store_password(account.login_key, password)
        show("The password is in this computer's keyring.")
    else:
        show(f"The password comes from {PASSWORD_VARIABLE}, and was not stored.")
    with Game.editing(path) as game:
        game.set_mailbox(settings, addresses)
    show(f"The settings are in {path}.")
    if names := [player.name for player in game.reached_by(HAND)]:
        say(f'No email for {listed(names)}. To add one, write email = "..." under their name.')
    say(f"Next: {command_line('send', path)}")


def _test_logins(account: MailAccount, path: Path) -> None:
    try:
        with closing(ImapFolder(account)):
            show(f"Reading mail works: {account.imap}")
        with closing(MailSender(account)) as sender:
            sender.open(0)
            show(f"Sending mail works: {account.smtp}")
    except DeliveryError as error:
        values = mail_values(account.settings)
        keys = (key for key in ("address", "user", "imap", "smtp", "ca_file") if key in values)
        options = " ".join(f'--{key.replace("_", "-")} "{values[key]}"' for key in keys)
        again = command_line("mail setup", path, options)
        raise DeliveryError(f"{error}\nNothing was saved. Your answers were: {again}") from None


def _players_addresses(game: Game) -> dict[int, str]:
    return {
        seat: typed
        for seat, each in enumerate(game.seats)
        if not each.email and (typed := _ask_address(f"{each.name}'s email (Enter for none)", ""))
    }


def _settings(old: MailSettings | None, given: dict[str, str]) -> MailSettings:
    """What was given, then what the file has, then the provider's servers, then the user's word."""

    def checked(values: dict[str, str]) -> MailSettings:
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
            typed = ask(f"{protocol.upper()} server, like {example}", f"--{protocol}")
            scheme = protocol if typed.endswith(_STARTTLS_PORTS) else f"{protocol}s"
            values[protocol] = typed if "://" in typed else f"{scheme}://{typed}"
    if known.imap is None and "user" not in values:
        values["user"] = ask("User name", "--user", known.address)
    return checked(values)


def _ask_address(question: str, default: str | None) -> str:
    while (typed := ask(question, "--address", default)) and (fault := check_address(typed)):
        say(fault)
    return typed
