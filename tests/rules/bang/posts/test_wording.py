"""What the posts and messages say in particular positions."""

import re

import pytest
from support.bang import NAMES, position, run
from support.bang_scenes import RENDERER, context, pm, post, sheet
from support.slow import slow

from modassist.rules.bang import RULESET
from modassist.rules.bang.catalogue import CHARACTERS

DUE = "Tuesday 5 January, 19:00 UTC"


def after(match, *lines):
    since = len(match.table.events)
    run(match, *lines)
    return post(match, since)


def test_the_opening_post_has_the_rules_the_orders_and_the_commitment():
    options = {"one_beer_saves": False, "standing_orders": ["always beer"]}
    values = context(RULESET.start(NAMES[:7], "opening", options))
    text = RENDERER.render("opening.j2", values, "text")
    for words in ("2 Deputies", "3 Outlaws", "below zero", "without Dodge City", "always dodge"):
        assert words in text
    assert 'Everyone starts with "always beer"' in text
    assert values["commitment"] in text
    assert text.rstrip().endswith(f"{DUE}.")


@pytest.mark.parametrize(
    ("top", "words"),
    [
        ("Beer 6H", "Beer 6♥, a heart. That counted as a Missed! Not a scratch."),
        ("Duel JS", "Duel J♠, a spade. No luck: only a heart would do. Bob was hit"),
    ],
)
def test_a_barrel_check_shows_its_card_and_its_outcome(top, words):
    match = position(Ann={"hand": ["BANG! AS"]}, Bob={"table": ["Barrel"]}, deck=[top])
    line = f"- Ann fired BANG! A♠ at Bob. Bob checked for the Barrel, and turned up {words}"
    assert line in after(match, "Ann: play BANG! at Bob")


def test_dynamite_and_jail_are_told_in_order():
    match = position(Bob={"table": ["Dynamite", "Jail"]}, deck=["Missed! 2S", "BANG! 2C"])
    assert re.search(
        r"Turn 2: Bob\n+- .*Missed! 2♠, a spade. BOOM!.*fell to 1 life.\n"
        r"- .*BANG! 2♣, a club.*lost the turn.*\n+Turn 3: Cy",
        after(match, "Ann: end"),
    )


def test_an_ability_is_explained_after_its_effect():
    match = position(Ann={"hand": ["BANG!"]}, Bob={"character": "Bart Cassidy"})
    text = after(match, "Ann: play BANG! at Bob")
    assert "Bob drew a card. (Bart Cassidy draws for every life lost.)" in text


def test_both_of_lucky_dukes_cards_are_shown():
    duke = {"character": "Lucky Duke", "table": ["Barrel"]}
    match = position(Ann={"hand": ["BANG!"]}, Bob=duke, deck=["Duel JS", "Beer 6H"])
    assert "Beer 6♥, a heart (the other card was Duel J♠)" in after(match, "Ann: play BANG! at Bob")


def test_a_gatling_asks_everyone_at_once():
    hands = {"Bob": ["Beer"], "Cy": ["Missed! 2S"], "Di": ["Duel"], "Ann": ["Gatling"]}
    match = position(**{name: {"hand": hand} for name, hand in hands.items()})
    text = after(match, "Ann: play Gatling")
    assert "Bob, Cy and Di: Ann's Gatling is coming at you." in text
    assert DUE in text
    assert 'copy "play Missed! 2S" or "pass"' in pm(match, "Cy")
    assert 'copy "pass"' in pm(match, "Di")


def test_the_question_says_that_slab_takes_two():
    slab = {"character": "Slab the Killer", "hand": ["BANG!"]}
    match = position(Ann=slab, Bob={"hand": ["Missed!"]})
    assert "It takes 2 Missed! effects" in after(match, "Ann: play BANG! at Bob")
    assert "you need 2 Missed! effects" in pm(match, "Bob")


@pytest.mark.parametrize(
    ("last", "verdict"),
    [("Bob: play BANG! at Ann", "The Outlaws win!"), ("*: end won by Di", "Di wins!")],
)
def test_the_last_post_shows_every_role(last, verdict):
    text = after(position(first="Bob", Ann={"life": 1}, Bob={"hand": ["BANG!"]}), last)
    for seat in ("Ann (Sheriff", "Bob (Outlaw", "Cy (Outlaw", "Di (Renegade"):
        assert seat in text
    assert verdict in text
    assert "The Renegade wins" not in text


def test_the_sheet_has_abilities_and_reach():
    match = position(5, Ann={"table": ["Schofield"]}, Cy={"character": "Paul Regret"})
    text = sheet(match)
    assert "Cy is Paul Regret · Is 1 farther from others." in text
    assert re.search(r"Ann +2 +Bob \(1\), Di \(2\), Ed \(1\) +Cy \(3\)", text)
    assert "Roles still face down: 1 Deputy, 2 Outlaws and 1 Renegade." in text


def test_a_message_has_all_that_a_turn_needs():
    match = position(Ann={"hand": ["Beer 6H", "BANG! AS", "BANG! 2C"]})
    notices = [{"order": "play Duel at Cy", "reason": "You have no Duel in your hand."}]
    text = pm(match, "Ann", standing=["always dodge"], notices=notices)
    assert "You are the Sheriff. Your goal: stay alive" in text
    assert re.search(r"BANG! A♠ · 2♣ — Shoot .* Possible targets: Bob or Di", text)
    assert '"play BANG! AS at Bob; end"' in text
    assert 'Standing orders in force (do not send again): "always dodge"' in text
    assert "You have no Duel in your hand." in text
    assert "You have no standing orders" in pm(match, "Ann")


def test_a_substitute_is_caught_up():
    match = position(Bob={"hand": ["Beer 6H"]}, Cy={"character": "Willy the Kid"})
    since = len(match.table.events)
    run(match, "*: replace Bob with Zed")
    text = pm(match, "Zed", since)
    for words in ("the seat of Bob", "You are an Outlaw", "Beer 6♥", "any number of BANG! cards"):
        assert words in text


def test_a_card_moved_face_down_is_named_only_to_its_holders():
    match = position(Bob={"hand": ["Wells Fargo"]})
    text = after(match, "*: move Wells Fargo from Bob to Cy")
    assert "Ruling: a card goes from Bob's hand to Cy's hand." in text
    assert "You lost Wells Fargo 3♥" in pm(match, "Bob")
    assert "You got Wells Fargo 3♥" in pm(match, "Cy")
    assert "Wells Fargo" not in text + pm(match, "Di")


@pytest.mark.parametrize("every", [5, slow(1)])
def test_no_ability_in_a_message_is_taken_for_an_order(every):
    for character in CHARACTERS[::every]:
        match = position(Ann={"character": character.name, "hand": ["Beer", "BANG!"], "life": 2})
        reader = RULESET.reader(match.table, dict.fromkeys(match.table.players, ()))
        lines = [line for line in pm(match, "Ann").split("\n") if character.name in line]
        assert lines
        for line in lines:
            read = reader.read(match.table.players[0], line, [])
            assert all(each.problem or not each.orders for each in read), line


def test_short_sentences_about_one_player_are_joined():
    match = position(Ann={"hand": ["Beer 6H", "Stagecoach"], "life": 2})
    text = after(match, "Ann: play Beer", "Ann: play Stagecoach")
    assert "- Ann drank a Beer 6♥, and went back up to 3 life.\n" in text
    assert "- Ann met the Stagecoach 9♠, and drew 2 cards.\n" in text


def test_a_duel_is_told_on_one_line():
    match = position(Ann={"hand": ["Duel", "BANG!"]}, Bob={"hand": ["BANG!"]})
    text = after(match, "Ann: play Duel at Bob", "Bob: play BANG!", "Ann: play BANG!")
    assert re.search(r"- Ann called a Duel .* Ann returned fire .* Ann won the Duel", text)


def test_the_line_to_copy_is_worth_playing():
    match = position(Ann={"hand": ["Beer", "Cat Balou", "Mustang 8H"], "table": ["Barrel"]})
    assert 'change: "play Mustang 8H; end"' in pm(match, "Ann")


def test_a_player_on_the_last_life_is_told_of_the_beer():
    match = position(Ann={"hand": ["BANG!"]}, Bob={"hand": ["Beer"], "life": 1})
    run(match, "Ann: play BANG! at Bob")
    assert "A hit would be your last" in pm(match, "Bob")
    assert "A hit would be your last" not in pm(match, "Bob", standing=["always beer"])


def test_kit_carlsons_look_is_no_reason_for_the_check_before_it():
    match = position(Bob={"character": "Kit Carlson", "table": ["Dynamite"]}, deck=["Beer 6H"])
    assert "passed to Cy.\n- Kit Carlson looks at three cards" in after(match, "Ann: end")


def test_a_hand_limit_of_one_is_a_number():
    match = position(Ann={"hand": ["Beer", "Duel"], "life": 1})
    assert "You may keep only 1 card afterwards" in pm(match, "Ann")


def test_the_last_card_of_a_store_is_not_told_as_a_choice():
    deck = ["Beer 6H", "Barrel QS", "Duel JS", "Jail JS"]
    match = position(Ann={"hand": ["General Store"]}, deck=deck)
    picks = ("Ann: take Beer", "Bob: take Barrel", "Cy: take Duel")
    text = after(match, "Ann: play General Store", *picks)
    assert "Di took Jail J♠." in text
    assert "chose" not in text
