from pathlib import Path

import pytest
from support.heist import HEIST


@pytest.fixture
def heist(folder):
    path = Path("heist.toml")
    path.write_text(HEIST, encoding="utf-8")
    return path


@pytest.fixture
def terminal(folder, tmp_path_factory):
    """Starts modassist in a pty, and waits for its first question."""
    from support.terminal import Terminal

    started = []

    def start(*arguments, **settings):
        started.append(Terminal(tmp_path_factory.mktemp("terminal"), *arguments, **settings))
        started[-1].wait()
        return started[-1]

    yield start
    for each in started:
        each.child.close(force=True)
