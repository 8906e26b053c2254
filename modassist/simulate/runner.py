"""Plays many games, in batches, on several cores."""

import gc
import os
import signal
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from modassist.engine import Table
from modassist.rules import Ruleset, find_ruleset
from modassist.simulate.bots import MOVE_LIMIT, GameLength, play_singly, play_with_orders, seat_bots
from modassist.simulate.traffic import deal, traffic

_BATCH_OF_QUICK, _BATCH_OF_SLOW = 50, 5
_MOST_JOBS = 61  # Windows can wait for no more


class Experiment(NamedTuple):
    """What to simulate. It holds only plain values, so it can be sent to another process."""

    game: str
    names: Sequence[str]
    options: Mapping[str, Any]
    setup: Mapping[str, Any]
    seed: str
    games: int
    sample: int
    """How many of the deals are played again, with orders."""
    move_limit: int = MOVE_LIMIT
    counted: int = 0
    """How many of the deals are played again in both ways, to count their messages."""


class Totals:
    """Whole numbers only, so that the order of adding cannot change a result."""

    def __init__(self) -> None:
        self.finished = 0
        self.unfinished: list[int] = []
        self.measures: Counter[tuple[str, int]] = Counter()
        """How many games had this number of moves, of waits, of turns and so on."""
        self.sums: Counter[str] = Counter()
        self.seats: Counter[tuple[str, str]] = Counter()
        """By trait and value, such as ("role", "outlaw"); so are the next two."""
        self.wins: Counter[tuple[str, str]] = Counter()
        self.games: Counter[tuple[str, str]] = Counter()
        self.no_winner = 0
        self.traffic: Counter[str] = Counter()
        """The "games" whose messages were counted, and the sums of their `Traffic`."""

    def count(self, ruleset: Ruleset[Any], table: Table[Any], length: GameLength) -> None:
        numbers = {**ruleset.tallies(table), **length._asdict()}
        self.finished += 1
        self.no_winner += not table.winners
        self.sums.update(numbers)
        self.measures.update(each for each in numbers.items() if "/" not in each[0])
        present = set()
        for player in table.players:
            traits = [*ruleset.traits(table, player).items(), ("seat", str(player.seat + 1))]
            present.update(traits)
            self.seats.update(traits)
            if player in table.winners:
                self.wins.update(traits)
        self.games.update(present)

    def add(self, other: "Totals") -> None:
        self.finished += other.finished
        self.unfinished += other.unfinished
        self.no_winner += other.no_winner
        self.measures.update(other.measures)
        self.sums.update(other.sums)
        self.seats.update(other.seats)
        self.wins.update(other.wins)
        self.games.update(other.games)
        self.traffic.update(other.traffic)


class _Batch(NamedTuple):
    experiment: Experiment
    numbers: range
    with_orders: bool
    counts_messages: bool


def simulate(
    experiment: Experiment,
    jobs: int | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> tuple[Totals, Totals]:
    """The totals of the games played singly, and of the sample played with orders."""
    # A bad setting is refused here, before any process starts.
    find_ruleset(experiment.game).start(
        experiment.names, experiment.seed, experiment.options, experiment.setup
    )
    batches = [
        _Batch(experiment, range(games)[first : first + size], with_orders, counts_messages)
        for games, size, with_orders, counts_messages in (
            (experiment.counted, 1, False, True),
            (experiment.counted, 1, True, True),
            (experiment.sample, _BATCH_OF_SLOW, True, False),
            (experiment.games, _BATCH_OF_QUICK, False, False),
        )
        for first in range(0, games, size)
    ]
    singly, sampled = Totals(), Totals()
    jobs = min(jobs or _cores(), len(batches), _MOST_JOBS)
    done = 0
    for batch, totals in zip(batches, _results(batches, jobs), strict=True):
        (sampled if batch.with_orders else singly).add(totals)
        done += len(batch.numbers)
        progress(done, experiment.games + experiment.sample + 2 * experiment.counted)
    return singly, sampled


def _cores() -> int:
    """Those that this process may use, where the system says."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _results(batches: Sequence[_Batch], jobs: int) -> Iterator[Totals]:
    if jobs == 1:
        yield from map(_play_batch, batches)
        return
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    # Spawn is all that Windows has, and is safe beside the progress bar's thread.
    pool = ProcessPoolExecutor(jobs, get_context("spawn"), _start_worker, gc.get_threshold())
    try:
        yield from pool.map(_play_batch, batches)
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(*gc_threshold: int) -> None:
    gc.set_threshold(*gc_threshold)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl+C


def _play_batch(batch: _Batch) -> Totals:
    experiment, totals = batch.experiment, Totals()
    ruleset = find_ruleset(experiment.game)
    for number in batch.numbers:
        seed = game_seed(experiment, number)
        try:
            if batch.counts_messages:
                _count_messages(batch, ruleset, seed, totals)
            elif not _play(batch, ruleset, seed, totals):
                totals.unfinished.append(number)
        except Exception as error:
            raise RuntimeError(f'A bot or a rule failed in the game with seed "{seed}".') from error
    return totals


def _play(batch: _Batch, ruleset: Ruleset[Any], seed: str, totals: Totals) -> bool:
    """Returns whether the game was finished."""
    experiment = batch.experiment
    match = ruleset.start(experiment.names, seed, experiment.options, experiment.setup)
    bots = seat_bots(ruleset, match, seed)
    if batch.with_orders:
        length = play_with_orders(ruleset, match, bots, experiment.move_limit)
    else:
        length = play_singly(match, bots, experiment.move_limit)
    if match.table.over:
        totals.count(ruleset, match.table, length)
    return match.table.over


def _count_messages(batch: _Batch, ruleset: Ruleset[Any], seed: str, totals: Totals) -> None:
    experiment = batch.experiment
    games = (
        deal(ruleset, experiment.names, seed, experiment.options, experiment.setup, by_mail=by_mail)
        for by_mail in (False, True)
    )
    if counts := traffic(*games, with_orders=batch.with_orders):
        totals.traffic.update(games=1, **counts._asdict())


def game_seed(experiment: Experiment, number: int) -> str:
    return f"{experiment.seed}/{number + 1}"
