"""The preview page, in a real browser."""

import shutil

import pytest
from support.markup import Page, node
from support.scenes import RENDERER, context

from modassist.render.preview import preview_page
from modassist.rules.cash_n_guns import RULESET

NAMES = [
    "<script>hacked=1</script>",
    "</textarea><img src=x onerror=hacked=1>",
    '"Bob" & {title}',
    "W" * 60,
]
TITLE = "</title><script>hacked=1</script>"
PICTURE = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30">'
    "<desc>Ann &amp; Bob</desc><script>top.hacked=1</script></svg>"
)


def both(template, values):
    return tuple(RENDERER.render(template, values, dialect) for dialect in ("html", "phpbb"))


@pytest.fixture(scope="module")
def pieces():
    match = RULESET.start(NAMES, "preview")
    messages = [(name, *both("pm.j2", context(match, me=name))) for name in NAMES]
    return both("opening.j2", context(match)), messages


def test_the_page_is_well_formed_and_keeps_text_as_text(pieces):
    post, messages = pieces
    page = Page(preview_page(TITLE, *post, messages, PICTURE))
    assert not page.unclosed
    assert [page.tags.count(tag) for tag in ("script", "img", "button")] == [1, 1, 5]


def test_a_page_without_messages_says_so():
    assert "Nobody has a new private message" in preview_page("Heist", "<p>x</p>", "x", [], None)


@pytest.mark.external
def test_in_chromium(pieces, tmp_path):
    (html, text), messages = pieces
    (tmp_path / "outside.svg").write_text(PICTURE)
    from_a_template = '<img src="outside.svg"><script>hacked=1</script>'
    file = tmp_path / "preview.html"
    file.write_text(preview_page(TITLE, html + from_a_template, text, messages, PICTURE), "utf-8")
    browser = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    )

    seen = node("browse.mjs", {"executablePath": browser, "url": file.as_uri()})

    assert seen["answered"] == [file.as_uri()]
    assert (seen["errors"], seen["hacked"], seen["title"]) == ([], False, TITLE)
    assert seen["pictures"] == [["Ann & Bob", 40]]
    assert seen["copied"] == [text, *(message for _, _, message in messages)]
    assert all(name in seen["folded"] for name in NAMES)
    assert "In your hand" not in seen["folded"]
    assert seen["unfolded"].count("In your hand") == 1
    assert seen["width"] == 375
    assert seen["refusal"].startswith("Not copied")
    assert seen["selected"] == text
