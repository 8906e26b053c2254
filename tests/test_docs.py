"""The examples in the README and the manual work as they are written."""

import doctest
import re
import shlex
import tomllib
from pathlib import Path

import pytest
import tomli_w
import typer
from support.cases import NAMES
from support.cli import run

from modassist import Game
from modassist.cli.app import build_app
from modassist.rules import game_names

pytestmark = pytest.mark.windows

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.M | re.S)


def anchors(page):
    """What a link can have after `#`, made from the headings as GitHub makes it."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def links(page):
    """Each link or image within the project, as a file and an anchor, which may be empty."""
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    for target in re.findall(r"""(?:\]\(|src=")(?!https?:)([^)"]+)""", text):
        name, _, anchor = target.partition("#")
        yield (page.parent / name).resolve() if name else page, anchor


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
    assert [
        (file.name, anchor)
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ] == []


def test_the_readme_lists_every_page():
    assert {page.resolve() for page in PAGES[1:]} <= {file for file, _ in links(PAGES[0])}


def test_the_page_for_players_stands_alone():
    """Moderators paste it into a forum or a mail, where a link to another page would be dead."""
    assert list(links(ROOT / "docs" / "players.md")) == []


def test_pages_that_the_source_names_exist():
    files = [*ROOT.glob("modassist/**/*.py"), *ROOT.glob("modassist/**/*.toml")]
    source = "".join(file.read_text("utf-8") for file in files)
    named = set(re.findall(r"docs/[\w-]+\.md", source))
    assert {name for name in named if (ROOT / name).exists()} == named != set()


def test_commands_have_the_options_that_the_manual_gives_them():
    """This covers the examples that cannot be run here, such as those that need a mailbox."""
    root = typer.main.get_command(build_app())
    unknown = []
    for page in PAGES:
        examples = re.findall(r"`([^`\n]+)`", prose(page)) + "".join(blocks(page, "sh")).split("\n")
        for example in examples:
            words, command = example.removeprefix("modassist ").split(), root
            while words and words[0] in getattr(command, "commands", ()):
                command = command.commands[words.pop(0)]
            if command is not root:
                known = {name for each in command.params for name in each.opts}
                if any(re.match(r"--?[a-z]", word) and word not in known for word in words):
                    unknown.append((page.name, example))
            elif example.startswith("modassist ") and not words[0].startswith("-"):
                unknown.append((page.name, example))
    assert unknown == []


@pytest.mark.parametrize("name", ["bang.md", "bang-events.md"])
def test_the_rulings_that_cases_cite_are_listed(name):
    rulings = prose(ROOT / "docs" / name).partition("\n## Rulings\n")[2]
    listed = [int(number) for number in re.findall(r"(?m)^(\d+)\. ", rulings)]
    assert listed == list(range(1, len(listed) + 1))
    cited = {
        int(number)
        for file in ROOT.glob("tests/cases/bang/*.toml")
        if ("events" in file.name) == ("events" in name)
        for number in re.findall(r"Ruling (\d+)", file.read_text("utf-8"))
    }
    assert cited and cited <= set(listed)


def test_the_readme_shows_a_real_post():
    quoted = re.findall(r"(?m)^>(.*)", (ROOT / "README.md").read_text("utf-8"))
    game = Game.loads((ROOT / "games" / "heist-in-progress.toml").read_text("utf-8"))
    shown = " ".join(quoted).replace("**", "").split()
    assert shown == game.post(3, "text").split()[: len(shown)] != []
