"""Rare turns of a round: a wrong move at the loot, an emptied table, and nobody left alive."""

import pytest
from support.bang import heard, refusal, run

from modassist.engine import MODERATOR, PUBLIC
from modassist.rules.cash_n_guns import RULESET

NAMES = ["Ann", "Bob", "Cy"]


def shoot_out(card, options=None, **seat):
    setup = {"godfather": "Ann", "players": dict.fromkeys(NAMES, seat)}
    match = RULESET.start(NAMES, "fine points", options, setup)
    run(match, f"Ann: aim Bob {card}", f"Bob: aim Cy {card}", f"Cy: aim Ann {card}", "Ann: pass")
    run(match, *(f"{name}: stand" for name in NAMES))
    return match


@pytest.mark.parametrize("move", ["aim Bob bang", "hide"])
def test_only_taking_answers_the_loot(move):
    assert 'Send "take CARD"' in refusal(shoot_out("click"), f"Ann: {move}")


def test_a_pick_is_made_unasked_once_rulings_leave_one_kind_of_card():
    match = shoot_out("click")
    run(match, "Ann: take godfather")
    while (status := match.status(MODERATOR))["round"] == 1:
        run(match, f"*: move {status['table'][0]} from table to discard")
    assert status["step"] == "aim"


def test_nobody_is_told_of_a_diamond_bonus_when_all_are_dead():
    match = shoot_out("bang", {"diamond_bonus": 60000}, wounds=2)
    assert match.status(MODERATOR)["over"]
    assert not heard(match, kind="diamond_bonus")


@pytest.mark.parametrize("show_wasted", [True, False])
def test_the_count_of_cards_shown_has_only_those_that_everyone_saw(show_wasted):
    options = {"show_wasted_cards": show_wasted}
    match = RULESET.start(NAMES, "fine points", options, {"godfather": "Ann"})
    run(match, "Ann: aim Bob click", "Bob: aim Cy bang", "Cy: aim Ann bang", "Ann: pass")
    run(match, "Ann: stand", "Bob: stand", "Cy: hide")
    assert match.scene(PUBLIC)["shown"] == {
        "Ann": {"bang": 0, "click": 1},
        "Bob": {"bang": int(show_wasted), "click": 0},
        "Cy": {"bang": 0, "click": 0},
    }
    assert match.status(PUBLIC)["players"]["Cy"]["wounds"] == 0
