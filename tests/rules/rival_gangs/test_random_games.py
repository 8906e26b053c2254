"""A seeded slice of the random games. `random_games(10_000)` plays them all."""

from support.rival_gangs import random_games


def test_no_crash_stall_or_lost_card():
    assert random_games(20) > 1000


def test_rulings_are_safe_at_any_question():
    assert random_games(15, first=100, rulings=0.08) > 500
