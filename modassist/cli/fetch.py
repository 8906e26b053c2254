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
    """Collect the players' orders from the mailbox, and send their receipts.

    It marks, moves and deletes nothing there. What it cannot trust or read is held for you: see
    `modassist mail held`. It shows no secret unless asked.

    \b
    Example:
      modassist fetch heist.toml
    """
    from modassist.cli.mailing import answer_and_finish, report_mail
    from modassist.game import Game
    from modassist.mail.collecting import account_of, collect
    from modassist.mail.inbox import Inbox

    game = Game.load(game_path(file))
    with Inbox(account_of(game)) as inbox, progress_bar("Looking through mail") as progress:
        game, entries, _ = collect(game, inbox, progress=progress)
    if not entries:
        say("No new mail for this game.")
    report_mail(game, entries, secrets=secrets)
    answer_and_finish(game)
