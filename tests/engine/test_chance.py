from collections import Counter

from modassist.engine import Chance


def shuffled(seed, *name, size=10):
    items = list(range(size))
    Chance(seed).stream(*name).shuffle(items)
    return items


def test_streams_are_independent():
    orders = [shuffled("a", "deck"), shuffled("b", "deck"), shuffled("a", "deck", 1)]
    assert len({tuple(order) for order in orders}) == 3
    assert shuffled("a", "deck") == orders[0]


def test_every_order_is_about_as_likely():
    counts = Counter(tuple(shuffled(str(seed), "deck", size=4)) for seed in range(12_000))
    chi_squared = sum((count - 500) ** 2 / 500 for count in counts.values())
    assert len(counts) == 24
    assert chi_squared < 49.7  # p = 0.001 with 23 degrees of freedom
