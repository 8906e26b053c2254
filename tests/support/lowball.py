"""The example of a game in a package of its own."""

import tomllib
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[2] / "examples" / "lowball"


@pytest.fixture
def lowball(tmp_path_factory, monkeypatch):
    """As pip would leave it, without the network that building it needs."""
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text("utf-8"))["project"]
    record = tmp_path_factory.mktemp("site") / "modassist_lowball-1.dist-info"
    record.mkdir()
    (record / "METADATA").write_text(f"Name: {project['name']}\nVersion: 1\n")
    lines = [
        line
        for group, points in project["entry-points"].items()
        for line in (f"[{group}]", *map(" = ".join, points.items()))
    ]
    (record / "entry_points.txt").write_text("\n".join(lines))
    monkeypatch.syspath_prepend(record.parent)
    monkeypatch.syspath_prepend(EXAMPLE)
