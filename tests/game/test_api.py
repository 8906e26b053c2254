"""The Python API, as the contract gives it."""

import json
import tomllib

import pytest
from support.heist import AIMS, HEIST, record_all

from modassist import Game, NothingToResolveError, OrderError

EVERYONE_STANDS = {name: f"{aim}; stand" for name, aim in AIMS.items()} | {
    "Ann": "aim Bob click; pass; stand"
}


@pytest.fixture
def game():
    return Game.loads(HEIST)


def test_the_status_is_plain_json_and_filtered(game):
    game.record("Ann", "BANG at bob")
    status = game.status()
    assert json.loads(json.dumps(status)) == status
    assert status["missing"] == ["Bob", "Cy", "Di"]
    assert "aim Bob bang" in status["waiting"]["Ann"]
    assert game.status("Bob")["waiting"]["Ann"] == game.status(public=True)["waiting"]["Bob"] == []


def test_a_refused_message_stores_none_of_its_orders(game):
    for message in ("hello!", "hide; bang Ann", "hide\nbang Bob or Cy"):
        with pytest.raises(OrderError):
            game.record("Ann", message)
    assert game.dumps() == HEIST


def test_moves_made_with_play_are_an_open_entry_until_resolved(game):
    for name, move in AIMS.items():
        game.play(name, move)
    assert game.dumps() == game.dumps()
    assert tomllib.loads(game.dumps())["history"][0]["open"] is True
    again = Game.loads(game.dumps())
    assert again.post() == again.post(0)
    again.record("Ann", "pass")
    assert again.resolve() == 1
    (entry,) = tomllib.loads(again.dumps())["history"]
    assert "open" not in entry
    assert len(entry["moves"]) == 5


def test_nothing_to_resolve_changes_nothing(game):
    game.record("Ann", "bang Bob")
    before = game.dumps()
    with pytest.raises(NothingToResolveError, match="Bob, Cy and Di"):
        game.resolve()
    assert game.dumps() == before


def test_an_order_that_has_become_illegal_is_dropped_and_its_player_told(game):
    record_all(game, EVERYONE_STANDS).resolve()
    record_all(game, {"Ann": "take 20k", "Bob": "take 10k", "Di": "take 20k"}).resolve()
    assert game.status()["missing"] == ["Cy"]
    assert "take 20k" in Game.loads(game.dumps()).pm("Di")
    assert "take 20k" not in game.pm("Cy").partition("Di")[0]
    assert sorted(game.recipients()) == ["Cy", "Di"]


def test_a_post_does_not_tell_how_a_move_was_sent():
    posts = []
    for order in ("take 20k", "prefer 20k", "always prefer 20k"):
        game = record_all(Game.loads(HEIST), EVERYONE_STANDS)
        game.record("Ann", order)
        game.resolve()
        posts.append(game.post())
    assert posts[0] == posts[1] == posts[2]


def test_a_game_begun_elsewhere_can_be_typed_in():
    moves = json.dumps([f"{name.lower()}: {move.upper()}" for name, move in AIMS.items()])
    game = Game.loads(f"{HEIST}[[history]]\nmoves = {moves}\n")
    assert game.status()["step"] == "redirect"
    assert "BANG" in game.pm("Ann")


def test_an_order_cannot_replace_a_move_that_was_played(game):
    game.play("Ann", "aim Bob bang")
    with pytest.raises(OrderError, match="too late"):
        game.record("Ann", "aim Cy bang")
    assert game.record("Ann", "hide if 2 guns") == ["hide if 2 guns"]


def test_a_ruling_made_with_play_has_an_entry_of_its_own(game):
    game.play("Ann", "aim Bob bang")
    before = game.dumps()
    with pytest.raises(OrderError):
        game.play("*", "wounds Nobody 1")
    assert game.dumps() == before
    game.play("*", "wounds Bob 1")
    before = game.dumps()
    with pytest.raises(OrderError):
        game.play("Ann", "aim Cy bang")
    assert game.dumps() == before
    game.play("Bob", "aim Ann bang")
    game.play("*", "wounds Bob 2")
    game.record("Cy", "aim Ann click")
    game.record("Di", "aim Ann click")
    assert game.resolve() == 5
    game.play("*", "wounds Bob 0")
    assert game.resolve() == 6
    entries = tomllib.loads(game.dumps())["history"]
    movers = [[move.split(":")[0] for move in entry["moves"]] for entry in entries]
    assert movers == [["Ann"], ["*"], ["Bob"], ["*"], ["Cy", "Di"], ["*"]]


def test_a_name_that_begins_with_a_star_makes_no_ruling():
    game = Game.loads(HEIST.replace('"Bob"', '"*Bob*"'))
    for name in ("Ann", "*Bob*", "Di"):
        game.play(name, "aim Cy bang")
    assert (game.number, len(game.file.history)) == (0, 1)


def test_a_move_that_is_too_long_closes_no_entry(game):
    game.play("*", "wounds Bob 1")
    before = game.dumps()
    with pytest.raises(OrderError, match="at most"):
        game.play("Ann", "aim Bob" + " " * 5_000 + "bang")
    assert game.dumps() == before
