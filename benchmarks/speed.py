"""Measures the speed of commands, bots and replay, and how cost grows with history.

python benchmarks/speed.py [--runs 15] [--keep FOLDER]

docs/speed.md has the method. It reads peak memory with wait4, so it needs Linux or macOS.
"""

import argparse
import compileall
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

import modassist
from modassist import Game
from modassist.game.creation import new_game
from modassist.game.replay import Replay
from modassist.rules import find_ruleset
from modassist.simulate.bots import bot_names
from modassist.simulate.demo import play_demo
from modassist.store.seats import Seat

GAMES = {"cash-n-guns": {}, "bang": {"dodge_city": True}, "rival-gangs": {"dodge_city": True}}
DEALS = 5
DOES_NOTHING = """
import typer
app = typer.Typer()
@app.command()
def command() -> None: ...
app()
"""
MODASSIST = "from modassist.cli import main; main()"
# A child's peak memory includes its parent's at the fork, so a small process starts each one.
LAUNCHER = """
import os, subprocess, sys, time
start = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
output = child.stdout.read()
_, status, usage = os.wait4(child.pid, 0)
print(time.perf_counter() - start, usage.ru_maxrss)
sys.exit(output.decode() if status else 0)
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def run(program: str, *arguments: object) -> Cost:
    python = [sys.executable, "-P", "-c"]
    command = [*python, LAUNCHER, *python, program, *map(str, arguments)]
    seconds, peak = subprocess.check_output(command).split()
    return Cost(float(seconds), int(peak) / (2**20 if sys.platform == "darwin" else 2**10))


def typical(costs: list[Cost]) -> Cost:
    return Cost(median(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))


def played(name: str, seed: str) -> Game:
    ruleset = find_ruleset(name)
    seats = [Seat(player) for player in bot_names(ruleset, 8, 8)]
    game = new_game(ruleset, seats, seed=seed, options=GAMES[name])
    for _ in play_demo(game):
        pass
    return game


def late_game(name: str) -> Game:
    """The game of middle length among a few, with the orders for its last post but one on file."""
    games = sorted((played(name, f"speed {deal}") for deal in range(DEALS)), key=moves_in)
    game = games[DEALS // 2]
    del game.file.history[-1]
    game.file.orders = dict(game.file.history.pop().orders)
    game.file.log[:] = [entry for entry in game.file.log if entry.number <= len(game.file.history)]
    return Game.loads(game.file.dumps())


def moves_in(game: Game) -> int:
    return sum(len(entry.moves) for entry in game.file.history)


def commands(text: str, folder: Path, runs: int) -> dict[str, Cost]:
    """In turns, so that a busy moment slows them all alike. The first turn warms the caches."""
    costs: dict[str, list[Cost]] = {"nothing": [], "status": [], "resolve": []}
    file = folder / "game.toml"
    for _ in range(runs + 1):
        shutil.rmtree(folder / "game", ignore_errors=True)
        file.write_text(text, encoding="utf-8")
        costs["nothing"].append(run(DOES_NOTHING))
        costs["status"].append(run(MODASSIST, "status", file))
        costs["resolve"].append(run(MODASSIST, "resolve", file))
    return {name: typical(each[1:]) for name, each in costs.items()}


def report_commands(label: str, game: Game, folder: Path, runs: int) -> dict[str, Cost]:
    text = game.dumps()
    costs = commands(text, folder, runs)
    nothing = costs["nothing"].seconds
    print(f"{label}: {game.number} posts, {moves_in(game)} moves, {len(text) // 1000} kB")
    for name, (seconds, megabytes) in costs.items():
        print(f"  {name:8} {seconds * 1000:6.0f} ms {seconds / nothing:5.2f}x {megabytes:4.0f} MB")
    return costs


def long_game(usual: Game) -> Game:
    """BANG! with ten times the moves: players who end each turn at once never finish."""
    ruleset = usual.ruleset
    seats = [Seat(player.name) for player in usual.table.players]
    game = new_game(ruleset, seats, seed="long", options=GAMES["bang"])
    while moves_in(game) < 10 * moves_in(usual) or game.number < 10 * usual.number:
        answer_idly(game)
        game.resolve()
    answer_idly(game)
    return game


def answer_idly(game: Game) -> None:
    waiting = game.status()["waiting"]
    for name in game.missing():
        game.record(name, "end" if "end" in waiting[name] else waiting[name][0])


def report_growth(usual: Game, before: dict[str, Cost], folder: Path, runs: int) -> None:
    after = report_commands("bang, ten times as long", long_game(usual), folder, runs)
    drift = after["nothing"].seconds / before["nothing"].seconds  # of the machine's own speed
    for name in ("status", "resolve"):
        seconds = after[name].seconds / before[name].seconds / drift
        megabytes = after[name].megabytes / before[name].megabytes
        print(f"  {name:8} grows {seconds:.1f}x in time and {megabytes:.1f}x in memory")


def report_replay(name: str, game: Game) -> None:
    times = []
    for _ in range(50):
        start = time.perf_counter()
        Replay(game.file, game.ruleset)
        times.append(time.perf_counter() - start)
    print(f"replay {name}: {moves_in(game) / median(times):,.0f} moves a second")


def report_bots(games: int) -> None:
    for jobs in (1, 2):
        arguments = ["bang", "--players=5", f"--games={games}", f"--jobs={jobs}", "--seed=speed"]
        seconds = run(MODASSIST, "simulate", *arguments).seconds
        print(f"simulate bang, 5 players, --jobs {jobs}: {games / seconds:.0f} games a second")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=15)
    parser.add_argument("--keep", type=Path, help="write the late games here, to profile them")
    arguments = parser.parse_args()
    compileall.compile_dir(modassist.__path__[0], quiet=1)  # as pip does
    games = {name: late_game(name) for name in GAMES}
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = scratch
        folder = Path(scratch)
        costs = {}
        for name, game in games.items():
            if arguments.keep:
                (arguments.keep / f"{name}.toml").write_text(game.dumps(), encoding="utf-8")
            costs[name] = report_commands(name, game, folder, arguments.runs)
        report_growth(games["bang"], costs["bang"], folder, arguments.runs)
    for name, game in games.items():
        report_replay(name, game)
    report_bots(200 * arguments.runs)


if __name__ == "__main__":
    main()
