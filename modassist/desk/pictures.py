"""The picture of the table that goes with a post."""

from pathlib import Path

from modassist.desk.handouts import PUBLIC_FOLDER
from modassist.engine import PUBLIC
from modassist.errors import GameFileError, ModassistError
from modassist.game import Game
from modassist.render.picture import TEMPLATE, Painter, Picture


def picture_of(game: Game, number: int | None = None) -> Picture | None:
    """The public table after the latest post, or an earlier one. None if the game draws none."""
    number = game.number if number is None else number
    if not 0 <= number <= game.number:
        raise ModassistError(f"There is no post {number}. They go from 0 to {game.number}.")
    painter = Painter(game.ruleset.templates, game.disk.templates if game.disk else None)
    if not painter.has(TEMPLATE):
        return None
    return painter.paint(game.narrator.context(game.narrator.as_it_stood(number), PUBLIC))


def write_picture(game: Game, picture: Picture, number: int) -> list[Path]:
    """Numbered like the post, so that `undo` deletes them with it. Returns the files."""
    assert game.disk is not None
    folder = game.disk.folder / PUBLIC_FOLDER
    files = {
        folder / f"{number:03}-table.png": picture.png(),
        folder / f"{number:03}-table.svg": picture.svg.encode(),
        folder / f"{number:03}-table.alt.txt": f"{picture.alt}\n".encode(),
    }
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for path, content in files.items():
            path.write_bytes(content)
    except OSError as error:
        raise GameFileError(f"{folder} cannot be written to: {error.strerror}.") from None
    return list(files)
