"""At each step, the moves that are listed are just those that are accepted."""

from contextlib import suppress
from itertools import product

import pytest
from support.bang import NAMES, position, refusal, run

from modassist.engine import MODERATOR
from modassist.errors import OrderError
from modassist.rules.bang import RULESET

BOB = {"life": 1, "hand": ["Missed! 2S", "Beer 7H", "Bible"], "table": ["Barrel QS", "Sombrero"]}
STRAYS = [
    *("end", "pass", "ability", "draw deck", "draw discard", "draw Bob", "draw Bob pick Scope"),
    *("choose Bob", "choose Kit Carlson", "pick hand", "pick Barrel QS", "pick Scope"),
    *map(" ".join, product(["take", "discard", "use"], ["Beer 7H", "Duel JS", "Sombrero 7C"])),
    *map(
        "".join,
        product(
            ["play Missed! 2S", "play Beer 7H", "play Duel JS"],
            ["", " at Cy", " pick hand", " with Bible 10H"],
        ),
    ),
]


def after(*lines, hand=(), character="none", **keys):
    ann = {"hand": list(hand), "character": character, **keys.pop("Ann", {})}
    match = position(Ann=ann, **{"Bob": BOB, **keys})
    run(match, *lines)
    return match


def listed(match):
    return match.status(MODERATOR)["waiting"][match.waiting[0].name]


STEPS = {
    "copy": (
        {"character": "Vera Custer", "phase": "start"}
        | {"Bob": {"character": "Kit Carlson"}, "Di": {"character": "Paul Regret"}},
        [],
        "choose Bob; choose Di",
    ),
    "draw": (
        {"character": "Pat Brennan", "phase": "start"},
        [],
        "draw deck; draw Bob pick Barrel QS; draw Bob pick Sombrero 7C",
    ),
    "play": ({"hand": ["Beer 8H", "Missed! 3S"]}, [], "play Beer 8H; end"),
    "cost": (
        {"hand": ["Whisky", "Missed! 3S"]},
        [],
        "play Whisky QH with Missed! 3S; end",
    ),
    "cost unmet": ({"hand": ["Whisky"]}, [], "end"),
    "rob": (
        {"hand": ["Panic! JH"], "Ann": {"table": ["Mustang 8H"]}, "Cy": {"hand": ["Jail"]}},
        [],
        "play Panic! JH at Ann pick Mustang 8H; play Panic! JH at Bob pick hand; "
        "play Panic! JH at Bob pick Barrel QS; play Panic! JH at Bob pick Sombrero 7C; end",
    ),
    "green": (
        {"Ann": {"table": ["Knife", "Scope"]}},
        [],
        "use Knife 8H at Bob; use Knife 8H at Cy; use Knife 8H at Di; end",
    ),
    "ability": ({"character": "Chuck Wengam"}, [], "ability; end"),
    "respond": (
        {"hand": ["Punch"], "deck": ["Jail JS"]},
        ["Ann: play Punch at Bob"],
        "use Sombrero 7C; play Missed! 2S; pass",
    ),
    "dying": ({"hand": ["Indians!"]}, ["Ann: play Indians!", "Bob: pass"], "play Beer 7H; pass"),
    "take": (
        {"hand": ["General Store"], "deck": ["Duel JS", "Stagecoach", "Stagecoach", "Saloon"]},
        ["Ann: play General Store"],
        "take Duel JS; take Stagecoach 9S; take Saloon 5H",
    ),
    "pick": (
        {"hand": ["Brawl", "Saloon"]},
        ["Ann: play Brawl with Saloon"],
        "pick hand; pick Barrel QS; pick Sombrero 7C",
    ),
    "discard": (
        {"hand": ["Duel JS", "Saloon"], "Ann": {"life": 1}},
        ["Ann: end"],
        "discard Duel JS; discard Saloon 5H",
    ),
}


@pytest.mark.parametrize("step", STEPS)
def test_what_is_listed_is_accepted_and_nothing_else(step):
    keys, lines, wanted = STEPS[step]
    match = after(*lines, **keys)
    table, moves = match.table, wanted.split("; ")
    assert listed(match) == moves
    accepted = set()
    for text in (*moves, *STRAYS):
        with suppress(OrderError):
            table.question.check(match.waiting[0], table.parse(text))
            accepted.add(text)
    assert accepted == set(moves)


def test_a_character_is_chosen_from_ones_own_two_and_all_at_once():
    match = RULESET.start(NAMES[:4], "deal")
    assert match.table.question.together
    for move in ("end", "choose Bob", match.status(MODERATOR)["waiting"]["Bob"][0]):
        assert listed(match)[0] in refusal(match, f"Ann: {move}")
    assert "not settled" in refusal(match, "*: life Ann 2")


def test_only_sid_has_an_any_time_move_and_only_between_cards():
    sid = {"character": "Sid Ketchum", "life": 2, "hand": ["Duel JS", "Saloon"]}
    match = after(hand=["Punch"], Bob=sid, Cy={"character": "Chuck Wengam"})
    assert list(match.status(MODERATOR)["anytime"]) == ["Bob"]
    run(match, "Ann: play Punch at Bob")
    assert match.status(MODERATOR)["anytime"] == {}


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("use Knife at Bob", 'You have no Knife on the table. Put it down first: "play Knife".'),
        ("use Canteen", "You have no Canteen on the table."),
        ("use Beer", "You have no Beer on the table."),
        ("play Scope", "You have no Scope in your hand."),
        ("play Canteen", "You have no Canteen in your hand."),
        ("use Scope", "Scope works by itself. Only green cards are used."),
        ("play Beer at Bob", "Beer takes no target."),
        ("play Beer pick hand", 'Beer takes no card, so it has no "pick".'),
        ("play Beer with Knife", "Beer costs no other card."),
        ("play Whisky with Jail", "You have no Jail in your hand to pay with."),
        ("play BANG! at Di", "Di is at distance 2 (with Scope), and with no weapon you reach 1."),
        ("use Can Can at Ann pick Can Can", "Can Can JC cannot take itself. You can "),
        ("use Can Can at Ann pick hand", "From yourself you can take only a table card. You can "),
        ("use Can Can at Ann pick Jail", "Ann has no Jail on the table. You can "),
        ("use Can Can at Bob pick Can Can JC", "Bob has no Can Can JC on the table. You can "),
        ("use Can Can at Bob", "Say what to take from Bob. You can "),
        ("use Can Can at Cy pick hand", "Cy has no cards in hand. You can "),
    ],
)
def test_a_refused_play_gives_its_own_reason(move, reason):
    match = after(
        players=6,
        hand=["Knife", "Beer 8H", "BANG!", "Whisky"],
        Ann={"table": ["Scope", "Can Can"]},
        Cy={"table": ["Volcanic"]},
    )
    assert refusal(match, f"Ann: {move}").partition('"pick ')[0] == reason


@pytest.mark.parametrize(
    ("character", "card", "answer", "reason"),
    [
        ("Belle Star", "Gatling", "use Sombrero", "switches your table cards off"),
        ("none", "Gatling", "play Bible", "works only from the table"),
        ("none", "Gatling", "use Barrel", "checked without asking"),
        ("none", "Gatling", "play Barrel", "does not answer Gatling"),
        ("none", "Gatling", "play Beer", "does not answer Gatling"),
        ("none", "Indians!", "use Barrel", "does not answer Indians!"),
        ("none", "Indians!", "use Sombrero", "does not answer Indians!"),
        ("none", "Indians!", "play Bible", "does not answer Indians!"),
    ],
)
def test_a_refused_answer_gives_its_own_reason(character, card, answer, reason):
    bob = {**BOB, "hand": [*BOB["hand"], "Barrel KS"]}
    match = after(f"Ann: play {card}", hand=[card], character=character, deck=["Jail JS"], Bob=bob)
    assert reason in refusal(match, f"Bob: {answer}")


@pytest.mark.parametrize(
    ("character", "life", "hand", "alive", "default"),
    [
        ("none", 3, "Duel, Beer 7H", 4, "play Beer 7H"),
        ("none", 3, "Duel, Saloon", 4, "pass"),
        ("none", 2, "Duel, Beer 7H", 4, "pass"),
        ("none", 2, "Beer 7H, Beer 8H", 4, "play Beer 7H"),
        ("Tequila Joe", 2, "Beer 7H", 4, "play Beer 7H"),
        ("Doc Holyday", 2, "Beer 7H, Duel, Saloon", 4, "pass"),
        ("Sid Ketchum", 3, "Duel JS, Saloon", 4, "ability with Duel JS, Saloon 5H"),
        ("Sid Ketchum", 2, "Beer 7H, Duel", 4, "pass"),
        ("Sid Ketchum", 2, "Duel, Saloon, Beer 7H", 4, "play Beer 7H"),
        ("Sid Ketchum", 3, "Beer 7H, Duel JS", 2, "ability with Beer 7H, Duel JS"),
    ],
)
def test_a_late_dying_player_spends_cards_only_if_they_save(character, life, hand, alive, default):
    match = after(
        hand=[hand],
        character=character,
        phase="start",
        deck=["Missed! 3S"],
        options={"one_beer_saves": False},
        Ann={"life": life, "table": ["Dynamite"]},
        Bob={},
        **{name: {"life": 0} for name in NAMES[alive:4]},
    )
    assert str(match.table.question.default(match.waiting[0])) == default
