"""A moderator who meddles at random, in every game: no crash, no stall, and the file replays."""

import os
import re
from contextlib import suppress
from random import Random

import pytest

from modassist import Game, OrderError
from modassist.desk import corrections
from modassist.desk.auditing import verify
from modassist.desk.chronicle import chronicle
from modassist.desk.creation import new_game
from modassist.desk.handouts import handouts
from modassist.desk.revealing import reveal
from modassist.engine import MODERATOR
from modassist.engine.notation import quote, split_line
from modassist.engine.rulings import forms_of
from modassist.errors import ModassistError
from modassist.history.undoing import showed_unseen_cards
from modassist.rules import find_ruleset, game_names
from modassist.store.game_file import GameFile
from modassist.store.seats import Seat

SEEDS = range(int(os.environ.get("MEDDLING_SEEDS", "3")))
STEPS = 50
NAMES = ("Eve", "Old Tom", "bang", "_x_", '"Q"', "A, B", "Zoë", "deck", "No 2", "to", "off", "a:b")


def texts_in(value):
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from texts_in(item)
    elif isinstance(value, str):
        yield value


def filled_in(form, game, random):
    """One ruling of this form. Any text in the status could be a card."""
    texts = list(texts_in(game.status()))
    slots = {
        "NAME": lambda: quote(random.choice(game.table.players).name),
        "N": lambda: str(random.randrange(4)),
    }
    form = re.sub(r"\[([^]]*)\]", lambda part: random.choice(["", part[1]]), form)
    form = re.sub(r"\S+", lambda part: random.choice(part[0].split("|")), form)
    return re.sub(r"\b[A-Z]+\b", lambda s: slots.get(s[0], lambda: random.choice(texts))(), form)


def rule(game, random):
    form = random.choice([form for form in forms_of(game.table) if not form.startswith("end")])
    for _ in range(30):
        with suppress(OrderError):
            return game.rule(filled_in(form, game, random))
    raise OrderError(form)


def replace(game, random):
    game.replace(random.choice(game.table.players).name, random.choice(NAMES), "new@example.org")


def rename(game, random):
    game.catch_up_form()
    missing = [game.player(name).seat for name in game.missing()]
    game.rename(random.choice(game.table.players).name, random.choice(NAMES))
    assert [game.player(name).seat for name in game.missing()] == missing


def amend(game, random):
    moves = [split_line(move) for entry in game.file.history for move in entry.moves]
    words = random.choice([move for name, move in moves[-12:] if name != "*"] or ["pass"])
    for player in random.sample(game.table.players, 3):
        with suppress(OrderError):
            return game.amend(player.name, words)
    raise OrderError(words)


def undo(game, random):
    showed_unseen_cards(game)
    before = game.status(), list(game.file.seats)
    corrections.undo(game)
    if random.random() < 0.4:
        game.redo()
        assert (game.status(), game.file.seats) == before


def redo(game, random):
    game.redo()


def move(game, random):
    """Never refused: whoever is awaited has a move, and a deadline always gets the game going."""
    for _ in range(random.randint(1, 6)):
        if game.table.over:
            return
        waiting = game.status()["waiting"]
        assert waiting
        name = random.choice(list(waiting))
        if random.random() < 0.6:
            game.play(name, random.choice(waiting[name]))
        else:
            game.receive(name, random.choice(waiting[name]))
    if random.random() < 0.7 and not game.book.on_hold:
        game.resolve(defaults=True)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", game_names())
def test_a_game_survives_any_meddling(name, seed):
    random, ruleset = Random(seed), find_ruleset(name)
    count = random.choice(sorted(ruleset.player_counts)[:3])
    seats = [
        Seat(each) for each in ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Io", "Jo")
    ]
    game = new_game(ruleset, seats[:count], seed=str(seed), dialect="text")
    for _ in range(STEPS):
        posted, before = game.number, game.dumps()
        if random.random() < 0.4:
            move(game, random)
        else:
            try:
                random.choice([rule, rule, rule, replace, rename, amend, undo, redo])(game, random)
            except ModassistError as refusal:
                assert isinstance(refusal, OrderError) or "There is nothing to" in str(refusal)
                assert game.dumps() == before
        for number in range(posted + 1, game.number + 1):
            assert all(piece.text.strip() for piece in handouts(game, number))
        status, game = game.match.status(MODERATOR), Game.loads(game.dumps())
        assert game.match.status(MODERATOR) == status
    assert chronicle(game, secrets=True) != chronicle(game)
    if not game.table.over:
        game.rule("end")
    copy = reveal(game).copy
    assert "example.org" not in copy
    assert verify(GameFile(copy), game.replay.commitment).status() == game.status()
