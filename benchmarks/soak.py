"""Play many random games of each kind, and check the rules at every move.

    python benchmarks/soak.py [--games 10000] [--jobs 2] [GAME...]

The checks are those of the drivers in tests/support/. Every other batch has random rulings too.
`bang-events` is BANG! with High Noon, A Fistful of Cards, both and neither, for 3 to 8 players.
"""

import argparse
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib import import_module
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

DRIVERS = {
    "cash-n-guns": ("cash_n_guns", {}),
    "bang": ("bang", {}),
    "bang-events": ("bang", {"events": True}),
    "rival-gangs": ("rival_gangs", {}),
}
BATCH = 50
RULING_CHANCE = 0.02


def play_batch(game, games, first):
    module, keys = DRIVERS[game]
    driver = import_module(f"support.{module}")
    keys = {"rulings": RULING_CHANCE * (first // BATCH % 2), **keys}
    moves = 0
    for number in range(first, min(first + BATCH, games)):
        try:
            moves += len(driver.random_game(number, **keys)[1])
        except Exception as error:
            error.add_note(f"in {module}.random_game({number}, **{keys})")
            raise
    return moves


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="GAME", default=list(DRIVERS))
    parser.add_argument("--games", type=int, default=10_000, help="of each kind")
    parser.add_argument("--jobs", type=int, help="processes; by default, one for each core")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - DRIVERS.keys():
        parser.error(f"{min(unknown)} is not one of {', '.join(DRIVERS)}")
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for game in arguments.names:
            began, firsts = time.monotonic(), range(0, arguments.games, BATCH)
            moves = sum(pool.map(partial(play_batch, game, arguments.games), firsts))
            seconds = time.monotonic() - began
            print(f"{game}: {arguments.games:,} games, {moves:,} moves, {seconds:.0f} s, no fault")
