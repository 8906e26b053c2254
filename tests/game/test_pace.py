"""How long each player takes to answer."""

import json
from datetime import UTC, datetime, timedelta

import pytest
from support.cli import new_heist, run

from modassist import Game
from modassist.game.pace import paces
from modassist.rules import find_ruleset
from modassist.simulate.traffic import deal
from modassist.store import times

HOUR = timedelta(hours=1)


@pytest.fixture
def wait(monkeypatch):
    clock = [datetime(2027, 1, 4, tzinfo=UTC)]
    monkeypatch.setattr(times, "now", lambda: clock[0])
    return lambda hours: clock.__setitem__(0, clock[0] + hours * HOUR)


def test_status_times_each_answer_from_the_post_for_the_moderator_alone(folder, wait):
    new_heist(("Ann", "Bob", "Cy"))
    wait(5)
    run("send", "--done")
    wait(2)
    run("record", "Ann", "click Bob")
    run("rule", "extend 1 day", code=None)
    wait(70)
    run("record", "Bob", "click Ann")
    run("resolve", "--defaults")
    run("send", "--done")
    wait(3)
    game = Game.load("heist.toml")
    (godfather,) = game.needed()
    pace = paces(game)
    assert [pace[name][:2] for name in ("Ann", "Bob", "Cy")] == [
        ([2 * HOUR], 0),
        ([72 * HOUR], 0),
        ([], 1),
    ]
    assert {name: each.waiting for name, each in pace.items() if each.waiting} == {
        godfather: 3 * HOUR
    }
    assert "Bob 3.0 days 3.0 days 1 0" in " ".join(run("status").out.split())
    assert "Time to answer" not in run("status", "--as", "Ann").out
    assert json.loads(run("status", "--json").out) == game.status(public=True)
    run("replace", "Bob", "Tom")
    assert paces(Game.load("heist.toml"))["Tom"].waits == []


def test_a_secret_step_leaves_no_trace(wait):
    def game_with(character):
        setup = {"first": "Ann", "players": {"Ann": {"character": character}}}
        names = ["Ann", "Bob", "Cy", "Di"]
        return deal(find_ruleset("rival-gangs"), names, "1", setup=setup, by_mail=False)

    hidden, plain = games = game_with("Jesse Jones"), game_with("Willy the Kid")
    wait(1)
    hidden.record("Ann", "draw deck")
    assert hidden.narrator.is_silent(hidden.resolve())
    wait(2)
    assert paces(hidden) == paces(plain)
    for game in games:
        game.record("Ann", "end")
        game.resolve()
    assert paces(hidden) == paces(plain)
    assert paces(hidden)["Ann"].waits == [3 * HOUR]
