"""Every line of the phrasings files is read as it says, or refused."""

import re
import tomllib
from pathlib import Path

import pytest
import tomli_w
from support.cases import NAMES, position

from modassist import Game

SCENES = [
    scene
    for path in sorted(Path(__file__).parent.glob("phrasings*.toml"))
    for scene in tomllib.loads(path.read_text("utf-8"))["scene"]
]


def game_of(scene):
    if "dealt" in scene:
        players = [{"name": name} for name in NAMES[:4]]
        return Game.loads(
            tomli_w.dumps({"game": "bang", "seed": scene["dealt"], "players": players})
        )
    setup = {key: scene[key] for key in scene.keys() - {"lines", "sender", "before"}}
    game = position("bang", **setup)
    for line in scene.get("before", ()):
        game.play(*line.split(": "))
    return game


def readings(scene):
    """Each line's words, with the reading that is wanted and the one that is found."""
    game = game_of(scene)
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
