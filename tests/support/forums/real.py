"""A real phpBB, MyBB or SMF in place of a stand-in. docs/testing.md says what it needs."""

import os
from itertools import islice

import pytest
from support.forums.games import ForumGame, game_text
from support.forums.playing import UNASKED
from support.forums.server import HANDLES, MOD, Note

from modassist import Game
from modassist.channels.forums.account import site_class
from modassist.channels.forums.addresses import thread_at
from modassist.channels.forums.site import Submission
from modassist.exchange.tags import Tags
from modassist.store import times
from modassist.store.records import Dealt

THREAD_VARIABLE, PASSWORD_VARIABLE = "TEST_FORUM_THREAD", "TEST_FORUM_PASSWORD"
on_a_real_forum = pytest.mark.skipif(THREAD_VARIABLE not in os.environ, reason="no forum is named")


class RealBoard:
    """Its players sign in as the moderator does. They see only the messages of its game."""

    def __init__(self, thread=None):
        self.thread = thread or os.environ[THREAD_VARIABLE]
        self.secret = os.environ[PASSWORD_VARIABLE]
        self._place, self._sites, self._inboxes = thread_at(self.thread), {}, {}
        self.kind, self._start, self._count = self._place.kind, times.now(), 0
        self._top = {}

    def new_game(self, folder, game="cash-n-guns", more=""):
        """Dealt now, so that nothing which the forum has already is for it."""
        path, title = folder / "real.toml", f"Trial {os.getpid()} {self._start:%M%S}"
        path.write_text(game_text(self, game, "", title, more=more + UNASKED), encoding="utf-8")
        with Game.editing(path) as dealt:
            dealt.keep(Dealt())
        self._tag = Tags(dealt).of_game
        for name in HANDLES.values():
            self.site(name)
        self._first_post = max(each.id for each in next(self.site(MOD).posts(self._place)))
        return ForumGame(path, self)

    def close(self):
        for site in self._sites.values():
            site.web.client.close()

    def site(self, name):
        if name not in self._sites:
            site = self._sites[name] = site_class(self.kind)(self._place, name, self.secret)
            site.me = site.sign_in()
            self._top[name] = max((e.id for e in next(site.inboxes([])["inbox"])), default=0)
        return self._sites[name]

    def _draft(self, text, subject=""):
        self._count += 1  # MyBB refuses a message that it has had before
        return Submission(text, f"{self._start:%H%M%S}.{self._count}", subject)

    def say(self, name, text):
        """With a signature, since MyBB refuses a short post too."""
        site, fields = self.site(name), {"message": f"{text}\n-- \n{self._draft('').ref}"}
        site._send(site.reply_page.format(thread=self._place.id), fields, None, public=True)

    def write(self, name, text, subject=""):
        site = self.site(name)
        (mod,) = (each for each in site.search(self._place, MOD) if each.name == MOD)
        site.message(mod, self._draft(text, subject))

    def reply(self, name, text, to=None):
        tag = (to or self.messages(name)[-1]).subject.rpartition(" ")[2]
        self.write(name, text, f"Re: {tag}")

    def messages(self, name):
        site, known = self.site(name), self._inboxes.setdefault(name, {})
        for page in islice(site.inboxes([])["inbox"], 20):
            new = [each for each in page if each.id > self._top[name] and each.id not in known]
            for each in (each for each in new if self._tag in each.subject):
                text = site.read(each, None).text
                known[each.id] = Note(each.id, MOD, text, name, each.subject)
            if len(new) < len(page) or not page:
                break
        return [known[each] for each in sorted(known)]

    def our_posts(self):
        site = self.site(MOD)
        items = (each for page in site.posts(self._place) for each in page)
        posts = [
            Note(each.id, MOD, site.read(each, self._place).text, pictures=each.has_picture)
            for each in sorted(items, key=lambda each: each.id)
            if each.author == site.me.id and each.id >= self._first_post
        ]
        return [each for each in posts if self._tag in each.text]  # the first may be an old game's
