"""Whole games through the file, with random legal moves sent as text."""

from random import Random

import pytest
import tomli_w
from support.bang import NAMES, random_move

from modassist import Game, OrderError

STANDING = ("always dodge", "never fight", "dodge at 2 life", "always beer", "prefer any", "cancel")


def dealt(number):
    document = {
        "game": "bang",
        "seed": f"messages {number}",
        "options": {"dodge_city": number % 2 == 1, "one_beer_saves": number % 3 > 0},
        "players": [{"name": name} for name in NAMES[: 4 + number % 4]],
    }
    return Game.loads(tomli_w.dumps(document))


def send_extras(game, random):
    """What nobody asked for: standing orders, any-time moves, early answers, more of a turn."""
    status = game.status()
    name = random.choice(list(status["players"]))
    hand = status["players"][name]["hand"]
    extras = [*STANDING, "pass", "end", *status["anytime"].get(name, [])[:3]]
    extras += [*status["waiting"].get(name, []), *(f"play {card}" for card in hand)]
    before = game.book.written(game.player(name))
    try:
        game.record(name, random.choice(["", "", "instead "]) + random.choice(extras))
    except OrderError:
        assert game.book.written(game.player(name)) == before


def play_by_text(number, most_posts):
    game, random = dealt(number), Random(number)
    for post in range(most_posts):
        if game.status()["over"]:
            break
        sent = []
        for name in game.missing():
            move = random_move(random, game.status()["waiting"][name])
            try:
                game.record(name, move)
            except OrderError:  # it cannot follow what is on file
                game.record(name, f"cancel; {move}")
            sent.append(f"{name}: {move}")
        assert not game.missing(), sent
        if post % 5 == 0:
            on_file = [game.book.written(player) for player in game.match.table.players]
            status, game = game.status(), Game.loads(game.dumps())
            assert [game.book.written(player) for player in game.match.table.players] == on_file
            assert game.status() == status
        game.resolve()
        for _ in range(3 * (not game.status()["over"])):
            send_extras(game, random)
    return game


@pytest.mark.parametrize("number", [1, 3])
def test_no_order_is_lost_and_no_game_stalls(number):
    game = play_by_text(number, most_posts=30)
    assert game.match.table.turns > 1
    assert Game.loads(game.dumps()).status() == game.status()
