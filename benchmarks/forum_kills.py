"""Play whole games on the forums' stand-ins, while `watch` is killed and its connections are cut.

    python benchmarks/forum_kills.py [--faults 40] [--seed 1] [KIND...]

Each kind of forum gets games until it has had so many faults.

A fault falls on a random request, before or after the forum has acted on it. Half are cut
connections. The rest are kills, at once or up to 0.1 seconds later, which reaches the saves too.
"""

import argparse
import os
import sys
import time
from collections import Counter
from itertools import cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.forums.games import STAND_INS, ForumGame, game_text
from support.forums.playing import UNASKED, Players, check, play_under_watch
from support.forums.server import SECRET, Clock, CutError

from modassist.channels.forums.account import PASSWORD_VARIABLE

GAMES = ("cash-n-guns", "bang", "rival-gangs")
REQUESTS_PER_FAULT = 16
WITHOUT_WAITS = """
from modassist.channels.forums import web
from modassist.cli import main
web.pause = lambda seconds: None
main()
"""


def play(kind, game, folder, random):
    forum, faults, kill_at = STAND_INS[kind](Clock()), Counter(), []
    forum.flood = forum.form_seconds = 0
    forum.a_minute = 10**9

    def disturb(request):
        if kill_at or random.random() > 0.5 / REQUESTS_PER_FAULT:
            return
        if random.random() < 0.5:
            faults["cuts"] += 1
            raise CutError
        delay = random.choice([0, random.random() / 10])
        kill_at.append(time.monotonic() + delay)
        time.sleep(0 if delay else 0.05)  # so that it is still waiting for this answer

    def should_kill():
        if is_due := bool(kill_at) and time.monotonic() >= kill_at[0]:
            faults["kills"] += 1
            kill_at.clear()
        return is_due

    path = folder / f"{kind}-{game}.toml"
    text = game_text(forum, game, setup="", more=f'poll = "0.1s"{UNASKED}')
    path.write_text(text, encoding="utf-8")
    table = ForumGame(path, forum)
    players, forum.before, forum.after = Players(table, random.random()), disturb, disturb
    command = [sys.executable, "-c", WITHOUT_WAITS]
    play_under_watch(table, players, command, should_kill, patience=300)
    forum.close()
    check(table, players)
    orders = players.written.total()
    print(f"{kind}, {game}: {table.game.number} posts, {orders} orders, {dict(faults)}", flush=True)
    return faults


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faults", type=int, default=40)
    parser.add_argument("kinds", nargs="*", default=list(STAND_INS))
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    total = Counter()
    for kind in options.kinds:
        random, faults = Random(f"{options.seed} {kind}"), Counter()
        games = islice(cycle(GAMES), list(STAND_INS).index(kind), None)
        while faults.total() < options.faults:
            with TemporaryDirectory() as folder:
                os.environ.update({PASSWORD_VARIABLE: SECRET, "XDG_STATE_HOME": folder})
                faults += play(kind, next(games), Path(folder), random)
        total += faults
    print(f"{dict(total)}: nothing was lost, doubled or sent astray.")


if __name__ == "__main__":
    main()
