"""`modassist undo`."""

from modassist.cli.arguments import File, game_path
from modassist.cli.console import next_step, say, show


def command(file: File = None) -> None:
    """Take back the last resolve, and restore [orders] as it was.

    Orders sent since are kept as comments in the file.

    \b
    Example:
      modassist undo heist.toml
    """
    from modassist.desk.handouts import remove_handouts
    from modassist.game import Game

    with Game.editing(game_path(file)) as game:
        entry = game.undo()
    remove_handouts(game, game.number + 1)
    show(f"Took back post {game.number + 1} ({len(entry.moves)} moves).")
    say(next_step(game))
