"""The deal, and positions given in `[setup]`."""

from collections import Counter

import pytest
from support.bang import NAMES, heard, position, run

from modassist.engine import MODERATOR, PUBLIC
from modassist.errors import SettingError
from modassist.rules.bang import RULESET
from modassist.rules.bang.characters import BASE


@pytest.mark.parametrize(
    ("count", "roles"),
    [(4, (1, 0, 2, 1)), (5, (1, 1, 2, 1)), (6, (1, 1, 3, 1)), (7, (1, 2, 3, 1)), (8, (1, 2, 3, 2))],
)
def test_the_deal(count, roles):
    match = RULESET.start(NAMES[:count], "deal", {"dodge_city": count == 8})
    offers = match.status(MODERATOR)["waiting"]
    assert len({move for moves in offers.values() for move in moves}) == 2 * count
    run(match, *(f"{name}: {moves[1]}" for name, moves in offers.items()))
    status = match.status(MODERATOR)
    players = status["players"]
    found = Counter(player["role"] for player in players.values())
    assert tuple(found[role] for role in ("sheriff", "deputy", "outlaw", "renegade")) == roles
    assert players[status["turn"]]["role"] == "sheriff"
    assert heard(match, kind="dealt")[0]["hand_sizes"] == {n: p["life"] for n, p in players.items()}
    assert all(offers[name][1] == f"choose {players[name]['character']}" for name in players)


def test_three_to_eight_play():
    assert list(RULESET.player_counts) == [3, 4, 5, 6, 7, 8]


def test_the_base_game_deals_only_its_own_cards_and_characters():
    table = RULESET.start(NAMES[:7], "deal").table
    assert {each for player in table.players for each in player.offered} <= set(BASE)
    assert len(table.deck) == 80


def test_chance_decides_roles_characters_and_cards():
    tables = [RULESET.start(NAMES[:4], str(seed)).table for seed in range(20)]
    assert {table.first.name for table in tables} == set(NAMES[:4])
    assert len({table.players[0].offered[0] for table in tables}) > 5
    assert len({table.deck[-1] for table in tables}) > 5


def test_each_player_is_told_their_own_role_alone():
    assert [event["role"] for event in heard(position(), "Di", "role")] == ["renegade"]


def test_a_player_who_is_already_out_has_one_character():
    match = RULESET.start(NAMES[:5], "deal", None, {"players": {"Bob": {"life": 0}}})
    assert match.status(MODERATOR)["players"]["Bob"]["character"] not in (None, "none")


def test_a_choice_shows_nothing_until_the_last():
    match = RULESET.start(NAMES[:4], "deal")
    before = match.status(PUBLIC)
    run(match, f"Ann: {match.status(MODERATOR)['waiting']['Ann'][0]}")
    del before["waiting"]["Ann"]
    assert match.status(PUBLIC) == before
    assert before["players"]["Ann"]["character"] is None


@pytest.mark.parametrize("choices", [0, 1])
def test_with_no_choice_the_game_begins_at_once(choices):
    status = RULESET.start(NAMES[:4], "deal", {"character_choices": choices}).status(MODERATOR)
    assert status["step"] != "character"
    assert all(
        (each["character"] == "none") == (not choices) for each in status["players"].values()
    )


@pytest.mark.parametrize("seed", "abcdefgh")
def test_a_partial_setup_deals_the_rest_around_it(seed):
    players = {"ann": {"Life": 0}, "Bob": {"life": 4, "role": "Outlaw"}}
    setup = {"phase": "play", "deck": ["gatling", "BEER 6h"], "players": players}
    match = RULESET.start(NAMES[:5], seed, {"character_choices": 1}, setup)
    status = match.status(MODERATOR)
    assert [card.text for card in match.table.deck[:-3:-1]] == ["Gatling 10H", "Beer 6H"]
    assert status["players"]["Ann"]["role"] != "sheriff"
    assert status["players"]["Ann"]["hand"] == []
    assert [status["players"]["Bob"][key] for key in ("life", "max_life", "hand_size")] == [4] * 3


def test_cards_are_read_as_people_write_them():
    hand = ["bang", "Bang! a♠", "rev carabine", "beer 7 of hearts, CATBALOU (king of hearts)"]
    match = position(Ann={"hand": hand})
    assert match.status(MODERATOR)["players"]["Ann"]["hand"] == [
        "BANG! QH",
        "BANG! AS",
        "Rev. Carabine AC",
        "Beer 7H",
        "Cat Balou KH",
    ]


BASE_GAME = {"dodge_city": False}
OUT = {"life": 0}
VERA = {"character": "Vera Custer"}


@pytest.mark.parametrize(
    ("keys", "place", "reason"),
    [
        ({"Bob": {"role": "sheriff"}}, "role", "no sheriff role left for Bob"),
        ({"Bob": {"role": "deputy"}}, "role", "1 sheriff, 2 outlaw and 1 renegade"),
        ({"Bob": {"role": "outlw"}}, "role", "Did you mean outlaw?"),
        ({"Bob": {"character": "Slab"}}, "character", "Did you mean Slab the Killer?"),
        ({n: {"character": "Kit Carlson"} for n in ("Bob", "Cy")}, "character", "two players"),
        ({"Bob": {"character": "Pixie Pete"}, "options": BASE_GAME}, "character", "Dodge City"),
        ({"Bob": {"character": "El Gringo", "life": 4}}, "life", "at most 3"),
        ({"Bob": {"life": -1}}, "life", "whole number"),
        ({"Bob": {"copies": "Kit Carlson"}}, "copies", "Vera Custer"),
        ({"Bob": {**VERA, "copies": "Vera Custer"}}, "copies", "another character"),
        ({"Bob": {**VERA, **OUT, "copies": "Kit Carlson"}}, "copies", "a living"),
        ({"Bob": {**OUT, "table": ["Scope"]}}, "table", "out of the game"),
        ({"Bob": {"table": ["Volcanic", "Volcanic"]}}, "table", "already has Volcanic"),
        ({"options": {"character_choices": 3}}, "character_choices", "2"),
        ({"Bob": {"hand": ["Gatlin"]}}, "hand", "Did you mean Gatling?"),
        ({"Bob": {"hand": ["Gatling 2S"]}}, "hand", "There is 10H"),
        ({"Bob": {"hand": ["Gatling"]}, "deck": ["Gatling 10H"]}, "hand", "only 1 of Gatling"),
        ({"deck": ["Beer 6H"] * 3}, "deck", "only 2 of Beer 6H"),
        ({"discard": ["Punch"], "options": BASE_GAME}, "discard", "Dodge City"),
        ({"Bob": {"table": ["Beer"]}}, "table", "brown"),
        ({"Bob": {"table": ["Barrel", "Barrel"]}}, "table", "cannot have two"),
        ({"Bob": {"table": ["Volcanic", "Winchester"]}}, "table", "already has a weapon"),
        ({"Ann": {"table": ["Jail"]}}, "table", "Sheriff cannot be jailed"),
        ({"Bob": {"life": 0, "hand": ["Beer"]}}, "hand", "out of the game"),
        ({"Bob": OUT, "first": "Bob"}, "first", "cannot go first"),
        ({"Ann": OUT, "first": "Bob"}, "players", "already over"),
        ({"Bob": OUT, "Cy": OUT, "Di": OUT}, "players", "already over"),
        ({"phase": "draw"}, "phase", '"start" or "play"'),
        ({"players": 8, "options": BASE_GAME}, "players", "dodge_city = true"),
    ],
)
def test_an_impossible_position_is_refused_with_the_reason(keys, place, reason):
    with pytest.raises(SettingError) as refused:
        position(**keys)
    assert refused.value.path[-1] == place
    assert reason in str(refused.value)
