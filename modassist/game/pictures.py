"""The picture of the table that goes with a post."""

from pathlib import Path

from modassist.game.api import Game
from modassist.game.outputs import post_stamps
from modassist.render.picture import TEMPLATE, Painter, Picture
from modassist.store.folder import PUBLIC_FOLDER


def picture_of(game: Game, number: int | None = None) -> Picture | None:
    """The public table after the latest post, or an earlier one. None if the game draws none."""
    context = game.public_context(number)
    painter = Painter(game.ruleset.templates_for(game.table), game.own_templates)
    if not painter.has(TEMPLATE):
        return None
    return painter.paint(context)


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
