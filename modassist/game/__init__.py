"""`Game`, and what it is made of: replay, history, rulings, posts, deadlines, the order form."""

from modassist.game.api import Game

__all__ = ["Game"]
