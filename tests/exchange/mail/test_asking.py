"""Unattended, what is not sure is asked, and what is no order reaches a person."""

from datetime import timedelta

import pytest
from support.mail_games import address_of, text_of

from modassist.store import times

pytestmark = pytest.mark.usefixtures("plain_mail")
OTHERS = {"Bob": "click Ann", "Cy": "click Ann", "Di": "click Ann"}
DEFAULTS = '[deadlines]\nlength = "1 hour"\nat_deadline = "defaults"\n'
DIGEST = '[messages]\nmail = "digest"\n'


@pytest.fixture
def later(monkeypatch):
    def move_on(**length):
        moment = times.now() + timedelta(**length)
        monkeypatch.setattr(times, "now", lambda: moment)

    return move_on


def watch(table):
    table.run("watch", "--once", "--pause", "0")
    return table.game.number


def others_aim(table):
    for name, order in OTHERS.items():
        table.run("record", name, order)


def test_an_unsure_order_is_played_after_a_yes(heist, later):
    others_aim(heist)
    heist.reply("Ann", "Bang Bob. Cy was nasty last round.")
    assert watch(heist) == 0
    assert 'I could not read: "Cy was nasty last round"' in heist.last("Ann")
    later(days=3)
    assert watch(heist) == 0
    heist.reply("Ann", "Yes please!\n\nThanks, Ann")
    assert watch(heist) == 1
    assert "Ann: aim Bob bang" in heist.game.history[0].moves


def test_idle_words_hold_an_order_for_an_hour(heist, later):
    others_aim(heist)
    heist.reply("Ann", "Bang Bob. Weathering the storm.")
    assert watch(heist) == 0
    assert "after 1 hour" in heist.last("Ann")
    later(minutes=59)
    assert watch(heist) == 0
    later(minutes=2)
    assert watch(heist) == 1


@pytest.mark.parametrize("words", ["no", "That is wide of the mark"])
def test_an_objection_stops_the_clock(heist, later, words):
    others_aim(heist)
    heist.reply("Ann", "Bang Bob. Weathering the storm.")
    watch(heist)
    heist.reply("Ann", words)
    watch(heist)
    later(days=1)
    assert watch(heist) == 0
    assert heist.orders("Ann") == ([] if words == "no" else ["aim Bob bang"])


def test_an_unsure_order_for_later_holds_up_only_its_own_step(heist):
    others_aim(heist)
    heist.run("record", "Ann", "click Bob; pass")
    for name in OTHERS:
        heist.run("record", name, "stand")
    heist.reply("Ann", "Stand. Cy was nasty last round.")
    assert watch(heist) == 1
    assert heist.game.status()["step"] == "hide"


def test_an_offer_is_never_played_unconfirmed(mail_game, later):
    table = mail_game(more=DEFAULTS)
    table.run("send")
    others_aim(table)
    table.reply("Ann", "shoot Bob")
    watch(table)
    assert 'Reply "2" if you mean: "aim Bob click"' in table.last("Ann")
    later(days=2)
    assert watch(table) == 0
    table.reply("Ann", "2")
    assert watch(table) == 1
    assert "Ann: aim Bob click" in table.game.history[0].moves


def test_an_open_offer_holds_the_older_order_for_an_hour(heist, later):
    others_aim(heist)
    heist.run("record", "Ann", "click Cy")
    heist.reply("Ann", "shoot Bob")
    assert watch(heist) == 0
    later(minutes=61)
    assert watch(heist) == 1
    assert "Ann: aim Cy click" in heist.game.history[0].moves


def test_a_yes_answers_only_the_latest_receipt(heist):
    heist.reply("Ann", "shoot Bob")
    heist.reply("Ann", "yes")
    heist.run("fetch")
    assert heist.orders("Ann") == []  # she had not been asked yet
    first = heist.mails("Ann")[-1]
    heist.reply("Ann", "shoot Cy")
    heist.run("fetch")
    heist.reply("Ann", "yes", to=first)
    heist.run("fetch")
    assert heist.orders("Ann") == []
    assert "too late" in heist.last("Ann")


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


@pytest.mark.parametrize(
    "footer",
    [
        "Kind regards\nAnn Smith\nStore Manager",
        "Kind regards,\nAnn\n\nThis email is confidential. If you are not the intended recipient,"
        " do not take any action, and delete it.",
    ],
)
def test_a_footer_is_learned_from_one_yes(heist, footer):
    heist.reply("Ann", f"bang Bob\n\n{footer}")
    heist.run("fetch")
    assert heist.orders("Ann") == ["aim Bob bang"]
    heist.reply("Ann", f"yes\n\n{footer}")
    heist.run("fetch")
    assert heist.game.inbox() == {}
    assert heist.game.read("Ann", f"click Cy\n\n{footer}").sure
    assert not heist.game.read("Bob", f"click Cy\n\n{footer}").sure


def test_a_sure_receipt_shows_unread_words_too(heist):
    heist.reply("Ann", "Weathering the storm\n\nOrder: bang Bob")
    heist.run("fetch")
    assert 'I did not read: "Weathering the storm"' in heist.last("Ann")
    assert heist.game.inbox() == {}


def test_a_second_address_is_remembered(heist):
    heist.reply("Ann", "bang Bob", From="ann@work.example")
    heist.run("fetch")
    heist.run("inbox", "--accept", "1", "--remember")
    assert heist.game.seats[0].email == (address_of("Ann"), "ann@work.example")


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
