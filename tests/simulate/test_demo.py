"""`demo`."""

import pytest
from support.cli import run

from modassist.rules import game_names


@pytest.mark.parametrize("name", game_names())
def test_bots_play_a_whole_game_and_write_no_file(folder, name):
    shown = run("demo", name, "--seed", "s", "--players", 4)
    assert "private message, for Ann only" in shown.out
    assert "===== Post 5, for the thread" in shown.out
    assert "That was the whole game" in shown.err
    assert f"modassist new {name}" in shown.err
    assert not list(folder.iterdir())


def test_a_seed_repeats_the_demo_in_the_chosen_dialect():
    arguments = "demo", "--seed", "s", "--players", 3, "--dialect", "phpbb"
    shown = run(*arguments).out
    assert "[b]" in shown
    assert run(*arguments).out == shown
