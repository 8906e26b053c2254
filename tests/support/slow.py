"""Cases of a parametrized test that only the long run makes."""

import pytest


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


def all_slow_but(quick, cases):
    """Each case is one value, or a tuple of them."""
    return [
        each if each in quick else slow(*each if isinstance(each, tuple) else [each])
        for each in cases
    ]
