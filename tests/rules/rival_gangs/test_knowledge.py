"""What each gang is told of roles and characters, and the evidence that it keeps."""

import pytest
from support.bang import heard, run
from support.rival_gangs import position

from modassist.engine import MODERATOR, PUBLIC
from modassist.rules.rival_gangs import RULESET


def seats(match):
    return {seat["name"]: seat for seat in match.scene(PUBLIC)["seats"]}


def evidence(match):
    """Whom Red, Blue and the public have been given evidence on."""
    return [
        [event["player"] for event in heard(match, name, "evidence")]
        for name in ("Ann", "Bob", None)
    ]


def test_a_player_is_told_their_role_and_their_own_gangs_characters():
    match = position(Cy={"character": "Paul Regret"})
    assert [event["role"] for event in heard(match, "Ann", "role")] == ["leader"]
    (told,) = heard(match, "Ann", "characters")
    assert told["characters"] == {"Ann": "none", "Cy": "Paul Regret"}


def test_a_characters_maximum_shows_once_it_is_revealed():
    match = position(Ann={"character": "Paul Regret", "life": 1})
    assert seats(match)["Ann"]["max_life"] == 4
    run(match, "Ann: unmask")
    assert seats(match)["Ann"]["max_life"] == 3


def test_an_ability_is_announced_with_its_character():
    match = position(phase="start", Ann={"character": "Pixie Pete"})
    assert [event["character"] for event in heard(match, kind="ability")] == ["Pixie Pete"]


def test_a_spent_point_is_evidence_for_the_other_gang():
    match = position(Ann={"hand": ["BANG!"]}, Bob={"life": 1})
    run(match, "Ann: play BANG! at Bob")
    assert evidence(match) == [["Bob"], [], []]


def test_a_report_is_evidence_for_the_other_gang():
    match = position(6, investigations=["gain-life"])
    run(match, "Ann: investigate Bob", "Ann: end", "Bob: end")
    assert evidence(match) == [["Bob"], [], []]


def test_healing_above_the_character_is_evidence_once():
    match = position(Ann={"life": 3, "reserve": False, "hand": ["Beer"] * 3})
    run(match, "Ann: play Beer")
    assert not seats(match)["Ann"]["outgrew"]
    run(match, "Ann: play Beer", "Ann: play Beer")
    assert seats(match)["Ann"]["outgrew"]
    assert evidence(match) == [[], ["Ann"], []]


def test_a_thug_with_no_cards_hands_out_nothing():
    match = position(6)
    run(match, "*: drop Di")
    assert not heard(match, kind="bequeathed")


@pytest.mark.parametrize(
    ("viewer", "seat", "life"),
    [
        (MODERATOR, {"character": "Paul Regret"}, "3 of 3, 1 in reserve, shows 4"),
        (MODERATOR, {"life": 2, "reserve": False}, "2 of 4"),
        (PUBLIC, {"character": "Paul Regret"}, "4"),
    ],
)
def test_life_in_the_status_table(viewer, seat, life):
    _, rows = RULESET.summary(position(Cy=seat).status(viewer))
    assert rows["Cy"]["life"] == life


def test_a_simulation_tells_the_gangs_apart_by_who_starts():
    table = position(first="Bob").table
    gangs = [RULESET.traits(table, player)["gang"] for player in table.players]
    assert gangs == ["goes second", "starts"] * 2
