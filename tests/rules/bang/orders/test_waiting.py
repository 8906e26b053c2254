"""What others learn from the waiting, and what a refusal advises."""

import pytest
from support.cases import position

from modassist import OrderError


def seen_by_others(cy, standing):
    """All that the thread and Ann see while Bob holds up a Gatling."""
    game = position("bang", Ann={"hand": "Gatling, Panic!"}, Bob={"hand": "Duel"}, Cy=cy)
    if standing:
        game.record("Cy", standing)
    with pytest.raises(OrderError) as refusal:
        game.record("Ann", "Panic Cy's Missed")
    game.record("Ann", "Gatling; end")
    game.resolve()
    status = game.status(public=True)
    return game.post(), game.sheet(), status, str(refusal.value), "Ann" in game.recipients()


@pytest.mark.parametrize(
    ("cy", "standing"),
    [
        ({"hand": "Missed!"}, ""),
        ({"hand": "Missed!"}, "always dodge"),
        ({"hand": "Jail"}, "never dodge"),
    ],
)
def test_hands_and_standing_orders_do_not_show(cy, standing):
    assert seen_by_others(cy, standing) == seen_by_others({"hand": "Jail"}, "")


@pytest.mark.parametrize(
    ("sender", "hand", "words", "advice"),
    [
        ("Bob", "Beer", "Beer", 'To save yourself: "pass; play Beer".'),
        ("Bob", "Duel", "Beer", "You have no Beer in your hand."),
        ("Cy", "Duel", "Missed", 'To answer shots in advance, send "always dodge".'),
        ("Cy", "Duel", "duel Ann", 'send "next turn: play Duel at Ann".'),
        ("Ann", "Duel", "cancel end", 'or "cancel" for everything.'),
    ],
)
def test_a_refusal_ends_with_what_would_work(sender, hand, words, advice):
    game = position("bang", Ann={"hand": "BANG!"}, Bob={"hand": hand, "life": 1})
    game.play("Ann", "play BANG! at Bob")
    with pytest.raises(OrderError) as refusal:
        game.record(sender, words)
    assert str(refusal.value).endswith(advice)


def test_a_second_card_on_offer_is_not_taken_for_a_play():
    game = position("bang", Ann={"hand": "General Store, Beer"}, deck="Barrel, Beer, Jail, Duel")
    game.play("Ann", "play General Store")
    with pytest.raises(OrderError, match="for a second choice, send"):
        game.record("Ann", "Barrel, Beer")
    assert game.record("Ann", "take Barrel, else Beer, else any") == ["prefer Barrel, Beer, any"]
