"""A moderator who meddles at random, in every game: no crash, no stall, and the file replays."""

import os
import re
from contextlib import suppress
from random import Random

import pytest
from support.outbox import owed_by_hand, owed_by_mail, text_of, tick

from modassist import Game, OrderError
from modassist.audit.chronicle import chronicle
from modassist.audit.revealing import reveal
from modassist.audit.verifying import verify
from modassist.engine import MODERATOR
from modassist.engine.notation import quote
from modassist.engine.rulings import forms_of
from modassist.errors import ModassistError
from modassist.exchange.handouts import handouts
from modassist.game.creation import new_game
from modassist.game.replay import Replay
from modassist.game.undoing import showed_unseen_cards
from modassist.rules import find_ruleset, game_names
from modassist.store.game_file import GameFile
from modassist.store.seats import Seat

MORE_SEEDS = [0, *range(2, int(os.environ.get("MEDDLING_SEEDS", "4")))]
SEEDS = [1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in MORE_SEEDS)]
STEPS = 50
NAMES = ("Eve", "Old Tom", "bang", "_x_", '"Q"', "A, B", "Zoë", "deck", "No 2", "to", "off", "a:b")


def texts_in(value):
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from texts_in(item)
    elif isinstance(value, str):
        yield value


def filled_in(form, game, random):
    """One ruling of this form. Any text in a list in the status could be a card."""
    status = game.status()
    lists = [*status.values(), *(f for each in status["players"].values() for f in each.values())]
    cards = [text for each in lists if isinstance(each, list) for text in texts_in(each)] or ["x"]
    slots = {
        "NAME": lambda: quote(random.choice(game.table.players).name),
        "N": lambda: str(random.randrange(4)),
    }
    # A choice can have an optional part, as in "NAME [hand|table]|deck".
    choice = r"((?:\w+(?: \[[^]]*\])?\|)+\w+)(?![^[]*\])"
    form = re.sub(choice, lambda part: random.choice(re.split(r"\|(?![^[]*\])", part[1])), form)
    form = re.sub(r"\[([^]]*)\]", lambda part: random.choice(["", *part[1].split("|")]), form)
    return re.sub(r"\b[A-Z]+\b", lambda s: slots.get(s[0], lambda: random.choice(cards))(), form)


def rule(game, random):
    forms = [form for form in forms_of(game.table) if not form.startswith("end")]
    form = random.choice(forms + 2 * list(game.table.ruling_forms[:2]))
    for _ in range(100):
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
    """With a move that was legal when one of the last posts was begun."""
    number = max(game.number - random.randrange(2), 1)
    waiting = Replay(game.file, game.ruleset, number - 1).match.status(MODERATOR)["waiting"]
    seats = game.replay.checkpoints[min(number - 1, game.number)].names
    moves = [(seats.index(name), move) for name in waiting for move in waiting[name]]
    for seat, words in random.sample(moves, min(len(moves), 4)):
        with suppress(OrderError):
            return game.amend(game.table.players[seat].name, words, number)
    raise OrderError(str(moves))


def undo(game, random):
    showed_unseen_cards(game)
    before = game.status(), list(game.file.seats)
    game.undo()
    if random.random() < 0.4:
        game.redo()
        assert (game.status(), game.file.seats) == before


def redo(game, random):
    game.redo()


def deliver(game):
    for owed in (owed_by_hand, owed_by_mail):
        for piece in owed(game):
            assert not piece.announcements or text_of(game, piece).strip()
            tick(game, piece)
    assert owed_by_hand(game) == owed_by_mail(game, held_too=True) == []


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
    count = random.choice([count for count in ruleset.player_counts if count < 8])
    seats = [Seat(each) for each in ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus")]
    options = {"dodge_city": True} if name != "cash-n-guns" and seed % 3 else {}
    if name == "bang" and seed % 2:
        options |= {"high_noon": True, "fistful": True}
    game = new_game(ruleset, seats[:count], seed=str(seed), dialect="text", options=options)
    if seed % 2:  # substitutes then play by mail
        game = Game.loads(game.dumps() + '\n[mail]\naddress = "game@example.org"\n')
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
        if random.random() < 0.5:
            deliver(game)
        status, game = game.match.status(MODERATOR), Game.loads(game.dumps())
        assert game.match.status(MODERATOR) == status
    assert chronicle(game, secrets=True) != chronicle(game)
    if not game.table.over:
        game.rule("end")
    copy = reveal(game).copy
    deliver(game)
    assert "example.org" not in copy
    assert verify(GameFile(copy), game.replay.commitment).status() == game.status()
