"""How the moderator's rulings are kept in the history, and what they show."""

import pytest
from support.bang import NAMES, heard, position, run

from modassist.engine import MODERATOR
from modassist.rules.bang import RULESET


@pytest.mark.parametrize(
    ("ruling", "kept", "shown"),
    [
        ("move Beer from Ann to Bob", "move Beer 8H from Ann hand to Bob hand", None),
        ("move Scope from Ann to Bob", "move Scope AS from Ann table to Bob hand", "Scope AS"),
        ("move Beer from Ann to discard", "move Beer 8H from Ann hand to discard", "Beer 8H"),
        ("move Duel from discard to deck", "move Duel 8C from discard to deck", "Duel 8C"),
        ("move top from deck to Bob", "move top from deck to Bob hand", None),
    ],
)
def test_a_moved_card_is_shown_only_if_either_place_is_face_up(ruling, kept, shown):
    ann = {"hand": ["Beer 8H", "Beer 7H"], "table": ["Scope"]}
    match = position(Ann=ann, discard=["Duel JS", "Duel 8C"])
    assert run(match, f"*: {ruling}") == [f"*: {kept}"]
    assert heard(match, kind="ruled_move")[0]["card"] == shown
    told_to_bob = bool(heard(match, "Bob", "gained"))
    told_to_ann = bool(heard(match, "Ann", "lost"))
    assert (told_to_bob, told_to_ann) == (not shown, not shown and "Ann" in ruling)


@pytest.mark.parametrize(("ruling", "left"), [("reshuffle", 1), ("reshuffle with discard", 0)])
def test_a_reshuffle_changes_the_order_of_the_deck(ruling, left):
    match = position(discard=["Beer"])
    before = list(match.table.deck)
    assert run(match, f"*: {ruling}") == [f"*: {ruling}"]
    assert match.table.deck[: len(before)] != before
    assert (len(match.table.deck), len(match.table.discards)) == (120 - left, left)


def test_a_player_dropped_before_choosing_keeps_the_first_character():
    setup = {"players": {"Bob": {"role": "outlaw"}}}
    match = RULESET.start(NAMES[:4], "deal", None, setup)
    offers = match.status(MODERATOR)["waiting"]
    run(match, "*: drop Bob", *(f"{name}: {offers[name][1]}" for name in ("Ann", "Cy", "Di")))
    bob = match.status(MODERATOR)["players"]["Bob"]
    assert (f"choose {bob['character']}", bob["life"], bob["hand"]) == (offers["Bob"][0], 0, [])
