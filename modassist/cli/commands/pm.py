"""`modassist pm`."""

from typing import Annotated

import typer

from modassist.cli.arguments import (
    Dialect,
    Number,
    Post,
    complete_players,
    entry_number,
    load_game,
    split_file,
)
from modassist.cli.console import next_step, say, show


def command(
    words: Annotated[
        list[str], typer.Argument(metavar="[FILE] PLAYER", autocompletion=complete_players)
    ],
    post: Post = None,
    number: Number = None,
    dialect: Dialect = None,
) -> None:
    """Print a player's or a gang's latest private message.

    \b
    Examples:
      modassist pm heist.toml Ann
      modassist pm heist.toml "Old Tom" --post 3
    """
    path, rest = split_file(words, wanted=1)
    game, name = load_game(path), " ".join(rest)
    number = entry_number(game, post, number)
    recipient = game.audience(name).name
    show(game.pm(name, number, dialect))
    is_old = number is None and recipient not in game.recipients()
    note = f" They have nothing new with post {game.narrator.label(game.number)}." if is_old else ""
    say(f"\nFor {recipient} only.{note} {next_step(game)}")
