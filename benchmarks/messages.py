"""How much mail a player gets for each post, in real MIME bytes, with a new game's settings.

python benchmarks/messages.py [GAME] [--players 5] [--games 5]
"""

import argparse
import sys
from importlib import import_module
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

WAYS = {"one question at a time": False, "queued and standing orders": True}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", nargs="?", default="bang")
    parser.add_argument("--players", type=int, default=5)
    parser.add_argument("--games", type=int, default=5, help="for each way of playing")
    arguments = parser.parse_args()
    weigh = import_module("support.traffic").weigh
    for way, with_orders in WAYS.items():
        games = [
            weigh(arguments.game, arguments.players, f"manual/{number}", with_orders=with_orders)
            for number in range(1, arguments.games + 1)
        ]
        copies, mails, size, _ = map(sum, zip(*games, strict=True))
        picture = max(each.largest_picture for each in games)
        print(
            f"{way}: {mails / copies:.2f} mails and {size / copies / 1000:.1f} kB for each player"
            f" and post; {size / mails / 1000:.0f} kB a mail; pictures to {picture / 1000:.0f} kB"
        )


if __name__ == "__main__":
    main()
