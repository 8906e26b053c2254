"""The four outcomes of reading a message."""

import random
from pathlib import Path

import pytest
from support.cases import position
from support.messages import samples, score

from modassist import OrderError

FILES = sorted(Path(__file__).with_name("messages").glob("*.toml"))
TRICKS = [each for each in FILES if each.stem == "tricks"]
ORDINARY = [each for each in FILES if each not in TRICKS]


def test_ordinary_messages_are_found_and_never_stored_wrongly():
    count = score(ORDINARY)
    assert count["plain", "found"] >= 0.98 * count["plain"] > 0
    assert count["plain", "sure"] >= 0.88 * count["plain"]
    assert count["chatty", "found"] >= 0.9 * count["chatty"] > 0
    assert count["trap", "offered"] <= 0.3 * count["trap"]
    assert not any(count[kind, "wrong"] for kind in ("plain", "chatty", "trap"))


def test_no_trick_is_both_sure_and_wrong():
    count = score(TRICKS)
    assert count["trap"] > 0
    assert count["trap", "wrong and sure"] == 0


@pytest.mark.parametrize("stride", [4, pytest.param(1, marks=pytest.mark.slow)])
def test_an_unknown_word_anywhere_makes_a_message_unsure(stride):
    chance, tried = random.Random(1), 0
    for _, game, player, text, _ in samples(ORDINARY):
        receipt = game.consider(game.player(player), text)
        is_all_own = not any(
            line.passed_over in ("quoted", "a signature") for line in receipt.lines
        )
        if not receipt.sure or receipt.notes or not is_all_own or "[" in text:
            continue
        if any(line.is_set_apart for line in receipt.lines):
            continue
        gaps = [0, *(at for at, letter in enumerate(text) if letter.isspace()), len(text)]
        for at in gaps[chance.randrange(stride) :: stride]:
            word = "".join(chance.choices("bcdfgjklpqvwxz", k=chance.randint(4, 9)))
            changed = f"{text[:at]} {word} {text[at:]}"
            assert not game.read(player, changed).sure, changed
            tried += 1
    assert tried > 300 / stride


def test_an_offer_is_legal_and_reading_changes_nothing():
    for _, game, player, text, _ in samples(ORDINARY):
        log = list(game.log)
        for offer in game.read(player, text).offers:
            assert game.read(player, "; ".join(offer))[:2] == (offer, True), text
        assert list(game.log) == log


@pytest.mark.parametrize(
    ("text", "orders", "sure", "unread"),
    [
        ("Hi! Play Beer, end turn. Thanks, Ann", ["play Beer", "end"], True, []),
        ("What a week.\n## Beer", ["play Beer"], True, ["What a week"]),
        ("What a week.\n[b]Beer[/b]", ["play Beer"], True, ["What a week"]),
        ("Play Beer. What a week.", ["play Beer"], False, ["What a week"]),
        ("say: cheers\nplay Beer", ["play Beer", "say: cheers"], False, []),
        ("Cy is going to jail. End turn", [], False, ["Cy is going to jail"]),
        ("Brb, beer", [], False, ["Brb"]),
        ("I could murder a [b]Beer[/b] today", [], False, ["I could murder a [b]Beer[/b] today"]),
        ("Bob wrote: Fri Dec 25, 2026 5:10 pm\nplay Beer\n\nnice one", [], False, ["nice one"]),
    ],
)
def test_outcomes(text, orders, sure, unread):
    game = position("bang", Ann={"hand": "Beer, Jail", "life": 2})
    reading = game.read("Ann", text)
    assert (reading.orders, reading.sure, reading.unread) == (orders, sure, unread)


def test_a_plan_that_is_put_to_the_gang_is_not_played():
    game = position("rival-gangs", Ann={"hand": "Mustang, BANG!"})
    game.record("Ann", "gang: Ideas? I could do this:\nMustang\nbang Bob\nend")
    assert game.orders_of(game.player("Ann")) == []


def test_talk_covers_one_line_so_that_it_carries_no_secret_order():
    game = position("cash-n-guns")
    assert game.record("Ann", "say: Listen:\nbang Bob") == ["aim Bob bang", "say: Listen:"]


def test_from_the_thread_an_unsure_order_is_only_offered():
    game = position("bang", Ann={"hand": "Beer", "life": 2})
    receipt = game.receive("Ann", "Play Beer. What a week.", public_only=True)
    assert (receipt.orders, [each.text for each in receipt.offers[0]]) == ([], ["play Beer"])
    with pytest.raises(OrderError):
        game.record("Bob", "yes")
    assert game.record("Ann", "yes") == ["play Beer"]


@pytest.mark.parametrize("card", ["Missed! QC", "BANG! KD"])
def test_a_corner_after_an_exclamation_mark_belongs_to_its_card(card):
    game = position(
        "bang", Ann={"hand": "Missed! QC, Missed! JC, BANG! KD, BANG! AS, Beer", "life": 2}
    )
    game.play("Ann", "end")
    assert game.read("Ann", f"discard {card}\n\nThanks").orders == [f"discard {card}"]


def test_a_name_that_ends_in_an_exclamation_mark_has_a_plural():
    game = position("bang", Ann={"hand": "BANG!, BANG!, Beer", "life": 1})
    assert game.read("Ann", "end; discard two BANG!s").orders == ["end", *["discard BANG!"] * 2]


def test_a_doubt_names_the_orders_without_their_heading():
    game = position("bang", Bob={"hand": "Indians!, Indians!"})
    problem = game.consider(
        game.player("Bob"), "next turn: Indians, then the other Indians"
    ).problem
    assert 'leaves "next turn: play Indians!" in doubt' in str(problem)


@pytest.mark.parametrize(
    "text",
    ["Keep the Missed and throw away the two Bangs", "Discard both bangs, keep the Missed"],
)
def test_what_is_kept_and_what_goes_are_one_order(text):
    game = position("bang", Ann={"hand": "Missed!, BANG!, BANG!", "life": 1})
    game.play("Ann", "end")
    assert game.read("Ann", text)[:2] == (["discard BANG!"] * 2, True)


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("jail cy bang bob end", ["play Jail at Cy", "play BANG! at Bob", "end"]),
        ("Go on and drink a Beer, Bob.", ["play Beer"]),
        ("Beer? Me? I shoot that varmint Bob.", ["play BANG! at Bob"]),
    ],
)
def test_what_is_only_offered(text, first):
    reading = position("bang", Ann={"hand": "Beer, Jail, BANG!", "life": 2}).read("Ann", text)
    assert (reading.orders, reading.offers[0]) == ([], first)


def read_on_turn(text):
    return position("bang", Ann={"hand": "Beer, Barrel, BANG!", "life": 2}).read("Ann", text)


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("Beer, shoot Di, over to you", ["play Beer", "play BANG! at Di", "end"]),
        ("Barrel. You're up, Bob.", ["play Barrel", "end"]),
        ("Barrel, end turn, your go", ["play Barrel", "end"]),
        ("Shoot Di. Your move, Di.", ["play BANG! at Di"]),
        ("always dodge, your move", ["always dodge"]),
    ],
)
def test_handing_over_after_a_play_ends_the_turn(text, orders):
    assert read_on_turn(text)[:2] == (orders, True)


@pytest.mark.parametrize("text", ["Shoot Bob. Over to you!", "Shoot Bob, your move, Bob"])
def test_handing_over_that_may_only_call_for_an_answer_is_asked_about(text):
    assert read_on_turn(text).offers == [["play BANG! at Bob"], ["play BANG! at Bob", "end"]]


@pytest.mark.parametrize(
    "text",
    ["My hand for reference: Barrel, Beer", "My hand:\nBarrel\nBeer", "I hold Barrel and Beer"],
)
def test_a_list_of_cards_in_hand_is_neither_stored_nor_offered(text):
    assert read_on_turn(text)[:3] == ([], False, [])


def test_cards_under_an_unknown_label_are_only_offered():
    reading = read_on_turn("Inventory: Barrel, Beer")
    assert (reading.orders, reading.offers[0]) == ([], ["play Barrel", "play Beer"])


@pytest.mark.parametrize(
    "text", ["Beer, ventilate Bob, end", "Beer. Zap Bob. Done", "Beer, then the usual, then end"]
)
def test_the_first_offer_leaves_the_turn_open_for_a_step_that_was_not_read(text):
    assert read_on_turn(text).offers[:2] == [["play Beer"], ["play Beer", "end"]]


def test_a_loosely_worded_first_step_is_in_the_first_offer():
    offers = read_on_turn("Have a beer, shoot Bob, end turn").offers
    assert offers[0] == ["play Beer", "play BANG! at Bob", "end"]


@pytest.mark.parametrize("more", ["", " I forget."])
def test_a_question_is_talk_and_gets_no_advice_on_orders(more):
    game = position("bang", Ann={"hand": "Mustang, Barrel"})
    receipt = game.receive("Ann", f"does a Mustang stack with a Barrel?{more}")
    assert str(receipt.problem).endswith("It is a question for the moderator.")
    assert [each.reason for each in game.inbox().values()] == ["talk"]
