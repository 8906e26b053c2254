"""A message from a player who has been replaced never passes for the substitute's words."""

import pytest
from support.outbox import owed_and_written

from modassist import Game
from modassist.channels import Incoming, Proof
from modassist.errors import IllegalError
from modassist.exchange import settling
from modassist.exchange.inbox import take_in
from modassist.store.log import MAIL

FEUD = """\
game = "rival-gangs"
seed = "a seed for the tests"
mail.address = "game@example.org"
[setup]
first = "Ann"
phase = "play"
players.Ann = { gang = "Owls", role = "leader", character = "Bart Cassidy", hand = ["Barrel"] }
players.Cy = { gang = "Owls", role = "lackie", character = "Willy the Kid" }
players.Bob = { gang = "Rats", role = "leader", character = "Lucky Duke" }
players.Di = { gang = "Rats", role = "lackie", character = "Paul Regret" }
"""
NOTES = "say: Goodbye, suckers\ngang: I never liked Cy\n\nmod: Please find a sucker"


@pytest.fixture
def game():
    names = ("Ann", "Bob", "Cy", "Di")
    seats = (f'[[players]]\nname = "{name}"\nemail = "{name}@example.org"\n' for name in names)
    return Game.loads(FEUD + "".join(seats))


def held_from_ann(game, text, proof):
    """Zed then has her seat. Only a mail with her old tag can come after that."""
    message = Incoming(0, text, "a mail", proof, address="ann@elsewhere.example")
    if proof is not Proof.OLD_TAG:
        take_in(game, MAIL, [message])
    game.replace("Ann", "Zed", "zed@example.org")
    take_in(game, MAIL, [message])
    (record,) = game.inbox().values()
    return record


@pytest.mark.parametrize(
    ("proof", "meaning"),
    [(Proof.WRONG_ADDRESS, "play Barrel"), (Proof.OLD_TAG, "play Barrel"), (Proof.OLD_TAG, "")],
)
def test_accepting_it_gives_the_seat_the_order_and_nothing_else(game, plain_mail, proof, meaning):
    record = held_from_ann(game, f"play Barrel\n\n{NOTES}", proof)
    start = len(game.log)
    assert settling.accept(game, record, meaning).problem is None
    assert (game.orders_of(game.player("Zed")), game.inbox()) == (["play Barrel"], {})
    filed = repr([each.values() for each in game.log[start:]])
    sent = repr([outgoing.parts for _, outgoing in owed_and_written(game)])
    assert "sucker" not in filed + sent and "never liked" not in filed + sent


def test_notes_alone_cannot_be_accepted(game):
    with pytest.raises(IllegalError, match="not passed on"):
        settling.accept(game, held_from_ann(game, NOTES, Proof.OLD_TAG))


def test_the_substitute_is_not_answered_or_marked_as_away_for_it(game):
    record = held_from_ann(game, "I am away for 3 days", Proof.PROVEN)
    with pytest.raises(IllegalError, match="whom Zed replaced"):
        settling.reply(game, record, "Get well soon.")
    with pytest.raises(IllegalError, match="whom Zed replaced"):
        settling.grant_absence(game, record)


def test_its_address_does_not_become_the_substitutes(game):
    record = held_from_ann(game, "play Barrel", Proof.WRONG_ADDRESS)
    assert settling.word_to_remember(game, record, ["play Barrel"]) is None


def test_a_renamed_players_notes_are_still_passed_on(game):
    take_in(game, MAIL, [Incoming(0, "play Barrel\n\nsay: Howdy", "a mail", Proof.WRONG_ADDRESS)])
    game.rename("Ann", "Anne")
    (record,) = game.inbox().values()
    assert settling.accept(game, record, "play Barrel").orders == ["play Barrel", "say: Howdy"]
