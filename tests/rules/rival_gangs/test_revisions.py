"""What `rules = 2` changed, beside what `rules = 1` still does."""

import pytest
from support.bang import heard, refusal, run
from support.cli import run as modassist
from support.rival_gangs import position

from modassist.engine import MODERATOR


def investigated(rules, when, must, players=4, **seats):
    """Bob, Blue's Leader, has drawn this card and two Missed! cards."""
    roles = ["leader"] if players == 4 else ["leader", "thug"]
    card = {"id": "test", "roles": roles, "when": when, "must": must}
    deck = ["Missed! 2S", "Missed! 3S"]
    match = position(players, rules=rules, investigation_cards=[card], deck=deck, **seats)
    run(match, "Ann: investigate Bob", "Ann: end")
    return match


def report(match):
    return match.status(MODERATOR)["investigations"][0]["report"]


def test_new_games_have_the_second_revision(folder):
    modassist("new", "rival-gangs", "g.toml", "-pAnn", "-pBob", "-pCy", "-pDi")
    assert "rules = 2" in (folder / "g.toml").read_text("utf-8")


@pytest.mark.parametrize(
    ("rules", "table", "outcome"),
    [(1, [], "automatic"), (2, [], "unfulfilled"), (2, ["Volcanic"], "automatic")],
)
def test_with_four_a_card_binds_only_if_both_conditions_hold(rules, table, outcome):
    match = investigated(rules, ["wounded", "armed"], "gain life", Bob={"life": 3, "table": table})
    run(match, "Bob: end")
    assert report(match) == outcome


def test_the_two_conditions_need_not_hold_at_one_moment():
    bob = {"life": 3, "hand": ["Volcanic"]}
    match = investigated(2, ["hand at least 3", "armed"], "gain life", Bob=bob)
    run(match, "Bob: play Volcanic", "Bob: end")
    assert report(match) == "automatic"
    assert heard(match, kind="reported")[0]["card"]["conditions"] == [
        "you hold 3 cards or more and you have a weapon in play"
    ]


@pytest.mark.parametrize(("rules", "life"), [(1, 3), (2, 4)])
def test_press_on_forces_no_shot_at_a_mate_in_zig_zag_seating(rules, life):
    """Di sits in the middle of Blue's row, and reaches only mates."""
    keys = {"options": {"seating": "zigzag"}, "investigations": ["press-on"], "first": "Cy"}
    seats = {"Bob": {"role": "thug"}, "Di": {"role": "leader", "hand": ["BANG!"]}}
    match = position(6, rules=rules, deck=["Missed! 2S", "Missed! 3S"], **keys, **seats)
    run(match, "Cy: investigate Di", "Cy: end", "Di: end")
    if rules == 1:
        run(match, "Di: play BANG! at Bob")
    assert (match.table.players[1].life, report(match)) == (life, "automatic")


@pytest.mark.parametrize(
    ("must", "hand"),
    [("attack", ["Gatling", "Indians!"]), ("rob", ["Brawl", "Cat Balou"])],
)
def test_what_could_only_harm_a_mate_is_not_demanded(must, hand):
    match = investigated(2, "unarmed", must, 6, Bob={"hand": hand}, Di={"hand": ["Beer"]})
    run(match, "Bob: end")
    assert heard(match, kind="played") == []
    assert report(match) == "automatic"


def test_a_forced_jail_goes_to_a_rival_and_a_free_one_may_go_to_a_mate():
    match = investigated(2, "unarmed", "play blue", 6, Bob={"hand": ["Jail JS"]})
    run(match, "Bob: end")
    assert [move.split()[-1] for move in match.status(MODERATOR)["waiting"]["Bob"]] == [
        "Ann",
        "Cy",
        "Ed",
    ]
    assert "makes you" in refusal(match, "Bob: play Jail at Di")
    match = investigated(2, "unarmed", "play blue", 6, Bob={"hand": ["Jail JS"]})
    run(match, "Bob: play Jail at Di", "Bob: end")
    assert report(match) == "done"


@pytest.mark.parametrize(
    ("rules", "top", "is_revealed"),
    [(1, "Beer 6H", True), (2, "Beer 6H", False), (2, "Duel JS", True)],
)
def test_jourdonnais_stays_hidden_if_his_real_barrel_is_enough(rules, top, is_revealed):
    bob = {"character": "Jourdonnais", "table": ["Barrel"]}
    match = position(rules=rules, deck=[top, "Beer 7H"], Ann={"hand": ["BANG!"]}, Bob=bob)
    run(match, "Ann: play BANG! at Bob")
    seat = match.status(MODERATOR)["players"]["Bob"]
    assert (seat["revealed"], seat["life"]) == (is_revealed, 4)
