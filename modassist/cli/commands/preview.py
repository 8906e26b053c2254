"""`modassist preview`."""

from typing import Annotated

import typer

from modassist.cli.arguments import File, Number, Post, entry_number, load_game
from modassist.cli.console import next_step, on_a_terminal, say, show
from modassist.errors import GameFileError


def command(
    file: File = None,
    post: Post = None,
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
      modassist preview heist.toml --post 3 --no-open
    """
    from modassist.exchange.handouts import handouts, parts_of
    from modassist.game.outputs import post_stamps
    from modassist.game.pictures import picture_of
    from modassist.render.dialects import lookalike
    from modassist.render.preview import Shown, preview_page
    from modassist.store.folder import PRIVATE_FOLDER

    game = load_game(file)
    number = entry_number(game, post, number)
    number = game.number if number is None else number
    html = lookalike(game.dialect)
    shown = {
        each.recipient: Shown(
            game.pm(each.recipient, number, html) if each.recipient else game.post(number, html),
            parts_of(game, each),
        )
        for each in handouts(game, number)
    }
    messages = {name: each for name, each in shown.items() if name}
    title = f"{game.title}: post {game.narrator.label(number)}"
    picture = picture_of(game, number) if None in shown else None
    page = preview_page(title, shown.get(None), messages, picture)
    name = f"{PRIVATE_FOLDER}/{game.narrator.file_prefix(number)}-preview.page.html"
    paths = game.put_files(f"preview {number}", post_stamps(game)[number], {name: page.encode()})
    if not (path := paths.get(name)):
        raise GameFileError("There is no preview.")
    show(str(path))
    if on_a_terminal() and not no_open:
        import webbrowser

        if not webbrowser.open(path.resolve().as_uri()):
            say("No browser could be started. Open that file in one.")
    say(next_step(game))
