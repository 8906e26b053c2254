"""`modassist rule`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from modassist.cli.arguments import complete_players, load_game, split_file
from modassist.cli.console import next_step, say, show

if TYPE_CHECKING:
    from modassist.game import Game


def command(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[FILE] RULING...", autocompletion=complete_players),
    ] = None,
) -> None:
    """Make a ruling, and print its post. With no words, list the game's rulings.

    Orders on file stay. A secret ruling is told only to those whom it concerns. A line of story
    waits for the next post.

    \b
    Examples:
      modassist rule heist.toml
      modassist rule heist.toml "set Bob's wounds to 2"
      modassist rule heist.toml extend 2 days
      modassist rule heist.toml story "Sirens wail in the distance."
    """
    from modassist.game.ruling_words import list_of_forms

    path, ruling = split_file(words)
    if "".join(ruling).strip():
        rule(path, " ".join(ruling))
    else:
        show(list_of_forms(load_game(path).ruling_forms()))


def rule(path: Path, ruling: str) -> None:
    from modassist.audit.interventions import ruling_in_words

    intervene(path, lambda game: f"Ruled: {ruling_in_words(game.rule(ruling))}")


def intervene(path: Path, change: Callable[["Game"], str]) -> None:
    """Make the change, print the sentence that it returns, and publish the posts that it makes."""
    from modassist.cli.publishing import publish, say_dropped_orders
    from modassist.game import Game

    with Game.editing(path) as game:
        first = game.number + 1
        receipt = change(game)
    say(receipt)
    if game.number < first:
        say(f"It will open post {game.narrator.label(first)}. {next_step(game)}")
        return
    is_secret = all(event.audience is not None for event in game.replay.events_of(game.number))
    if is_secret and not game.narrator.is_silent(game.number):  # else `publish` says so
        say(f"This is secret: post {game.narrator.label(game.number)} does not mention it.")
    say_dropped_orders(game)
    for number in range(first, game.number + 1):
        say()
        publish(game, number)
