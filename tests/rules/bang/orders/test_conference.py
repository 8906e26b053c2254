"""Every line of conference.toml is read as it says, or refused."""

import tomllib
from pathlib import Path

import tomli_w
from support.cases import NAMES

from modassist import Game


def test_conference_phrasings():
    seats = {name: {"gang": ["Red", "Blue"][seat % 2]} for seat, name in enumerate(NAMES[:6])}
    document = {
        "game": "rival-gangs",
        "seed": "conference",
        "options": {"seating": "gangs", "character_choices": 1},
        "setup": {"players": seats},
        "players": [{"name": name} for name in seats],
    }
    game = Game.loads(tomli_w.dumps(document))
    lines = tomllib.loads(Path(__file__).with_name("conference.toml").read_text("utf-8"))["lines"]
    wanted = dict(line.rsplit(" => ", 1) for line in lines.splitlines())
    found = {
        words: "; ".join(game.book.consider(game.player("Ann"), words).orders) or "refused"
        for words in wanted
    }
    assert found == wanted
