"""What a private message says of the cards in its reader's hand."""

import pytest
from support.cases import position


@pytest.mark.parametrize(
    ("ann", "event", "words"),
    [
        ({}, {}, "One a turn."),
        ({"character": "Willy the Kid"}, {}, "Any number a turn."),
        ({"table": "Volcanic"}, {}, "Any number a turn."),
        ({"table": "Volcanic"}, {"event": "Lasso"}, "One a turn."),
        ({}, {"event": "Shootout"}, "Up to 2 a turn."),
    ],
)
def test_a_bang_card_gives_the_limit_that_holds_for_its_owner(ann, event, words):
    options = {"high_noon": True, "fistful": True}
    game = position("bang", options=options, Ann={"hand": "BANG!", **ann}, **event)
    assert f"Shoot a player within your reach. {words}" in game.pm("Ann", dialect="text")
