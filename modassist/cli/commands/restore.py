"""`modassist restore`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from modassist.cli.arguments import File, game_path
from modassist.cli.console import next_step, on_a_terminal, say, show
from modassist.errors import GameFileError

if TYPE_CHECKING:
    from modassist.game.restoring import Choice


def command(
    file: File = None,
    keep: Annotated[
        bool, typer.Option("--keep", help="Accept the file as it is: you meant to go back.")
    ] = False,
    saved: Annotated[
        bool, typer.Option("--saved", help="Go on from what modassist last saved here.")
    ] = False,
    both: Annotated[
        bool, typer.Option("--both", help="Go on with the orders and records of both versions.")
    ] = False,
) -> None:
    """Mend a game file that an old text, or another computer's, was saved over.

    What is missing comes back from the last copy, and your own edits stay. If each version has
    something that the other lacks, you choose. Both are kept in the game's copies folder.

    \b
    Examples:
      modassist restore heist.toml
      modassist restore heist.toml --both
    """
    from modassist.game.restoring import Choice, restore

    given = [choice for choice, flag in zip(Choice, (keep, saved, both), strict=True) if flag]
    if len(given) > 1:
        raise typer.BadParameter("Give one of --keep, --saved and --both.")
    path = game_path(file)
    choice = given[0] if given else _ask(path) if on_a_terminal() else None
    game, given_up, kept_in = restore(path, choice)
    done = "Kept" if choice is Choice.KEEP else "Restored"
    show(f"{done}: the game stands at post {game.narrator.label(game.number)}.")
    if given_up:
        say(f"This no longer counts: {given_up}.")
    say(f"Both versions are kept in {kept_in}. What could not be used is a comment in [orders].")
    say(next_step(game))


def _ask(path: Path) -> "Choice | None":
    from modassist.cli import keys
    from modassist.game import Game
    from modassist.game.restoring import choices

    if not (offered := choices(path)):
        return None
    try:
        Game.load(path)
    except GameFileError as error:
        keys.tell(str(error).partition("\nChoose")[0], "red")
    labels = {"keep": "the file", "saved": "the saved copy", "both": "what both have"}
    chosen = keys.choose("Go on with which?", [labels[each] for each in offered])
    if chosen is None:
        raise GameFileError("Nothing was changed.")
    return offered[chosen]
