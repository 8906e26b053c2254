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
    """Starts modassist at a terminal, and waits for its first question."""
    from support.terminal import Terminal, borrowed_clipboard

    started = []

    def start(*arguments, **settings):
        started.append(Terminal(tmp_path_factory.mktemp("terminal"), *arguments, **settings))
        started[-1].wait()
        return started[-1]

    with borrowed_clipboard():
        yield start
        for each in started:
            each.close()
