"""`modassist verify`."""

from typing import Annotated

import typer

from modassist.cli.arguments import File, game_path
from modassist.cli.console import show


def command(
    file: File = None,
    posted: Annotated[
        str | None, typer.Option("--hash", metavar="HASH", help="The hash in the opening post.")
    ] = None,
) -> None:
    """Check a revealed game against its hash, replay it, and list what the moderator did.

    Only --hash, with the hash that was posted before the first move, proves anything: the one
    inside the file can be changed along with the rest.

    \b
    Example:
      modassist verify heist-revealed.toml --hash 3f9c...
    """
    from modassist.audit.verifying import report, verify
    from modassist.store.disk import GameOnDisk

    game = verify(GameOnDisk(game_path(file)).read(even_if_stale=True), posted)
    show(report(game, posted is not None))
