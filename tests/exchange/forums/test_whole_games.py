"""Whole games on a forum, with no command but `watch`."""

import os
from random import Random

import httpx
import pytest
from support.cli import MODASSIST
from support.forums.games import STAND_INS, ForumGame, game_text, on
from support.forums.playing import (
    ENDGAMES,
    UNASKED,
    KilledError,
    Players,
    check,
    play_step_by_step,
    play_under_watch,
)
from support.forums.real import RealBoard, on_a_real_forum
from support.forums.server import CutError
from support.mail_games import *  # noqa: F403
from support.mail_servers import *  # noqa: F403
from support.mail_servers import mail_table

from modassist.channels.forums.account import PASSWORD_VARIABLE

GAMES = ("cash-n-guns", "bang", "rival-gangs")


def disturb(forum, monkeypatch, random):
    """One request in 12 is cut or ends in a kill, before or after the forum has acted on it."""
    faults, request = [], httpx.Client.request

    def maybe(error):
        if random.random() < 1 / 48:
            faults.append(error)
            raise error

    def killable(*arguments, **options):
        maybe(KilledError)
        answer = request(*arguments, **options)
        maybe(KilledError)
        return answer

    forum.before = forum.after = lambda request: maybe(CutError)
    monkeypatch.setattr(httpx.Client, "request", killable)
    return faults


@on(*STAND_INS, quick=["mybb"])
def test_cuts_and_kills_lose_nothing_in_the_last_round(forum_game, forum, monkeypatch):
    table = forum_game(setup=ENDGAMES["cash-n-guns"])
    players, faults = Players(table), disturb(forum, monkeypatch, Random(7))
    play_step_by_step(table, players)
    check(table, players)
    assert set(faults) == {CutError, KilledError}


@pytest.mark.external
@pytest.mark.parametrize(
    ("forum", "game"), [*zip(STAND_INS, GAMES * 2, strict=False)], indirect=["forum"]
)
def test_a_whole_game_with_cuts_and_kills(forum_game, forum, monkeypatch, game):
    table = forum_game(game=game, setup="", more=UNASKED)
    players = Players(table)
    disturb(forum, monkeypatch, Random(7))
    play_step_by_step(table, players, rounds=3000)
    check(table, players)


@pytest.mark.slow  # the others here play with `watch --once`
@on("discord")
def test_one_watch_plays_to_the_end_and_tells_no_secret(forum_game, forum):
    table = forum_game(game="bang", setup=ENDGAMES["bang"], more='poll = "0.1s"')
    players, forum.flood = Players(table), 0
    output = play_under_watch(table, players, MODASSIST)
    check(table, players)
    assert forum.sign_ins == 1
    assert "BANG!" not in output
    table.run("reveal")
    table.run("send")
    assert table.game.seed in table.thread_text()


@on("phpbb")
def test_forum_players_and_mail_players_share_a_game(mail_game, forum, smtp):
    mailbox = mail_game()
    settings = mail_table(mailbox.game.mail)
    text = game_text(forum, setup=ENDGAMES["cash-n-guns"], by_mail=("Bob", "Di"), more=settings)
    mailbox.path.write_text(text, encoding="utf-8")
    table = ForumGame(mailbox.path, forum)
    forum.is_locked = True
    table.run("watch", "--once", code=1)
    assert smtp.envelopes == [], "nobody hears before the thread does"
    forum.is_locked = False
    players = Players(table, by_mail=mailbox.reply)
    play_step_by_step(table, players)
    check(table, players)
    assert players.written["by mail"] and players.written["in private"]
    assert table.messages("Bob") == mailbox.mails("Ann") == []


@pytest.mark.external
@on_a_real_forum
def test_a_game_on_a_real_forum(folder, monkeypatch):
    forum = RealBoard()
    monkeypatch.setenv(PASSWORD_VARIABLE, forum.secret)
    table = forum.new_game(folder, os.environ.get("TEST_FORUM_GAME", GAMES[0]), 'poll = "2s"')
    players = Players(table)
    print(play_under_watch(table, players, MODASSIST, patience=900), players.written)
    check(table, players)
