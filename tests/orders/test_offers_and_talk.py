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
SHORT_REMARKS = [
    "I want a refund",
    "This is unfair. I want a refund.",
    "that's not fair, I had a Missed",
    "take me out of the game",
    "give me a break",
    "I want to talk to the moderator",
    "I didn't get the mail",
    "there is a mistake in the table",
    "I'm confused",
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
@pytest.mark.parametrize("text", [*COMPLAINTS, *SHORT_REMARKS])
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


@pytest.mark.parametrize(
    "text", ["I shoot", "take the vase", "aim at the tall one", "point at Fatso", "take 15k"]
)
def test_a_short_attempt_with_an_everyday_verb_is_no_talk(text):
    assert reason_in_inbox(heist(), "Ann", text) == "unclear"


@pytest.mark.parametrize(
    ("on_file", "reason"), [("", "talk"), ("bang Bob", "unclear"), ("always dodge", "unclear")]
)
def test_a_short_take_back_is_an_attempt_if_there_is_an_order_to_take_back(on_file, reason):
    game = saloon()
    if on_file:
        game.record("Ann", on_file)
    assert reason_in_inbox(game, "Ann", "scratch that") == reason


@pytest.mark.parametrize(("has_passed", "reason"), [(False, "unclear"), (True, "talk")])
def test_naming_a_card_in_hand_is_an_attempt_only_while_the_player_is_asked(has_passed, reason):
    game = position("bang", Ann={"hand": "BANG!"}, Bob={"hand": "Missed!"})
    game.play("Ann", "play BANG! at Bob")
    if has_passed:
        game.play("Bob", "pass")
    assert reason_in_inbox(game, "Bob", "not fair!! i have a missed") == reason


def test_an_unknown_thing_is_not_called_an_unknown_player():
    with pytest.raises(OrderError, match='unclear because of "vase"'):
        heist().record("Ann", "take the vase")


def test_an_offer_without_its_condition_says_so():
    game = heist()
    receipt = game.consider(game.player("Bob"), "ill duck if things look grim")
    assert [[order.text for order in offer] for offer in receipt.offers] == [["hide"]]
    assert str(receipt.problem).startswith(
        'The condition "if things look grim" cannot be followed. '
        'Without it, "hide" is played whatever happens.'
    )


def test_an_order_directly_under_a_note_is_told_why_it_is_unsure():
    game = position("rival-gangs", Ann={"hand": "Mustang"})
    ann = game.player("Ann")
    assert "directly under a note" in game.consider(ann, "gang: hi\nMustang").warnings[0]
    assert not game.consider(ann, "gang: hi\n\nMustang").warnings


def test_a_ruling_that_names_a_player_gets_no_other_name_suggested():
    game = position("cash-n-guns", names=["Ann", "Bob", "Cy", "Eve"])
    with pytest.raises(OrderError, match="Give the new total"):
        game.rule("give Bob 1 wound")


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        ("aim Bob click. @mod can I get a day more?", ["mod: can I get a day more?"]),
        ("aim Bob click @mod can I get a day more?", ["mod: can I get a day more?"]),
        ("aim Bob click; mod: back on Monday", ["mod: back on Monday"]),
        ("Hi @mod, aim Bob click", []),
        ("aim Bob click. Thanks @mod", []),
    ],
)
def test_a_note_to_the_moderator_may_follow_an_order_on_its_line(text, notes):
    assert heist().read("Ann", text)[:2] == (["aim Bob click", *notes], True)
