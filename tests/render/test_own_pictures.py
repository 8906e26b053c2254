"""`modassist picture`, and pictures from a moderator's own template."""

import pytest
from support.cli import new_heist, run

from modassist import Game
from modassist.errors import TemplateError
from modassist.game import pictures
from modassist.game.pictures import picture_of

XMLNS = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'


def framed(body):
    return f'<svg {XMLNS} viewBox="0 0 400 100">{body}</svg>'


@pytest.fixture
def own(folder):
    new_heist(("<b>&\"Ann'", "Bob", "Cy"))
    template = folder / "heist" / "templates" / "cash-n-guns" / "table.svg.j2"
    template.parent.mkdir(parents=True)

    def draw(source):
        template.write_text(source, encoding="utf-8")
        return picture_of(Game.load("heist.toml"))

    return draw


def test_the_command_writes_three_files_which_undo_takes_back(folder):
    new_heist()
    for name, target in {"Ann": "Bob", "Bob": "Cy", "Cy": "Di", "Di": "Ann"}.items():
        run("record", "heist.toml", name, f"aim {target} bang")
    run("resolve", "heist.toml")
    public = folder / "heist" / "public"
    assert not list(public.glob("*table*"))
    printed = run("picture", "heist.toml").out.splitlines()
    assert [line.rpartition("-")[2] for line in printed] == [
        *("table.png", "table.svg", "table.alt.txt")
    ]
    assert (public / "001-table.png").read_bytes().startswith(b"\x89PNG")
    assert "aims at Bob" in (public / "001-table.alt.txt").read_text(encoding="utf-8")
    run("picture", "heist.toml", "--number", "0")
    assert "aims at" not in (public / "000-table.svg").read_text(encoding="utf-8")
    run("undo", "heist.toml")
    assert {path.name[:3] for path in public.glob("*table*")} == {"000"}


def test_a_post_that_does_not_exist_is_refused(folder):
    new_heist()
    assert "There is no post 4" in run("picture", "heist.toml", "--number", "4", code=1).err


def test_a_game_may_have_no_picture(folder, monkeypatch):
    new_heist()
    monkeypatch.setattr(pictures, "TEMPLATE", "absent.svg.j2")
    assert picture_of(Game.load("heist.toml")) is None
    assert "has no picture" in run("picture", "heist.toml", code=1).err


def test_names_are_escaped_without_being_asked(own):
    body = '{% set name = table.players | first %}<text id="{{ name }}">{{ name[:5] }}</text>'
    assert '<text id="&lt;b&gt;&amp;&quot;Ann\'">&lt;b&gt;&amp;"</text>' in own(framed(body)).svg


def test_a_picture_may_refer_to_its_own_parts(own):
    body = '<defs><circle id="a" r="9"/></defs><use xlink:href="#a" fill="url(#b) red"/>'
    assert own(framed(body)).png() != own(framed("")).png()


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (framed('<image href="heist.png"/>'), "cannot have <image>"),
        (framed('<filter><feImage href="heist.png"/></filter>'), "cannot have <filter>"),
        (framed("<script>1</script>"), "cannot have <script>"),
        (framed('<style>@import "other.css";</style>'), "cannot have <style>"),
        (framed("<foreignObject/>"), "cannot have <foreignObject>"),
        (framed('<use href="other.svg#a"/>'), "points outside"),
        (framed('<use xlink:href="other.svg#a"/>'), "points outside"),
        (framed('<rect fill="URL( other.svg#a)"/>'), "points outside"),
        (framed(r'<rect style="fill: \75rl(other.svg)"/>'), "points outside"),
        (framed('<rect onclick="1"/>'), "cannot run a script"),
        ('<!DOCTYPE svg [<!ENTITY a SYSTEM "heist.toml">]>' + framed("&a;"), "DOCTYPE"),
        (framed("<g>" * 30 + "</g>" * 30), "nested"),
        (framed("<text>this & that</text>"), "not valid SVG.*this & that"),
        (f"<svg {XMLNS}/>", "needs a size"),
        (f'<svg {XMLNS} viewBox="0 0 1 99999"/>', "5 times"),
        (f'<svg {XMLNS} viewBox="0 0 nan 1"/>', "5 times"),
        ("<g/>", "must begin with <svg>"),
        (framed('{% include "../../../heist.toml" %}'), "no template"),
    ],
)
def test_a_picture_is_shapes_and_text_alone(own, source, cause):
    with pytest.raises(TemplateError, match=rf"table\.svg\.j2.*{cause}"):
        own(source)


def test_a_style_sheet_is_not_passed_on(own):
    assert "other.css" not in own('<?xml-stylesheet href="other.css"?>' + framed("")).svg
