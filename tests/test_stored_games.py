"""The example games replay, and every text of theirs can be written."""

from pathlib import Path

import pytest

from modassist import Game

ROOT = Path(__file__).parent.parent
EXAMPLES = sorted((ROOT / "games").glob("*.toml"))
EVERY_TABLE = ROOT / "tests" / "format_1" / "every-table.toml"


def opened(path):
    return Game.loads(path.read_text("utf-8"))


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
