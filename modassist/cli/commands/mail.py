"""`modassist mail`."""

from typing import Annotated

import typer

from modassist.cli.arguments import File, game_path, split_file
from modassist.cli.commands import mail_setup
from modassist.cli.console import command_line, next_step, say, show

command = typer.Typer(no_args_is_help=True, rich_markup_mode=None)
command.command("setup")(mail_setup.command)


@command.callback()
def _mail() -> None:
    """Set up a game's mailbox, and deal with mail that is held.

    \b
    Examples:
      modassist mail setup heist.toml
      modassist mail held heist.toml
    """


@command.command()
def held(file: File = None) -> None:
    """List the mail that waits for your decision. This shows what players wrote.

    \b
    Example:
      modassist mail held heist.toml
    """
    from modassist.cli.settling import entry_text
    from modassist.exchange.reports import full_report
    from modassist.game import Game

    path = game_path(file)
    game = Game.load(path)
    mails = game.log.held()
    for number, entry in mails.items():
        show(entry_text(game, number, entry))
    for order in game.log.orders_after(game.number):
        if order.quoted:
            show("\n".join(full_report(order)))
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
    from modassist.cli.mailing import answer_and_finish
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
