"""A game that is played on a stand-in, and the fixtures that make one."""

import pytest
from support.cli import run
from support.forums.apis import Discord, Discourse
from support.forums.boards import MyBB, PhpBB, Smf
from support.forums.server import HANDLES, MOD, SECRET, Clock
from support.heist import AIMS
from support.mail_games import HEIST_SETUP, NAMES, address_of
from support.slow import all_slow_but

from modassist import Game
from modassist.channels.forums import web
from modassist.channels.forums.account import PASSWORD_VARIABLE

__all__ = ["clock", "forum", "forum_game", "stand_in", "table"]

STAND_INS = {each.kind: each for each in (PhpBB, MyBB, Smf, Discord, Discourse)}
BOARDS = ("phpbb", "mybb", "smf")


def on(*kinds, quick=None):
    """The kinds to run on. If some are named as `quick`, the others are marked as slow."""
    return pytest.mark.parametrize("forum", all_slow_but(quick or kinds, kinds), indirect=True)


on_every_kind = on(*STAND_INS)
"""For the tests that show, in the default run too, that each kind's own code works."""


def game_text(
    forum, game="cash-n-guns", setup=HEIST_SETUP, title="Friday heist", by_mail=(), more=""
):
    players = "".join(
        f'[[players]]\nname = "{name}"\n'
        + (
            f'email = "{address_of(name)}"\n'
            if name in by_mail
            else f'handle = "{HANDLES[name]}"\n'
        )
        for name in NAMES
    )
    top = f'game = "{game}"\ntitle = "{title}"\nseed = "a seed for the tests"\n'
    place = f'[forum]\nkind = "{forum.kind}"\nthread = "{forum.thread}"\nuser = "{MOD}"\n'
    messages = '[messages]\nprivate = "news"\n'
    return f"{top}\n[setup]\n{setup}\n{players}\n{messages}\n{place}{more}\n"


class ForumGame:
    def __init__(self, path, forum):
        self.path, self.forum = path, forum

    def run(self, command, *more, **options):
        return run(*command.split(), self.path, *more, **options)

    @property
    def game(self):
        return Game.load(self.path)

    @property
    def held(self):
        return [(each.player, each.reason) for each in self.game.log.held().values()]

    def orders(self, name):
        game = self.game
        return game.orders_of(game.player(name))

    def messages(self, name):
        return self.forum.messages(HANDLES[name])

    def reply(self, name, text, to=None):
        return self.forum.reply(HANDLES[name], text, to)

    def say(self, name, text):
        return self.forum.say(HANDLES[name], text)

    def thread_text(self):
        return "\n".join(each.text for each in self.forum.our_posts())

    def play(self, orders):
        """One step by the moderator's own hand, sent to the forum."""
        for name, order in orders.items():
            self.run("record", name, order)
        self.run("resolve")
        self.run("send")

    def reach_the_loot(self):
        """Ann picks first, which may be done in the thread."""
        self.play(
            AIMS | {"Ann": "aim Bob click; pass", "Bob": "aim Cy click", "Cy": "aim Di click"}
        )
        self.play(dict.fromkeys(NAMES, "stand"))


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(web, "clock", clock.now)
    monkeypatch.setattr(web, "pause", clock.pause)
    return clock


@pytest.fixture
def stand_in(clock, tmp_path, monkeypatch):
    """Call it with a kind."""
    made = []
    monkeypatch.setenv(PASSWORD_VARIABLE, SECRET)
    for name in ("XDG_STATE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):  # a port may come round again
        monkeypatch.setenv(name, str(tmp_path / "state"))
    yield lambda kind: made.append(STAND_INS[kind](clock)) or made[-1]
    for each in made:
        each.close()


@pytest.fixture(params=all_slow_but(["phpbb"], STAND_INS))
def forum(request, stand_in):
    return stand_in(request.param)


@pytest.fixture
def forum_game(forum, folder):
    """Call it with the arguments of `game_text`."""

    def make(file="friday.toml", **changes):
        (folder / file).write_text(game_text(forum, **changes), encoding="utf-8")
        return ForumGame(folder / file, forum)

    return make


@pytest.fixture
def table(forum_game):
    """Cash 'n Guns, with the opening sent and the forum looked at."""
    table = forum_game()
    table.run("send")
    table.run("fetch")
    return table
