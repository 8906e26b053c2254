"""The pile, the spare characters, their keys in `[setup]`, and the defaults of the events."""

from collections import Counter

import pytest
from support.bang import NAMES, heard, position, run

from modassist.engine import MODERATOR, PUBLIC
from modassist.errors import SettingError
from modassist.rules import find_ruleset
from modassist.rules.bang import RULESET
from modassist.rules.bang.catalogue import MODIFIERS

BOTH = {"high_noon": True, "fistful": True}
LAST = {"High Noon", "A Fistful of Cards"}


def pile(options, seed="s", **setup):
    return RULESET.start(NAMES[:4], seed, options, setup).status(MODERATOR)["events"]


def test_there_are_thirty_events():
    assert len({each.name for each in MODIFIERS}) == 30
    assert {each.name for each in MODIFIERS if each.is_last} == LAST


@pytest.mark.parametrize(
    ("deck", "last"), [("high_noon", "High Noon"), ("fistful", "A Fistful of Cards")]
)
def test_one_deck_is_used_whole_with_its_last_card_beneath(deck, last):
    cards = pile({deck: True})
    assert (len(set(cards)), cards[-1]) == (15, last)
    assert cards != pile({deck: True}, "another seed")


def test_two_decks_give_twelve_of_all_and_either_last_card():
    piles = [pile(BOTH, str(seed)) for seed in range(30)]
    assert {len(set(cards)) for cards in piles} == {13}
    assert {cards[-1] for cards in piles} == LAST
    assert len({card for cards in piles for card in cards[:-1]} - LAST) == 28


def test_the_decks_change_nothing_else_in_the_deal():
    plain, both = (RULESET.start(NAMES[:5], "s", options).table for options in ({}, BOTH))
    assert plain.deck == both.deck
    for one, other in zip(plain.players, both.players, strict=True):
        assert (one.role, one.offered) == (other.role, other.offered)


def test_setup_lays_the_pile():
    noon = {"high_noon": True}
    assert pile(noon, events=["thirst, DOCTOR"]) == ["Thirst", "The Doctor", "High Noon"]
    assert pile(noon, events=[]) == ["High Noon"]
    assert pile(noon, event="High Noon") == []
    assert pile(noon, event="Curse") == [card for card in pile(noon) if card != "Curse"]
    assert pile(BOTH, events=["Fistful of Cards"]) == ["A Fistful of Cards"]


@pytest.mark.parametrize(
    ("setup", "reason"),
    [
        ({"event": "Lasso"}, "Set `fistful = true`"),
        ({"events": ["Thurst"]}, "Did you mean"),
        ({"events": ["Thirst", "Thirst"]}, "each event once"),
        ({"event": "Thirst", "events": ["Thirst"]}, "each event once"),
        ({"events": ["High Noon", "Thirst"]}, "Thirst cannot follow it"),
        ({"event": "High Noon", "events": ["Thirst"]}, "Thirst cannot follow it"),
        ({"first_out": "Bob"}, "Bob is not out"),
        ({"players": {"Ann": {"character": "Black Jack", "spare": "Black Jack"}}}, "twice"),
        ({"players": {"Ann": {"spare": "Pixie Pete"}}}, "Set `dodge_city = true`"),
    ],
)
def test_an_impossible_setup_is_refused(setup, reason):
    with pytest.raises(SettingError, match=reason):
        pile({"high_noon": True}, **setup)


def test_a_spare_needs_the_deck_that_uses_it():
    with pytest.raises(SettingError, match="Set `high_noon = true`"):
        pile({"fistful": True}, players={"Ann": {"spare": "Black Jack"}})


@pytest.mark.parametrize("deck", BOTH)
def test_rival_gangs_refuses_events_and_three(deck):
    with pytest.raises(SettingError, match="no Sheriff"):
        find_ruleset("rival-gangs").start(NAMES[:4], "s", {deck: True})
    with pytest.raises(SettingError, match="4, 6 or 8"):
        find_ruleset("rival-gangs").start(NAMES[:3], "s")


def test_ruling_9_the_spare_is_the_one_not_kept_or_else_one_from_the_box():
    match = RULESET.start(NAMES[:7], "s", BOTH)
    offered = {player: list(player.offered) for player in match.table.players}
    run(match, *(f"{player}: choose {two[1].name}" for player, two in offered.items()))
    assert all(player.spare is two[0] for player, two in offered.items())
    players = RULESET.start(NAMES[:7], "s", BOTH | {"character_choices": 1}).table.players
    assert len({each for player in players for each in (player.spare, player.character)}) == 14


def test_ruling_28_roles_for_three_are_dealt_by_chance():
    firsts = Counter(RULESET.start(NAMES[:3], str(seed)).table.first.name for seed in range(30))
    assert set(firsts) == set(NAMES[:3])


def test_a_reshuffle_covers_the_events_that_nobody_has_seen():
    match = position(options=BOTH)
    before = match.status(MODERATOR)["events"]
    run(match, "*: reshuffle")
    after = match.status(MODERATOR)["events"]
    assert (after[0], after[-1], sorted(after)) == (before[0], before[-1], sorted(before))
    assert after != before


def default_in(match):
    return str(match.table.question.default(match.waiting[0]))


@pytest.mark.parametrize(
    ("event", "default"),
    [
        ("New Identity", "pass"),
        ("Blood Brothers", "pass"),
        ("Hard Liquor", "draw deck"),
        ("Peyote", "guess red"),
        ("Handcuffs", "suit hearts"),
        ("Ranch", "pass"),
    ],
)
def test_defaults(event, default):
    match = position(options=BOTH, phase="start", event=event, Ann={"life": 3}, Bob={"life": 1})
    assert match.table.question.step != "play"
    assert default_in(match) == default


@pytest.mark.parametrize(
    ("table", "lost"),
    [
        ("Barrel, Dynamite, Jail", "Jail"),
        ("Barrel, Dynamite", "Dynamite"),
        ("Scope, Barrel", "Scope"),
    ],
)
def test_the_default_for_the_daltons(table, lost):
    match = position(options=BOTH, first="Di", events=["The Daltons"], Bob={"table": [table]})
    run(match, "Di: end")
    assert default_in(match).startswith(f"discard {lost}")


@pytest.mark.parametrize(
    ("card", "seats", "default"),
    [
        ("BANG! 2C", {"Bob": {"table": ["Mustang"]}}, "play BANG! 2C at Di"),
        (
            "Cat Balou KH",
            {"Cy": {"hand": ["Beer"], "table": ["Barrel"]}},
            "play Cat Balou KH at Cy pick hand",
        ),
        ("Panic! QH", {"Di": {"table": ["Scope", "Barrel"]}}, "play Panic! QH at Di pick Scope AS"),
        ("Panic! QH", {"Ann": {"table": ["Scope"]}}, "play Panic! QH at Ann pick Scope AS"),
        ("Tequila 9C", {"Ann": {"hand": ["Saloon"]}}, "play Tequila 9C at Bob with Saloon 5H"),
        ("Missed! 2S", {}, "end"),
    ],
)
def test_ruling_22_the_shown_card_is_played_at_a_missed_deadline(card, seats, default):
    keys = {"phase": "start", "event": "Law of the West", "deck": ["Duel JS", card]}
    assert default_in(position(options=BOTH, **keys, **seats)) == default


def test_the_table_is_not_told_what_goes_on_the_deck():
    def seen(card):
        hand = {"life": 1, "hand": ["Duel JS", "Saloon"]}
        match = position(options=BOTH, event="Abandoned Mine", Ann=hand, discard=["Scope, Barrel"])
        run(match, "Ann: end", f"Ann: discard {card}")
        return heard(match, "Bob"), match.scene(PUBLIC)

    assert seen("Duel") == seen("Saloon")


def test_russian_roulette_ends_even_if_every_barrel_works():
    hearts = ["Beer 6H", "Beer 7H"]
    match = position(
        3,
        options=BOTH,
        first="Cy",
        events=["Russian Roulette"],
        deck=hearts,
        **{name: {"table": ["Barrel"]} for name in NAMES[:3]},
    )
    del match.table.deck[: -len(hearts)]
    run(match, "Cy: end")
    assert match.table.question.step == "play"
    assert heard(match, kind="wounded") == []
