"""What is owed, to whom, and by which channel."""

from datetime import timedelta

import pytest
from support.heist import HEIST
from support.outbox import owed_by_hand, owed_by_mail, recipient, text_of, tick

from modassist import Game
from modassist.engine import Team
from modassist.exchange.next_job import is_overdue, next_job
from modassist.store import times
from modassist.store.records import TeamNote

NAMES = ["Ann", "Bob", "Cy", "Di"]
MAIL_TABLE = '[mail]\naddress = "heist@example.org"\n'


def with_addresses(text, *names):
    for name in names:
        text = text.replace(f'name = "{name}"', f'name = "{name}"\nemail = "{name}@example.org"')
    return text


def mail_game(*names, more=""):
    return Game.loads(with_addresses(HEIST, *names) + MAIL_TABLE + more)


def owed(pieces):
    return [(piece.number, recipient(piece)) for piece in pieces]


def deliver(game):
    for piece in owed_by_hand(game):
        tick(game, piece)
    for piece in owed_by_mail(game):
        tick(game, piece)


def step(game, count=1):
    for _ in range(count):
        game.resolve(defaults=True)


def test_the_post_comes_before_its_messages_and_ticks_are_saved():
    game = Game.loads(HEIST)
    assert owed(owed_by_hand(game)) == [(0, None), *((0, name) for name in NAMES)]
    assert owed_by_mail(game) == []
    for piece in owed_by_hand(game)[:3]:
        tick(game, piece)
    assert owed(owed_by_hand(Game.loads(game.dumps()))) == [(0, "Cy"), (0, "Di")]


def test_a_skipped_message_is_never_forgotten():
    game = Game.loads(HEIST)
    for piece in owed_by_hand(game)[:-1]:
        tick(game, piece)
    step(game, 6)
    assert owed(owed_by_hand(game))[0] == (0, "Di")
    assert {piece.number for piece in owed_by_hand(game)} == set(range(7))
    assert next_job(game).command == "send"


def test_one_who_never_ticked_off_is_not_nagged_with_the_past():
    game = Game.loads(HEIST)
    step(game, 5)
    assert {piece.number for piece in owed_by_hand(game)} == {5}
    assert next_job(game).command == "record"
    deliver(game)
    assert owed_by_hand(game) == []


def test_a_ruling_does_not_bury_the_opening_messages():
    game = Game.loads(HEIST)
    game.rule("autopilot Cy")
    assert (0, "Di") in owed(owed_by_hand(game))


def test_a_post_made_again_after_undo_is_owed_again():
    game = Game.loads(HEIST)
    step(game)
    deliver(game)
    game.undo()
    assert [each.what(game) for each in owed_by_hand(game)] == ["a correction"]
    step(game)
    assert owed(owed_by_hand(game))[:2] == [(0, None), (1, None)]


def test_mail_players_are_owed_every_post_and_nothing_by_hand():
    game = mail_game(*NAMES)
    step(game)
    assert owed_by_hand(game) == []
    assert owed(owed_by_mail(game)) == [(number, name) for number in (0, 1) for name in NAMES]


def test_an_address_alone_makes_no_mail_player():
    game = Game.loads(with_addresses(HEIST, "Ann"))
    assert (0, "Ann") in owed(owed_by_hand(game))
    assert owed_by_mail(game) == []


def test_in_a_mixed_game_mails_and_the_deadline_wait_for_the_post(monkeypatch):
    game = mail_game("Ann", "Bob", more='[deadlines]\nlength = "2 hours"\n')
    deliver(game)
    step(game)
    later = times.now() + timedelta(days=3)
    monkeypatch.setattr(times, "now", lambda: later)
    assert owed_by_mail(game) == []
    assert not is_overdue(game)
    post = owed_by_hand(game)[0]
    shown = game.post(post.number, posting_at=later)
    tick(game, post)
    assert owed(owed_by_mail(game)) == [(1, "Ann"), (1, "Bob")]
    assert (game.deadline(), game.post()) == (later + timedelta(hours=2), shown)
    monkeypatch.setattr(times, "now", lambda: later + timedelta(days=1))
    assert is_overdue(game)


@pytest.mark.parametrize("ticked_off", [True, False])
def test_a_new_address_is_not_sent_the_past(ticked_off):
    game = Game.loads(HEIST)
    for _ in range(6):
        if ticked_off:
            deliver(game)
        step(game)
    game = Game.loads(with_addresses(game.dumps(), "Cy") + MAIL_TABLE)
    assert owed(owed_by_mail(game, held_too=True)) == [(6, "Cy")]


def test_a_lost_address_is_not_owed_the_past_by_hand():
    game = mail_game(*NAMES)
    for _ in range(5):
        deliver(game)
        step(game)
    game.file.seats[2] = game.file.seats[2]._replace(email=())
    assert {piece.number for piece in owed_by_hand(game)} == {5}


@pytest.mark.parametrize("by_mail", [True, False])
def test_a_substitute_is_owed_nothing_of_the_former_holder(by_mail):
    game = mail_game(*NAMES) if by_mail else Game.loads(HEIST)
    game.replace("Bob", "Zed", "zed@example.org")
    pieces = owed_by_mail(game) if by_mail else owed_by_hand(game)
    assert [number for number, name in owed(pieces) if name in ("Bob", "Zed")] == [1]


def test_ticks_follow_the_seat_through_a_change_of_name():
    game = Game.loads(HEIST)
    for piece in owed_by_hand(game)[:3]:
        tick(game, piece)
    game.rename("Bob", "Rob")
    game.rename("Cy", "Bob")
    assert [name for number, name in owed(owed_by_hand(game)) if not number] == ["Bob", "Di"]
    deliver(game)
    assert owed_by_hand(game) == []


def test_a_team_gets_one_message_by_hand_and_each_mate_gets_each_note_at_once():
    game = mail_game("Cy")
    game.table.teams.append(team := Team("Reds"))
    for player in game.table.players[:3]:
        team.add(player)
    assert recipient(last := owed_by_hand(game)[-1]) == "Reds"
    assert [each.seat for each in last.readers] == [0, 1]
    game.keep(TeamNote(player="Ann", text="Go for Di"))
    assert owed(owed_by_mail(game)) == [(0, "Cy")]
    (note,) = (piece for piece in owed_by_hand(game) if piece.notes)
    assert recipient(note) == "Bob"
    assert "Go for Di" in text_of(game, note)
    deliver(game)
    assert owed_by_hand(game) == owed_by_mail(game) == []
    game.keep(TeamNote(player="Ann", text="Go for Di"))
    assert [len(piece.notes) for piece in (*owed_by_hand(game), *owed_by_mail(game))] == [1, 1]
