"""Arguments that many commands share."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from modassist.errors import ModassistError, listed

if TYPE_CHECKING:
    from modassist.game import Game

_GAME_LINE = rb"(?im)(?:^|\r)(?:\xef\xbb\xbf)?[ \t]*[\"']?game[\"']?\s*="


def games_in(folder: Path) -> list[Path]:
    """The files that have a `game = ` line near their start, even if they cannot be loaded."""
    return list(filter(_looks_like_a_game, _toml_files(folder)))


def _looks_like_a_game(path: Path) -> bool:
    with suppress(OSError, ValueError), path.open("rb") as stream:
        return re.search(_GAME_LINE, stream.read(20_000)) is not None
    return False


def _game_called(name: Path) -> Path | None:
    """The game file of this name, which may be given without its .toml."""
    if _looks_like_a_game(name):
        return name
    with suppress(OSError, ValueError):  # a player's name need not be a possible path
        exact = Path(f"{name}.toml")
        others = (path for path in _toml_files(name.parent) if path.stem == name.name)
        return exact if exact.is_file() else next(others, None)
    return None


def _toml_files(folder: Path) -> list[Path]:
    visible = (path for path in folder.iterdir() if not path.name.startswith("."))
    return sorted(path for path in visible if path.suffix.lower() == ".toml")


def game_path(given: Path | None) -> Path:
    """The file that was named, or else the only game in this folder."""
    if given is not None:
        is_whole_name = given.suffix.lower() == ".toml" and given.is_file()
        return given if is_whole_name else _game_called(given) or given
    games = games_in(Path())
    if not games:
        fault = "There is no game file in this folder. Name one, or start one with `modassist new`."
        if others := listed(_toml_files(Path())[:5], "or"):
            fault += f" If {others} is meant, name it to see what is wrong with it."
        raise ModassistError(fault)
    if len(games) > 1:
        raise ModassistError(f"This folder has several games. Name {listed(games, 'or')}.")
    return games[0]


def load_game(given: Path | None) -> "Game":
    from modassist.game import Game

    return Game.load(game_path(given))


def split_file(words: Sequence[str] | None, wanted: int = 0) -> tuple[Path, list[str]]:
    """`[FILE] WORD...` as the game and the words, of which there must be `wanted` at least."""
    rest = list(words or ())
    is_file = bool(rest) and (
        rest[0].lower().endswith(".toml")
        or (len(rest) > wanted and _is_short_name_of_a_game(rest[0]))
    )
    given = Path(rest.pop(0)) if is_file else None
    if len(rest) < wanted:
        raise typer.BadParameter("An argument is missing.")
    return game_path(given), rest


def _is_short_name_of_a_game(word: str) -> bool:
    """Whether the word names a game file without its .toml.

    If the folder's only game is Bob.toml and has a player Bob, "Bob" means the player. The same
    goes for a team or a ruling.
    """
    if not word or word.lower().endswith(".eml") or not _game_called(Path(word)):
        return False
    if len(games := games_in(Path())) != 1:
        return True
    try:
        game = load_game(games[0])
        if word.lower() not in (form.split()[0] for form in game.ruling_forms()):
            game.audience(word)
    except ModassistError:
        return True
    return False


def complete_files(incomplete: str) -> list[str]:
    folder = Path(incomplete + "x").parent
    names = map(str, games_in(folder)) if folder.is_dir() else ()
    return [name for name in names if name.startswith(incomplete)]


def complete_players(context: typer.Context, incomplete: str) -> list[str]:
    """Game files for the first word, and players' names once the game is known."""
    from modassist.store.disk import GameOnDisk

    words = [str(word) for word in context.params.get("words") or ()]
    words += map(str, filter(None, [context.params.get("file")]))
    names: list[str] = []
    with suppress(ModassistError):
        names = [seat.name for seat in GameOnDisk(split_file(words)[0]).read().seats]
    matches = [name for name in names if name.startswith(incomplete)]
    return matches if words else complete_files(incomplete) + matches


def complete_games(incomplete: str) -> list[str]:
    from modassist.rules import game_names

    return [name for name in game_names() if name.startswith(incomplete)]


def complete_dialects(incomplete: str) -> list[str]:
    from modassist.render.dialects import dialect_names

    return [name for name in dialect_names(None) if name.startswith(incomplete)]


File = Annotated[
    Path | None,
    typer.Argument(
        metavar="[FILE]",
        help="The game file. Not needed when the folder holds one game.",
        autocompletion=complete_files,
        show_default=False,
    ),
]
Number = Annotated[
    int | None,
    typer.Option(
        "--number", "-n", metavar="N", help="As --post, by history entry: silent steps count."
    ),
]
Post = Annotated[str | None, typer.Option(metavar="N", help="The one for an earlier post.")]
Dialect = Annotated[
    str | None,
    typer.Option(
        "--dialect",
        "-d",
        metavar="DIALECT",
        help="The forum's markup, such as phpbb, xenforo, markdown, discord or text.",
        autocompletion=complete_dialects,
    ),
]
Options = Annotated[
    list[str] | None,
    typer.Option("--option", "-o", metavar="KEY=VALUE", help="A house rule. May be repeated."),
]
Teams = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME=PLAYER,PLAYER", help="A team that the players chose."),
]
SetupFile = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="A file with a setup table to copy, such as your own deck."),
]


def entry_number(game: "Game", post: str | None, number: int | None) -> int | None:
    """The history entry that --post or --number names."""
    if post is not None and number is not None:
        raise typer.BadParameter("Give --post or --number, not both.")
    return number if post is None else game.labelled(post)
