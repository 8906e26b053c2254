"""Lets one test have a short run by default and a longer one in CI."""

import pytest


def quick_and_slow(names, quick, slow):
    """As `parametrize`, with the values in `slow` under the mark of that name."""
    rows = (each if "," in names else (each,) for each in slow)
    marked = [pytest.param(*row, marks=pytest.mark.slow) for row in rows]
    return pytest.mark.parametrize(names, [*quick, *marked])
