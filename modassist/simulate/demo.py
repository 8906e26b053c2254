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


def play_demo_singly(game: Game) -> Iterator[None]:
    """As `play_demo`, but each bot answers only the question that the latest post put to it."""
    bots = seat_bots(game.ruleset, game.match, game.seed)
    moves = 0
    while (first := game.question) and moves < MOVE_LIMIT:
        asked = set(map(game.player, game.needed()))
        while (question := game.question) and question.topic == first.topic:
            if not asked.issuperset(waiting := game.match.waiting):
                break
            asked.difference_update(waiting)
            for player in waiting:
                game.play(player.name, str(bots[player.seat].move(question)))
        for bot in bots:
            if not game.over and (move := bot.interject()) is not None:
                game.play(bot.player.name, str(move))
        game.resolve()
        moves += len(game.history[-1].moves)
        yield
