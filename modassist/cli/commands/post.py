"""`modassist post`."""

from typing import Annotated

import typer

from modassist.cli.arguments import Dialect, File, Number, Post, entry_number, game_path
from modassist.cli.console import next_step, say, show


def command(
    file: File = None,
    post: Post = None,
    number: Number = None,
    dialect: Dialect = None,
    state: Annotated[
        bool, typer.Option("--state", help="The state of the game, for the thread's first post.")
    ] = False,
) -> None:
    """Print the latest public post, or an earlier one.

    \b
    Examples:
      modassist post heist.toml
      modassist post heist.toml --post 0 --dialect markdown
      modassist post saloon.toml --state
    """
    from modassist.game import Game

    game = Game.load(game_path(file))
    number = entry_number(game, post, number)
    show(game.sheet(number, dialect) if state else game.post(number, dialect))
    asked = game.number if number is None else number
    if game.narrator.is_silent(asked):
        from modassist.cli.publishing import silent_step

        say(f"\n{silent_step(game, asked)} This is the post before it, which still stands.")
    say(f"\n{next_step(game)}")
