"""`modassist templates`."""

from modassist.cli.arguments import File, load_game
from modassist.cli.console import command_line, say, show
from modassist.errors import TemplateError


def command(file: File = None) -> None:
    """Copy the templates beside a game, for you to change.

    A copy that is already there is left alone. Delete one to go back to the built-in wording.

    \b
    Example:
      modassist templates heist.toml
    """
    game = load_game(file)
    assert game.disk is not None
    try:
        copied = game.renderer.copy_to(game.disk.templates)
    except OSError as error:
        raise TemplateError(f"{game.disk.templates} cannot be written: {error.strerror}.") from None
    if copied:
        show("\n".join(map(str, copied)))
    say(f"The templates are in {game.disk.templates}.")
    say(f"Next: change one, and try it with {command_line('post', game.disk.path)}")
