"""Bots play one game in memory, as people would: by sending orders to the moderator."""

from collections.abc import Iterator
from contextlib import suppress

from modassist.errors import NothingToResolveError, OrderError
from modassist.game import Game
from modassist.simulate.bots import MOVE_LIMIT, TRIES, messages, seat_bots


def play_demo(game: Game) -> Iterator[list[tuple[str, str]]]:
    """After each `resolve`, yields who sent what for it. It stops at the move limit."""
    bots = seat_bots(game.ruleset, game.match, game.seed)
    moves = 0
    while not game.over and moves < MOVE_LIMIT:
        sent = []
        for tries in range(1, TRIES + 1):
            for player, text in messages(game.match, game.book, bots) if game.missing() else ():
                with suppress(OrderError):  # like a person, it is asked again
                    game.record(player.name, text)
                    sent.append((player.name, text))
            with suppress(NothingToResolveError):
                game.resolve(defaults=tries == TRIES)
                break
        else:
            return
        moves += len(game.history[-1].moves)
        yield sent
