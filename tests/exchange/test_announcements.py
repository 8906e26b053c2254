"""Corrections and the closing post are owed to those who need them, once."""

import pytest
from support.cases import position
from support.heist import AIMS, HEIST, record_all
from support.outbox import owed_by_hand, owed_by_mail, recipient, text_of, tick

from modassist import Game
from modassist.audit.revealing import reveal
from modassist.exchange.corrections import announcement_text
from modassist.exchange.next_job import next_job


def heist(*by_mail):
    text = HEIST + '[mail]\naddress = "heist@example.org"\n' * bool(by_mail)
    for name in by_mail:
        text = text.replace(f'name = "{name}"', f'name = "{name}"\nemail = "{name}@example.org"')
    game = Game.loads(text)
    deliver(game)
    record_all(game, AIMS).resolve()
    return game


def deliver(game):
    """Returns each piece's reason or number, and its recipient."""
    done = []
    for owed in (owed_by_hand, owed_by_mail):
        for piece in owed(Game.loads(game.dumps())):
            assert text_of(game, piece).strip()
            tick(game, piece)
            what = piece.announcements[0].reason if piece.announcements else piece.number
            done.append((what, recipient(piece)))
    assert owed_by_hand(game) == owed_by_mail(game, held_too=True) == []
    return done


def test_an_undo_is_told_to_the_thread_and_then_by_mail():
    game = heist("Cy")
    deliver(game)
    game.undo()
    assert next_job(game).summary == "Hand out a correction"
    assert owed_by_mail(game) == []
    assert deliver(game) == [("undone", None), ("undone", "Cy")]


def test_what_nobody_saw_needs_no_correction():
    game = heist("Cy")
    game.amend("Ann", "aim Cy click")
    game.undo()
    assert deliver(game) == []


def test_two_undos_make_one_correction_which_comes_before_the_new_post():
    game = heist()
    game.resolve(defaults=True)
    deliver(game)
    game.undo()
    game.undo()
    game.resolve()
    assert "the last 2 updates" in text_of(game, owed_by_hand(game)[0])
    assert deliver(game)[:2] == [("undone", None), (1, None)]


def test_a_redo_cancels_the_correction():
    game = heist()
    deliver(game)
    game.undo()
    game.redo()
    assert all(what == 1 for what, _ in deliver(game))


@pytest.mark.parametrize("by_mail", [(), ("Ann", "Cy")])
def test_a_secret_amendment_is_told_to_its_player_alone(by_mail):
    game = heist(*by_mail)
    deliver(game)
    game.amend("Ann", "aim Bob click")
    (piece,) = owed_by_hand(game) + owed_by_mail(game)
    assert "Your gun holds a CLICK" in text_of(game, piece)
    assert deliver(game) == [("amended", "Ann")]


def corrections(game):
    owed = ((recipient(piece), piece.announcements[0]) for piece in owed_by_hand(game))
    return {name: announcement_text(game, each, "text") for name, each in owed}


def play(game, *orders):
    for name, order in orders:
        deliver(game)
        game.record(name, order)
        game.resolve()
    deliver(game)


def test_a_correction_tells_the_secrets_that_changed_and_not_the_latest_post():
    seats = {"Ann": {"hand": "Duel"}, "Bob": {"character": "Kit Carlson"}, "Cy": {"hand": "Barrel"}}
    game = position("rival-gangs", players=6, deck="Beer 6H, Jail JS, Panic! AH", **seats)
    play(game, ("Ann", "end"), ("Bob", "take Beer; take Jail"), ("Bob", "end"), ("Cy", "Barrel"))
    game.amend("Bob", "take Panic!", instead_of="take Jail")
    told = corrections(game)
    assert list(told) == ["Bob", "Cy"]
    assert "Cy drew 2 cards. You got Jail J♠" in told["Cy"]
    assert "Barrel" not in told["Cy"].partition("Your move")[0]
    assert told["Cy"].count("Ann is the") == 1


def test_a_correction_says_where_it_skips_posts():
    game = position("rival-gangs", players=6, Ann={"hand": "Mustang"})
    play(game, ("Ann", "investigate Bob"), ("Ann", "Mustang"), ("Ann", "end"))
    game.amend("Ann", "investigate Di")
    before, _, after = corrections(game)[None].partition("Later:")
    assert "named Di" in before and "saddled" not in before + after
    assert "Bob drew 2 cards" in after
    assert "Later" not in game.story([1, 2, 3], "text")


def test_a_correction_by_hand_promises_a_dead_player_no_mail():
    game = heist()
    game.rule("drop Cy")
    deliver(game)
    game.amend("Cy", "aim Di bang")
    assert "You are out of the game, and have nothing more to send.\n" in corrections(game)["Cy"]


def test_a_public_amendment_is_told_to_the_thread_and_every_mail_player():
    game = heist("Di")
    deliver(game)
    game.amend("Ann", "aim Cy click")
    assert deliver(game) == [("amended", None), ("amended", "Ann"), ("amended", "Di")]


def test_the_former_holder_is_not_told_of_an_undone_substitution():
    game = heist("Ann", "Bob", "Cy", "Di")
    game.replace("Bob", "Eve", "eve@example.org")
    deliver(game)
    game.undo()
    assert deliver(game) == [(1, "Bob"), ("undone", "Ann"), ("undone", "Cy"), ("undone", "Di")]


def test_a_post_made_again_below_the_first_tick_is_owed():
    game = Game.loads(HEIST)
    for _ in range(3):
        game.resolve(defaults=True)
    deliver(game)
    game.undo()
    game.undo()
    game.rule("reshuffle")
    assert deliver(game)[:2] == [("undone", None), (2, None)]


def test_the_closing_post_is_owed_once_and_not_after_an_undo():
    game = heist("Cy")
    game.rule("end")
    deliver(game)
    reveal(game)
    game.undo()
    assert deliver(game) == [("undone", None), ("undone", "Cy")]
    game.rule("end")
    reveal(game)
    assert deliver(game)[-3:] == [("closing", None), (2, "Cy"), ("closing", "Cy")]
    reveal(game)
    assert (deliver(game), next_job(game).command) == ([], "")


def test_a_post_that_would_give_away_a_secret_choice_stays_out_of_the_thread():
    hands = {"Ann": {"hand": "Duel"}, "Bob": {"character": "Jesse Jones"}}
    game = position("rival-gangs", players=6, deck="Barrel, Jail", **hands)
    for name, order in (("Ann", "end"), ("Bob", "draw deck")):
        deliver(game)
        game.record(name, order)
        game.resolve()
    assert deliver(game) == [(2, "Bob")]
    game.undo()
    assert deliver(game) == [("undone", "Bob")]
