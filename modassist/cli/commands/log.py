"""`modassist log`."""

from typing import Annotated

import typer

from modassist.cli.arguments import Dialect, File, complete_players, load_game
from modassist.cli.console import show


def command(
    file: File = None,
    audience: Annotated[
        str | None,
        typer.Option(
            "--as",
            metavar="PLAYER",
            help="With what this player or gang knows and wrote.",
            autocompletion=complete_players,
        ),
    ] = None,
    secrets: Annotated[
        bool, typer.Option("--secrets", help="With every move, secret and message.")
    ] = False,
    dialect: Dialect = None,
) -> None:
    """Print the whole story so far. It shows no secret unless asked.

    It is in plain text, unless you name a dialect.

    \b
    Examples:
      modassist log heist.toml
      modassist log heist.toml --as Ann --dialect phpbb
      modassist log heist.toml --secrets
    """
    from modassist.audit.chronicle import chronicle

    if secrets and audience is not None:
        raise typer.BadParameter("Use --as or --secrets, not both.")
    game = load_game(file)
    show(chronicle(game, audience, secrets=secrets, dialect=dialect or "text"))
