"""`modassist new`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from modassist.cli.arguments import Dialect, Options, SetupFile, Teams, complete_games
from modassist.cli.console import command_line, on_a_terminal, say
from modassist.errors import GameFileError, listed

if TYPE_CHECKING:
    from modassist.game import Game

_SAFE_SEED_LENGTH = 16


def command(
    game: Annotated[
        str | None,
        typer.Argument(
            metavar="GAME", help="cash-n-guns, bang or rival-gangs.", autocompletion=complete_games
        ),
    ] = None,
    file: Annotated[
        Path | None, typer.Argument(metavar="FILE", help="The game file to make.")
    ] = None,
    player: Annotated[
        list[str] | None,
        typer.Option(
            "--player",
            "-p",
            metavar="NAME",
            help='One for each seat, clockwise. For mail: "Ann <ann@example.org>".',
        ),
    ] = None,
    title: Annotated[str | None, typer.Option(help="Heads every post and message.")] = None,
    seed: Annotated[
        str | None, typer.Option(help="Decides the deal. Leave it out for a secret one.")
    ] = None,
    dialect: Dialect = None,
    option: Options = None,
    gang: Teams = None,
    setup: SetupFile = None,
    deadline: Annotated[
        str | None, typer.Option(metavar="LENGTH", help='Time for each step, like "2 days".')
    ] = None,
) -> None:
    """Deal a game, and print the opening post.

    It never overwrites a file. On a terminal it asks for what is missing.

    \b
    Examples:
      modassist new cash-n-guns heist.toml -p Ann -p Bob -p Cy -p Di
      modassist new bang saloon.toml -d xenforo -o dodge_city=true --deadline "2 days"
    """
    from modassist.game.creation import (
        chosen_setup,
        new_game,
        options_from_words,
        seat_from_words,
        team_members,
    )
    from modassist.game.draft import file_name_fault
    from modassist.render.dialects import dialect_names
    from modassist.rules import find_ruleset, game_names

    ruleset = find_ruleset(game or _ask("GAME", f"Which game ({listed(game_names(), 'or')})"))
    path = file or Path(_ask("FILE", "File name", f"{ruleset.name}.toml"))
    path = path if path.suffix else Path(f"{path}.toml")
    if fault := file_name_fault(path.name):
        raise GameFileError(f'"{path.name}" cannot be the name of a game: {fault}')
    if path.exists():
        raise GameFileError(f"{path} is there already. Choose another name.")
    names = player or team_members(gang or ())
    if not names:
        names = _ask_for_players()
        dialect = dialect or _ask("", f"Forum markup ({', '.join(dialect_names(None))})", "bbcode")
    seats = [seat_from_words(name) for name in names]
    options = options_from_words(ruleset, option or ())
    tables = {
        "setup": chosen_setup(ruleset, seats, options, gang or (), setup),
        "deadlines": {"length": deadline, "timezone": "UTC"} if deadline else {},
    }
    dealt = new_game(
        ruleset,
        seats,
        path=path,
        title=title or _title_of(path),
        seed=seed,
        dialect=dialect or "bbcode",
        options=options,
        tables={name: table for name, table in tables.items() if table},
    )
    if seed is not None and len(seed) < _SAFE_SEED_LENGTH:
        say("A short seed can be guessed from the opening post. For a real game, leave it out.\n")
    next_hint = ""
    if any(seat.email for seat in seats):
        next_hint = f"To play by mail it needs a mailbox. Next: {command_line('mail setup', path)}"
    save_and_publish(dealt, next_hint)


def save_and_publish(dealt: "Game", next_hint: str = "") -> None:
    from modassist.cli.publishing import publish
    from modassist.exchange.handouts import handouts

    texts = handouts(dealt)
    dealt.save()
    publish(dealt, 0, texts, next_hint)


def _title_of(path: Path) -> str:
    words = path.stem.replace("_", " ").replace("-", " ")
    return words[:1].upper() + words[1:]


def _ask(argument: str, question: str, default: str | None = None) -> str:
    if not on_a_terminal():
        raise typer.BadParameter(f"{argument} is missing.")
    return str(typer.prompt(question, default, show_default=bool(default), err=True)).strip()


def _ask_for_players() -> list[str]:
    names: list[str] = []
    while name := _ask("--player", f"Player {len(names) + 1} (Enter when all are in)", ""):
        names.append(name)
    return names
