"""A game of Cash 'n Guns under `watch`, and a clock that can be moved on."""

from datetime import timedelta

import pytest

from modassist.store import times

OTHERS = {"Bob": "click Ann", "Cy": "click Ann", "Di": "click Ann"}
DEFAULTS = '[deadlines]\nlength = "1 hour"\nat_deadline = "defaults"\n'
DIGEST = '[messages]\nmail = "digest"\n'


@pytest.fixture
def later(monkeypatch):
    def move_on(**length):
        moment = times.now() + timedelta(**length)
        monkeypatch.setattr(times, "now", lambda: moment)

    return move_on


def watch(table):
    table.run("watch", "--once", "--pause", "0")
    return table.game.number


def others_aim(table):
    for name, order in OTHERS.items():
        table.run("record", name, order)
