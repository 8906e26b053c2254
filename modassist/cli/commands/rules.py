"""`modassist rules`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from modassist.cli.arguments import (
    Dialect,
    Options,
    complete_files,
    games_in,
    load_game,
    split_file,
)
from modassist.cli.console import show
from modassist.errors import ModassistError, SettingError, listed

if TYPE_CHECKING:
    from modassist.rules import Ruleset

_USUAL_PLAYERS = 6


def command(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[FILE | GAME] [WORD]", autocompletion=complete_files, show_default=False
        ),
    ] = None,
    dialect: Dialect = None,
    option: Options = None,
    players: Annotated[
        int | None, typer.Option(metavar="N", help="With GAME: how many play. Default: 6.")
    ] = None,
) -> None:
    """Look up the rules, a card, a character or a role, as a player would be answered.

    With a game file, the answer follows its house rules. With the name of a game, it needs no file.
    For the thread, `post --rules` has everything in one post.

    \b
    Examples:
      modassist rules saloon.toml Barrel
      modassist rules saloon.toml
      modassist rules bang "Slab the Killer"
      modassist rules cash-n-guns diamonds -o diamond_bonus=60000
    """
    from modassist.game.creation import options_from_words
    from modassist.game.reference import ALL_RULES, Reference
    from modassist.rules import game_names

    rest = list(words or ())
    if ruleset := _game_named(rest, has_options=bool(option or players)):
        nearest = min(ruleset.player_counts, key=lambda count: abs(count - _USUAL_PLAYERS))
        options = options_from_words(ruleset, option or ())
        reference, rest = Reference(ruleset, players or nearest, options), rest[1:]
    elif option or players:
        raise typer.BadParameter("--option and --players go with the name of a game, not a file.")
    elif not games_in(Path()) and not (rest and rest[0].lower().endswith(".toml")):
        raise ModassistError(
            f"There is no game file here. Begin with one, or with {listed(game_names(), 'or')}."
        )
    else:
        path, rest = split_file(rest)
        reference = Reference.of(load_game(path))
    show(reference.answer([" ".join(rest) or ALL_RULES], dialect or "text"))


def _game_named(words: list[str], has_options: bool) -> "Ruleset[Any] | None":
    """The game that the first word names, unless it is likelier to mean a file or a card.

    Beside one game file, "bang" alone is the card. `has_options` says that a game must be meant.
    """
    from modassist.rules import find_ruleset

    files = games_in(Path())
    if not words or (not has_options and words[0] in (file.stem for file in files)):
        return None
    try:
        ruleset = find_ruleset(words[0])
    except SettingError:
        return None
    if len(words) == len(files) == 1 and not has_options:
        from modassist.game.reference import Reference

        if Reference.of(load_game(files[0])).find(words[0], loosely=False):
            return None
    return ruleset
