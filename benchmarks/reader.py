"""How well and how fast messages are read: `python benchmarks/reader.py [FILE.toml ...]`."""

import sys
import time
from pathlib import Path
from statistics import median

TESTS = Path(__file__).parents[1] / "tests"
sys.path.insert(0, str(TESTS))

from support.cases import position  # noqa: E402
from support.messages import samples, score  # noqa: E402

UNITS = ("Bob is rude. ", "bang Bob, ", "and so on ", "Beer ", "[quote]", "if ", "a\n")


def milliseconds(game, player, text):
    start = time.process_time()
    game.read(player, text)
    return 1000 * (time.process_time() - start)


def main():
    paths = list(map(Path, sys.argv[1:])) or sorted(TESTS.glob("orders/messages/*.toml"))
    count = score(paths)
    for kind in ("plain", "chatty", "trap"):
        outcomes = ("found", "sure", "offered", "wrong", "wrong and sure")
        print(f"{kind}: {count[kind]}; " + ", ".join(f"{e} {count[kind, e]}" for e in outcomes))
    times = sorted(milliseconds(*sample[1:4]) for sample in samples(paths))
    print(f"ms a message: median {median(times):.1f}, 95% {times[len(times) * 95 // 100]:.1f}")
    game = position("bang", Ann={"hand": "BANG!, Beer"})
    print("ms for 1,250, 2,500, 5,000, 10,000 and 20,000 characters of:")
    for unit in UNITS:
        texts = (unit * (length // len(unit)) for length in (1250 << n for n in range(5)))
        print(f"{unit!r:18}", *(f"{milliseconds(game, 'Ann', each):7.0f}" for each in texts))


if __name__ == "__main__":
    main()
