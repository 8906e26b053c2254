"""`modassist watch`."""

from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from modassist.cli.arguments import complete_files, game_path
from modassist.cli.console import say, show


def command(
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[FILE]...",
            help="The game files. Not needed when the folder holds one game.",
            autocompletion=complete_files,
            show_default=False,
        ),
    ] = None,
    once: Annotated[
        bool, typer.Option("--once", help="Do what can be done now, and stop. For cron.")
    ] = False,
    pause: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=10**7,
            metavar="SECONDS",
            help="Time for second thoughts after the last order, in place of [deadlines] pause.",
        ),
    ] = None,
) -> None:
    """Run games by mail or on a forum unattended: fetch, answer, remind, resolve and send.

    It prints no secret, and ends when the games do, or at Ctrl+C. If some players are served by
    hand, it only collects orders and sends receipts.

    \b
    Examples:
      modassist watch heist.toml saloon.toml
      modassist watch heist.toml --once
    """
    from modassist.exchange.watcher import Watcher

    def stamped(line: str) -> str:
        return f"{datetime.now():%Y-%m-%d %H:%M:%S} {line}"

    paths = [game_path(each) for each in files] if files else [game_path(None)]
    watcher = Watcher(
        list(dict.fromkeys(paths)),
        tell=lambda line: show(stamped(line)),
        warn=lambda line: say(stamped(line)),
        pause=pause,
    )
    with closing(watcher):
        try:
            went_well = watcher.once() if once else watcher.run()
        except KeyboardInterrupt:
            say("Stopped. The next run goes on from here.")
            return
    if not went_well:
        raise typer.Exit(1)
