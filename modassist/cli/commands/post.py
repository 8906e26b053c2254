"""`modassist post`."""

from typing import Annotated

import typer

from modassist.cli.arguments import Dialect, File, Number, Post, entry_number, load_game
from modassist.cli.console import next_step, say, show


def command(
    file: File = None,
    post: Post = None,
    number: Number = None,
    dialect: Dialect = None,
    state: Annotated[
        bool, typer.Option("--state", help="The state of the game, for the thread's first post.")
    ] = False,
    rules: Annotated[
        bool, typer.Option("--rules", help="The rules, cards and characters of this game.")
    ] = False,
) -> None:
    """Print the latest public post, or an earlier one.

    \b
    Examples:
      modassist post heist.toml
      modassist post heist.toml --post 0 --dialect markdown
      modassist post saloon.toml --state
      modassist post saloon.toml --rules
    """
    if rules and (state or post is not None or number is not None):
        raise typer.BadParameter("--rules is a post of its own, and the same at every step.")
    game = load_game(file)
    if rules:
        from modassist.game.reference import Reference

        dialect = (dialect or game.dialect).lower()
        parts = game.renderer.split(Reference.of(game).post(dialect), dialect)
        for at, part in enumerate(parts, 1):
            if parts[1:]:
                say(f"\n===== Part {at} of {len(parts)}, to fit the forum =====")
            show(part)
        return
    number = entry_number(game, post, number)
    show(game.sheet(number, dialect) if state else game.post(number, dialect))
    asked = game.number if number is None else number
    if game.narrator.is_silent(asked):
        from modassist.cli.publishing import silent_step

        say(f"\n{silent_step(game, asked)} This is the post before it, which still stands.")
    say(f"\n{next_step(game)}")
