from datetime import UTC, datetime, timedelta

import pytest
from support.heist import AIMS, HEIST, record_all

from modassist import Game, GameFileError
from modassist.exchange.next_job import is_overdue
from modassist.store import times

FRIDAY = datetime(2027, 3, 26, 18, 20, tzinfo=UTC)  # clocks in Europe go forward on the Sunday


@pytest.fixture
def clock(monkeypatch):
    moments = [FRIDAY]
    monkeypatch.setattr(times, "now", lambda: moments[-1])
    return moments


def aimed(settings, text=HEIST):
    game = record_all(Game.loads(f"{text}[deadlines]\n{settings}\n"), AIMS)
    game.resolve()
    return game


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ('length = "1 day"', "Sat 19:00 UTC"),
        ('length = "90 Minutes"', "Fri 19:50 UTC"),
        ('length = "2d"\nsteps = { redirect = "1 day 12h" }', "Sun 07:00 UTC"),
        ('length = "48h"\ntimezone = "europe/berlin"', "Sun 21:00 CEST"),
        ('length = "24h"\nskip = ["Sat", "sundays"]', "Mon 19:00 UTC"),
        ('length = "24h"\nskip = ["weekend", 2027-03-29]', "Tue 19:00 UTC"),
    ],
)
def test_the_deadline(clock, settings, expected):
    assert f"{aimed(settings).deadline():%a %H:%M %Z}" == expected


def test_a_step_with_no_length_has_no_deadline(clock):
    assert aimed('steps = { hide = "1d" }').deadline() is None


@pytest.mark.parametrize(("name", "expected"), [("Ann", "Wed 19:00"), ("Bob", "Sat 19:00")])
def test_an_absence_counts_only_for_an_awaited_player(clock, name, expected):
    away = f'name = "{name}"\naway_from = 2027-03-27\naway_until = "2027/03/30"'
    game = aimed('length = "24h"', HEIST.replace(f'name = "{name}"', away))
    assert f"{game.deadline():%a %H:%M}" == expected


def test_a_post_that_asks_nothing_new_does_not_restart_the_clock(clock):
    game = aimed('length = "24h"')
    first = game.deadline()
    clock.append(FRIDAY + timedelta(hours=10))
    game.play("*", "extend 2 days")
    game.resolve()
    assert game.deadline() == first + timedelta(days=2)
    assert "Saturday" in game.post(1)
    assert "Monday" in game.post(2)


def test_the_grace_period(clock):
    game = aimed('length = "1h"\ngrace = "30m"')
    clock.append(FRIDAY + timedelta(minutes=89))
    assert not is_overdue(game)
    clock.append(FRIDAY + timedelta(minutes=90))
    assert is_overdue(game)


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("London", "Did you mean Europe/London?"),
        ("UTC+2", "Name a region and a city"),
        ("GMT+2", "Name a region and a city"),
        ("CEST", "Name a region and a city"),
    ],
)
def test_only_a_place_is_suggested_for_an_unknown_zone(typed, hint):
    with pytest.raises(GameFileError) as refusal:
        aimed(f'timezone = "{typed}"')
    assert hint in str(refusal.value)
