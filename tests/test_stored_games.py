"""The example games replay, and the files of format 1 open as they did when they were frozen.

Never change a file in format_1/: a moderator has one like it. Add a migration instead.
"""

import json
from pathlib import Path

import pytest

from modassist import Game
from modassist.engine import MODERATOR

ROOT = Path(__file__).parent.parent
EXAMPLES = sorted((ROOT / "games").glob("*.toml"))
FROZEN = sorted((ROOT / "tests" / "format_1").glob("*.toml"))
EVERY_TABLE = ROOT / "tests" / "format_1" / "every-table.toml"


def opened(path):
    return Game.loads(path.read_text("utf-8"))


def states_of(game):
    halfway = game.narrator.as_it_stood(game.number // 2)
    deadline = game.deadline()
    states = {
        "posts": game.number,
        "halfway": halfway.match.status(MODERATOR),
        "latest": game.status(),
        "commitment": game.replay.commitment,
        "deadline": deadline and deadline.isoformat(),
        "orders": {
            player.name: [order.text for order in orders]
            for player, orders in game.book.orders.items()
        },
        "log": [entry.kind for entry in game.file.log],
    }
    return json.loads(json.dumps(states))


def without_new_keys(now, then):
    """A later release may add keys to a view."""
    if isinstance(now, dict) and isinstance(then, dict) and then:
        return {key: without_new_keys(now[key], then[key]) for key in now.keys() & then.keys()}
    return now


@pytest.mark.parametrize("path", FROZEN, ids=lambda path: path.stem)
def test_a_file_of_format_1_opens_whole(path):
    game = opened(path)
    expected = json.loads(path.with_suffix(".json").read_text("utf-8"))
    assert without_new_keys(states_of(game), expected) == expected
    assert game.dumps() == path.read_text("utf-8")


@pytest.mark.parametrize("path", [*EXAMPLES, EVERY_TABLE], ids=lambda path: path.stem)
def test_every_post_and_message_can_be_written_again(path):
    game = opened(path)
    assert game.faults() == []
    for number in range(game.number + 1):
        assert game.post(number).strip()
        for name in game.recipients(number):
            assert game.pm(name, number).strip()


@pytest.mark.parametrize(
    ("name", "roles"),
    [
        ("bang-sheriff-wins", {"sheriff", "deputy"}),
        ("bang-outlaws-win", {"outlaw"}),
        ("bang-renegade-wins", {"renegade"}),
        ("rival-gangs", {"leader", "thug", "lackie"}),
    ],
)
def test_each_side_has_its_win(name, roles):
    status = opened(ROOT / "games" / f"{name}.toml").status()
    assert {status["players"][winner]["role"] for winner in status["winners"]} == roles


def test_the_finished_heist_went_eight_rounds():
    status = opened(ROOT / "games" / "heist-finished.toml").status()
    assert (status["round"], status["over"], len(status["winners"])) == (8, True, 1)


def test_the_heist_in_progress_goes_on_and_keeps_its_comments():
    game = opened(ROOT / "games" / "heist-in-progress.toml")
    assert game.missing() == ["Mira"]
    game.record("Mira", "no redirect")
    game.resolve()
    assert game.missing() == ["Old Tom", "Zoë", "Di"]
    assert "# Tom stood with two guns on him, and paid for it.\n[[history]]" in game.dumps()
