"""What a refused message is offered, and when it is mere talk."""

import pytest
from support.cases import position

from modassist import OrderError
from modassist.errors import IllegalError

TURN = ["play Schofield", "play BANG! at Bob", "end"]
COMPLAINTS = [
    "This is rigged. How did Cy know to shoot me? I want to see the logs or I quit.",
    "Whatever. I quit, take me out of the game.",
    "Mod you are cheating. Cy cannot shoot me three times, one BANG a turn! "
    "And why did Cy get her Missed back??",
    "WHAT. I never got a chance to read that warning. Now everyone knows my role. Take it back",
]


def saloon():
    return position("bang", Ann={"hand": "Schofield, BANG!, BANG!, Beer, Missed!", "life": 3})


def heist():
    return position("cash-n-guns")


def reason_in_inbox(game, player, text):
    game.receive(player, text)
    (waiting,) = game.inbox().values()
    return waiting.reason


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("no!! schofield, bang bob, end turn, discard a bang", TURN),
        ("schofield, bang bob, end turn, discard a bang", TURN),
        ("play Schofield; play BANG! at Bob; end; discard BANG!", TURN),
        ("bang bob, end, discard bang, discard beer", [*TURN[1:], "discard BANG!"]),
        ("jail bob, bang bob, end", ["play BANG! at Bob"]),
        (
            "Schofield down, then I'll take a pot shot at Bob. "
            "Chuck a spare bang if I have to and done.",
            TURN[:2],
        ),
    ],
)
def test_the_first_offer_leaves_out_the_refused_step(text, first):
    game = saloon()
    assert game.receive("Ann", text).problem
    assert game.record("Ann", "yes") == first


def test_no_offer_drops_a_legal_play_to_make_room_for_the_refused_step():
    offers = saloon().read("Ann", "no!! schofield, bang bob, end turn, discard a bang").offers
    assert offers
    assert not any("discard BANG!" in offer for offer in offers)


@pytest.mark.parametrize("text", ["bang Cy, end", "Zap Bob. Done", "cancel; jail Bob"])
def test_ending_or_cancelling_alone_is_not_offered_for_a_play_that_failed(text):
    assert saloon().read("Ann", text)[:3] == ([], False, [])


def test_the_offer_replaces_the_orders_on_file_if_the_refused_step_would_have():
    game = saloon()
    game.record("Ann", "beer")
    game.receive("Ann", "instead jail bob, bang bob")
    game.record("Ann", "yes")
    assert game.orders_of(game.player("Ann")) == ["play BANG! at Bob"]


def test_an_aim_is_offered_without_the_godfathers_move():
    game = heist()
    with pytest.raises(IllegalError, match="Godfather"):
        game.record("Bob", "bang Cy. Not redirecting anyone")
    game.receive("Bob", "bang Cy. Not redirecting anyone\nsay: good luck")
    assert game.record("Bob", "yes") == ["aim Cy bang", "say: good luck"]


@pytest.mark.parametrize(
    ("text", "orders", "offers"),
    [
        (
            "click on cy. ill duck if 2 or more ppl aim at me",
            ["aim Cy click", "hide if 2 guns"],
            [],
        ),
        ("click on cy. ill duck if 2 or more crooks aim at me", [], [["aim Cy click"]]),
        ("hide if fewer than 2 guns", [], []),
        ("bang Cy if that's allowed", [], [["aim Cy bang"]]),
        ("not ducking", [], [["stand"]]),
    ],
)
def test_conditions_and_denials(text, orders, offers):
    reading = heist().read("Bob", text)
    assert (reading.orders, reading.offers) == (orders, offers)


@pytest.mark.parametrize("start", [saloon, heist])
@pytest.mark.parametrize("text", COMPLAINTS)
def test_a_complaint_is_talk(start, text):
    assert reason_in_inbox(start(), "Ann", text) == "talk"


@pytest.mark.parametrize(
    ("start", "words"),
    [
        (saloon, "Anyway I shoot Fatso"),
        (saloon, "Gattlinng"),
        (saloon, "Jail for Bob"),
        (saloon, "Maybe bang Bob or Di"),
        (heist, "I'll take the shiny one"),
        (heist, "Point my gun at the tall one"),
        (heist, "One bang for the tall guy with the silly hat"),
    ],
)
def test_an_attempt_at_an_order_amid_talk_is_no_talk(start, words):
    assert (
        reason_in_inbox(start(), "Ann", f"Busy week here. The kids are ill. {words}") == "unclear"
    )


def test_a_take_back_amid_talk_is_an_attempt_while_an_order_is_on_file():
    game = saloon()
    game.record("Ann", "bang Bob")
    assert reason_in_inbox(game, "Ann", COMPLAINTS[-1]) == "unclear"


def test_an_order_directly_under_a_note_is_told_why_it_is_unsure():
    game = position("rival-gangs", Ann={"hand": "Mustang"})
    ann = game.player("Ann")
    assert "directly under a note" in game.consider(ann, "gang: hi\nMustang").warnings[0]
    assert not game.consider(ann, "gang: hi\n\nMustang").warnings


def test_a_ruling_that_names_a_player_gets_no_other_name_suggested():
    game = position("cash-n-guns", names=["Ann", "Bob", "Cy", "Eve"])
    with pytest.raises(OrderError, match="Give the new total"):
        game.rule("give Bob 1 wound")
