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
    """Open a page with the post as it will look, the picture, and each private message folded.

    The page holds secrets, so it is written to the game's private folder.

    \b
    Examples:
      modassist preview heist.toml
      modassist preview heist.toml --number 3 --no-open
    """
    from modassist.desk.handouts import PRIVATE_FOLDER, handouts, parts_of
    from modassist.desk.pictures import picture_of
    from modassist.game import Game
    from modassist.render.dialects import lookalike
    from modassist.render.preview import Shown, preview_page

    game = Game.load(game_path(file))
    assert game.disk is not None
    html = lookalike(game.file.dialect)
    post, *private = handouts(game, number)
    messages = {
        each.recipient: Shown(game.pm(each.recipient, post.number, html), parts_of(game, each))
        for each in private
        if each.recipient
    }
    public = Shown(game.post(post.number, html), parts_of(game, post))
    title = f"{game.title}: post {post.number}"
    if game.narrator.is_silent(post.number):
        page = preview_page(title, None, messages)
    else:
        page = preview_page(title, public, messages, picture_of(game, post.number))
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
