"""The list of dialects, a moderator's own, and splitting at their limits."""

import subprocess
import sys

import pytest
from markdown_it import MarkdownIt
from support.markup import BBCODE_TAGS, Page, awkward_names, read_bbcode
from support.scenes import RENDERER, whole_game

from modassist.errors import TemplateError
from modassist.render.dialects import dialect_names, find_dialect
from modassist.render.functions import mention, table
from modassist.render.splitting import split
from modassist.render.writer import write


@pytest.fixture
def own(tmp_path):
    (tmp_path / "own/dialects").mkdir(parents=True)
    return tmp_path / "own"


def test_the_shipped_dialects():
    others = ["markdown", "discourse", "reddit", "discord", "text", "html"]
    assert dialect_names(None) == sorted([*BBCODE_TAGS, *others])
    assert (find_dialect("Discord").extension, find_dialect("discord").limit) == (".md", 2000)
    with pytest.raises(TemplateError, match="Did you mean phpbb"):
        find_dialect("phbb")


def test_listing_them_does_not_import_jinja():
    script = "import sys, modassist.render.dialects; sys.exit('jinja2' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


@pytest.mark.parametrize(
    ("file", "start"), [("Ours.toml", 'extends = "phpbb"'), ("phpbb.toml", "# a change")]
)
@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_a_moderator_adds_or_changes_a_dialect(own, render, file, start, end):
    text = f'\ufeff{start}{end}spoiler = "[hide]{{}}[/hide]"{end}'
    (own / "dialects" / file).write_bytes(text.encode())
    name = file.removesuffix(".toml").lower()
    assert name in dialect_names(own)
    assert render("{{ spoiler(bold('[x')) }}", name) == "[hide][b][\u2060x[/b][/hide]\n"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('spoilr = "{}"', "Did you mean spoiler?"),
        ('bold = "[b][/b]"', "needs {} once"),
        ("bold = 3", "text in quotes"),
        ("bold = “x”", "straight quotes"),
        ('limit = "many"', "whole number"),
        ('extends = "phbb"', "Did you mean phpbb?"),
        ('extends = "other"', "cannot extend each other"),
        ('tables = "yes"', "tags, pipes, rows or columns"),
        ('extension = "/../x"', "a dot and some letters"),
        ("escape = [['(', '{}']]", "not a regular expression"),
        ("escape = 'x'", "list of pairs"),
    ],
)
def test_a_broken_dialect_gives_its_file_and_line(own, line, cause):
    (own / "dialects/ours.toml").write_text(f"# Our forum\n{line}\n", encoding="utf-8")
    (own / "dialects/other.toml").write_text('\nextends = "ours"\n')
    with pytest.raises(TemplateError, match=r"(ours|other)\.toml, line 2: ") as caught:
        find_dialect("ours", own)
    assert cause in str(caught.value)


def letters(text):
    return "".join(text.split())


LONG = """\
{{ heading("A long one") }}
{{ bold("word " * 200) }} {{ italic("y" * 900) }}
{{ table(["Who", "Worth"], rows) }}
{{ spoiler(bullets(names)) }}
"""


@pytest.mark.parametrize("dialect", [*BBCODE_TAGS, "html", "markdown", "reddit"])
def test_a_long_post_is_split_with_its_markup_whole(render, dialect):
    names = awkward_names(60)
    text = render(LONG, dialect, names=names, rows=[[name, "$5"] for name in names])
    parts = split(text, find_dialect(dialect)._replace(limit=600))

    def shown(part):
        if dialect in BBCODE_TAGS:
            return letters(read_bbcode(part, dialect)[0])
        page = Page(part if dialect == "html" else MarkdownIt("js-default").render(part))
        assert not page.unclosed
        return letters(page.text).replace("WhoWorth", "")

    assert max(map(len, parts)) <= 600
    assert "".join(map(shown, parts)) == shown(text)


def test_the_opening_post_is_split_between_paragraphs_on_discord():
    post = next(whole_game("discord"))
    parts = RENDERER.split(post, "discord")
    assert len(parts) == 2
    assert "\n".join(parts) == post
    assert not parts[0].splitlines()[-1].startswith("#")


def test_limits_are_counted_as_the_forum_counts():
    assert len(RENDERER.split("x" * 2000, "discord")) == 1
    assert len(RENDERER.split("😀" * 1500, "discord")) == 2
    chinese = "李雷 " * 10_000
    assert [len(RENDERER.split(chinese, "mybb", private)) for private in (False, True)] == [2, 2]
    assert [len(RENDERER.split('"x" ' * count, "phpbb")) for count in (4200, 4300)] == [1, 2]
    assert len(RENDERER.split("x " * 950, "discord", spare=250)) == 2


@pytest.mark.parametrize(
    ("dialect", "mark", "most"), [("reddit", "u/", 3), ("discourse", "@", 10), ("smf", "@", 0)]
)
def test_a_post_has_no_more_mentions_than_its_forum_honours(dialect, mark, most):
    names = [f"Player{letter}" for letter in "ABCDEFGHIJKL"]
    text = write(" ".join(map(mention, names)), find_dialect(dialect))
    assert text.count(mark) == most
    assert all(name in text for name in names)


def test_a_mention_calls_the_handle():
    marked, handles = f"{mention('Ann')} {mention('Bob')} {mention('Cy')}", {"Ann": "a_7", "Cy": ""}
    assert write(marked, find_dialect("discourse"), (), handles) == "Ann (@a_7) @Bob **Cy**\n"


def test_smfs_cells_do_not_run_together():
    text = write(table(["Life", "Hand"], [["4 of 4", "4"]]), find_dialect("smf"))
    assert "4 of 4\u2003[/td][td]4" in text
