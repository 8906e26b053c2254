"""Two games that differ only in what a reader may not know give that reader the same bytes."""

from functools import cache

import pytest
from support.bang import position, run
from support.bang_scenes import context, pm, post, sheet

from modassist.render.picture import Painter
from modassist.rules.bang import RULESET

MOVES = (
    *("Ann: play Gatling", "Bob: pass", "Cy: pass", "Di: pass", "Ed: pass"),
    *("Ann: play Duel at Bob", "Bob: pass", "Ann: end"),
    *("Bob: play Panic! at Cy pick hand", "Bob: end", "Bob: discard Saloon", "Bob: discard Scope"),
)
SEATS = {
    "Ann": {"hand": ["Gatling", "Duel JS", "Beer 6H"]},
    "Bob": {"hand": ["Panic! JH", "Saloon", "Scope"], "character": "Bart Cassidy", "life": 4},
    "Cy": {"hand": ["Jail 4H", "Jail JS"], "character": "Kit Carlson"},
    "Di": {"hand": ["Barrel QS"]},
    "Ed": {"hand": ["Mustang 8H"]},
}
TWISTS = {
    "hands": {"Cy": {"hand": ["Missed! 2S", "Beer 7H"]}, "Di": {"hand": ["Missed! 3S"]}},
    "roles": {"Bob": {"role": "deputy"}, "Ed": {"role": "outlaw"}},
    "deck": {},
}


@cache
def everything_read(secret=None):
    """All that the public and Ann read, move by move; and the others' last messages."""
    twist, seed = TWISTS.get(secret, {}), "two" if secret == "deck" else "one"
    seats = {name: seat | twist.get(name, {}) for name, seat in SEATS.items()}
    deck = [f"BANG! {rank}D" for rank in range(2, 10)]
    match = position(5, seed=seed, deck=deck if seed == "one" else deck[::-1], **seats)
    painter, read = Painter(RULESET.templates), []
    for move in MOVES:
        since = len(match.table.events)
        run(match, move)
        read += [post(match, since), pm(match, "Ann", since), sheet(match)]
        read.append(painter.paint(context(match, since)))
    return read, [pm(match, name) for name in ("Bob", "Cy", "Di", "Ed")]


@pytest.mark.parametrize("secret", TWISTS)
def test_a_secret_changes_nothing_that_others_read(secret):
    read, own = everything_read()
    twisted, twisted_own = everything_read(secret)
    assert twisted == read
    assert twisted_own != own


def test_the_choice_of_characters_does_not_show_who_has_answered():
    match = RULESET.start(list(SEATS), "choosing")
    painter = Painter(RULESET.templates)
    before = post(match), sheet(match), painter.paint(context(match))
    player = match.waiting[1]
    match.play(player, next(iter(match.table.question.moves(player))))
    assert (post(match), sheet(match), painter.paint(context(match))) == before
