"""Measures the speed of commands, bots and replay, and how cost grows with history.

python benchmarks/speed.py [--runs 9] [--release CHECKOUT] [--keep FOLDER] [PART...]

docs/speed.md has the method. It needs the test dependencies, and Linux or macOS for wait4.
"""

import argparse
import compileall
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.mail_servers import ADDRESS, Certificates, free_port
from support.mail_smtp import PASSWORD, USER, SmtpServer

import modassist
from modassist import Game, OrderError
from modassist.engine.notation import split_line
from modassist.exchange.handouts import handouts, write_handouts
from modassist.exchange.messages import tick_off
from modassist.exchange.outbox import owed
from modassist.game.creation import new_game
from modassist.game.replay import Replay
from modassist.rules import find_ruleset
from modassist.simulate.bots import bot_names
from modassist.simulate.demo import play_demo
from modassist.store import times
from modassist.store.entries import texts_of
from modassist.store.seats import Seat

GAMES = {"cash-n-guns": {}, "bang": {"dodge_city": True}, "rival-gangs": {"dodge_city": True}}
PARTS = ("commands", "long", "send", "replay", "bots")
DEALS = 5
POSTS_BACK = 45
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


def run(program: str, *arguments: object, **how) -> Cost:
    python = [sys.executable, "-P", "-c"]
    command = [*python, LAUNCHER, *python, program, *map(str, arguments)]
    seconds, peak = subprocess.check_output(command, **how).split()
    return Cost(float(seconds), int(peak) / (2**20 if sys.platform == "darwin" else 2**10))


def measure(start: Path, commands: list[list[str]], runs: int) -> dict[str, Cost]:
    """Each command runs on a fresh copy of the folder `start`.

    They take turns, so that a busy moment slows them all alike. The first turn warms the caches.
    """
    costs: dict[str, list[Cost]] = {"nothing": [], **{words[0]: [] for words in commands}}
    start.with_suffix(".txt").write_text("\n".join(map(shlex.join, commands)) + "\n")
    for _ in range(runs + 1):
        for words in commands:
            with tempfile.TemporaryDirectory() as copy:
                shutil.copytree(start, copy, dirs_exist_ok=True)
                costs["nothing"].append(run(DOES_NOTHING))
                costs[words[0]].append(run(MODASSIST, *words, cwd=copy))
    typical = {
        name: Cost(median(one.seconds for one in each[1:]), max(one.megabytes for one in each[1:]))
        for name, each in costs.items()
    }
    for name, (seconds, megabytes) in typical.items():
        ratio = seconds / typical["nothing"].seconds
        print(f"  {name:8} {seconds * 1000:6.0f} ms {ratio:5.2f}x {megabytes:4.0f} MB", flush=True)
    return typical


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


def long_game(usual: Game) -> Game:
    """BANG! with ten times the moves: players who end each turn at once never finish."""
    seats = [Seat(player.name) for player in usual.players]
    game = new_game(usual.ruleset, seats, seed="long", options=GAMES["bang"])
    while moves_in(game) < 10 * moves_in(usual) or game.number < 10 * usual.number:
        answer_idly(game)
        game.resolve()
    answer_idly(game)
    return game


def answer_idly(game: Game) -> None:
    waiting = game.status()["waiting"]
    for name in game.missing():
        game.record(name, "end" if "end" in waiting[name] else waiting[name][0])


def other_moves(game: Game, first: int) -> Iterator[tuple[int, str, str, str]]:
    """From that post on: each post, player and move, with each other move that was legal."""
    match = Replay(game.file, game.ruleset, upto=first - 1).match
    for number, entry in enumerate(game.history[first - 1 :], first):
        for line in entry.moves:
            name, old = split_line(line)
            if (player := match.table.roster.get(name)) in match.waiting:
                others = map(str, match.table.question.moves(player))
                yield from ((number, name, old, new) for new in others if new != old)
            match.replay(line)


def an_amendment(game: Game) -> list[str]:
    """The earliest in the last POSTS_BACK posts that leaves all later moves legal."""
    trial = Game.loads(game.dumps())
    for number, name, old, new in other_moves(game, max(game.number - POSTS_BACK, 1)):
        with suppress(OrderError):
            trial.amend(name, new, number, old)
            print(f"  amend goes {game.number - number} posts back")
            return ["amend", name, new, f"--number={number}", f"--instead-of={old}"]
    raise SystemExit("No move of this game can be amended.")


def report_commands(label: str, game: Game, folder: Path, runs: int) -> dict[str, Cost]:
    text = game.dumps()
    print(f"{label}: {game.number} posts, {moves_in(game)} moves, {len(text) // 1000} kB")
    folder.mkdir()
    (folder / "game.toml").write_text(text, encoding="utf-8")
    saved = Game.load(folder / "game.toml")
    for number in range(max(game.number - POSTS_BACK, 0), game.number + 1):
        write_handouts(saved, number, handouts(saved, number))
    mover = game.match.waiting[0].name
    order = texts_of(game.file.orders[mover])[0]
    record = ["record", mover, f"Hi all! Cancel.\n{order}\nThanks"]
    commands = [["status"], ["resolve"], record, ["inbox"], ["log"], ["undo"], an_amendment(game)]
    return measure(folder, commands, runs)


def report_growth(usual: Game, before: dict[str, Cost], folder: Path, runs: int) -> None:
    after = report_commands("bang, ten times as long", long_game(usual), folder, runs)
    drift = after.pop("nothing").seconds / before["nothing"].seconds  # of the machine's own speed
    for name, cost in after.items():
        seconds = cost.seconds / before[name].seconds / drift
        megabytes = cost.megabytes / before[name].megabytes
        print(f"  {name:8} grows {seconds:.1f}x in time and {megabytes:.1f}x in memory")


def report_send(folder: Path, runs: int) -> None:
    """The tenth post of a 5-player BANG! by mail, with an SMTP server on loopback."""
    folder.mkdir()
    certificates = Certificates(folder.parent)
    os.environ["MODASSIST_MAIL_PASSWORD"] = PASSWORD
    with SmtpServer("smtp", free_port(), certificates.server) as smtp:
        ruleset, path = find_ruleset("bang"), folder / "game.toml"
        seats = [Seat(name, email=(f"{name}@example.org",)) for name in bot_names(ruleset, 5, 5)]
        mail = {"address": ADDRESS, "user": USER, "smtp": str(smtp.server)}
        mail["ca_file"] = str(certificates.ca_file)
        game = new_game(ruleset, seats, seed="speed", path=path, tables={"mail": mail})
        steps = play_demo(game)
        while game.number < 10:
            for message in owed(game):
                tick_off(game, message, f"key {len(game.log)}", times.now())
            next(steps)
        game.save()
        before = len(smtp.envelopes)
        print("send, 5-player bang by mail:")
        measure(folder, [["send"]], runs)
        mails = smtp.envelopes[before:]
        pictures = sum(b"image/png" in each.content for each in mails)
        print(f"  {len(mails) // (runs + 1)} mails a run, {pictures // (runs + 1)} with a picture")


def report_replay(name: str, game: Game) -> None:
    seconds = []
    for _ in range(50):
        start = time.perf_counter()
        Replay(game.file, game.ruleset)
        seconds.append(time.perf_counter() - start)
    print(f"replay {name}: {moves_in(game) / median(seconds):,.0f} moves a second")


def report_bots(runs: int, release: Path | None) -> None:
    """With `release`, that checkout's source takes turns with this one."""
    games = 1000
    versions = {"this one": ([], {}), "with --messages 0": (["--messages=0"], {})}
    if release:
        versions["release"] = [], {"PYTHONPATH": str(release)}
    for jobs in (1, 2):
        words = ["bang", "--players=5", f"--games={games}", f"--jobs={jobs}", "--seed=speed"]
        seconds: dict[str, list[float]] = {name: [] for name in versions}
        for _ in range(max(runs // 3, 1)):
            for name, (flags, settings) in versions.items():
                cost = run(MODASSIST, "simulate", *words, *flags, env=os.environ | settings)
                seconds[name].append(cost.seconds)
        rates = ", ".join(f"{name} {games / median(each):.0f}" for name, each in seconds.items())
        print(f"simulate bang, 5 players, --jobs {jobs}, games a second: {rates}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
    parser.add_argument("--runs", type=int, default=9)
    parser.add_argument("--release", type=Path, help="a checkout to compare `simulate` with")
    parser.add_argument("--keep", type=Path, help="copy the games and commands here, to profile")
    arguments = parser.parse_args()
    parts, runs = set(arguments.parts or PARTS), arguments.runs
    for source in filter(None, [modassist.__path__[0], arguments.release]):
        compileall.compile_dir(source, quiet=2)  # as pip does
    needs_games = parts & {"commands", "long", "replay"}
    games = {name: late_game(name) for name in GAMES if needs_games}
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = scratch
        folder = Path(scratch)
        costs = {
            name: report_commands(name, game, folder / name, runs)
            for name, game in games.items()
            if "commands" in parts or ("long" in parts and name == "bang")
        }
        if "long" in parts:
            report_growth(games["bang"], costs["bang"], folder / "long", max(runs // 3, 1))
        if "send" in parts:
            report_send(folder / "send", runs)
        if arguments.keep:
            shutil.copytree(folder, arguments.keep)
    for name, game in games.items() if "replay" in parts else ():
        report_replay(name, game)
    if "bots" in parts:
        report_bots(runs, arguments.release)


if __name__ == "__main__":
    main()
