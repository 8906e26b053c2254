"""Chance, drawn from the seed. `random` may change between Python versions; a game must not."""

from collections.abc import Iterator, Sequence
from hashlib import blake2b
from itertools import count
from struct import unpack
from typing import Any, TypeVar

T = TypeVar("T")


class Stream:
    """An endless run of random choices, the same for the same key."""

    def __init__(self, key: bytes) -> None:
        self._numbers = _numbers(key)

    def below(self, limit: int) -> int:
        # The bias of taking a remainder is below 2**-56 for any deck.
        return next(self._numbers) % limit

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffle(self, items: list[Any]) -> None:
        """Fisher-Yates, in place."""
        numbers = self._numbers
        for last in range(len(items) - 1, 0, -1):
            other = next(numbers) % (last + 1)
            items[last], items[other] = items[other], items[last]


class Chance:
    """Named streams, so that one use of chance never shifts another."""

    def __init__(self, seed: str) -> None:
        self._seed = seed

    def stream(self, *name: str | int) -> Stream:
        """The stream from its start. Name it by seats, since players' names can change."""
        label = "\0".join((self._seed, *map(str, name)))
        return Stream(blake2b(label.encode()).digest())


def _numbers(key: bytes) -> Iterator[int]:
    for block in count():
        yield from unpack(">8Q", blake2b(block.to_bytes(8, "big"), key=key).digest())
