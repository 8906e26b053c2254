"""`modassist picture`."""

from modassist.cli.arguments import File, Number, Post, entry_number, load_game
from modassist.cli.console import next_step, say, show
from modassist.errors import ModassistError


def command(file: File = None, post: Post = None, number: Number = None) -> None:
    """Draw the public table, to attach to a post.

    Writes a PNG, an SVG and the alt text to the game's public folder, and prints their names.

    \b
    Examples:
      modassist picture heist.toml
      modassist picture heist.toml --post 3
    """
    from modassist.game.pictures import picture_of, write_picture

    game = load_game(file)
    number = entry_number(game, post, number)
    number = game.number if number is None else number
    picture = picture_of(game, number)
    if picture is None:
        raise ModassistError(
            f"{game.ruleset.title} has no picture. To draw your own, run `modassist templates`"
            " and add a table.svg.j2 to the game's templates."
        )
    for path in write_picture(game, picture, number):
        show(str(path))
    say(f"Alt text: {picture.alt}")
    say(next_step(game))
