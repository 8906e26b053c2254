"""`modassist fetch`."""

from typing import Annotated

import typer

from modassist.cli.arguments import File, game_path
from modassist.cli.console import say
from modassist.cli.progress import progress_bar


def command(
    file: File = None,
    secrets: Annotated[
        bool, typer.Option("--secrets", help="Show what players wrote, and how it was read.")
    ] = False,
) -> None:
    """Collect the players' orders from the mailbox or the forum, and send their receipts.

    It marks, moves and deletes nothing there. What it cannot trust or read is held for you: see
    `modassist inbox`. It shows no secret unless asked.

    \b
    Example:
      modassist fetch heist.toml
    """
    from contextlib import closing

    from modassist.cli.sending import answer_and_finish, show_reports
    from modassist.exchange.connections import Connections
    from modassist.exchange.inbox import collect
    from modassist.game import Game

    game, records = Game.load(game_path(file)), []
    with closing(Connections()) as online:
        with progress_bar("Looking for messages") as online.progress:
            for channel in online.channels_of(game):
                game, new = collect(game, channel)
                records += new
        if not records:
            say(f"No new {'messages' if game.forum else 'mail'} for this game.")
        show_reports(game, records, secrets=secrets)
        answer_and_finish(game, online=online)
