"""Whole games by mail alone, with no command but `watch`."""

import re
import subprocess
import time
from collections import Counter
from contextlib import ExitStack
from random import Random

import pytest
from support.cli import MODASSIST
from support.forums.playing import ENDGAMES, UNASKED
from support.mail_games import NAMES

from modassist import Game
from modassist.exchange.messages import RECEIPT
from modassist.store.records import Heard

GAMES = [
    pytest.param("pymap", "bang", ENDGAMES["bang"], id="bang-end"),
    pytest.param(
        "pymap", "cash-n-guns", ENDGAMES["cash-n-guns"], id="heist-end", marks=pytest.mark.slow
    ),
    *(
        pytest.param("dovecot", game, "", id=game, marks=pytest.mark.external)
        for game in (*ENDGAMES, "rival-gangs")
    ),
]
each_game = pytest.mark.parametrize(("imap", "game", "setup"), GAMES, indirect=["imap"])


class Players:
    """Bots who reply to each post once they have it. `shadow` plays the same with no mail."""

    def __init__(self, table):
        self.table = table
        self.shadow = Game.loads(table.path.read_text(encoding="utf-8"))
        self.written = 0
        self._random = Random(4)
        self._unsent = self._decide()

    def _decide(self):
        game, texts = self.shadow, {}
        for player in map(game.player, game.missing()):
            bot = game.ruleset.bot(game.table, player, self._random)
            texts[player.name] = bot.message(game.table.question, game.book.orders[player])
            game.record(player.name, texts[player.name])
        return texts

    def post_for(self, name):
        wanted = f".{self.shadow.number}.post."
        return next((m for m in self.table.mails(name, wanted) if wanted in m["Message-ID"]), None)

    def write(self):
        """Returns whether anybody did."""
        before = self.written
        for name in list(self._unsent):
            if post := self.post_for(name):
                self.table.reply(name, self._unsent.pop(name), to=post)
                self.written += 1
        while not self._unsent and not self.shadow.table.over:
            self.shadow.resolve()
            self._unsent = self._decide()
        return self.written > before


def play(table, disturb=lambda: False):
    """`disturb` says whether to kill the process now. Returns the players and its output."""
    players, output = Players(table), table.path.with_name("output.txt")
    command = [*MODASSIST, "watch", table.path, "--pause", "0"]
    with output.open("wb") as stream, ExitStack() as stack:

        def start():
            process = stack.enter_context(subprocess.Popen(command, stdout=stream, stderr=stream))
            stack.callback(process.kill)
            return process

        watch, stuck_at = start(), time.monotonic() + 120
        while watch.poll() is None:
            assert time.monotonic() < stuck_at, output.read_text(encoding="utf-8")[-2000:]
            if players.write():
                stuck_at = time.monotonic() + 120
            if disturb():
                watch.kill()
                watch.wait()
                watch = start()
            time.sleep(0.01)
        assert watch.returncode == 0, output.read_text(encoding="utf-8")[-2000:]
    return players, output.read_text(encoding="utf-8")


def check(table, players):
    """No order lost or applied twice, and no message lost. Returns the number of repeats."""
    game = table.game
    assert game.table.over
    assert [e.moves for e in game.file.history] == [e.moves for e in players.shadow.file.history]
    assert sum(entry.kind == "received" for entry in game.file.log) == players.written
    assert table.held == []
    assert not any(entry.quoted for entry in game.log.of(Heard))
    # A second copy is written afresh, so it may list an order that came in between.
    copies = Counter((mail["To"], mail["Message-ID"]) for mail in table.smtp.messages)
    matters = Counter(re.search(r"\.(\w+)[\w-]*\.modassist@", id_)[1] for _, id_ in copies)
    assert matters == {"post": len(NAMES) * (game.number + 1), RECEIPT: players.written}
    return copies.total() - len(copies)


@each_game
def test_a_game_is_played_by_watch_alone(mail_game, game, setup):
    table = mail_game(game=game, setup=setup, more=UNASKED)
    players, output = play(table)
    assert check(table, players) == 0
    moves = (move.partition(": ")[2] for entry in table.game.file.history for move in entry.moves)
    assert not any(move in output for move in moves if " " in move)


@pytest.mark.slow  # test_kills.py has the short one
@each_game
def test_kills_and_cut_connections_lose_nothing(mail_game, imap, smtp, proxy, game, setup):
    proxies = [proxy(imap.server), proxy(smtp.server)]
    table = mail_game(game=game, setup=setup, through=proxies, more=UNASKED)
    random, faults = Random(7), Counter()
    due = 1

    def disturb():
        """Every few mails, so that a slow machine gets as many faults as a fast one."""
        nonlocal due
        if len(smtp.envelopes) < due:
            return False
        due = len(smtp.envelopes) + random.randint(2, 7 if setup else 25)
        fault = faults.total() % 3
        faults[fault] += 1
        if fault:
            proxies[fault - 1].cut_after(random.randrange(4000))
        else:
            time.sleep(random.choice([0, random.random() / 5]))
        return not fault

    players, _ = play(table, disturb)
    assert len(faults) == 3
    assert check(table, players) <= faults.total()
