"""The shipped pictures."""

import struct
from functools import partial
from io import BytesIO
from itertools import islice
from math import dist
from pathlib import Path
from xml.etree.ElementTree import fromstring

import pytest
import resvg_py
from PIL import Image
from support import bang_scenes, scenes
from support.bang import NAMES, position
from support.markup import awkward_names

from modassist import Game
from modassist.errors import ModassistError
from modassist.game.pictures import picture_of
from modassist.render import picture
from modassist.render.picture import PNG_WIDTH, Painter, Picture
from modassist.render.picture_layout import fit, flow, round_a_table, text_width

SVG = "{http://www.w3.org/2000/svg}"
ROBBERS = [f"Robber {number}" for number in range(1, 21)]


def paint(game, match, since=0):
    return Painter(game.RULESET.templates).paint(game.context(match, since))


def words(drawn):
    return [each.text for each in fromstring(drawn.svg).iter(f"{SVG}text")]


def small(body):
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 40">{body}</svg>'
    return Picture(svg, "").png()


@pytest.mark.parametrize(
    ("game", "names", "options", "stride"),
    [
        (scenes, ROBBERS[:3], None, 2),
        (scenes, ROBBERS[:8], None, 3),
        (scenes, ROBBERS, None, 5),
        (bang_scenes, NAMES[:4], {"character_choices": 0}, 10),
        (bang_scenes, NAMES[:7], None, 15),
        (bang_scenes, NAMES, {"dodge_city": True}, 15),
    ],
)
def test_every_player_is_in_every_picture_of_a_game(game, names, options, stride):
    match = game.RULESET.start(names, "pictures", options)
    drawn = [paint(game, match)]
    for number, since in enumerate(game.entries(match)):
        if number % stride == 0 or match.table.over:
            drawn.append(paint(game, match, since))
    for each in drawn:
        assert set(names) <= set(words(each))
        assert all(name in each.alt for name in names)
        assert "None" not in each.svg
        assert min(float(t.get("font-size")) for t in fromstring(each.svg).iter(f"{SVG}text")) >= 11
    assert any(text.startswith("The end") for text in words(drawn[-1]))


def test_aims_are_in_words_too_and_the_cards_stay_secret():
    def stand_off(card):
        match = scenes.RULESET.start(scenes.NAMES, "aims")
        for name, target in zip(scenes.NAMES, ("Bob", "Ann", "Bob", "Bob"), strict=True):
            match.replay(f"{name}: aim {target} {card}")
        return paint(scenes, match)

    drawn = stand_off("bang")
    assert drawn == stand_off("click")
    assert "Cy has no wounds and $0, and aims at Bob" in drawn.alt.replace(" (Godfather)", "")
    assert words(drawn).count("aims at") == 4
    assert "3 guns" in words(drawn)


def test_life_cards_and_reach_are_in_words_too():
    drawn = paint(bang_scenes, position(6, Ann={"life": 2, "table": ["Schofield", "Barrel"]}))
    assert {"2 of 5", "Schofield", "Barrel", "Can shoot:", "Bob, Cy, Ed, Flo"} <= set(words(drawn))
    assert "Schofield, Barrel in play, and can shoot Bob, Cy, Ed and Flo." in drawn.alt
    assert fromstring(drawn.svg).find(f"{SVG}desc").text == drawn.alt


def test_a_variant_can_show_teams(tmp_path):
    source = '{% extends "bang/table.svg.j2" %}{% set teams = {"Ann": "Reds", "Bob": "Blues"} %}'
    (tmp_path / "table.svg.j2").write_text(source, encoding="utf-8")
    painter = Painter([tmp_path, *bang_scenes.RULESET.templates])
    shown = words(painter.paint(bang_scenes.context(position(first="Cy"))))
    assert {"Reds · Sheriff", "Blues"} <= set(shown)


@pytest.mark.parametrize("game", [scenes, bang_scenes])
def test_awkward_names_stay_text(game):
    short = [name for name in awkward_names(60) if text_width(name, 12, bold=True) < 100]
    short += ["<image/>", "&lt;", "]]>", "\"'", "</text>", "עדי כהן", "محمد"]
    for names in (short[at : at + 6] for at in range(len(short) % 6, len(short), 6)):
        match = game.RULESET.start(names, "names")
        since = list(islice(game.entries(match, 0, 1), 1))[-1]
        assert set(names) <= set(words(paint(game, match, since)))


def test_characters_that_xml_forbids_are_left_out():
    match = scenes.RULESET.start(["A\uffffnn", "B\u202eob", "Cy"], "names")
    assert {"Ann", "Bob"} <= set(words(paint(scenes, match)))


def test_the_png_shows_the_names():
    one, other = (paint(bang_scenes, position(names=[name, *NAMES[1:4]])) for name in ("Al", "Jo"))
    png = one.png()
    assert png.startswith(b"\x89PNG")
    assert struct.unpack(">I", png[16:20]) == (PNG_WIDTH,)
    assert png != other.png()


@pytest.mark.parametrize("family", ["No Such Font", "serif", "sans-serif", "monospace", "cursive"])
def test_text_shows_whatever_font_is_named(family):
    assert small(f'<text y="20" font-family="{family}">Ann</text>') != small("")


def test_a_computer_with_no_fonts_is_told_so(monkeypatch):
    without_fonts = partial(resvg_py.svg_to_bytes, skip_system_fonts=True)
    monkeypatch.setattr(resvg_py, "svg_to_bytes", without_fonts)
    picture._installed_font.cache_clear()
    with pytest.raises(ModassistError, match=r"no font.*Install"):
        small("")


@pytest.mark.parametrize("room", [20, 60, 140])
def test_fitted_text_stays_in_its_room(room):
    for name in [*awkward_names(100), "W" * 60, "李" * 60, "a b " * 15]:
        fitted = fit(name, room, 18, least=12, lines=2, bold=True)
        assert 12 <= fitted.size <= 18
        assert len(fitted.lines) <= 2
        assert all(text_width(line, fitted.size, True) <= room + 0.1 for line in fitted.lines)


def test_long_names_that_differ_at_the_end_stay_apart():
    assert fit("The Man With No Name 1", 80, 12) != fit("The Man With No Name 2", 80, 12)


def test_boxes_flow_into_rows():
    boxes = flow(["aa", "aa", "aa"], 45, 10, padding=4, gap=2)
    assert [(box.x, box.row) for box in boxes] == [(0, 0), (21.4, 0), (0, 1)]


def test_seats_go_clockwise():
    assert round_a_table(4) == [(True, 0), (False, 0), (False, 1), (True, 1)]
    assert round_a_table(3) == [(True, 0.5), (False, 0), (False, 1)]


def test_the_pale_chips_keep_their_colours():
    game = Game.load(Path(__file__).parents[2] / "games" / "heist-in-progress.toml")
    with Image.open(BytesIO(picture_of(game).png())) as drawn:
        colours = [colour for _, colour in drawn.convert("RGB").getcolors()]
    for diamond_or_painting in ((0xDC, 0xE9, 0xF8), (0xF8, 0xE3, 0xC4)):
        assert min(dist(colour, diamond_or_painting) for colour in colours) < 5
