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
    from modassist.desk.corrections import remove_public
    from modassist.desk.handouts import handouts
    from modassist.game import Game

    with Game.editing(game_path(file)) as game:
        pieces = None if game.redo().open else handouts(game)
        remarks = list(game.file.remarks)
    if remarks:
        say("Orders sent since the undo are kept as comments under [orders].")
    if pieces:
        remove_public(game, "correction")
        say(f"Post {game.number} stands again.\n")
        publish(game, pieces)
    else:
        show("Brought back what the next post will tell of.")
        say(next_step(game))
