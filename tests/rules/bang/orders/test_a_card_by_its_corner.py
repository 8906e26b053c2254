"""A rank and a suit are enough to name a card, and name that very copy."""

from support.cases import position


def test_the_copy_that_is_named_is_fired():
    game = position("bang", Ann={"hand": "BANG! AH, BANG! JD"})
    receipt = game.receive("Ann", "I shoot Bob with the jack of diamonds")
    assert receipt.orders == ["play BANG! JD at Bob"]


def test_the_copy_that_is_named_answers():
    game = position("bang", Ann={"hand": "Indians!"}, Cy={"hand": "BANG! KD, BANG! 8C"})
    game.play("Ann", "play Indians!")
    assert game.receive("Cy", "I discard the 8 of clubs").orders == ["play BANG! 8C"]


def test_an_answer_that_does_not_fit_is_not_told_that_there_is_no_attack():
    game = position("bang", Ann={"hand": "Indians!"}, Bob={"hand": "Barrel KS"})
    game.play("Ann", "play Indians!")
    assert "no answer to the attack" in str(game.receive("Bob", "discard Barrel").problem)
