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
    from modassist.desk.auditing import interventions, verify
    from modassist.engine import PUBLIC
    from modassist.replay import house_rules
    from modassist.store.disk import GameOnDisk

    game = verify(GameOnDisk(game_path(file)).read(even_if_stale=True), posted)
    context = game.narrator.context(game.narrator.as_it_stood(game.number), PUBLIC) | {
        "posted": posted is not None,
        "over": game.table.over,
        "winners": [player.name for player in game.table.winners],
        "move_count": sum(len(entry.moves) for entry in game.file.history),
        "house_rules": house_rules(game.file, game.ruleset),
        "setup": game.file.setup,
        "interventions": [each._asdict() for each in interventions(game.file)],
    }
    show(game.render("verified.j2", context, "text"))
