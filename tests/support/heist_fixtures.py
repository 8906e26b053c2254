"""The small heist as fixtures, with an address for Bob."""

import pytest
from support.heist import HEIST

from modassist import Game

__all__ = ["game", "heist"]


@pytest.fixture
def game():
    return Game.loads(HEIST.replace('name = "Bob"', 'name = "Bob"\nemail = "bob@example.org"'))


@pytest.fixture
def heist(folder, game):
    """The same game as the only file in the working folder."""
    path = folder / "heist.toml"
    path.write_text(game.dumps(), encoding="utf-8")
    return path
