"""`modassist redo`."""

from modassist.cli.arguments import File, game_path
from modassist.cli.console import next_step, say, show


def command(file: File = None) -> None:
    """Bring back the step that was last undone, and print its post again.

    Not possible once the game has gone another way.

    \b
    Example:
      modassist redo heist.toml
    """
    from modassist.cli.publishing import publish
    from modassist.game import Game

    with Game.editing(game_path(file)) as game:
        entry = game.redo()
        remarks = list(game.remarks)
    if remarks:
        say("Orders sent since the undo are kept as comments under [orders].")
    if not entry.open:
        say(f"Post {game.narrator.label(game.number)} stands again.\n")
        publish(game, game.number)
    else:
        show("Brought back what the next post will tell of.")
        say(next_step(game))
