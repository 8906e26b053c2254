"""The picture of the table that goes with a post."""

from pathlib import Path

from modassist.engine import PUBLIC
from modassist.errors import ModassistError
from modassist.game import Game
from modassist.outputs import post_stamps
from modassist.render.picture import TEMPLATE, Painter, Picture
from modassist.store.folder import PUBLIC_FOLDER


def picture_of(game: Game, number: int | None = None) -> Picture | None:
    """The public table after the latest post, or an earlier one. None if the game draws none."""
    number = game.number if number is None else number
    if not 0 <= number <= game.number:
        raise ModassistError(f"There is no post {number}. They go from 0 to {game.number}.")
    number = game.narrator.last_public(number)
    painter = Painter(game.ruleset.templates, game.disk.templates if game.disk else None)
    if not painter.has(TEMPLATE):
        return None
    return painter.paint(game.narrator.context(game.narrator.as_it_stood(number), PUBLIC))


def write_picture(game: Game, picture: Picture, number: int) -> list[Path]:
    """Returns the files."""
    number = game.narrator.last_public(number)
    stem = f"{PUBLIC_FOLDER}/{game.narrator.file_prefix(number)}-table"
    files = {
        f"{stem}.png": picture.png(),
        f"{stem}.svg": picture.svg.encode(),
        f"{stem}.alt.txt": f"{picture.alt}\n".encode(),
    }
    return list(game.put_files(f"picture {number}", post_stamps(game)[number], files).values())
