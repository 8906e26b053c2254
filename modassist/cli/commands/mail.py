"""`modassist mail`."""

from typing import Annotated

import typer

from modassist.cli.arguments import File, game_path, split_file
from modassist.cli.console import command_line, next_step, say

command = typer.Typer(no_args_is_help=True, rich_markup_mode=None)


@command.callback()
def _mail() -> None:
    """Set up a game's mailbox, and deal with mail that is held.

    \b
    Examples:
      modassist mail setup heist.toml
      modassist mail held heist.toml
    """


@command.command()
def setup(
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
    from modassist.cli.mail_setup import set_up

    options = {"address": address, "user": user, "imap": imap, "smtp": smtp, "ca_file": ca_file}
    given = {key: value for key, value in options.items() if value}
    set_up(game_path(file), given, password_command, oauth=oauth)


@command.command()
def held(file: File = None) -> None:
    """List the mail that waits for your decision. This shows what players wrote.

    \b
    Example:
      modassist mail held heist.toml
    """
    from modassist.cli.settling import show_waiting
    from modassist.game import Game

    path = game_path(file)
    game = Game.load(path)
    show_waiting(game, mails := game.held())
    choices = (command_line(f"mail {verb}", path, "NUMBER") for verb in ("accept", "drop"))
    say(f"Next: {', or '.join(choices)}" if mails else "No mail is held.")


@command.command()
def accept(words: Annotated[list[str], typer.Argument(metavar="[FILE] NUMBER [ORDER]")]) -> None:
    """Record a held mail as its player's order, or ORDER as what it means, and send a receipt.

    \b
    Examples:
      modassist mail accept heist.toml 2
      modassist mail accept heist.toml 2 "aim Bob bang"
    """
    from modassist.cli import settling
    from modassist.cli.sending import answer_and_finish
    from modassist.game import Game

    path, (number, *order) = split_file(words, 1)
    settling.accept(path, _number(number), " ".join(order), offer=0)
    answer_and_finish(Game.load(path), is_an_extra=True)


@command.command()
def drop(words: Annotated[list[str], typer.Argument(metavar="[FILE] NUMBER...")]) -> None:
    """Forget held mail. It stays in the mailbox.

    \b
    Example:
      modassist mail drop heist.toml 2 3
    """
    from modassist.cli import settling
    from modassist.game import Game

    path, numbers = split_file(words, 1)
    settling.drop(path, list(map(_number, numbers)))
    say(next_step(Game.load(path)))


def _number(word: str) -> int:
    if not word.isdecimal() or len(word) > 9:
        raise typer.BadParameter(f'"{word}" is not a number from `modassist mail held`.')
    return int(word)
