"""What a caller must hear of, though its call succeeds: that a game was saved, and any mishap."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path


class Listener:
    """This one serves programs that use the API. The command line has its own."""

    def saved(self, path: Path) -> None:
        pass

    def warn(self, mishap: str) -> None:
        warnings.warn(mishap, stacklevel=2)

    def progress(self, line: str) -> None:
        pass


_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def listener() -> Listener:
    return _listener.get() or Listener()


@contextmanager
def listening(new: Listener) -> Iterator[None]:
    token = _listener.set(new)
    try:
        yield
    finally:
        _listener.reset(token)
