"""`modassist restore`."""

from typing import Annotated

import typer

from modassist.cli.arguments import File, game_path
from modassist.cli.console import next_step, say, show


def command(
    file: File = None,
    keep: Annotated[
        bool, typer.Option("--keep", help="Accept the file as it is: you meant to go back.")
    ] = False,
) -> None:
    """Mend a game file that an editor saved an old text over.

    What is missing comes back from the last copy, and your own edits stay.

    \b
    Example:
      modassist restore heist.toml
    """
    from modassist.desk.restoring import restore

    game = restore(game_path(file), keep=keep)
    show(f"{'Kept' if keep else 'Restored'}: the game stands at post {game.number}.")
    say(next_step(game))
