"""Naming ahead, plans that meet an investigation, and sample lines. Red is Ann and Cy."""

import pytest
from support.forum_table import Forum


def feud(**case):
    return Forum("rival-gangs", **case)


def pass_turns(forum, *names):
    moves = []
    for name in names:
        forum.send(name, "end; discard oldest")
        moves += forum.resolve()
    return moves


def warnings(forum, name, words):
    game = forum.game
    return game.book.consider(game.player(name), words).warnings


@pytest.mark.parametrize("words", ["next round: investigate Di", "Next round - we name Di"])
@pytest.mark.parametrize("names_now", [True, False])
def test_a_suspect_is_named_as_the_next_round_begins(words, names_now):
    forum = feud()
    if names_now:
        forum.send("Ann", "investigate Bob")
    assert forum.send("Cy", words) == ["next round: investigate Di"]
    assert "Cy: investigate Di" not in pass_turns(forum, "Ann", "Bob", "Cy")
    assert pass_turns(forum, "Di") == ["Di: end", "Cy: investigate Di"]


def test_it_waits_for_a_rival_who_is_still_named():
    forum = feud()
    pass_turns(forum, "Ann", "Bob")
    forum.send("Ann", "investigate Bob; next round: investigate Di")
    pass_turns(forum, "Cy", "Di")
    assert forum.on_file("Ann") == ["when we may: investigate Di"]
    assert pass_turns(forum, "Ann")[-1] == "Ann: investigate Di"


def test_the_second_mate_to_name_ahead_is_told():
    forum = feud()
    forum.send("Ann", "next round: investigate Di")
    forum.send("Cy", "next round: investigate Bob")
    pass_turns(forum, "Ann", "Bob", "Cy", "Di")
    assert forum.dropped == [("when we may: investigate Bob", "A gang mate has named Di.")]


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("investigate Di", 'send "next round: investigate NAME"'),
        ("next round: investigate Bob", "twice running"),
        ("next round: investigate Ann", "your own gang"),
    ],
)
def test_a_naming_that_cannot_be_made_is_refused(words, why):
    forum = feud()
    forum.send("Ann", "investigate Bob")
    forum.resolve()
    assert why in forum.refusal("Cy", words)


def test_a_gang_is_told_when_it_may_name_again():
    forum = feud()
    forum.send("Ann", "investigate Bob")
    forum.send("Bob", "investigate Cy")
    forum.resolve()
    assert "again in the next round, once Bob has drawn" in forum.game.pm("Cy", 1, "text")
    pass_turns(forum, "Ann", "Bob", "Cy")
    assert "name a rival" not in forum.game.post()
    pass_turns(forum, "Di")
    assert "Red and Blue may each name a rival for an investigation now." in forum.game.post()


def investigated(role="leader", card="build-up", **bob):
    other = "lackie" if role == "leader" else "leader"
    bob = {"hand": "Barrel, BANG!", "role": role, **bob}
    forum = feud(investigations=card, Bob=bob, Di={"role": other}, deck="Missed!, Missed!")
    forum.send("Ann", "investigate Bob; end")
    return forum


@pytest.mark.parametrize(
    ("words", "is_warned"),
    [
        ("end", True),
        ("bang Ann; if it hits, Barrel; end", True),
        ("Barrel; end", False),
        ("bang Ann; if it hits, Barrel; if it misses, Barrel; end", False),
        ("bang Ann", False),
    ],
)
def test_a_receipt_warns_if_a_binding_card_may_be_left_undone(words, is_warned):
    forum = investigated()
    forum.resolve()
    found = warnings(forum, "Bob", words)
    assert ["binds you to play a blue card" in each for each in found] == [True] * is_warned


def test_a_beer_fulfils_a_card_that_asks_for_life():
    forum = investigated(card="second-wind", hand="Beer", life=2)
    forum.resolve()
    assert warnings(forum, "Bob", "end")
    assert not warnings(forum, "Bob", "Beer; end")


def test_a_card_that_does_not_bind_gets_no_warning():
    forum = investigated("lackie")
    forum.resolve()
    assert not warnings(forum, "Bob", "end")


def test_any_investigation_card_stops_a_plan_so_that_stopping_shows_nothing():
    seen = []
    for role in ("leader", "lackie"):
        forum = investigated(role)
        forum.send("Bob", "next turn: bang Ann; end regardless")
        assert forum.resolve() == ["Ann: investigate Bob", "Ann: end"]
        assert "investigation card" in forum.dropped[0][1]
        seen.append([forum.game.post(), forum.game.pm("Ann", 1), forum.game.pm("Red", 1)])
    assert seen[0] == seen[1]


def test_a_hidden_choice_of_draws_keeps_the_plan():
    forum = feud(Bob={"hand": "Barrel", "character": "Jesse Jones"}, Cy={"hand": "Beer"})
    forum.send("Bob", "next turn: Barrel; end regardless")
    pass_turns(forum, "Ann")
    forum.send("Bob", "draw deck")
    assert forum.resolve() == ["Bob: draw deck", "Bob: play Barrel", "Bob: end"]


def test_a_sample_line_spares_the_gang():
    game = feud(options={"seating": "gangs"}, Ann={"hand": "BANG!"}).game
    mate, rival = (game.table.circle[at].name for at in (1, -1))
    assert game.player(mate).team is game.player("Ann").team
    assert f'at {rival}; end"' in game.pm("Ann", dialect="text")
