"""A game of Cash 'n Guns with an order book, stopped at any step."""

from modassist.orders.book import OrderBook
from modassist.orders.resolver import Resolver
from modassist.rules.cash_n_guns import RULESET

NAMES = ("Ann", "Mira", "Milo", "Old Tom")
LOOT = ["20k", "10k", "5k", "painting", "diamond-5k", "diamond-10k", "clip", "first-aid"]


class Robbers:
    """The first player is Godfather. Each aims at the next; `reaim` turns the third's gun."""

    def __init__(self, step="aim", names=NAMES, aliases=None, seed="seed", **setup):
        setup = {"godfather": names[0], "loot": LOOT, **setup}
        self.match = RULESET.start(names, seed, setup=setup)
        self.table = self.match.table
        self.aliases = {self.player(name): each for name, each in (aliases or {}).items()}
        self._play_until(step)
        self.book = self.new_book()

    def new_book(self):
        return OrderBook(self.table, RULESET.reader(self.table, self.aliases))

    def _play_until(self, step):
        players = self.table.players
        while (now := self.table.question.step) != step:
            player = self.match.waiting[0]
            move = {
                "aim": f"aim {players[(player.seat + 1) % len(players)]} click",
                "redirect": f"redirect {players[2]}" if step == "reaim" else "pass",
                "hide": "stand",
            }[now]
            self.match.play_text(player.name, move)

    def player(self, name):
        return self.table.roster.find(name)

    def read(self, name, message, **how):
        receipt = self.book.consider(self.player(name), message, **how)
        return "refused" if receipt.problem else "; ".join(receipt.orders)

    def refusal(self, name, message):
        return str(self.book.consider(self.player(name), message).problem)

    def send(self, name, message, **how):
        receipt = self.book.record(self.player(name), message, **how)
        assert receipt.problem is None
        return receipt

    def on_file(self, name):
        return self.book.written(self.player(name))

    def resolve(self):
        return Resolver(self.match, self.book).run()
