"""How many messages a game takes, by hand and by mail, with the settings that `new` writes."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from modassist.exchange.messages import tick_off
from modassist.exchange.outbox import owed
from modassist.game import Game
from modassist.game.creation import new_game
from modassist.rules import Ruleset
from modassist.simulate.demo import play_demo, play_demo_singly
from modassist.store import times
from modassist.store.seats import Seat

MAILBOX = "moderator@example.org"


class Traffic(NamedTuple):
    """Of one game. Receipts, reminders and the closing post are not counted."""

    posts: int
    """The opening post is one, and a silent step is none."""
    pastes: int
    """If everybody plays on a forum: the posts and the private messages."""
    mails: int
    """If everybody plays by mail: to all players together."""


def deal(
    ruleset: Ruleset[Any],
    names: Sequence[str],
    seed: str,
    options: Mapping[str, Any] | None = None,
    setup: Mapping[str, Any] | None = None,
    *,
    by_mail: bool,
) -> Game:
    seats = [
        Seat(name, email=(f"player{seat}@example.org",) if by_mail else ())
        for seat, name in enumerate(names, 1)
    ]
    tables = {"setup": setup, "mail": {"address": MAILBOX} if by_mail else None}
    tables = {name: table for name, table in tables.items() if table}
    return new_game(ruleset, seats, seed=seed, options=options, tables=tables)


def each_step(game: Game, *, with_orders: bool) -> Iterator[object]:
    """Bots play it to the end. It yields whenever a moderator would run `send`."""
    yield None
    yield from play_demo(game) if with_orders else play_demo_singly(game)


def posts_of(game: Game) -> int:
    return game.narrator.public_number(game.number) + 1


def count_messages(game: Game, *, with_orders: bool) -> int:
    """Each is ticked off without being written, which would take far longer."""
    count = 0
    for _ in each_step(game, with_orders=with_orders):
        for message in owed(game):
            tick_off(game, message, str(count := count + 1), times.now())
    return count


def traffic(by_hand: Game, by_mail: Game, *, with_orders: bool) -> Traffic | None:
    """The two are one deal, and so go the same way. None if the bots do not finish it."""
    pastes, mails = (count_messages(each, with_orders=with_orders) for each in (by_hand, by_mail))
    return Traffic(posts_of(by_hand), pastes, mails) if by_hand.over else None
