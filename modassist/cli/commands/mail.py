"""`modassist mail`."""

from typing import Annotated

import typer

from modassist.cli.arguments import File, game_path, split_file
from modassist.cli.commands import mail_setup
from modassist.cli.console import command_line, next_step, say, show
from modassist.errors import UnreadableError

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
    from modassist.exchange.reports import full_report
    from modassist.game import Game

    path = game_path(file)
    game = Game.load(path)
    mails = game.log.held()
    for number, entry in mails.items():
        came = f" on {entry.at:%Y-%m-%d at %H:%M %Z}" if entry.at else ""
        post = game.narrator.label(entry.number)
        show("\n".join([*full_report(entry, number), f"    It came{came}, after post {post}."]))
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
    from modassist.cli.mailing import answer_and_finish
    from modassist.cli.receipts import receipt_lines
    from modassist.exchange import held
    from modassist.game import Game

    path, (number, *order) = split_file(words, 1)
    with Game.editing(path) as game:
        name, receipt = held.accept(game, _number(number), " ".join(order))
        report = "\n".join(receipt_lines(name, receipt))
        if receipt.problem:
            retype = command_line("mail accept", path, f'{number} "ORDER"')
            raise UnreadableError(f"{report}\nGive the order that is meant: {retype}")
    show(report)
    answer_and_finish(game, is_an_extra=True)


@command.command()
def drop(words: Annotated[list[str], typer.Argument(metavar="[FILE] NUMBER...")]) -> None:
    """Forget held mail. It stays in the mailbox.

    \b
    Example:
      modassist mail drop heist.toml 2 3
    """
    from modassist.exchange import held
    from modassist.game import Game

    path, numbers = split_file(words, 1)
    with Game.editing(path) as game:
        dropped = {each: held.drop(game, each) for each in dict.fromkeys(map(_number, numbers))}
    for number, entry in dropped.items():
        show(f"Dropped mail {number} ({entry.player}).")
    say(next_step(game))


def _number(word: str) -> int:
    if not word.isdecimal() or len(word) > 9:
        raise typer.BadParameter(f'"{word}" is not a number from `modassist mail held`.')
    return int(word)
