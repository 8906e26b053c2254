"""What lint-imports cannot see."""

import ast
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parent.parent / "modassist"


def reaches_in(node):
    """`game.file`, `self._game.table`, `Game.load(path).file` and the like."""
    if not isinstance(node, ast.Attribute) or node.attr not in ("file", "table"):
        return False
    owner = ast.unparse(node.value)
    return owner.endswith("game") or owner.startswith("Game.") or node.attr == "file"


@pytest.mark.parametrize("layer", ["cli", "exchange", "simulate"])
def test_outer_layers_ask_the_game_and_do_not_reach_into_it(layer):
    paths = sorted((PACKAGE / layer).rglob("*.py"))
    found = [
        f"{path.name}, line {node.lineno}"
        for path in paths
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if reaches_in(node)
    ]
    assert paths
    assert found == []
