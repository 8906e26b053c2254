"""How long each player takes to answer. It is for the moderator alone."""

from datetime import datetime, timedelta
from itertools import groupby
from typing import NamedTuple

from modassist.engine import Player
from modassist.game.api import Game
from modassist.store import times
from modassist.store.records import Received


class Pace(NamedTuple):
    waits: list[timedelta]
    """For each question, from the post that asked it to the last order before the game went on."""
    missed: int
    """How often a default was played for them."""
    waiting: timedelta | None
    """How long the open question has waited for them."""

    @property
    def usual(self) -> timedelta | None:
        """The median."""
        ranked, middle = sorted(self.waits), len(self.waits) // 2
        return (ranked[middle] + ranked[~middle]) / 2 if ranked else None


def paces(game: Game) -> dict[str, Pace]:
    """A silent step counts as part of the post before it, so that no count gives one away."""
    posts = [
        list(steps) for _, steps in groupby(range(game.number + 1), game.narrator.public_number)
    ]
    answered: dict[tuple[int, str], datetime] = {}
    for record in game.log.standing(Received):
        is_order = any(
            not order.partition(" ")[0].endswith(":") for order in record.read
        )  # no note
        if record.at and is_order:
            answered[record.number, record.player] = record.at
    posted = game.log.posting_times()
    asked = {steps[0]: posted.get(steps[0]) or _written_at(game, steps[0]) for steps in posts}
    return {each.name: _pace(game, each, posts, asked, answered) for each in game.players}


def _written_at(game: Game, number: int) -> datetime | None:
    return game.history[number - 1].at if number else game.log.dealt_at()


def _pace(
    game: Game,
    player: Player,
    posts: list[list[int]],
    asked: dict[int, datetime | None],
    answered: dict[tuple[int, str], datetime],
) -> Pace:
    narrator, seated_at = game.narrator, game.narrator.seated_at().get(player.seat, 0)
    waits: list[timedelta] = []
    missed, since = 0, None
    is_needed = player.name in game.needed()
    for steps in (each for each in posts if each[0] >= seated_at):
        if not narrator.had_to_answer(player, steps[0]):
            since = None
            continue
        since, name = since or asked[steps[0]], narrator.names_at(steps[0])[player.seat]
        orders = [answered[step, name] for step in steps if (step, name) in answered]
        is_open = steps[-1] == game.number
        if not is_open and name in game.history[steps[-1]].defaulted:
            missed, since = missed + 1, None
        elif since and orders and not (is_open and is_needed):
            waits.append(max(max(orders) - since, timedelta()))
            since = None
        elif not is_open and game.first_asked(steps[-1] + 1) > steps[0]:
            since = None  # the order was typed into the file, or the question became void
    return Pace(waits, missed, times.now() - since if since and is_needed else None)
