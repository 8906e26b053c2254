"""Rules of Cash 'n Guns that a status does not show: the deal, and what is told to whom."""

from collections import Counter

import pytest
from support.cash_n_guns import random_game

from modassist.engine import MODERATOR, PUBLIC
from modassist.errors import ModassistError
from modassist.rules.cash_n_guns import RULESET

NAMES = ["Ann", "Bob", "Cy"]
AIMS = ["Ann: aim Bob bang", "Bob: aim Cy click", "Cy: aim Ann click", "Ann: pass"]


def heist(*lines, options=None, **setup):
    match = RULESET.start(NAMES, "seed", options, {"godfather": "Ann", **setup})
    for line in lines:
        match.replay(line)
    return match


def told(match, kind):
    events = filter(PUBLIC.hears, match.table.events)
    return [event.facts for event in events if event.kind == kind]


@pytest.mark.parametrize(("count", "allowed"), [(2, False), (3, True), (20, True), (21, False)])
def test_three_to_twenty_play(count, allowed):
    assert (count in RULESET.player_counts) == allowed


def test_the_loot_deck_is_the_box_shuffled():
    table = heist(loot=["20k"], players={"Bob": {"loot": ["painting"]}}).table
    cards = Counter(table.deck + table.on_offer + table.players[1].loot)
    bills = {"5k": 15, "10k": 15, "20k": 10}
    diamonds = {"diamond-1k": 5, "diamond-5k": 3, "diamond-10k": 1}
    assert cards == bills | diamonds | {"painting": 10, "clip": 3, "first-aid": 2, "godfather": 1}
    assert table.deck != RULESET.start(NAMES, "other", None, {"loot": ["20k"]}).table.deck
    assert table.deck[:7] != ["5k"] * 7


def test_any_living_player_can_be_drawn_as_godfather():
    setup = {"players": {"Bob": {"wounds": 3}}}
    deals = (RULESET.start(NAMES, str(seed), None, setup) for seed in range(20))
    assert {match.status(MODERATOR)["godfather"] for match in deals} == {"Ann", "Cy"}


@pytest.mark.parametrize(
    ("setup", "reason"),
    [
        ({"players": {"Bob": {"wounds": 3}, "Cy": {"wounds": 3}}}, "two players must be alive"),
        ({"loot": ["paintng"]}, "no loot card .*Did you mean .*painting"),
        ({"loot": ["gold"]}, "The cards are 5k"),
        ({"loot": ["clip"] * 2, "players": {"Bob": {"loot": ["clip"] * 2}}}, "only 3 of clip"),
        ({"round": 9}, "from 1 to 8"),
        ({"round": 7, "players": {"Bob": {"bang": 3}}}, "from 0 to 2"),
    ],
)
def test_an_impossible_position_is_refused(setup, reason):
    with pytest.raises(ModassistError, match=reason):
        heist(**setup)


@pytest.mark.parametrize(("options", "card"), [({}, "bang"), ({"show_wasted_cards": False}, None)])
def test_a_card_aimed_at_a_hider_is_shown_by_option(options, card):
    lines = [*AIMS, "Ann: stand", "Bob: hide", "Cy: stand"]
    match = heist(*lines, options=options)
    fired = {each["player"]: (each["card"], each["wasted"]) for each in told(match, "fired")}
    assert fired == {"Ann": (card, True), "Cy": ("click", False)}


def test_the_guns_on_a_player_leave_out_the_dropped():
    match = heist("Ann: aim Bob bang", "Bob: aim Cy click", "Cy: aim Bob click", "*: drop Cy")
    scene = match.scene(PUBLIC)
    assert scene["guns"] == {"Ann": [], "Bob": ["Ann"], "Cy": ["Bob"]}
    assert scene["heir"] is None


def test_a_wound_and_a_death_are_told_apart():
    lines = ["Ann: aim Bob bang", "Bob: aim Ann bang", "Cy: aim Ann click", "Ann: pass"]
    match = heist(*lines, "Ann: stand", "Bob: stand", "Cy: hide", players={"Ann": {"wounds": 2}})
    assert [each["player"] for each in told(match, "killed")] == ["Ann"]
    assert [each["player"] for each in told(match, "wounded")] == ["Bob"]
    assert told(match, "succeeded") == [{"old": "Ann", "godfather": "Bob"}]


def test_with_no_diamonds_there_is_no_bonus():
    lines = ["Ann: aim Bob bang", "Bob: aim Ann bang", "Ann: hide", "Bob: hide"]
    players = {"Cy": {"wounds": 3}}
    match = heist(*lines, options={"diamond_bonus": 60000}, round=8, players=players)
    assert match.table.over
    assert told(match, "diamond_bonus") == []


def test_by_default_diamonds_earn_no_bonus():
    lines = ["Ann: aim Bob bang", "Bob: aim Ann bang", "Ann: hide", "Bob: hide"]
    match = heist(*lines, round=8, players={"Ann": {"loot": ["diamond-1k"]}, "Cy": {"wounds": 3}})
    assert (match.table.over, told(match, "diamond_bonus")) == (True, [])


def test_a_redirect_is_told_with_the_old_target():
    match = heist(*AIMS[:3], "Ann: redirect Bob", "Bob: aim Ann")
    assert told(match, "reaimed") == [{"player": "Bob", "old": "Cy", "target": "Ann"}]


def test_aims_and_hiding_are_simultaneous():
    steps = [heist(*AIMS[:count]).table.question for count in (0, 3, 4)]
    assert [question.together for question in steps] == [True, False, True]


def test_a_ruling_on_the_title_names_no_heir():
    assert heist("*: godfather Bob").scene(PUBLIC)["heir"] is None


def test_a_reshuffle_changes_only_the_order_of_the_deck():
    before, after = heist().table.deck, heist("*: reshuffle").table.deck
    assert before != after
    assert sorted(before) == sorted(after)


def test_the_gun_of_a_player_who_is_ruled_dead_does_not_count():
    assert heist(*AIMS, "*: wounds Cy 3").scene(PUBLIC)["guns"]["Ann"] == []


def test_random_games_stay_sound_under_rulings():
    histories = [random_game(number, rulings=0.1)[1] for number in range(20)]
    assert sum(line.startswith("*") for history in histories for line in history) > 50
