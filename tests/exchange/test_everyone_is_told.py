"""However few the messages: a player knows their secrets before they act, and gets each post once.

Bots play, and the moderator meddles and sometimes sends nothing for a long time. What a player
knows is judged from the texts that reached them.
"""

import os
import re
from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from support.outbox import owed_and_written
from support.slow import slow

from modassist import Game, OrderError
from modassist.engine import MODERATOR
from modassist.exchange.outbox import owed
from modassist.game.creation import new_game
from modassist.game.replay import name_change
from modassist.rules import find_ruleset
from modassist.simulate.bots import messages, seat_bots
from modassist.store.log import MAIL
from modassist.store.seats import Seat

pytestmark = pytest.mark.usefixtures("plain_mail")

SEEDS = range(int(os.environ.get("TELLING_SEEDS", "1")))
STEPS = [5, slow(int(os.environ.get("TELLING_STEPS", "14")))]
NAMES = ("Ann", "Bob", "Cy", "Di")
WAYS = {
    "digest": (NAMES, "digest"),
    "every-post": (NAMES, "every-post"),
    "by-hand": ((), "digest"),
    "mixed": (NAMES[:2], "digest"),
}
SUITS = str.maketrans("SHDC", "♠♥♦♣")
LONG_SILENCE = 28


class Reader:
    """What has reached one holder of a seat."""

    def __init__(self, since=0):
        self.since = since
        self.texts = []
        self.first_tellings = []
        """Without the corrections, which may tell a thing again."""
        self.with_posts = []
        self.posts = Counter()
        self.cards = {}
        """Each card in their hand, and how many texts they had had when they got it."""
        self.lost_count_at = 0
        """How many texts they had had when a default or a ruling last changed their bullets."""
        self.picks = []
        """The cards that they asked for by name, and so need not be told of."""
        self.to_learn = []
        """Words that the next delivery must bring."""
        self.notes = []


class Table:
    def __init__(self, name, way, seed):
        self.random, (self.by_mail, mail) = Random(f"{name} {way} {seed}"), WAYS[way]
        seats = [Seat(each, email=self._address(each, each in self.by_mail)) for each in NAMES]
        tables = {"messages": {"private": "news", "mail": mail}}
        tables |= {"mail": {"address": "game@example.org"}} if self.by_mail else {}
        self.game = new_game(
            find_ruleset(name), seats, seed=f"{way} {seed}", dialect="text", tables=tables
        )
        self.readers = [Reader() for _ in NAMES]
        self.says_once = mail == "digest"
        self.count = self.longest = 0
        self.note_hands()

    def _address(self, name, wanted=True):
        return (f"{name.lower()}@example.org",) if wanted else ()

    def unique(self, word):
        self.count += 1
        return f"{word}{self.count}x"

    # What happens.

    def step(self, *, plan_ahead=True):
        game, random = self.game, self.random
        if game.over:
            return
        if game.teams and random.random() < 0.4:
            self.write_to_the_gang()
        bots = seat_bots(game.ruleset, game.match, self.unique("bots"))
        for player, text in messages(game.match, game.book, bots):
            if not plan_ahead and player in game.match.waiting:
                self.order(player, str(bots[player.seat].move(game.question)))
            elif plan_ahead and random.random() < 0.85:
                self.order(player, text)
        if game.status()["step"] != "draw":  # a line of story would make a silent step public
            game.play("*", f"story {self.unique('Chapter')}")
        unarmed = game.missing() if game.status()["step"] == "aim" else []
        game.resolve(defaults=True)
        for name in unarmed:
            self.lose_count(name)
        for dropped in game.history[-1].dropped:
            self.readers[game.player(dropped.player).seat].to_learn.append(dropped.order)
        self.note_hands()

    def lose_count(self, name):
        reader = self.readers[self.game.player(name).seat]
        reader.lost_count_at = len(reader.texts)

    def order(self, player, text):
        self.game.receive(player.name, text)
        self.readers[player.seat].picks += re.findall(r"take ([^;]+)", text)

    def write_to_the_gang(self):
        sender, words = self.random.choice(self.game.players), self.unique("Psst")
        if not self.game.receive(sender.name, f"gang: {words}").problem:
            for mate in set(sender.team.members) - {sender}:
                self.readers[mate.seat].to_learn.append(words)
                self.readers[mate.seat].notes.append(words)

    def rule(self):
        name = self.random.choice(self.game.players).name
        if self.game.ruleset.name == "cash-n-guns":
            self.game.rule(f"bangs {name} {self.random.randrange(3)}")
            self.lose_count(name)
        else:
            card = self.random.choice(("Beer", "Missed!", "Duel"))
            self.game.rule(f"move {card} from deck to {name}")

    def rename(self):
        self.game.rename(self.random.choice(self.game.players).name, self.unique("Alias"))

    def replace(self):
        player, name = self.random.choice(self.game.players), self.unique("Sub")
        seat = player.seat
        self.game.replace(player.name, name, self._address(name, self.game.route(player) == MAIL))
        self.readers[seat] = Reader(self.game.number)

    def undo(self):
        game, number = self.game, self.game.number
        if number and not any(map(name_change, game.history[-1].moves)):
            game.undo()
            for reader in self.readers:
                reader.posts.pop(number, None)

    def amend(self):
        game = self.game
        if game.number and game.history[-1].moves and not game.history[-1].dropped:
            waiting = game.narrator.as_it_stood(game.number - 1).match.status(MODERATOR)["waiting"]
            name = self.random.choice(list(waiting))
            game.amend(name, self.random.choice(waiting[name]), game.number)

    def meddle(self, *ways):
        with suppress(OrderError):
            if not self.game.over:
                self.random.choice(ways)()
        self.note_hands()

    def note_hands(self):
        for player, reader in zip(self.game.players, self.readers, strict=True):
            hand = self.own(player).get("hand") or ()
            held = (card for card in hand if "Face-down" not in card and card not in reader.picks)
            reader.cards = {card: reader.cards.get(card, len(reader.texts)) for card in held}

    def own(self, player):
        return self.game.status(player.name)["players"][player.name]

    # What is sent.

    def send(self):
        game, before = self.game, [len(reader.texts) for reader in self.readers]
        for message, outgoing in owed_and_written(game):
            text = " ".join("".join(outgoing.parts).split())
            self.longest = max(self.longest, len(message.posts))
            for player in message.readers:
                reader = self.readers[player.seat]
                reader.texts.append(text)
                reader.first_tellings += [] if message.announcements else [text]
                reader.with_posts += [text] if message.posts else []
                reader.posts.update(message.posts)
        assert owed(game) == []
        for player, reader, start in zip(game.players, self.readers, before, strict=True):
            new = " ".join(reader.texts[start:])
            assert [words for words in reader.to_learn if words not in new] == [], player.name
            reader.to_learn.clear()
            if player.name in game.needed():
                self.check_knows_enough_to_act(player, reader)

    def check_knows_enough_to_act(self, player, reader):
        own, everything = self.own(player), " ".join(reader.texts)
        self.check_has_every_post(player, reader)
        if "role" in own:
            roles = (own["role"], "lackie", "thug") if own["role"] == "leader" else (own["role"],)
            assert re.search(rf"(?i)You are (an?|the) ({'|'.join(roles)})", everything)
        for card, since in reader.cards.items():
            name, _, corner = card.rpartition(" ")
            shown = rf"{re.escape(name)}( \w+[♠♥♦♣] ·)* {corner.translate(SUITS)}"
            assert re.search(shown, " ".join(reader.texts[since:])), (player.name, card)
        if "bang" in own:
            assert "In your hand:" in " ".join(reader.texts[reader.lost_count_at :]), player.name
        if "bang" in own and self.game.route(player) == MAIL:
            hands = re.findall(r"In your hand: (\d+) BANG and (\d+) CLICK", everything)
            assert hands[-1] == (str(own["bang"]), str(own["click"])), player.name

    def check_has_every_post(self, player, reader):
        game = self.game
        public = [n for n in range(reader.since, game.number + 1) if not game.narrator.is_silent(n)]
        assert [number for number in public if reader.posts[number] != 1] == [], player.name
        stories = " ".join(m for n in public if n for m in game.history[n - 1].moves)
        for marker in re.findall(r"Chapter\d+x", stories):
            counts = [text.count(marker) for text in reader.with_posts if marker in text]
            assert counts == [1] if self.says_once else len(counts) == 1, (player.name, marker)

    def finish(self):
        if not self.game.over:
            self.game.rule("end")
        self.send()
        for player, reader in zip(self.game.players, self.readers, strict=True):
            self.check_has_every_post(player, reader)
            for words in reader.notes if self.says_once else ():
                assert " ".join(reader.first_tellings).count(words) <= 1, (player.name, words)
        assert owed(Game.loads(self.game.dumps())) == []


each_way = pytest.mark.parametrize("way", WAYS)
each_game = pytest.mark.parametrize("name", ["cash-n-guns", "bang", "rival-gangs"])


@pytest.mark.parametrize("seed", SEEDS)
@each_way
@each_game
@pytest.mark.parametrize("steps", STEPS)
def test_everyone_is_told_in_time_and_once(name, way, seed, steps):
    table = Table(name, way, seed)
    table.send()
    for _ in range(steps):
        table.step(plan_ahead=table.random.random() < 0.7)
        if table.random.random() < 0.3:
            table.meddle(table.rule, table.rename, table.replace)
        if table.random.random() < 0.7:
            table.send()
            if table.random.random() < 0.3:
                table.meddle(table.undo, table.amend)
                table.send()
    table.finish()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("way", ["digest", slow("by-hand")])
@each_game
def test_nothing_is_lost_when_many_posts_are_told_in_one(name, way, seed):
    table = Table(name, way, seed)
    table.send()
    for number in range(LONG_SILENCE):
        table.step(plan_ahead=number < 4)
        if number == 6:
            table.meddle(table.rename)
    table.finish()
    assert way == "by-hand" or table.longest > min(25, table.game.number - 1)


@pytest.mark.parametrize("way", ["digest", "by-hand"])
def test_a_dropped_order_is_told_though_a_name_changed_before_it_was_sent(way):
    table = Table("cash-n-guns", way, 0)
    game = table.game
    table.send()
    game.record("Ann", "aim Bob bang")
    game.rule("bangs Ann 0")
    game.resolve(defaults=True)
    assert [each.order for entry in game.history for each in entry.dropped] == ["aim Bob bang"]
    game.rename("Cy", "Cyrus")
    table.send()
    assert 'your order "aim Bob bang" was dropped' in table.readers[0].texts[-1]
