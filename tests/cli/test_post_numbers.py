"""After a silent step, the moderator knows each post by the players' number."""

import re
from pathlib import Path

import pytest
from support.cli import run
from support.clipboard import *  # noqa: F403
from support.heist import AIMS, HEIST

from modassist.cli.menu.game import run_game

FILE = Path("heist.toml")


@pytest.fixture(autouse=True)
def ruling(folder):
    """What the secret ruling printed. Post 1, which is entry 2, follows it."""
    FILE.write_text(HEIST, encoding="utf-8")
    ruled = run("rule", "bangs Ann 2")
    for name, aim in AIMS.items():
        run("record", name, aim)
    return ruled.err


def numbers_in(text):
    return set(re.findall(r"(?i)\bpost (\d[\d.]*\b)", text))


def test_a_secret_ruling_is_not_called_a_choice(ruling):
    assert "Step 0.1 is not for the thread: it would give away a secret ruling." in ruling


def test_every_command_gives_the_post_one_number(keyboard):
    for words in (
        *(["resolve"], ["status"], ["amend", "Ann", "aim Cy click"]),
        *(["undo", "--no-reshuffle"], ["redo"]),
    ):
        said = "".join(run(*words)[1:])
        assert numbers_in(said) - {"0"} == {"1"}, said
    assert numbers_in(run("log", "--secrets").out) - {"0"} == {"0.1", "1"}
    keyboard.keys = ["q"]
    run_game(FILE)
    assert "(heist.toml), post 1" in keyboard.screens[0]
    run("rule", "end")
    assert "Post 2, ruling" in run("reveal").out


def test_a_post_is_picked_by_that_number_or_by_its_history_entry():
    posted = run("resolve").out
    assert run("post", "--post", "1").out == run("post", "--number", "2").out == posted
    assert run("pm", "Ann", "--post", "000.1").out == run("pm", "Ann", "--number", "1").out
    assert "001-table.png" in run("picture", "--post", "1").out
    assert "001-preview" in run("preview", "--post", "1").out
    assert "Amended post 1" in run("amend", "Ann", "aim Cy click", "--post", "1").out
    assert "They go from 0 to 1." in run("post", "--post", "2", code=1).err
    assert "not both" in run("post", "--post", "1", "--number", "1", code=2).err
