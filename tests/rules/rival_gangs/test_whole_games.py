"""Games between bots, as `demo` and `simulate` play them, and the base game's innocence."""

import re
from itertools import islice
from pathlib import Path

import pytest
import tomli_w
from support.bang import NAMES
from support.slow import slow

from modassist import Game
from modassist.rules import bang
from modassist.simulate.demo import play_demo
from modassist.simulate.report import report
from modassist.simulate.runner import Experiment, simulate


def orders_in_own_messages(game):
    """Mail gets quoted back, so no line of ours may read as one of the variant's orders."""
    for name in game.recipients():
        who = game.audience(name)
        reader = who.members[0] if who in game.table.teams else who
        for line in game.pm(name, dialect="text").splitlines():
            if re.search("(?i)gang|investigat|mask|ready|seat|give", line):
                yield from ((line, each) for each in game.book.consider(reader, line).orders)


FOUR, SIX = (4, {"character_choices": 2}), (6, {"seating": "zigzag", "dodge_city": True})


@pytest.mark.parametrize(("count", "options", "every"), [(*FOUR, 8), slow(*FOUR, 1), slow(*SIX, 1)])
def test_bots_play_to_the_end_and_every_text_renders(count, options, every):
    players = [{"name": name} for name in NAMES[:count]]
    document = {"game": "rival-gangs", "seed": "b", "options": options, "players": players}
    game = Game.loads(tomli_w.dumps(document))
    assert not list(orders_in_own_messages(game))
    for _ in islice(play_demo(game), 0, None, every):
        assert game.post()
        assert not list(orders_in_own_messages(game))
    assert re.search("Victory for (Red|Blue)!", game.post())
    assert "The evidence" in game.sheet()
    assert Game.loads(game.dumps()).status() == game.status()


def test_simulate_reports_how_often_each_card_holds_and_binds():
    experiment = Experiment("rival-gangs", NAMES[:6], {}, {}, "rates", games=10, sample=1)
    rates = report(experiment, *simulate(experiment, jobs=1))["rates"]["investigation card"]
    assert len(rates) > 10
    assert all(each["binds"]["count"] <= each["holds"]["count"] for each in rates.values())
    assert any(each["binds"]["count"] for each in rates.values())


def test_the_base_game_never_mentions_the_variant():
    folders = [Path(bang.__file__).parent, *bang.RULESET.templates]
    files = [path for each in folders for path in each.rglob("*") if path.suffix in (".py", ".j2")]
    assert len(files) > 30
    words = re.compile(r"(?i)\bgangs?\b|lackie|\bthug|investigat")
    assert [path.name for path in files if words.search(path.read_text(encoding="utf-8"))] == []
