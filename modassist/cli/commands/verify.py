"""`modassist verify`."""

from typing import Annotated

import typer

from modassist.cli.arguments import File, game_path
from modassist.cli.console import show


def command(
    file: File = None,
    posted: Annotated[
        str | None,
        typer.Option(
            "--fingerprint", "--hash", metavar="FINGERPRINT", help="The one in the opening post."
        ),
    ] = None,
) -> None:
    """Check a revealed game against its fingerprint, and list what the moderator did.

    Every move is replayed. It proves something only if you give the fingerprint that was posted
    before the first move: the one inside the file can be changed along with the rest.

    \b
    Example:
      modassist verify heist-revealed.toml --fingerprint 3f9c...
    """
    from modassist.audit.verifying import report, verify
    from modassist.store.disk import GameOnDisk

    game = verify(GameOnDisk(game_path(file)).read(even_if_stale=True), posted)
    show(report(game, posted is not None))
