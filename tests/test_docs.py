"""The examples in the README and the manual work as they are written."""

import doctest
import re
import shlex
import tomllib
from pathlib import Path

import pytest
import tomli_w
from support.cases import NAMES
from support.cli import run

from modassist import Game
from modassist.rules import game_names

pytestmark = pytest.mark.windows

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if blocks(page, language)], ids=lambda page: page.name
    )


@pages_with("pycon")
def test_python_examples(page):
    failed, tried = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)


@pages_with("console")
def test_walk_throughs(page, folder):
    """Each `$` line is run, and the lines under it must be printed. `...` stands for anything."""
    for block in blocks(page, "console"):
        for line, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
            program, *arguments = shlex.split(line, comments=True)
            assert program == "modassist"
            result = run(*arguments, code=None if shown.strip() else 0)
            for piece in shown.split("..."):
                assert " ".join(piece.split()) in " ".join((result.out + result.err).split()), line


@pages_with("toml")
def test_game_file_examples(page):
    """A whole file must load. A part of one must load in a file of the page's game."""
    for block in blocks(page, "toml"):
        document = tomllib.loads(block)
        if {"game", "setup", "options", "mail", "deadlines"} & document.keys():
            game = next(
                (each for each in game_names() if page.stem.startswith(each)), "cash-n-guns"
            )
            rest = {"game": game, "seed": "s", "players": [{"name": name} for name in NAMES[:6]]}
            if len(document.get("players", NAMES)) < 3:
                document["players"] += [{"name": name} for name in NAMES[-4:]]
            assert not Game.loads(tomli_w.dumps(rest | document)).faults()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.S)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_shows_a_real_post():
    quoted = re.findall(r"(?m)^>(.*)", (ROOT / "README.md").read_text("utf-8"))
    game = Game.loads((ROOT / "games" / "heist-in-progress.toml").read_text("utf-8"))
    shown = " ".join(quoted).replace("**", "").split()
    assert shown == game.post(3, "text").split()[: len(shown)] != []
