"""The shipped templates run without the sandbox, and a moderator's copies of them run within it."""

from itertools import islice

import pytest

from modassist import Game
from modassist.audit.chronicle import chronicle
from modassist.game.creation import new_game
from modassist.game.pictures import picture_of
from modassist.rules import find_ruleset
from modassist.simulate.bots import bot_names
from modassist.simulate.demo import play_demo
from modassist.store.seats import Seat


def everything_written(game):
    texts = [chronicle(game, secrets=True), picture_of(game).svg, game.sheet()]
    for number in range(game.number + 1):
        texts += [game.post(number), *(game.pm(name, number) for name in game.recipients(number))]
    posts = range(game.number + 1)
    return [*texts, game.digest(game.players[0], posts, [], "html", is_first=False)]


ALL_BOXES = {"dodge_city": True, "high_noon": True, "fistful": True}


@pytest.mark.parametrize(
    ("name", "players", "options", "posts"),
    [
        ("cash-n-guns", 4, {}, 3),
        pytest.param("cash-n-guns", 5, {}, 200, marks=pytest.mark.slow),
        pytest.param("bang", 3, ALL_BOXES, 200, marks=pytest.mark.slow),
        pytest.param("bang", 5, {}, 200, marks=pytest.mark.slow),
        ("rival-gangs", 4, {}, 5),
        pytest.param("rival-gangs", 6, {"dodge_city": True}, 200, marks=pytest.mark.slow),
    ],
)
def test_unchanged_copies_write_what_the_shipped_ones_do(folder, name, players, options, posts):
    ruleset = find_ruleset(name)
    seats = [Seat(player) for player in bot_names(ruleset, players, players)]
    game = new_game(ruleset, seats, seed="copies", options=options, path=folder / "game.toml")
    list(islice(play_demo(game), posts))
    game.save()
    shipped = everything_written(game)
    assert game.renderer.copy_to(game.own_templates)
    assert everything_written(Game.load(game.path)) == shipped
