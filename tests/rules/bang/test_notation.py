"""The short cut for history lines reads each of them as the full reader does."""

from itertools import product

import pytest

from modassist.rules.bang import RULESET, notation
from modassist.rules.bang.names import AS_WRITTEN


@pytest.mark.parametrize(
    "names",
    [["Ann", "Ann Lee", "Zoë", "O´Hara"], ["at Bob", "Bob", "Beer", "Cy with Beer", "Di, Ed"]],
)
def test_the_quick_reading_is_the_full_one(names):
    table = RULESET.start(names, "seed").table
    targets = ["", *(f" at {each}" for each in (*table.players, *names)), " at Bob pick hand"]
    read = 0
    for verb, card, target in product(notation.VERBS, list(AS_WRITTEN)[::7], targets):
        if move := notation.read_quickly(table, text := f"{verb} {card}{target}"):
            words = table.words(text)
            assert table.read_move(words) == move, text
            assert not words
            read += 1
    assert read > 100
