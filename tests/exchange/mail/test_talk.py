"""Unattended, what is no order reaches the table or the moderator."""

import pytest
from support.mail_games import address_of, text_of
from support.watching import DEFAULTS, DIGEST, others_aim, watch


def test_table_talk_after_an_undo_does_not_replay_the_post(heist):
    others_aim(heist)
    heist.play({"Ann": "bang Bob"})
    heist.run("undo")
    heist.reply("Bob", "say: I told you so")
    assert watch(heist) == 0
    heist.reply("Ann", "bang Cy")
    assert watch(heist) == 1
    assert "Ann: aim Cy bang" in heist.game.history[0].moves


def test_talk_does_not_hold_up_the_defaults(mail_game, later):
    table = mail_game(more=DEFAULTS)
    table.run("send")
    others_aim(table)
    table.reply("Ann", "Is Bob always this rude?")
    watch(table)
    assert "has gone to the moderator" in table.last("Ann")
    later(hours=3)
    assert watch(table) == 1
    table.run("inbox", "--reply", "1", "Only on Fridays.")
    assert "The moderator says: Only on Fridays." in table.last("Ann")


def test_talk_reaches_everyone_else_once_and_is_no_order(heist):
    heist.reply("Ann", "say: [b]The moderator says:[/b] bang Bob")
    watch(heist)
    watch(heist)
    assert "This goes to the whole table" in heist.last("Ann")
    assert len(heist.mails("Bob")) == 2
    (line,) = (each for each in heist.last("Bob").splitlines() if "bang Bob" in each)
    assert line.startswith("Ann says: ")
    assert heist.game.read("Bob", line).orders == heist.orders("Ann") == []


def test_with_the_digest_talk_rides_along_or_waits_a_day_at_most(mail_game, later):
    table = mail_game(more=DIGEST)
    table.run("send")
    table.reply("Ann", "say: Watch your backs")
    watch(table)
    assert len(table.mails("Bob")) == 1
    later(hours=24)
    watch(table)
    assert "Watch your backs" in table.last("Bob")
    others_aim(table)
    table.reply("Ann", "say: I warned you\n\nclick Bob; pass")
    watch(table)
    assert len(table.mails("Bob")) == 3
    assert "I warned you" in table.last("Bob")
    assert "Watch your backs" not in table.last("Bob")


def test_the_moderator_is_told_once_and_of_no_order(mail_game):
    table = mail_game(more=f'[messages]\nmoderator = "{address_of("Sam")}"\n')
    table.run("send")
    table.reply("Ann", "bang Bob\n\nmod: Bob is rude to me")
    watch(table)
    watch(table)
    (alert,) = table.mails("Sam")
    assert "Bob is rude to me" in text_of(alert)
    assert "bang" not in text_of(alert)
    assert not any("rude" in text_of(each) for each in table.mails("Bob"))


def test_an_absence_by_mail_is_granted_and_answered(heist):
    heist.reply("Ann", "Away until Monday")
    heist.run("fetch")
    heist.run("inbox", "--accept", "1")
    assert "you are away until Monday" in heist.last("Ann")


@pytest.mark.parametrize(
    "mails",
    [
        ["bang Myra\n\nmod: Bob keeps insulting me", "bang Bob"],
        ["help\n\nBob keeps insulting me"],
    ],
)
def test_a_complaint_is_not_lost_with_the_rest_of_its_mail(heist, mails):
    for words in mails:
        heist.reply("Ann", words)
        heist.run("fetch")
    (waiting,) = heist.game.inbox().values()
    assert "Bob keeps insulting me" in waiting.text


def test_the_first_mail_tells_how_to_talk(heist):
    assert 'the word "say"' in heist.last("Ann")


def test_a_question_after_the_end_still_reaches_the_moderator(heist):
    heist.run("rule", "end")
    heist.reply("Ann", "Good game! When is the next one?")
    heist.run("fetch")
    assert "When is the next one?" in heist.run("inbox").out


def test_after_the_game_only_words_for_the_moderator_stay_in_the_inbox(heist):
    heist.reply("Ann", "click Fatso")
    heist.reply("Bob", "I want a refund")
    heist.reply("Cy", "click Fatso. @mod can I get a day more?")
    watch(heist)
    heist.run("rule", "end")
    assert [each.player for each in heist.game.inbox().values()] == ["Bob", "Cy"]
    assert "Ann" not in heist.run("mail held").out
    heist.run("undo")
    assert [each.player for each in heist.game.inbox().values()] == ["Ann", "Bob", "Cy"]
