"""Each limit refuses what is past it, in a few clear words. benchmarks/limits.py goes further."""

import re
from pathlib import Path

import pytest
from support.cli import run
from support.extremes import LIMITS
from support.heist import HEIST

from modassist import Game, GameFileError, OrderError, limits
from modassist.channels.mail import limits as mail_limits

PAGE = Path(__file__).parents[1] / "docs" / "limits.md"


@pytest.mark.parametrize("name", LIMITS)
def test_just_past_a_limit_is_refused(folder, name):
    limit = LIMITS[name]
    words, stdin = limit.make(limit.most + 1)
    _, out, err = run(*words, stdin=stdin, code=1)
    assert limit.refusal in out + err
    assert len(out + err) < 2_000


@pytest.mark.parametrize(
    "name", ["players", "aliases", "addresses", "name", "title", "move", "message", "paste"]
)
def test_at_a_limit_is_accepted(folder, name):
    words, stdin = LIMITS[name].make(LIMITS[name].most)
    assert run(*words, stdin=stdin).out


def test_the_manual_states_every_limit():
    rows = re.findall(r"\| ([\d,]+) \| `(\w+)` \|", PAGE.read_text(encoding="utf-8"))
    stated = {name: number for number, name in rows}
    values = {**vars(limits), **vars(mail_limits)}
    assert stated == {name: f"{value:,}" for name, value in values.items() if name.isupper()}


def test_a_refusal_does_not_repeat_a_huge_value():
    with pytest.raises(GameFileError, match=r"line 1: There is no key \"aaa.*at the top") as caught:
        Game.loads(f"{'a' * 50_000} = 1\n{HEIST}")
    assert len(str(caught.value)) <= 1_000


def test_a_move_that_would_be_too_long_to_replay_is_refused():
    game = Game.loads(HEIST)
    with pytest.raises(OrderError, match="at most"):
        game.play("*", "story ".ljust(limits.MOVE_LENGTH, "a"))
    assert game.dumps() == HEIST
