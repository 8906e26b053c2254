"""One game between bots, played in either of two ways.

A wait is a point at which the game cannot go on until some player sends something new.
"""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from modassist.engine import Match, Player
from modassist.game.order_form import still_needed
from modassist.orders.book import OrderBook
from modassist.orders.resolver import Resolver, missing
from modassist.rules import Bot, Ruleset

MOVE_LIMIT = 5_000
TRIES = 3
"""How often a bot may send orders that move nothing, before it gets the default."""

_NAMES = "Ann Bob Cy Di Eve Finn Gus Hana Ivo Jo Kai Lena Mo Nia Otto Pia Quinn Rui Sol Tess"


class GameLength(NamedTuple):
    """`defaults` counts the moves that were made for a bot whose orders gave none."""

    moves: int
    waits: int
    defaults: int = 0


def bot_names(ruleset: Ruleset[Any], count: int | None, usual: int) -> list[str]:
    """`count` names, or else as near to `usual` as the game allows."""
    if count is None:
        count = min(sorted(ruleset.player_counts), key=lambda each: abs(each - usual))
    return _NAMES.split()[:count]


def seat_bots(ruleset: Ruleset[Any], match: Match, seed: str) -> list[Bot]:
    random = Random(seed)
    return [ruleset.bot(match.table, player, random) for player in match.table.players]


def play_singly(match: Match, bots: Sequence[Bot], move_limit: int) -> GameLength:
    """Each bot answers one question at a time. Those who are asked early answer in that wait."""
    table, play = match.table, match.make
    interjecting = [bot for bot in bots if type(bot).interject is not Bot.interject]
    moves = waits = 0
    topic: object = None
    early: set[Player] = set()
    while (question := table.question) and moves < move_limit:
        for bot in interjecting:
            if (move := bot.interject()) is not None:
                play(bot.player, move)
                moves += 1
                break
        else:
            waiting = match.waiting
            if early and early.issuperset(waiting) and question.topic == topic:
                early.difference_update(waiting)
            else:
                waits += 1
                if upcoming := question.upcoming():
                    topic, early = question.topic, set(upcoming)
            for player in waiting:
                play(player, bots[player.seat].move(question))
            moves += len(waiting)
    return GameLength(moves, waits)


def messages(match: Match, book: OrderBook, bots: Sequence[Bot]) -> list[tuple[Player, str]]:
    """What the bots send to the latest post: those who are missing, or are asked early."""
    question = match.table.question
    assert question is not None
    return [
        (player, bots[player.seat].message(question, book.orders[player]))
        for player in still_needed(match, book)
    ]


def play_with_orders(
    ruleset: Ruleset[Any], match: Match, bots: Sequence[Bot], move_limit: int
) -> GameLength:
    """Bots write queued and standing orders, which are read and resolved as people's are."""
    table = match.table
    book = OrderBook(table, ruleset.reader(table, dict.fromkeys(table.players, ())))
    moves = waits = defaults = tries = 0
    while table.question and moves < move_limit and tries <= TRIES:
        if missing(match, book):
            waits += 1
            for player, text in messages(match, book, bots):
                book.record(player, text)
        tries += 1
        resolver = Resolver(match, book).run(missing(match, book) if tries == TRIES else ())
        moves += len(resolver.moves)
        defaults += len(resolver.defaulted)
        tries = 0 if resolver.moves else tries
    return GameLength(moves, waits, defaults)
