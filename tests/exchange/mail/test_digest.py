"""The digest on real servers: what it says, how a player switches, and a whole game."""

import re
from random import Random

import pytest
from support.mail_games import NAMES, text_of
from support.slow import slow

from modassist.exchange.outbox import owed

DIGEST = '[messages]\nprivate = "news"\nmail = "digest"\n'
SALOON = """
phase = "play"
players.Ann = { role = "sheriff", character = "none", hand = ["BANG! AS", "Duel JS"] }
players.Bob = { role = "outlaw", character = "none", life = 1, hand = ["Missed! 2S"] }
players.Cy = { role = "outlaw", character = "none", hand = ["Beer 6H"] }
players.Di = { role = "renegade", character = "none", hand = ["Missed! 3S"] }
"""
SHOWDOWN = """
deck = ["BANG!", "BANG!", "BANG!", "BANG!", "BANG!", "BANG!", "BANG!", "BANG!"]
players.Ann = { role = "sheriff", character = "none", life = 2, hand = ["Missed!"] }
players.Bob = { role = "outlaw", character = "none", life = 1, hand = ["Missed!"] }
players.Cy = { role = "outlaw", character = "none", life = 1, hand = [] }
players.Di = { role = "renegade", life = 0 }
"""
LAST_SHOT = SHOWDOWN.replace('character = "none", life = 1, hand = []', "life = 0")


@pytest.fixture
def saloon(mail_game):
    table = mail_game(game="bang", setup=SALOON, more=f'{DIGEST}[deadlines]\nlength = "2 days"\n')
    table.run("send")
    return table


def posts_to(table, name):
    return [mail for mail in table.mails(name) if ".post" in mail["Message-ID"]]


def ask(table, name, words):
    table.reply(name, words)
    table.run("fetch")
    return table.last(name)


def test_only_the_awaited_are_mailed_and_each_thing_is_said_once_in_order(saloon):
    saloon.play({"Ann": "play BANG! at Bob"})
    assert [len(saloon.mails(name)) for name in NAMES] == [1, 2, 1, 1]
    subject = saloon.mails("Bob")[-1]["Subject"]
    assert re.fullmatch(r"Your turn: Friday heist, by \w+ \d\d:\d\d.* \[\w{12}\.q\w{4}\]", subject)
    saloon.play({"Bob": "play Missed!"})
    text = saloon.last("Ann")
    parts = ("It is your turn", "Your hand has", "Since your last mail", "fired BANG!", "The table")
    assert [text.count(part) for part in parts] == [1] * len(parts)
    assert sorted(parts, key=text.index) == list(parts)
    assert "Your Duel J♠" in text


def test_a_player_switches_to_every_post_and_back(saloon):
    saloon.play({"Ann": "play BANG! at Bob"})
    saloon.reply("Cy", "mail every post")
    assert 'switched to "mail every post"' in saloon.run("fetch").out
    assert "a mail for every post" in saloon.last("Cy")
    saloon.play({"Bob": "play Missed!"})
    caught_up, latest = map(text_of, posts_to(saloon, "Cy")[1:])
    assert ("BANG! A♠" in caught_up, "Missed! 2♠" in latest) == (True, True)
    assert "when you must act" in ask(saloon, "Cy", "mail digest")
    saloon.play({"Ann": "play Duel at Di"})
    assert len(posts_to(saloon, "Cy")) == 3


def test_only_a_player_who_is_out_can_stop_their_mail(saloon):
    assert "cannot be stopped" in ask(saloon, "Bob", "mail stop")
    saloon.play({"Ann": "play BANG! at Bob"})
    saloon.play({"Bob": "pass"})
    saloon.play({"Bob": "pass"})  # dying
    assert not saloon.game.status()["players"]["Bob"]["alive"]
    assert "no more mail" in ask(saloon, "Bob", "mail stop")
    assert saloon.run("log", "--as", "Bob").out.count("Bob sent: mail stop\n") == 2
    count = len(saloon.mails("Bob"))
    saloon.run("rule", "end")
    saloon.run("reveal")
    saloon.run("send")
    assert (len(saloon.mails("Bob")), owed(saloon.game)) == (count, [])
    assert posts_to(saloon, "Cy")[-1]["Subject"].startswith("The end")


def test_a_reply_to_ones_newest_mail_counts_however_old_that_is(saloon):
    saloon.play({"Ann": "end"})
    assert len(saloon.mails("Cy")) == 1
    ask(saloon, "Cy", "play Beer")
    assert "late" not in dict(saloon.held).values()
    opening = saloon.mails("Bob")[0]
    saloon.reply("Bob", "end", to=opening)
    saloon.run("fetch")
    assert ("Bob", "late") in saloon.held


@pytest.mark.parametrize("setup", [LAST_SHOT, slow(SHOWDOWN)], ids=["last shot", "showdown"])
def test_a_whole_game_is_played_by_watch(mail_game, setup):
    table = mail_game(game="bang", setup=setup, more=DIGEST)
    random, written = Random(4), 0
    table.run("watch", "--once", "--pause", 0)
    for _ in range(100):
        if (game := table.game).over:
            break
        for player in map(game.player, game.missing()):
            newest = posts_to(table, player.name)[-1]
            assert newest["Subject"].startswith("Your turn")
            bot = game.ruleset.bot(game.table, player, random)
            table.reply(player.name, str(bot.move(game.question)), to=newest)
            written += 1
        table.run("watch", "--once", "--pause", 0)
        assert table.game.number > game.number
    assert (game.over, table.held, owed(game)) == (True, [], [])
    assert sum(".receipt-" in mail["Message-ID"] for mail in table.smtp.messages) == written
    assert len({mail["Message-ID"] for mail in table.smtp.messages}) == len(table.smtp.messages)
    assert all(posts_to(table, name)[-1]["Subject"].startswith("The end") for name in NAMES)
    assert len(posts_to(table, "Di")) == 2 < game.number
