"""An ability is announced just when it changes an outcome. Hidden characters depend on that."""

import pytest
from support.bang import heard, position, run

START = {"phase": "start"}
SHOT = "Bob: play Punch at Ann"
BOB_SHOOTS = {"first": "Bob", "Bob": {"hand": ["Punch", "Saloon"]}}
KILL = "Bob: play Punch at Cy"
BOB_KILLS = {**BOB_SHOOTS, "Cy": {"life": 1, "table": ["Scope"]}}
TWO_BANGS = "Ann: play BANG! at Bob; Ann: play BANG! at Bob"
SIX_CARDS = {"hand": ["BANG!"] * 6}

# Ann's character, her seat, the rest of the position, the moves, and how often she is announced.
SCENES = [
    ("Bart Cassidy", {}, BOB_SHOOTS, SHOT, 1),
    ("Black Jack", {}, START, "", 1),
    ("Calamity Janet", {"hand": ["Missed!"]}, {}, "Ann: play Missed! at Bob", 1),
    ("Calamity Janet", {"hand": ["BANG!"]}, {}, "Ann: play BANG! at Bob", 0),
    ("Calamity Janet", {"hand": ["BANG!"]}, BOB_SHOOTS, f"{SHOT}; Ann: play BANG!", 1),
    ("Calamity Janet", {"hand": ["Missed!"]}, BOB_SHOOTS, f"{SHOT}; Ann: play Missed!", 0),
    ("El Gringo", {}, BOB_SHOOTS, SHOT, 1),
    ("Jesse Jones", {}, {**START, "Bob": SIX_CARDS}, "Ann: draw Bob", 1),
    ("Jesse Jones", {}, {**START, "Bob": SIX_CARDS}, "Ann: draw deck", 0),
    ("Jourdonnais", {"table": ["Barrel"]}, {**BOB_SHOOTS, "deck": ["Duel JS"]}, SHOT, 1),
    ("Kit Carlson", {}, START, "", 1),
    ("Lucky Duke", {"table": ["Barrel"]}, BOB_SHOOTS, SHOT, 1),
    ("Rose Doolan", {"hand": ["Punch"]}, {}, "Ann: play Punch at Cy", 1),
    ("Rose Doolan", {"hand": ["Punch"]}, {}, "Ann: play Punch at Bob", 0),
    ("Rose Doolan", {"hand": ["Duel"]}, {}, "Ann: play Duel at Cy", 0),
    (
        "Rose Doolan",
        {"hand": ["Punch"]},
        {"Bob": {"character": "Paul Regret"}},
        "Ann: play Punch at Bob",
        1,
    ),
    (
        "Paul Regret",
        {"hand": ["Panic!"], "table": ["Mustang"]},
        {},
        "Ann: play Panic! at Ann",
        0,
    ),
    ("Slab the Killer", {"hand": ["BANG!"]}, {}, "Ann: play BANG! at Bob", 1),
    ("Suzy Lafayette", {"hand": ["Beer"]}, {}, "Ann: play Beer", 1),
    ("Vulture Sam", {}, BOB_KILLS, KILL, 1),
    ("Vulture Sam", {}, {**BOB_SHOOTS, "Cy": {"life": 1}}, KILL, 0),
    ("Willy the Kid", SIX_CARDS, {}, TWO_BANGS, 1),
    ("Willy the Kid", {**SIX_CARDS, "table": ["Volcanic"]}, {}, TWO_BANGS, 0),
    ("Apache Kid", {}, {"first": "Bob", "Bob": {"hand": ["Indians!"]}}, "Bob: play Indians!", 1),
    ("Belle Star", SIX_CARDS, {"Bob": {"table": ["Barrel"]}}, "Ann: play BANG! at Bob", 1),
    ("Belle Star", SIX_CARDS, {"Bob": {"table": ["Bible"]}}, "Ann: play BANG! at Bob", 1),
    ("Belle Star", SIX_CARDS, {"Bob": {"table": ["Mustang"]}}, "Ann: play BANG! at Bob", 1),
    ("Belle Star", SIX_CARDS, {"Bob": {"table": ["Scope"]}}, "Ann: play BANG! at Bob", 0),
    ("Bill Noface", {"life": 3}, START, "", 1),
    ("Bill Noface", {"life": 4}, START, "", 0),
    ("Chuck Wengam", {}, {}, "Ann: ability", 1),
    ("Greg Digger", {"life": 4}, BOB_KILLS, KILL, 1),
    ("Greg Digger", {}, BOB_KILLS, KILL, 0),
    ("Herb Hunter", {}, BOB_KILLS, KILL, 1),
    ("Molly Stark", {"hand": ["Missed!"]}, BOB_SHOOTS, f"{SHOT}; Ann: play Missed!", 1),
    ("Pixie Pete", {}, START, "", 1),
    ("Sean Mallory", SIX_CARDS, {}, "Ann: end", 1),
    ("Sean Mallory", {"hand": ["BANG!"] * 4}, {}, "Ann: end", 0),
    ("Tequila Joe", {"life": 3, "hand": ["Beer"]}, {}, "Ann: play Beer", 1),
    ("Tequila Joe", {"life": 4, "hand": ["Beer"]}, {}, "Ann: play Beer", 0),
    ("Vera Custer", {}, {**START, "Bob": {"character": "Paul Regret"}}, "", 1),
    ("Vera Custer", {}, START, "", 0),
    ("none", SIX_CARDS, {}, "Ann: end", 0),
]


@pytest.mark.parametrize(("character", "seat", "keys", "lines", "times"), SCENES)
def test_when_an_ability_is_announced(character, seat, keys, lines, times):
    match = position(Ann={"character": character, **seat}, **keys)
    run(match, *filter(None, lines.split("; ")))
    announced = [(each["character"], each["copied"]) for each in heard(match, kind="ability")]
    assert announced == [(character, False)] * times
