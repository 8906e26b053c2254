"""Every case in tests/cases. `support/cases.py` explains the script language."""

import tomllib
from pathlib import Path

import pytest
from support.cases import play_case


def all_cases():
    for path in sorted((Path(__file__).parents[1] / "cases").rglob("*.toml")):
        document = tomllib.loads(path.read_text(encoding="utf-8"))
        for case in document["case"]:
            yield pytest.param(
                document["game"], case, id=f"{document['game']} {path.stem}: {case['name']}"
            )


@pytest.mark.parametrize(("game", "case"), list(all_cases()))
def test_case(game, case):
    play_case(game, case)
