"""The posts and pictures that several readers get alike, each made only once."""

from functools import cache, lru_cache

from modassist.channels import PngPicture
from modassist.game import Game
from modassist.game.pictures import picture_of
from modassist.render.picture import Picture

_PICTURE_WIDTH = 720  # two pixels for each of a phone's


class PublicParts:
    """For one run of sending. It must not be kept after the game has changed in any other way."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.post = cache(game.post)
        self.picture = cache(self._picture)

    def _picture(self, number: int) -> PngPicture | None:
        drawing = picture_of(self.game, number)
        return _as_png(drawing) if drawing else None


@lru_cache(maxsize=1)  # `watch` may send the same picture again in a later run
def _as_png(drawing: Picture) -> PngPicture:
    return PngPicture(drawing.png(_PICTURE_WIDTH), drawing.alt)
