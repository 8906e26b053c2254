"""Games of BANG! played by bots: move by move, or by messages through the order book."""

from random import Random

from support.bang import MOST_MOVES, NAMES

from modassist.orders.book import OrderBook
from modassist.orders.resolver import Resolver, asked_early, missing
from modassist.rules.bang import RULESET


def deal(number, players=5, names=None, **options):
    match = RULESET.start(names or NAMES[:players], f"bots {number}", options)
    random = Random(number)
    return match, {each: RULESET.bot(match.table, each, random) for each in match.table.players}


def play_by_moves(match, bots, watch=None):
    for _ in range(MOST_MOVES):
        if match.table.over:
            return match
        player = match.waiting[0]
        if watch:
            watch(player)
        match.play(player, bots[player].move(match.table.question))
    raise AssertionError("the game does not end")


def reloaded(book):
    """The book as the next command would find it. Nothing may be lost or changed on the way."""
    again = OrderBook(book.table, RULESET.reader(book.table, {}))
    for player, orders in book.orders.items():
        again.load(player, book.written(player))
        found = list(map(_meaning, again.orders[player]))
        assert found == list(map(_meaning, orders)), (book.written(player), again.faults)
    return again


def _meaning(order):
    """A planned step whose time has come is read back as an ordinary one."""
    return type(getattr(order, "step", order)), order.slot, order.text


def play_by_messages(match, bots, *, reload=False):
    """Returns the number of waits."""
    table = match.table
    book = OrderBook(table, RULESET.reader(table, {}))
    waits = 0
    while not table.over:
        needed = [*missing(match, book), *asked_early(match, book)]
        waits += bool(needed)
        for player in needed:
            text = bots[player].message(table.question, book.orders[player])
            receipt = book.record(player, text)
            assert not receipt.problem, (text, receipt.problem)
        book = reloaded(book) if reload else book
        assert Resolver(match, book).run().moves and waits < MOST_MOVES
    return waits
