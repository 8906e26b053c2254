"""The moderator's other jobs, on a game of Rival Gangs at the command line."""

import pytest
from support.cases import position
from support.cli import run

from modassist import Game


@pytest.fixture
def feud(folder):
    """Bob is a hidden Paul Regret, and is under investigation in his turn."""
    game = position(
        "rival-gangs",
        players=6,
        options={"seating": "zigzag"},
        investigations="gain-life",
        Bob={"character": "Paul Regret"},
    )
    (folder / "feud.toml").write_text(game.dumps(), encoding="utf-8")
    run("record", "Ann", "investigate Bob; end")
    run("record", "Di", "investigate Cy")
    run("resolve")
    return lambda: Game.load("feud.toml")


def test_a_substitute_gets_the_gangs_secrets_and_stays_named(feud):
    run("replace", "Cy", "Zed")
    run("rename", "Bob", "Robert")
    status = feud().status(public=True)
    assert (status["named"]["Blue"], status["investigation"]["player"]) == ("Zed", "Robert")
    assert "the Leader" in run("pm", "Zed").out
    assert "Paul Regret" not in run("pm", "Zed").out + run("pm", "Red").out
    assert "Robert" in run("pm", "Blue").out
    assert "name of a team" in run("rename", "Ann", "red", code=1).err


def test_a_ruling_names_true_life_and_the_post_shows_apparent_life(feud):
    assert "Bob now has 2 life" in run("rule", "life Bob 1").out
    assert not feud().status()["players"]["Bob"]["revealed"]


def test_undo_takes_back_the_namings_and_the_card(feud):
    before = feud().status()
    run("undo")
    assert feud().status()["investigation"] is None
    assert feud().status()["named"] == {"Red": None, "Blue": None}
    run("resolve")
    assert feud().status() == before


def test_the_post_and_the_picture_show_turns_and_investigations(feud, folder):
    assert "in this order: Bob, Cy, Di, Ed, Flo, Ann" in feud().post()
    run("picture")
    drawing = (folder / "feud/public/001-table.svg").read_text(encoding="utf-8")
    words = (folder / "feud/public/001-table.alt.txt").read_text(encoding="utf-8")
    assert "INVESTIGATED" in drawing
    assert "NAMED" in drawing
    assert "Cy is named for an investigation. Bob is under investigation." in words
    assert "Paul" not in drawing + words


def test_the_revealed_game_has_the_characters_and_no_notes(feud, folder):
    run("record", "Ann", "gang: between ourselves")
    run("rule", "end won by Ann, Cy, Ed")
    assert "Paul Regret" in run("reveal").out
    (revealed,) = (folder / "feud").rglob("*revealed*.toml")
    assert "between ourselves" not in revealed.read_text(encoding="utf-8")
    run("verify", revealed, "--hash", feud().replay.commitment)
