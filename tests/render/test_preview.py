"""The preview page, in a real browser."""

import shutil

import pytest
from support.markup import Page, node
from support.scenes import RENDERER, context

from modassist.render.picture import Picture
from modassist.render.preview import Shown, preview_page
from modassist.rules.cash_n_guns import RULESET

NAMES = [
    "<script>hacked=1</script>",
    "</textarea><img src=x onerror=hacked=1>",
    '"Bob" & {title}',
    "W" * 60,
]
TITLE = "</title><script>hacked=1</script>"
SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30">'
    "<desc>Ann &amp; Bob</desc><script>top.hacked=1</script></svg>"
)
PICTURE = Picture(SVG, 'Ann & "Bob" </textarea>')


def both(template, values):
    html, text = (RENDERER.render(template, values, dialect) for dialect in ("html", "discord"))
    return Shown(html, RENDERER.split(text, "discord"))


@pytest.fixture(scope="module")
def pieces():
    match = RULESET.start(NAMES, "preview")
    messages = {name: both("pm.j2", context(match, me=name)) for name in NAMES}
    return both("opening.j2", context(match)), messages


def test_the_page_is_well_formed_and_keeps_text_as_text(pieces):
    post, messages = pieces
    page = Page(preview_page(TITLE, post, messages, PICTURE))
    assert not page.unclosed
    parts = sum(len(each.parts) for each in (post, *messages.values()))
    assert len(post.parts) > 1
    assert [page.tags.count(tag) for tag in ("script", "img", "button")] == [1, 1, parts + 1]


def test_a_page_without_messages_says_so():
    assert "Nobody has a new private message" in preview_page("Heist", Shown("x", ["x"]), {})


@pytest.mark.external
def test_in_chromium(pieces, tmp_path):
    post, messages = pieces
    (tmp_path / "outside.svg").write_text(SVG)
    from_a_template = '<img src="outside.svg"><script>hacked=1</script>'
    file = tmp_path / "preview.html"
    post = post._replace(html=post.html + from_a_template)
    file.write_text(preview_page(TITLE, post, messages, PICTURE), "utf-8")
    browser = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    )

    seen = node("browse.mjs", {"executablePath": browser, "url": file.as_uri()})

    assert seen["answered"] == [file.as_uri()]
    assert (seen["errors"], seen["hacked"], seen["title"]) == ([], False, TITLE)
    assert seen["pictures"] == [[PICTURE.alt, 40]]
    parts = [part for each in (post, *messages.values()) for part in each.parts]
    assert seen["copied"] == [*parts, PICTURE.alt]
    assert all(name in seen["folded"] for name in NAMES)
    assert "In your hand" not in seen["folded"]
    assert seen["unfolded"].count("In your hand") == 1
    assert seen["width"] == 375
    assert seen["refusal"].startswith("Not copied")
    assert seen["selected"] == post.parts[0]
