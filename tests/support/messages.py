"""Scores files of players' messages. A case's name begins with "plain", "chatty" or "trap"."""

import re
import tomllib
from collections import Counter
from typing import NamedTuple

from support.cases import position, run_script


class Sample(NamedTuple):
    kind: str
    game: object
    player: str
    text: str
    wanted: list


def samples(paths):
    """Each one's game is as it stands only until the next is asked for."""
    for path in paths:
        document = tomllib.loads(path.read_text("utf-8"))
        for case in document["case"]:
            game = position(document["game"], **case)
            for line in filter(None, map(str.strip, case["script"].splitlines())):
                if not line.startswith("~ "):
                    run_script(game, line)
                    continue
                while forced := [n for n, m in game.status()["waiting"].items() if m == ["pass"]]:
                    game.play(forced[0], "pass")
                said, _, wanted = line[2:].rpartition(" => ")
                player, _, text = said.partition(": ")
                orders = [] if wanted == "refused" else comparable(wanted.split("; "))
                yield Sample(
                    case["name"].split()[0], game, player, text.replace("\\n", "\n"), orders
                )


def comparable(orders):
    """With no suits, and sorted where their order means nothing."""
    orders = [re.sub(r" (10|[2-9JQKA])[SHDC]\b", "", order) for order in orders]
    is_a_set = all(each.startswith(("discard ", "give ", "always ", "never ")) for each in orders)
    return sorted(orders) if is_a_set else orders


def score(paths):
    count = Counter()
    for kind, game, player, text, wanted in samples(paths):
        reading = game.read(player, text)
        stored, offer = comparable(reading.orders), comparable(next(iter(reading.offers), []))
        is_wrong = bool(stored) and stored != wanted
        count.update(
            {
                kind: 1,
                (kind, "found"): bool(wanted) and (stored or offer) == wanted,
                (kind, "sure"): reading.sure and not is_wrong,
                (kind, "offered"): bool(offer),
                (kind, "wrong"): is_wrong,
                (kind, "wrong and sure"): is_wrong and reading.sure,
            }
        )
    return count
