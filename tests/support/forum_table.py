"""A game of BANG! that is saved and loaded again between all steps, as the commands do."""

import pytest
from support.cases import position

from modassist import Game, OrderError


class Forum:
    def __init__(self, game="bang", **case):
        self.text = position(game, **case).dumps()

    @property
    def game(self):
        game = Game.loads(self.text)
        assert not game.faults()
        return game

    def send(self, name, words):
        game = self.game
        read = game.record(name, words)
        self.text = game.dumps()
        return read

    def refusal(self, name, words):
        with pytest.raises(OrderError) as caught:
            self.game.record(name, words)
        return str(caught.value)

    def resolve(self):
        """The moves that were played, without ranks and suits. Keeps why orders were dropped."""
        game = self.game
        game.resolve()
        self.text, entry = game.dumps(), game.file.history[-1]
        self.dropped = [(each.order, each.reason) for each in entry.dropped]
        return [" ".join(filter(_is_no_corner, move.split())) for move in entry.moves]

    def on_file(self, name):
        game = self.game
        return [order.text for order in game.book.orders[game.player(name)]]

    def missing(self):
        return self.game.missing()


def _is_no_corner(word):
    return not (word[-1] in "SHDC" and word[:-1] in ("10", *"23456789JQKA"))
