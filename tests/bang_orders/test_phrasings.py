"""Every line of phrasings.toml is read as it says, or refused."""

import re
import tomllib
from pathlib import Path

import pytest
from support.cases import position

SCENES = tomllib.loads((Path(__file__).parent / "phrasings.toml").read_text("utf-8"))["scene"]


def readings(scene):
    """Each line's words, with the reading that is wanted and the one that is found."""
    setup = {key: scene[key] for key in scene.keys() - {"lines", "sender", "before"}}
    game = position("bang", **setup)
    for line in scene.get("before", ()):
        game.play(*line.split(": "))
    sender = game.player(scene.get("sender", scene.get("first", "Ann")))
    for line in scene["lines"].strip().splitlines():
        words, _, wanted = line.rpartition(" => ")
        receipt = game.book.consider(sender, words.replace("\\n", "\n"))
        found = "; ".join(receipt.orders) or "refused"
        if not re.search(r" (10|[2-9JQKA])[SHDC]\b", wanted):
            found = re.sub(r" (10|[2-9JQKA])[SHDC]\b", "", found)
        yield words, wanted, found, receipt.problem


@pytest.mark.parametrize("scene", SCENES, ids=lambda scene: scene["name"])
def test_phrasings(scene):
    assert [each for each in readings(scene) if each[1] != each[2]] == []
