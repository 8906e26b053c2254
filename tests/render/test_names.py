"""Names and prose come out as typed, on every forum."""

import re
from functools import cache
from itertools import islice

import pytest
from markdown_it import MarkdownIt
from support.markup import BBCODE_TAGS, Page, awkward_names, node, read_bbcode, squeezed
from support.scenes import whole_game

NAMES = awkward_names(400)
EVERYWHERE = """\
{% for name in names %}
{{ heading(name) }}
{{ name }}
{{ name }} fired at {{ name }}.
{{ bold(name) }}, {{ italic(name) }} and ({{ name }}):
{{ bold("To " ~ name) }}'s {{ code("aim " ~ name) }}
{{ bullets([name]) }}
{{ table(["Player", "Target"], [[name, name]]) }}
{{ mention(name) }}: go
=====
{% endfor %}
"""
SMILEYS = re.compile(r"[:;]-?[()PDops]|8-?\)|:\w+:|\((?:c|r|tm)\)|&#?\w+;|www\.|://")
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
TYPOGRAPHER = MarkdownIt("js-default", {"typographer": True, "html": True})


def through_parser(texts, dialect):
    if dialect in ("reddit", "discord"):
        texts = node("parse.mjs", {"dialect": dialect, "texts": texts})
    elif dialect != "html":
        texts = map((TYPOGRAPHER if dialect == "discourse" else MARKDOWN).render, texts)
    return [Page(html) for html in texts]


def in_every_place(render, dialect, announced=True):
    """A text for each name. A story or a note is not announced in `table.players`."""
    players = {"players": dict.fromkeys(NAMES if announced else ())}
    source = EVERYWHERE.replace("=====", "\nNEXTNAME\n")
    whole = render(source, dialect, names=NAMES, table=players)
    return re.split(r"(?:<p>)?NEXTNAME(?:</p>)?", whole)[:-1]


def assert_as_typed(name, shown):
    shown = squeezed(shown)
    assert shown.startswith(f"{name} {name} {name} fired at {name}. {name}, {name} and ({name}): ")
    assert f"To {name}'s aim {name} " in shown.replace("’", "'")
    tail = rf"(Player Target {re.escape(name)}|— Target:) {re.escape(name)} (@|u/)?"
    assert re.search(rf"{tail}{re.escape(name)}: go$", shown)


PARSED = [
    *("markdown", "discourse", "html"),
    *(pytest.param(each, marks=pytest.mark.external) for each in ("reddit", "discord")),
]


@pytest.mark.parametrize("dialect", PARSED)
def test_names_are_literal_through_a_real_parser(render, dialect):
    pages = through_parser(in_every_place(render, dialect), dialect)
    for name, page in zip(NAMES, pages, strict=True):
        assert_as_typed(name, page.text)
        assert not {"everyone", "here", "user", "script", "blockquote", "ol"} & set(page.tags)


@pytest.mark.parametrize("announced", [True, False])
@pytest.mark.parametrize("dialect", BBCODE_TAGS)
def test_names_are_literal_in_bbcode(render, dialect, announced):
    for name, text in zip(NAMES, in_every_place(render, dialect, announced), strict=True):
        shown, exposed = read_bbcode(text, dialect)
        assert_as_typed(name, shown)
        assert not SMILEYS.search(exposed), text


@pytest.mark.parametrize("dialect", ["phpbb", "mybb"])
def test_a_word_joiner_follows_each_risky_mark_of_a_name(render, dialect):
    risky = re.compile(r"[\[:;(@&]|8(?=[-)])|www(?=\.)|/(?=me|slap)", re.IGNORECASE)
    for name, text in zip(NAMES, in_every_place(render, dialect), strict=True):
        assert risky.sub("\\g<0>\u2060", name) + " fired" in text


@pytest.mark.parametrize(
    ("dialect", "name", "expected"),
    [
        ("xenforo", "[b]Old Bob", "[PLAIN][b]Old Bob[/PLAIN]"),
        ("xenforo", "a[/plain]", "[PLAIN]a[\u2060/plain][/PLAIN]"),
        ("vbulletin", "[b]Bob", "[noparse][b]Bob[/noparse]"),
        ("smf", "Bob???", "[nobbc]Bob???[/nobbc]"),
        ("bgg", "[b]<3", "[[c][/c]b]<[c][/c]3"),
        ("discourse", ":)", "&#58;)"),
        ("reddit", "x_X_x", "x&#95;X&#95;x"),
        ("discord", "@everyone", "@\u2060everyone"),
        ("text", "[b]x_X_x", "[b]x_X_x"),
    ],
)
def test_each_forum_gets_its_own_escape(render, dialect, name, expected):
    assert render("{{ n }}", dialect, n=name, table={"players": {name: {}}}) == f"{expected}\n"


@pytest.mark.parametrize(
    ("dialect", "source", "expected"),
    [
        ("smf", "(round {{ 8 }}): go", "(round [nobbc]8):[/nobbc] go"),
        ("phpbb", "(round 8) at 19:00: go", "(round 8\u2060) at 19:\u206000:\u2060 go"),
        ("phpbb", "Ann (Godfather), by 19:00 UTC: go", "Ann (Godfather), by 19:00 UTC: go"),
        ("discourse", "$5 or $10", "&#36;5 or &#36;10"),
        ("markdown", "1. one\ntwo\n\n\nthree", "1\\. one  \ntwo\n\nthree"),
        ("markdown", "{{ bold('Bob!') }}aims", "Bob!aims"),
        ("html", "a < b\nc\n\nd", "<p>a &lt; b<br>\nc</p>\n\n<p>d</p>"),
    ],
)
def test_prose_is_escaped_too(render, dialect, source, expected):
    assert render(source, dialect) == f"{expected}\n"


def test_text_cannot_forge_the_inner_markup(render):
    assert render("{{ story }}", "phpbb", story="\x94\x91[b]\x01\x01\ud800") == "[\u2060b]\n"


@cache
def game_with_awkward_names(dialect):
    return list(islice(whole_game(dialect, NAMES[:20], seed=3), 16))


@pytest.mark.parametrize("dialect", PARSED)
def test_real_posts_show_every_name(dialect):
    posts = game_with_awkward_names(dialect)[:4]
    for page in through_parser(posts, dialect):
        assert all(name in squeezed(page.text) for name in NAMES[:20])
        assert "table" in page.tags or dialect == "discord"


@pytest.mark.parametrize("dialect", BBCODE_TAGS)
def test_no_post_uses_a_tag_or_smiley_that_was_not_meant(dialect):
    for post in [*game_with_awkward_names(dialect), *whole_game(dialect)]:
        _, exposed = read_bbcode(post, dialect)
        assert not SMILEYS.search(exposed), post
