"""When a card's condition holds, what fulfils it, and how it is enforced."""

import pytest
from support.bang import heard, refusal, run
from support.rival_gangs import position

from modassist.engine import MODERATOR, Viewer
from modassist.errors import SettingError
from modassist.rules.rival_gangs.investigations.conditions import CONDITIONS

# A condition, its N, and two positions close together: in the first it holds, in the second not.
EDGES = [
    ("life at least N", 3, {"life": 3}, {"life": 2}),
    ("hand at least N", 2, {"hand": ["Beer", "Duel"]}, {"hand": ["Beer"]}),
    ("table at least N", 1, {"table": ["Scope"]}, {}),
    ("unarmed", 0, {}, {"table": ["Volcanic"]}),
    ("wounded", 0, {"life": 3}, {}),
    ("can play blue", 0, {"hand": ["Barrel"]}, {"hand": ["Barrel"], "table": ["Barrel"]}),
    ("can play blue", 0, {"hand": ["Scope"]}, {"hand": ["Beer", "Knife"]}),
    ("can play green", 0, {"hand": ["Knife"]}, {"table": ["Knife"]}),
    ("can play hearts", 0, {"hand": ["Knife"]}, {"hand": ["Duel JS"], "table": ["Knife"]}),
    ("can play two", 0, {"hand": ["Stagecoach", "Stagecoach"]}, {"hand": ["Barrel", "Barrel"]}),
    ("can play three", 0, {"hand": ["Beer", "Duel", "Scope"]}, {"hand": ["Beer", "Duel"]}),
    ("can attack twice", 0, {"table": ["Knife", "Derringer"]}, {"table": ["Knife"]}),
    ("can attack twice", 0, {"hand": ["Gatling", "Duel"]}, {"hand": ["Springfield", "Duel"]}),
]


def holds(name, number, **seats):
    table = position(**seats).table
    return CONDITIONS[name].with_number(number).holds(table, table.players[0])


@pytest.mark.parametrize(("name", "number", "inside", "outside"), EDGES)
def test_where_a_condition_stops_holding(name, number, inside, outside):
    assert holds(name, number, Ann=inside)
    assert not holds(name, number, Ann=outside)


def test_a_rivals_life_is_not_a_mates():
    assert holds("rival life at most N", 1, Bob={"life": 1})
    assert not holds("rival life at most N", 1, Bob={"life": 2}, Cy={"life": 1})


def card(**keys):
    return {"id": "own", "roles": ["leader", "thug"], "when": "unarmed", "must": "attack", **keys}


def bound(must, **bob):
    """Bob, the Blue Leader, is in his play phase, and must do this."""
    match = position(6, investigation_cards=[card(must=must)], deck=["Missed!"] * 2, Bob=bob)
    run(match, "Ann: investigate Bob", "Ann: end")
    return match


@pytest.mark.parametrize(
    ("must", "bob", "move", "is_done"),
    [
        ("bang", {"hand": ["BANG!"]}, "play BANG! at Ann", True),
        ("bang", {"hand": ["BANG!", "Duel"]}, "play Duel at Ann", False),
        ("use green", {"table": ["Knife"]}, "use Knife at Ann", True),
        ("use green", {"table": ["Knife"], "hand": ["BANG!"]}, "play BANG! at Ann", False),
        ("attack twice", {"hand": ["BANG!", "Duel"]}, "play BANG! at Ann", False),
    ],
)
def test_a_play_counts_while_its_answer_is_awaited(must, bob, move, is_done):
    match = position(
        6,
        investigation_cards=[card(must=must)],
        deck=["Missed!"] * 2,
        Ann={"hand": ["Missed!", "BANG!"]},
        Bob=bob,
    )
    run(match, "Ann: investigate Bob", "Ann: end", f"Bob: {move}")
    assert [each.name for each in match.waiting] == ["Ann"]
    scene = match.scene(Viewer.of(match.table.players[1]))
    assert scene["your_investigation"]["done"] is is_done


@pytest.mark.parametrize(("must", "is_cut_short"), [("play blue", True), ("bang", False)])
def test_a_win_cuts_an_investigation_short_unless_its_deed_is_done(must, is_cut_short):
    match = position(
        6,
        investigation_cards=[card(must=must)],
        deck=["Missed!"] * 2,
        Ann={"life": 1, "reserve": False},
        Bob={"hand": ["BANG!", "Barrel"]},
    )
    run(match, "Ann: investigate Bob", "Ann: end", "Bob: play BANG! at Ann")
    while match.waiting:
        run(match, f"{match.waiting[0].name}: pass")
    (report,) = (each.facts for each in match.table.events if each.kind == "reported")
    assert (report["report"] == "done", report["cut_short"]) == (not is_cut_short, is_cut_short)


def test_a_forced_life_never_takes_a_leader_above_the_character():
    match = bound("gain life", reserve=False)
    run(match, "Bob: end")
    assert match.status(MODERATOR)["players"]["Bob"]["life"] == 4


def test_the_default_for_a_forced_attack_is_not_one_on_everyone():
    match = bound("attack", hand=["Gatling", "Duel JS"])
    run(match, "Bob: end")
    assert str(match.table.question.default(match.waiting[0])) == "play Duel JS at Ann"


def test_a_forced_player_cannot_end_and_is_shown_the_ways_that_spare_the_gang():
    match = bound("attack", hand=["Duel"])
    run(match, "Bob: end")
    reason = refusal(match, "Bob: end")
    assert "makes you attack" in reason
    assert reason.count("play Duel") == 3


def test_only_the_holder_is_compelled_and_only_while_a_way_is_left():
    match = bound("attack", hand=["Duel"])
    table = match.table

    def compelled():
        return [player.name for player in table.players if table.compelled(player)]

    assert compelled() == []
    run(match, "Bob: end")
    assert compelled() == ["Bob"]
    run(match, "*: move BANG! from deck to Ann", "Bob: play Duel at Ann")
    assert compelled() == []


def test_a_card_whose_condition_is_about_green_cards_needs_dodge_city():
    cards = [card(), card(id="green", when="can use green")]
    table = position(6, options={"dodge_city": False}, investigation_cards=cards).table
    assert [each.id for each in table.investigation_deck.cards] == ["own"]


def test_a_card_on_top_leaves_each_card_in_the_deck_once():
    deck = position(6, investigations=["gain-life"]).table.investigation_deck
    assert sorted(deck.draw().id for _ in deck.cards) == sorted(each.id for each in deck.cards)


@pytest.mark.parametrize(
    ("players", "keys", "words"),
    [
        (6, {"investigations": ["second-wind"]}, "needs 4 players"),
        (4, {"investigations": ["gain-life"]}, "needs 6 or 8 players"),
        (4, {"investigation_cards": [card(roles=["thug"], when=["armed", "wounded"])]}, "no Thug"),
    ],
)
def test_a_card_for_another_table_is_refused(players, keys, words):
    with pytest.raises(SettingError, match=words):
        position(players, **keys)


def test_a_refused_naming_says_why():
    match = position(8, deck=["Missed! 2S"], Bob={"table": ["Jail"]}, Hal={"life": 0})
    assert "Hal is out of the game" in refusal(match, "Ann: investigate Hal")
    assert "Cy is in your own gang" in refusal(match, "Ann: investigate Cy")
    run(match, "Ann: investigate Bob", "Ann: end")
    assert "Bob is still named" in refusal(match, "Ann: investigate Bob")


def test_a_gang_is_told_that_its_naming_has_come_back():
    match = position(6)
    run(match, "Ann: investigate Di", "*: drop Di")
    assert [event["why"] for event in heard(match, kind="naming_kept")] == ["death"]


def test_a_thug_dropped_while_compelled_only_hands_out_his_cards():
    match = position(6, first="Cy", investigation_cards=[card()], Di={"hand": ["Duel"]})
    run(match, "Cy: investigate Di", "Cy: end", "Di: end", "*: drop Di")
    assert match.status(MODERATOR)["step"] == "give"
    assert not match.table.compelled(match.waiting[0])
