"""Words beside a "yes" never silently take the place of the order that it confirms."""

import pytest
from support.cases import position

OFFERED, UNSURE = "Beer, then open up with the Gatling. End.", "Beer. Gatling. What a week."


def asked_about(words):
    game = position("bang", Ann={"hand": "Beer, Gatling, Barrel", "life": 3})
    assert not game.receive("Ann", words).sure
    return game


@pytest.mark.parametrize("yes", ["Yes, that's it", "yep thats it, thanks"])
@pytest.mark.parametrize(("words", "more"), [(OFFERED, ["end"]), (UNSURE, [])])
def test_words_of_assent_are_no_order(words, more, yes):
    assert asked_about(words).receive("Ann", yes).orders == ["play Beer", "play Gatling", *more]


@pytest.mark.parametrize("yes", ["Yes, done", "yes\nend turn", "Yeah that's all"])
@pytest.mark.parametrize("words", [OFFERED, UNSURE])
def test_an_order_beside_a_yes_is_asked_about(words, yes):
    game = asked_about(words)
    assert not game.receive("Ann", yes).orders
    assert game.receive("Ann", "yes").orders == ["play Beer", "play Gatling", "end"]


def test_the_same_order_beside_a_yes_is_sure():
    assert asked_about(UNSURE).receive("Ann", "Yes, beer and gatling").sure


def test_an_order_that_is_meant_instead_is_sure():
    receipt = asked_about(OFFERED).receive("Ann", "Yes, actually just Barrel")
    assert receipt.sure
    assert receipt.orders == ["play Barrel"]


@pytest.mark.parametrize("note", ["say: Take that", "mod: Sorry to be late"])
@pytest.mark.parametrize(("words", "more"), [(OFFERED, ["end"]), (UNSURE, [])])
def test_a_yes_above_a_note_confirms_and_the_note_goes_out(words, more, note):
    game = asked_about(words)
    assert game.record("Ann", f"yes\n{note}") == ["play Beer", "play Gatling", *more, note]
    assert game.question_to(game.player("Ann")) is None


def test_a_yes_directly_under_a_note_may_be_part_of_it():
    game = asked_about(OFFERED)
    assert game.record("Ann", "mod: Was that my turn?\nyes") == ["mod: Was that my turn?"]
