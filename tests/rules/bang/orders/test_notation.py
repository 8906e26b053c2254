"""Listed moves read as themselves, and orders on file read back, whatever the players' names."""

from random import Random

import pytest
from support.bang import random_move
from support.cowboys import deal, reloaded
from support.forum_table import Forum

from modassist.orders.book import OrderBook
from modassist.orders.resolver import Resolver
from modassist.rules.bang import RULESET

CASTS = [
    ["Ann", "Bob", "Cy", "Di", "Ed"],
    ["Beer", "Sid", "Sheriff", "deck", "end"],
    ["Kit Carlson", "Missed!", "hand", "always", "Bob; pass"],
    ['say "hi"', "[b]x", "2", "at Bob", "any", "Will", "6H", "dodge?"],
]
STANDING = (
    *("always dodge", "fight duels at 2 life", "never fight", "always beer", "always pick hand"),
    *("prefer Missed!, Beer, any", "always draw deck", "always keep BANG!, Beer", "cancel"),
)


@pytest.mark.parametrize("number", range(len(CASTS)))
def test_random_orders_survive_reloading(number):
    """Anyone sends anything that they might; every wait reloads the book."""
    match, _ = deal(number, names=CASTS[number], dodge_city=True)
    table, random = match.table, Random(number)
    book = OrderBook(table, RULESET.reader(table, {}))
    for _ in range(40):
        if table.over:
            break
        book = reloaded(book)
        for player in match.waiting:
            moves = list(table.question.moves(player))
            fresh = OrderBook(table, book.reader)
            for move in random.sample(moves, min(len(moves), 6)):
                assert fresh.record(player, str(move)).orders == [str(move)]
                assert fresh.choose(player, table.question).move == move
                fresh.clear(player)
            for _ in range(3):
                book.record(player, str(random_move(random, moves)))
        for player in table.living:
            card = random.choice([*player.hand, *table.on_offer, "Beer"])
            book.record(player, random.choice([f"play {card}", f"take {card}", "pass"]))
        words = random.choice(STANDING)
        assert book.record(random.choice(table.living), words).orders == [words]
        book = reloaded(book)
        Resolver(match, book).run()


def test_a_players_name_beats_a_character_or_the_role():
    forum = Forum(
        names=["Ann", "Sheriff", "Sid", "Samantha"],
        first="Sheriff",
        Ann={"character": "Sid Ketchum"},
        Sheriff={"hand": "Duel"},
        Sid={"character": "Vulture Sam"},
    )
    assert forum.send("Sheriff", "duel Sid") == ["play Duel at Sid"]
    assert forum.send("Sheriff", "instead duel the Sheriff") == ["play Duel at Ann"]
    assert forum.send("Sheriff", "instead duel Ketchum") == ["play Duel at Ann"]
    assert "could mean" in forum.refusal("Sheriff", "instead duel Sam")


def test_a_hidden_character_names_nobody():
    game = Forum(Ann={"hand": "Duel"}, Bob={"character": "Slab the Killer"}).game
    game.table.knows_character = lambda viewer, player: viewer.knows(player)
    assert "names nobody" in str(game.receive("Ann", "duel Slab").problem)


def test_choosing_a_character_in_secret():
    match, _ = deal(1)
    table = match.table
    book, ann = OrderBook(table, RULESET.reader(table, {})), table.players[0]
    first, second = (each.name for each in ann.offered)
    assert book.consider(ann, f"I'll take {first.split()[0]}").orders == [f"choose {first}"]
    assert book.consider(ann, "the second one").orders == [f"choose {second}"]
    assert book.consider(ann, "second").orders == [f"choose {second}"]
    for talk in ("I go first", "I play second", "Hi all! First, thanks for running this."):
        assert book.consider(ann, talk).orders == []
    assert book.consider(ann, f"{first} or {second}").problem
    assert book.consider(ann, first, public_only=True).orders == []
