"""`modassist preview`."""

from typing import Annotated

import typer

from modassist.cli.arguments import File, Number, game_path
from modassist.cli.console import next_step, on_a_terminal, say, show
from modassist.errors import GameFileError


def command(
    file: File = None,
    number: Number = None,
    no_open: Annotated[
        bool, typer.Option("--no-open", help="Write the page, and open no browser.")
    ] = False,
) -> None:
    """Open a page with the post as it will look, and each private message folded.

    The page holds secrets, so it is written to the game's private folder.

    \b
    Examples:
      modassist preview heist.toml
      modassist preview heist.toml --number 3 --no-open
    """
    from modassist.desk.handouts import PRIVATE_FOLDER, handouts
    from modassist.game import Game
    from modassist.render.preview import preview_page

    game = Game.load(game_path(file))
    assert game.disk is not None
    post, *private = handouts(game, number)
    messages = [(name, game.pm(name, at, "html"), text) for at, name, text in private if name]
    title = f"{game.title}: post {post.number}"
    page = preview_page(title, game.post(post.number, "html"), post.text, messages)
    # Numbered like the messages, so that `undo` deletes it with them.
    path = game.disk.folder / PRIVATE_FOLDER / f"{post.number:03}-preview.page.html"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(page, encoding="utf-8", newline="\n")
    except OSError as error:
        raise GameFileError(f"{path} cannot be written: {error.strerror}.") from None
    show(str(path))
    if on_a_terminal() and not no_open:
        import webbrowser

        if not webbrowser.open(path.resolve().as_uri()):
            say("No browser could be started. Open that file in one.")
    say(next_step(game))
