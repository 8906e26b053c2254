"""What players can look up. The figures come from `loot.py`, and the words from `topics.toml`."""

from pathlib import Path

from modassist.errors import listed
from modassist.rules.cash_n_guns import loot
from modassist.rules.cash_n_guns.setup import BANGS_DEALT
from modassist.rules.cash_n_guns.state import FATAL_WOUNDS, ROUNDS, Warehouse
from modassist.rules.topics import Topic, annotated


def topics(table: Warehouse) -> list[Topic]:
    def stock(values: dict[str, int]) -> str:
        return listed(f"{loot.COUNTS[card]} of ${value:,}" for card, value in values.items())

    facts = {
        **table.deal.options,
        "rounds": ROUNDS,
        "bangs": BANGS_DEALT,
        "clicks": ROUNDS - BANGS_DEALT,
        "fatal": FATAL_WOUNDS,
        "count": loot.COUNTS,
        "bills": stock(loot.BILLS),
        "diamonds": stock(loot.DIAMONDS),
        "paintings": listed(f"${worth:,}" for worth in loot.PAINTINGS_WORTH[1:]),
    }
    return annotated([], Path(__file__).with_suffix(".toml"), facts)
