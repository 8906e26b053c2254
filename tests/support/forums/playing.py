"""Bots who play a whole game on a forum, and the checks that nothing went astray."""

import re
import subprocess
import time
from collections import Counter
from contextlib import ExitStack, suppress
from random import Random

from support.forums.server import HANDLES

from modassist import Game
from modassist.channels.forums.which_game import REF
from modassist.errors import GameFileError
from modassist.exchange.outbox import owed
from modassist.store.records import Received

_SHOWDOWN = """
deck = ["BANG!", "BANG!", "BANG!", "BANG!", "BANG!", "BANG!", "BANG!", "BANG!"]
players.Ann = { role = "sheriff", character = "none", life = 2, hand = ["Missed!"] }
players.Bob = { role = "outlaw", character = "none", life = 1, hand = ["Missed!"] }
players.Cy = { role = "outlaw", life = 0 }
players.Di = { role = "renegade", life = 0 }
"""
UNASKED = '\n[deadlines]\nunsure = "0s"\n'
"""Bots do not answer a receipt's warning, so their order is played as soon as it has gone out."""
ENDGAMES = {"cash-n-guns": "round = 8\n", "bang": _SHOWDOWN}
_RECEIPT = re.compile(r"Thank you|\w+, I read this as")


class Players:
    """They answer each post once it is out. `shadow` plays the same with no forum."""

    def __init__(self, table, seed=4, by_mail=None):
        self.table, self._by_mail = table, by_mail
        self.shadow = Game.loads(table.path.read_text(encoding="utf-8"))
        self.written = Counter()
        self._random = Random(seed)
        self._saved_at = None
        self.views = {player.name: set() for player in self.shadow.players}
        """The lines of each one's own and team's view, at each post."""
        self._look()

    def _look(self):
        for player in self.shadow.players:
            for who in filter(None, (player, player.team)):
                view = self.shadow.pm(who.name, dialect=self.table.forum.kind)
                self.views[player.name] |= _lines([view])

    def write(self):
        """Returns whether anybody did."""
        shadow, saved_at = self.shadow, self.table.path.stat().st_mtime_ns
        if shadow.over or saved_at == self._saved_at:
            return False
        self._saved_at, game = saved_at, self.table.game
        if game.number < shadow.number or any(each.tells_of_play for each in owed(game)):
            return False
        for player in map(shadow.player, shadow.missing()):
            bot = shadow.ruleset.bot(shadow.table, player, self._random)
            question, orders = shadow.table.question, shadow.book.orders[player]
            is_brief = self._random.random() < 0.4 and not orders
            self._send(
                player, str(bot.move(question)) if is_brief else bot.message(question, orders)
            )
        while not shadow.over and not shadow.missing():
            shadow.resolve()
            self._look()
        return True

    def _send(self, player, text):
        in_public = self.shadow.consider(player, text, public_only=True).orders
        is_open = in_public == self.shadow.record(player.name, text)
        if self.shadow.seats[player.seat].email:
            place, send = "by mail", self._by_mail
        elif is_open and self._random.random() < 0.7:
            place, send = "in the thread", self.table.say
        else:
            place, send = "in private", self.table.reply
        send(player.name, text)
        self.written[place] += 1


def play_step_by_step(table, players, rounds=400):
    """With `watch --once`, in this process. A run may fail; the next goes on."""
    for _ in range(rounds):
        with suppress(KilledError):
            table.run("watch", "--once", "--pause", "0", code=None)
        if not players.write() and table.game.over and not owed(table.game):
            return
    raise AssertionError(table.run("watch", "--once", code=None))


class KilledError(BaseException):
    pass


def play_under_watch(table, players, command, should_kill=lambda: False, patience=120):
    """With one `watch`, which is started again if it is killed. Returns what it printed."""
    output = table.path.with_suffix(".log")
    with output.open("wb") as stream, ExitStack() as stack:

        def start():
            words = [*command, "watch", table.path, "--pause", "0"]
            process = stack.enter_context(subprocess.Popen(words, stdout=stream, stderr=stream))
            stack.callback(process.kill)
            return process

        watch, stuck_at = start(), time.monotonic() + patience
        while watch.poll() is None:
            assert time.monotonic() < stuck_at, output.read_text(encoding="utf-8")[-2000:]
            with suppress(GameFileError):  # it was read in the middle of a save
                stuck_at = time.monotonic() + patience if players.write() else stuck_at
            if should_kill():
                watch.kill()
                watch.wait()
                watch = start()
            time.sleep(0.005)
    assert watch.returncode == 0, output.read_text(encoding="utf-8")[-2000:]
    return output.read_text(encoding="utf-8")


def _lines(texts):
    return {line.strip() for text in texts for line in text.splitlines()}


def check(table, players):
    """No order lost or applied twice, no message lost or doubled, and no secret astray."""
    game, dialect = table.game, table.forum.kind
    assert game.over
    assert [each.moves for each in game.history] == [e.moves for e in players.shadow.history]
    assert len(game.log.of(Received)) == players.written.total()
    assert table.held == []

    thread = table.thread_text()
    refs = Counter(each[0] for each in REF.finditer(thread))
    sheet = [ref for ref, count in refs.items() if count > 1]  # on a board its ref is at both ends
    assert refs.total() - len(refs) == len(sheet) == (dialect in ("phpbb", "mybb", "smf"))
    numbers = range(game.number + 1)
    posts = sum(not game.narrator.is_silent(number) for number in numbers)
    assert len(refs) == posts + 1 or (dialect == "discord" and len(refs) > posts)

    inboxes = {name: table.messages(name) for name in HANDLES}
    marks = [(e.subject, e.text) for each in inboxes.values() for e in each]
    assert len(marks) == len(set(marks))
    receipts = {
        name: [each.text for each in inbox if _RECEIPT.match(each.text)]
        for name, inbox in inboxes.items()
    }
    assert sum(map(len, receipts.values())) == players.written["in private"]

    public = _lines(f"{game.post(n, dialect)}{game.sheet(n, dialect)}" for n in numbers)
    own = players.views
    secrets = set().union(*own.values()) - public
    assert secrets and not secrets & _lines([thread])
    for name, inbox in inboxes.items():
        told = _lines(each.text for each in inbox)
        astray = (secrets - own[name]) & told
        assert not astray, (name, astray)
        assert all(name in text for text in receipts[name])
        assert game.seats[game.player(name).seat].email or secrets & told
