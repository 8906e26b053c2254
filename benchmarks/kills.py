"""Kill each writing command at random points, and run many writers at once. Needs fork.

    python benchmarks/kills.py [--kills 1000] [--rounds 10] [COMMAND...]

Each run is forked from a process that has imported everything, so the kills fall in the
command's own work. A run that ends before its kill is checked too, and is not counted.
"""

import argparse
import os
import signal
import subprocess
import sys
import time
from collections import Counter
from contextlib import chdir, contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory, TemporaryFile

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support import writes
from support.cli import MODASSIST, new_heist, run

from modassist import Game
from modassist.cli import main

WRITERS = 20


@contextmanager
def empty_folder():
    with TemporaryDirectory() as folder, chdir(folder):
        yield


def run_forked(write, seconds):
    """Returns whether it was killed, whether it had printed a result, and how long it lived."""
    with TemporaryFile("w+") as out, TemporaryFile("w+") as given:
        given.write(write.stdin)
        given.seek(0)
        if not (child := os.fork()):
            sys.argv, sys.stdin, sys.stdout = ["modassist", *write.command], given, out
            with Path(os.devnull).open("w") as sys.stderr:
                try:
                    main()
                finally:
                    os._exit(0)
        began = time.monotonic()
        if seconds is not None:
            time.sleep(seconds)
            os.kill(child, signal.SIGKILL)
        killed = os.WIFSIGNALED(os.waitpid(child, 0)[1])
        return killed, out.tell() > 0, time.monotonic() - began


def kill_often(name, kills):
    write, random, counts = writes.WRITES[name], Random(name), Counter()
    writes.prepare(write)
    start, old = writes.folder_contents(), writes.game_text()
    run(*write.command, stdin=write.stdin)
    new = writes.game_text()
    writes.put_back(start)
    span = run_forked(write, None)[2]
    checked = {}  # most kills leave one of a few states, and one check of each is enough
    while counts.total() < kills:
        writes.put_back(start)
        killed, printed, _ = run_forked(write, random.uniform(0, span))
        span *= 1.005 if killed else 0.95  # so that about one run in ten outlives its delay
        # `send --done` prints first, so that nothing is ticked off unseen.
        acknowledged = not killed or (printed and name != "send")
        sizes = frozenset((path, len(data)) for path, data in writes.folder_contents().items())
        state = writes.game_text(), sizes, acknowledged
        if state not in checked:
            checked[state] = writes.check_survived(write, old, new, acknowledged=acknowledged)
        counts[checked[state]] += killed
    print(f"{name:8} {counts.total():6} {counts[False]:9} {counts[True]:9} {len(checked):7}")


def write_at_once():
    names = [f"Player {letter}" for letter in "ABCDEFGHIJKLMNOPQRST"[:WRITERS]]
    new_heist(names)
    orders = {name: f"aim {names[at - 1]} bang" for at, name in enumerate(names)}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    writers = [subprocess.Popen([*MODASSIST, "record", *pair], **quiet) for pair in orders.items()]
    while any(writer.poll() is None for writer in writers):
        Game.load(writes.FILE)  # a reader takes no lock, and never finds half a file
        time.sleep(0.05)
    assert [writer.returncode for writer in writers] == [0] * WRITERS
    on_file = Game.load(writes.FILE).book.orders.items()
    assert {player.name: order.text for player, (order,) in on_file} == orders


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("commands", nargs="*", metavar="COMMAND", default=list(writes.WRITES))
    parser.add_argument("--kills", type=int, default=1_000)
    parser.add_argument("--rounds", type=int, default=10, help=f"of {WRITERS} writers at once")
    arguments = parser.parse_args()
    print("command   kills  file old  file new  states")
    for command in arguments.commands:
        with empty_folder():
            kill_often(command, arguments.kills)
    for _ in range(arguments.rounds):
        with empty_folder():
            write_at_once()
    print(f"{WRITERS} writers at once, {arguments.rounds} times: every order is on file.")
