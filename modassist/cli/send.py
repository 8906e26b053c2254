"""`modassist send`."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from modassist.cli.arguments import File, game_path
from modassist.cli.console import command_line, next_step, on_a_terminal, say


def command(
    file: File = None,
    done: Annotated[
        bool, typer.Option("--done", help="Print what is owed by hand, and tick all of it off.")
    ] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show all that is owed, and change nothing.")
    ] = False,
) -> None:
    """Deliver what is owed: by mail, or piece by piece through the clipboard.

    For forum players, it puts the post and each private message on the clipboard in turn, and
    ticks it off when you press Enter. With no terminal it prints them. Where mail and forum
    players mix, the mails wait until the post is ticked off.

    \b
    Examples:
      modassist send heist.toml
      modassist send heist.toml --dry-run
      modassist send heist.toml --done
    """
    from modassist.desk.deliveries import owed_by_hand, owed_by_mail
    from modassist.game import Game

    path = game_path(file)
    game = Game.load(path)
    if owed_by_hand(game):
        _send_by_hand(path, done=done, dry_run=dry_run)
    elif not game.file.mail:
        say("Nothing is owed.")
    mailed = True
    if game.file.mail:
        from modassist.cli.mailing import send_by_mail

        mailed = send_by_mail(path, dry_run)
    game = Game.load(path)
    if held := len(owed_by_mail(game, held_too=True)) - len(owed_by_mail(game)):
        say(f"Mails that wait until the post is ticked off: {held}.")
    say(next_step(game))
    if not mailed:
        raise typer.Exit(1)


def _send_by_hand(path: Path, *, done: bool, dry_run: bool) -> None:
    from modassist.cli.handing_out import HandingOut, print_owed
    from modassist.game import Game

    if on_a_terminal() and not (done or dry_run):
        say(f"Ticked off: {HandingOut(path).run()}.")
        return
    saving = done and not dry_run
    with Game.editing(path) if saving else nullcontext(Game.load(path)) as game:
        count = print_owed(game)
    if saving:
        say(f"Ticked off: {count}.")
    else:
        say(f"Nothing was ticked off. Once all is pasted: {command_line('send', path, '--done')}")
