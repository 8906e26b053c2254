"""What events, details and refusals say, beyond the position that they leave."""

import pytest
from support.bang import NAMES, eyes, heard, position, refusal, run

from modassist.engine import PUBLIC
from modassist.errors import SettingError
from modassist.rules.bang import RULESET


def own(match, name):
    return match.scene(eyes(match, name))["you"]


def default(match):
    return str(match.table.question.default(match.waiting[0]))


def test_bang_cards_are_counted():
    match = position(Ann={"hand": ["BANG!", "BANG!"], "table": ["Volcanic"]})
    run(match, "Ann: play BANG! at Bob", "Ann: play BANG! at Di")
    assert own(match, "Ann")["bangs_played"] == 2


@pytest.mark.parametrize("card", ["BANG!", "Duel"])
def test_a_finished_attack_calls_for_no_answer(card):
    match = position(Ann={"hand": [card]})
    run(match, f"Ann: play {card} at Bob")
    assert own(match, "Bob")["answers"] == []


def test_one_bang_card_answers_a_duel_by_default():
    match = position(Ann={"hand": ["Duel"]}, Bob={"hand": ["BANG! AS"]})
    run(match, "Ann: play Duel at Bob")
    assert default(match) == "play BANG! AS"


def test_janets_one_missed_is_not_wasted_on_slab_by_default():
    match = position(
        Ann={"character": "Slab the Killer", "hand": ["BANG!"]},
        Bob={"character": "Calamity Janet", "hand": ["Missed!"]},
    )
    run(match, "Ann: play BANG! at Bob")
    assert default(match) == "pass"


def test_a_plain_missed_draws_nothing():
    match = position(Ann={"hand": ["BANG!"]}, Bob={"hand": ["Missed!"]})
    run(match, "Ann: play BANG! at Bob", "Bob: play Missed!")
    assert not heard(match, kind="drew")


def test_a_player_with_one_life_left_is_not_dying():
    match = position(Ann={"hand": ["BANG!"]}, Bob={"life": 2})
    run(match, "Ann: play BANG! at Bob")
    assert not heard(match, kind="dying")


def test_el_gringo_gets_nothing_for_losing_his_own_duel():
    match = position(
        Ann={"character": "El Gringo", "hand": ["Duel", "Beer"]}, Bob={"hand": ["BANG!"]}
    )
    run(match, "Ann: play Duel at Bob", "Bob: play BANG!", "Ann: pass")
    assert heard(match, kind="wounded")[0]["by"] is None
    assert not heard(match, kind="stole")


def test_the_others_learn_that_kit_drew_two():
    match = position(phase="start", deck=["Beer", "Duel", "Jail"], Ann={"character": "Kit Carlson"})
    run(match, "Ann: take Beer", "Ann: take Jail")
    assert [event["count"] for event in heard(match, kind="drew")] == [2]


def test_a_card_taken_from_the_table_is_named():
    match = position(Ann={"hand": ["Panic!"]}, Bob={"table": ["Scope"]})
    run(match, "Ann: play Panic! at Bob")
    assert heard(match, kind="stole")[0]["card"] == "Scope AS"


def test_a_vera_who_is_dropped_copies_nobody():
    match = position(
        first="Bob",
        phase="start",
        Bob={"character": "Vera Custer"},
        Ann={"character": "Slab the Killer"},
        Di={"character": "Paul Regret"},
    )
    run(match, "*: drop Bob")
    assert match.status(PUBLIC)["turn"] == "Cy"
    assert not heard(match, kind="copied")


def test_two_sams_who_have_shared_everything_inherit_no_more():
    match = position(
        5,
        Ann={"character": "Vulture Sam"},
        Bob={"table": ["Scope"]},
        Cy={"character": "Vera Custer", "copies": "Vulture Sam"},
    )
    run(match, "*: drop Bob")
    assert match.status(eyes(match, "Cy"))["players"]["Cy"]["hand"] == ["Scope AS"]
    assert not heard(match, kind="inherited")


def test_a_store_is_one_topic_and_says_who_takes_later():
    match = position(Ann={"hand": ["General Store"]}, deck=["Beer", "Duel", "Jail", "Scope"])
    run(match, "Ann: play General Store")
    topic = match.table.question.topic
    run(match, "Ann: take Beer")
    assert match.table.question.topic == topic
    asked = match.scene(PUBLIC)["question"]
    assert (asked["why"], asked["later"]) == ("General Store", ["Cy", "Di"])


def test_a_brawls_picks_are_part_of_the_turn():
    match = position(Ann={"hand": ["Brawl", "Beer"]}, Bob={"hand": ["Duel"], "table": ["Scope"]})
    topic = match.table.question.topic
    run(match, "Ann: play Brawl with Beer")
    assert match.table.question.topic == topic
    assert match.scene(PUBLIC)["question"]["why"] == "Brawl"


def test_a_ruling_says_whose_card_it_moved():
    match = position(Bob={"hand": ["Beer"]})
    run(match, "*: move Beer from Bob to discard")
    assert heard(match, kind="ruled_move")[0]["source"] == {"pile": "hand", "player": "Bob"}


@pytest.mark.parametrize(
    ("card", "words"),
    [
        ("Volcanic", "reach 1. You may play any number of BANG! cards."),
        ("Knife", "on a later turn of yours"),
        ("Bible", "when you are shot at"),
    ],
)
def test_a_cards_text_says_how_it_works(card, words):
    assert words in own(position(Ann={"hand": [card]}), "Ann")["hand"][0]["text"]


SHOT = "Ann: play BANG! at Bob"
PAT = {"phase": "start", "Ann": {"character": "Pat Brennan"}, "Bob": {"table": ["Scope"]}}


@pytest.mark.parametrize(
    ("keys", "lines", "reason"),
    [
        ({"Bob": {"hand": ["Beer"], "table": ["Scope"]}}, [SHOT, "Bob: use Scope"], "not answer"),
        (
            {"Bob": {"life": 1, "hand": ["Saloon"]}},
            [SHOT, "Bob: pass", "Bob: play Saloon"],
            "Saloon cannot save",
        ),
        (
            {"Ann": {"character": "Belle Star", "hand": ["BANG!"]}, "Cy": {"table": ["Mustang"]}},
            ["Ann: play BANG! at Cy"],
            "Cy is at distance 2, and",
        ),
        ({"Ann": {"hand": ["Whisky"]}}, ["Ann: play Whisky"], "too few to pay"),
        ({"Ann": {"table": ["Can Can"]}}, ["Ann: use Can Can at Ann"], "nothing to take"),
        (PAT, ["Ann: draw Bob pick Barrel"], '"draw Bob pick Barrel" is not possible'),
        (PAT, ["Ann: draw discard"], "Pat Brennan: In place of his draw"),
        ({}, ["*: move Beer from Bob hand to Ann"], "no Beer in Bob's hand"),
    ],
)
def test_a_refusal_says_what_is_wrong(keys, lines, reason):
    match = position(**{"Ann": {"hand": ["BANG!"]}, **keys})
    run(match, *lines[:-1])
    assert reason in refusal(match, lines[-1])


def test_life_shows_nothing_of_the_characters_on_offer():
    for seed in map(str, range(5)):
        players = RULESET.start(NAMES, seed, {"dodge_city": True}).status(PUBLIC)["players"]
        assert sorted(each["life"] for each in players.values()) == [4] * 7 + [5]


def test_a_setup_that_leaves_the_star_to_a_dead_player_is_refused():
    seats = {name: {"role": "outlaw"} for name in ("Bob", "Cy")}
    seats |= {"Ann": {"life": 0}, "Di": {"role": "renegade"}}
    with pytest.raises(SettingError, match=r"With Ann \(sheriff\) out"):
        RULESET.start(NAMES[:4], "deal", None, {"players": seats})
