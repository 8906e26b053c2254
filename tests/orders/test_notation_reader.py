"""A game with nothing but legal moves still gets a forgiving reader."""

import pytest

from modassist.engine import Ask, Player, Table, ask
from modassist.orders.book import OrderBook
from modassist.orders.resolver import Resolver
from modassist.rules.ruleset import Ruleset

MOVES = [
    "hold",
    "bid 1",
    "bid 2",
    "give 1 to Bob",
    "give 2 to Bob",
    "swap Bob Cy",
    "go up",
    "go in",
]


class Turn(Ask):
    step = "turn"

    def moves(self, player):
        return MOVES


class Market(Table):
    def play(self):
        for player in self.players:
            yield from ask(Turn(player))
        self.finish([])

    def player_view(self, player, viewer):
        return {}


class MarketRules(Ruleset):
    name = title = "market"
    player_counts = (3,)

    def table(self, deal):
        return Market(deal, (Player(seat, name) for seat, name in enumerate(deal.names)))


def start():
    rules = MarketRules()
    match = rules.start(["Ann", "Bob", "Cy"], "seed")
    return match, OrderBook(match.table, rules.reader(match.table, {})), match.table.players


@pytest.mark.parametrize(
    ("message", "read"),
    [
        ("HOLD!", "hold"),
        ("Hi,\nI'll [b]bid two[/b] please\nThanks, Ann", "bid 2"),
        ("give @bob 2", "give 2 to Bob"),
        ("swap", "swap Bob Cy"),
        ("I go up", "go up"),
        ("> bid 1\nbid 2", "bid 2"),
        ("bid", None),
        ("bid 3", None),
        ("bid -1", None),
        ("swap Cy Bob", None),
        ("don't hold", None),
        ("bid 1 or 2", None),
        ("bid 1\nactually no", None),
        ("Bob will hold", None),
        ("give 1 to Rob", None),
    ],
)
def test_words_are_matched_against_the_legal_moves(message, read):
    _, book, (ann, _, _) = start()
    assert book.consider(ann, message).orders == ([read] if read else [])


def test_an_order_is_played_and_others_wait_their_turn():
    match, book, (ann, bob, _) = start()
    assert "no move to make now" in str(book.record(bob, "hold").problem)
    book.record(ann, "I bid 1")
    assert Resolver(match, book).run().moves == ["Ann: bid 1"]
    assert book.written(ann) == []
