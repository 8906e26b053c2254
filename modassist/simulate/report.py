"""Totals as figures with 95% confidence intervals: what `simulate --json` prints."""

from itertools import chain, repeat
from math import sqrt
from statistics import fmean, median, stdev
from typing import Any

from modassist.engine import View
from modassist.simulate.runner import Experiment, Totals, game_seed

_Z = 1.96
_DIGITS = 4
_NOT_LENGTHS = ("waits", "defaults")


def report(experiment: Experiment, singly: Totals, sampled: Totals) -> View:
    lengths = sorted({name for name, _ in singly.measures}.difference(_NOT_LENGTHS))
    return {
        "game": experiment.game,
        "players": list(experiment.names),
        "options": dict(experiment.options),
        "seed": experiment.seed,
        "move_limit": experiment.move_limit,
        **_endings(experiment, singly),
        "no_winner": singly.no_winner,
        "wins": _wins(singly),
        "length": {name: _spread(singly, name) for name in lengths},
        "rates": _rates(singly),
        "waits": {"singly": _waits(experiment, singly), "with_orders": _waits(experiment, sampled)},
        "messages": {
            "singly": _messages(experiment, singly),
            "with_orders": _messages(experiment, sampled),
        },
    }


def wilson(rate: float, trials: int) -> tuple[float, float]:
    """Wilson's score interval, which holds near 0 and 1 too."""
    pull = _Z**2 / trials
    middle = (rate + pull / 2) / (1 + pull)
    reach = _Z * sqrt(max(0, rate * (1 - rate) + pull / 4) / trials) / (1 + pull)
    return max(0, middle - reach), min(1, middle + reach)


def _rate(count: int, of: int, trials: int) -> View:
    low, high = wilson(count / of, trials)
    figures = {"rate": count / of, "low": low, "high": high}
    return {"count": count, "of": of, **_rounded(figures)}


def _rounded(figures: dict[str, float]) -> View:
    return {key: round(value, _DIGITS) for key, value in figures.items()}


def _endings(experiment: Experiment, totals: Totals) -> View:
    return {
        "games": totals.finished + len(totals.unfinished),
        "unfinished": len(totals.unfinished),
        "unfinished_seeds": [game_seed(experiment, number) for number in totals.unfinished],
    }


def _wins(totals: Totals) -> View:
    """Seats of one game win or lose together, so the interval counts games and not seats."""
    wins: View = {}
    for key in sorted(totals.seats, key=lambda each: (each[0], each[1].zfill(2))):
        trait, value = key
        rate = _rate(totals.wins[key], totals.seats[key], totals.games[key])
        wins.setdefault(trait, {})[value] = rate
    return wins


def _spread(totals: Totals, name: str) -> View:
    counted = sorted((value, n) for (key, value), n in totals.measures.items() if key == name)
    values = list(chain.from_iterable(repeat(*each) for each in counted))
    values = [0] * (totals.finished - len(values)) + values  # games that had no such tally
    mean = fmean(values)
    reach = _Z * stdev(values) / sqrt(len(values)) if len(values) > 1 else 0
    figures = {"mean": mean, "low": mean - reach, "high": mean + reach, "median": median(values)}
    return {**_rounded(figures), "min": min(values), "max": max(values)}


def _rates(totals: Totals) -> View:
    """Each tally "group/item/part", as a share of "group/item/of"."""
    rates: dict[str, dict[str, dict[str, Any]]] = {}
    for key, count in sorted(totals.sums.items()):
        stem, _, part = key.rpartition("/")
        if part != "of" and (of := totals.sums[f"{stem}/of"]):
            group, _, item = stem.partition("/")
            rates.setdefault(group, {}).setdefault(item, {})[part] = _rate(count, of, of)
    return rates


def _waits(experiment: Experiment, totals: Totals) -> View:
    turns = totals.sums["turns"]
    return {
        **_endings(experiment, totals),
        "per_game": _spread(totals, "waits") if totals.finished else None,
        "per_turn": round(totals.sums["waits"] / turns, _DIGITS) if turns else None,
        "defaults": totals.sums["defaults"],
    }


def _messages(experiment: Experiment, totals: Totals) -> View | None:
    """Means for a game. None if no game was counted."""
    sums = totals.traffic
    if not (games := sums["games"]):
        return None
    mails = sums["mails"] / len(experiment.names)
    figures = {
        "posts": sums["posts"] / games,
        "pastes": sums["pastes"] / games,
        "mails_per_player": mails / games,
        "mails_per_player_and_post": mails / sums["posts"],
    }
    return {"games": games, **_rounded(figures)}
