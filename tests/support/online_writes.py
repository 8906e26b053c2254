"""Every command that talks to a server and writes, and what must hold wherever it is stopped.

They save after each message, so a stop may leave a state between the old and the new. Going on from
there must give the same game and the same messages as a run that was never stopped.
"""

import copy
import itertools
import re
from collections import Counter
from typing import NamedTuple

from support import mail_games, writes
from support.cli import run
from support.forums import games as forum_games
from support.forums.server import HANDLES, MOD
from support.heist import AIMS
from support.mail_servers import ADDRESS, mail_table
from support.mail_smtp import PASSWORD, USER
from support.writes import FILE

from modassist import Game
from modassist.store.mail_settings import MailSettings
from modassist.store.records import Fetched

_ONE_UNCLEAR = {"Ann": "aim Bob"}
_WITH_A_QUESTION = AIMS | {"Di": f"{AIMS['Di']}\nmod: When is the deadline?"}


class OnlineWrite(NamedTuple):
    command: list[str]
    replies: dict[str, str] | None = None
    """What the players have written since the opening. None if that has not been sent."""
    is_fetched: bool = False
    """If so the command settles a message, cannot be repeated, and is followed by `send`."""
    only: str = ""


_COMMANDS = {
    "setup": OnlineWrite(["setup"]),
    "send": OnlineWrite(["send"]),
    "fetch": OnlineWrite(["fetch"], AIMS | _ONE_UNCLEAR),
    "remind": OnlineWrite(["remind"], {}),
    "watch": OnlineWrite(["watch", "--once", "--pause", "0"], _WITH_A_QUESTION),
    "inbox-accept": OnlineWrite(["inbox", "--accept", "1"], _ONE_UNCLEAR, True),
    "inbox-drop": OnlineWrite(["inbox", "--drop", "1"], _ONE_UNCLEAR, True),
    "inbox-reply": OnlineWrite(["inbox", "--reply", "1", "Which card?"], _ONE_UNCLEAR, True),
    "accept": OnlineWrite(["mail", "accept", "1", "aim Bob bang"], _ONE_UNCLEAR, True, "mail"),
    "drop": OnlineWrite(["mail", "drop", "1"], _ONE_UNCLEAR, True, "mail"),
}
ONLINE_WRITES = {
    f"{via}-{name}": write
    for via in ("mail", "forum")
    for name, write in _COMMANDS.items()
    if write.only in ("", via)
}


class ByMail:
    most_repeats = 1
    """A mail that went just before the stop is sent again, with the same Message-ID."""

    def __init__(self, imap, smtp, ca_file):
        self.table, self._smtp = mail_games.MailGame(FILE, imap, smtp), smtp
        settings = MailSettings(ADDRESS, USER, imap.server, smtp.server, str(ca_file), imap.folder)
        self.bare_text = mail_games.game_text(more='[messages]\nmoderator = "mod@example.org"')
        self.text = self.bare_text + mail_table(settings)
        self.setup = ["mail", "setup", "--address", ADDRESS, "--user", USER, "--ca-file", ca_file]
        self.setup += ["--imap", imap.server, "--smtp", smtp.server]
        self.setup += ["--password-command", f"echo {PASSWORD}"]

    def state(self):
        return list(self._smtp.envelopes)

    def put_back(self, state):
        self._smtp.envelopes[:] = state

    def delivered(self):
        return Counter(
            (*each.rcpt_tos, re.search(rb"Message-ID: (\S+)", each.content)[1])
            for each in self._smtp.envelopes
        )


class OnAForum:
    most_repeats = 0

    def __init__(self, forum):
        self.table, self._forum = forum_games.ForumGame(FILE, forum), forum
        forum.flood = forum.form_seconds = 0
        self.text = forum_games.game_text(forum)
        self.bare_text = mail_games.game_text(by_mail=())
        self.setup = ["forum", "setup", "--thread", forum.thread, "--user", MOD]
        self.setup += [f"--handle={name}={handle}" for name, handle in HANDLES.items()]

    def state(self):
        with self._forum.lock:
            return copy.deepcopy((self._forum.posts, self._forum.private))

    def put_back(self, state):
        forum = self._forum
        with forum.lock:
            forum.posts, forum.private = copy.deepcopy(state)
            forum.numbers = itertools.count(max(e.id for e in forum.posts + forum.private) + 1)

    def delivered(self):
        notes = itertools.chain(*self.state())
        return Counter((each.to, each.subject, each.text) for each in notes if each.author == MOD)


class Trial:
    """One command, made ready to run in the working folder, which is empty."""

    def __init__(self, write, servers):
        self._write, self._servers = write, servers
        is_setup = write.command == ["setup"]
        self.command = list(map(str, servers.setup if is_setup else write.command))
        FILE.write_text(servers.bare_text if is_setup else servers.text, encoding="utf-8")
        if write.replies is not None:
            run("send")
            for name, text in write.replies.items():
                servers.table.reply(name, text)
        if write.is_fetched:
            run("fetch")
        self.start, self._old = self.state(), writes.game_text()
        self._expected = None

    def state(self):
        return writes.folder_contents(), self._servers.state()

    def put_back(self, state):
        writes.put_back(state[0])
        self._servers.put_back(state[1])

    def progress(self):
        """Two stops for which this is equal need only one check."""
        return writes.game_text(), self._servers.delivered().total()

    def note_as_expected(self):
        """Call it after a run that was not stopped."""
        assert writes.game_text() != self._old, "the command wrote nothing"
        self._expected = _game_facts(), self._servers.delivered()

    def check_survived(self):
        """Go on as the moderator would. Returns how many messages went twice."""
        is_done = self._write.is_fetched and writes.game_text() != self._old
        run(*(["send"] if is_done else self.command))
        facts, delivered = self._expected
        assert _game_facts() == facts, "going on gave another game"
        now = self._servers.delivered()
        assert now.keys() == delivered.keys(), "a message was lost, or another one sent"
        repeats = now.total() - len(now)
        assert repeats <= self._servers.most_repeats, "messages went twice"
        return repeats


def _game_facts():
    """All but the times, and the cursors, which depend on how often the server was read."""
    game = Game.load(FILE)
    log = [each.with_(at=None).values() for each in game.log if not isinstance(each, Fetched)]
    moves = [entry.moves for entry in game.history]
    return game.mail, game.forum, game.seats, game.file.orders, moves, log
