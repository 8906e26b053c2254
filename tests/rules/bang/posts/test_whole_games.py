"""Seeded random games, told in full."""

import re
from functools import cache
from itertools import islice
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from support.bang import NAMES, random_game
from support.bang_scenes import EVENT_KINDS, RENDERER, context, entries, pm, post, sheet, whole_game
from support.markup import BBCODE_TAGS, Page, awkward_names, read_bbcode, squeezed
from support.slow import all_slow_but, slow

from modassist.engine import MODERATOR
from modassist.game.narration import heard
from modassist.render.dialects import dialect_names
from modassist.render.renderer import Renderer
from modassist.rules import bang
from modassist.rules.bang import RULESET
from modassist.rules.bang.catalogue import CHARACTERS

DIALECTS = sorted(dialect_names(None))
DODGE_CITY = {"dodge_city": True}
LEFTOVERS = re.compile(r"\bNone\b|\{[{%]|\['|\.\.|!\.| [,.]|\(\)")
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


@pytest.mark.parametrize("dialect", all_slow_but(DIALECTS[::3], DIALECTS))
def test_a_whole_game_renders(dialect):
    seed = DIALECTS.index(dialect)
    options = {"dodge_city": seed % 3 > 0, "character_choices": [2, 1, 2, 0][seed % 4]}
    texts = list(whole_game(dialect, NAMES[: 4 + seed % 4], seed, options, most_moves=70))
    assert "The game is over" in texts[-1]
    for text in texts:
        assert not LEFTOVERS.search(text), text
        if dialect in BBCODE_TAGS:
            read_bbcode(text, dialect)


@pytest.mark.parametrize("number", [1, slow(8)])
def test_games_with_rulings_render_to_the_end(number):
    told = 0

    def watch(match, random):
        nonlocal told
        if random.random() < 0.08:
            reader = random.choice(match.table.players).name
            for text in (post(match, told), pm(match, reader, told), sheet(match)):
                assert not LEFTOVERS.search(text), text
            told = len(match.table.events)

    match, _ = random_game(number, rulings=0.1, watch=watch)
    assert "The game is over" in post(match, told)


def kinds_told_by_the_rules():
    """But for those of the event cards, which test_events.py has."""
    sources = (
        path.read_text(encoding="utf-8") for path in Path(bang.__file__).parent.rglob("*.py")
    )
    kinds = {kind for text in sources for kind in re.findall(r'\btell\(\s*"(\w+)"', text)}
    return sorted(kinds - EVENT_KINDS)


@cache
def samples():
    """An event of each kind, as the rules tell it, and a table to tell it at."""
    found = {"sent_back": {"player": "Ann", "card": "BANG! AS", "target": "Bob"}}
    found["left_over"] = {"cards": ["Beer 6H"]}
    found["sent_back"] |= {"kind": "sent_back", "private": False}
    found["left_over"] |= {"kind": "left_over", "private": False}
    for number in range(40):
        match, _ = random_game(number, rulings=0.02 * (number % 2))
        found |= {event["kind"]: event for event in heard(match.table.events, MODERATOR)}
        if set(found) >= set(kinds_told_by_the_rules()):
            break
    return found, context(RULESET.start(NAMES, "samples", DODGE_CITY))


@pytest.fixture
def sentence(tmp_path):
    source = '{% import "sentences.j2" as sentences %}{{ sentences.sentence(e) }}'
    (tmp_path / "one.j2").write_text(source, encoding="utf-8")
    renderer = Renderer([tmp_path, *RULESET.templates])
    return lambda event: renderer.render("one.j2", samples()[1] | {"e": event}, "text").strip()


def test_every_kind_of_event_has_a_sentence(sentence):
    kinds = kinds_told_by_the_rules()
    assert len(kinds) > 35
    assert [kind for kind in kinds if not sentence(samples()[0][kind])] == []
    assert not sentence({"kind": "made_up"})


def test_every_ability_has_a_reason_of_its_own(sentence):
    for name in (character.name for character in CHARACTERS):
        words = sentence({"kind": "ability", "player": "Ann", "character": name, "copied": False})
        assert name in words
        assert "That is the ability" not in words


@pytest.mark.parametrize("dialect", ["markdown", "html", "phpbb", "xenforo"])
def test_awkward_names_stay_literal(dialect):
    """The same game with plain names reads the same, name for name."""
    names = awkward_names(40, seed=3)[len(dialect) :: 8][:4]
    stand_ins = ["Qaaq", "Qbbq", "Qccq", "Qddq"]

    def shown(names):
        for text in islice(whole_game(dialect, names, 5, DODGE_CITY, most_moves=20), 14):
            if dialect in BBCODE_TAGS:
                yield squeezed(read_bbcode(text, dialect)[0])
            else:
                yield squeezed(Page(text if dialect == "html" else MARKDOWN.render(text)).text)

    def bare(text):
        """Without the quotes that a name may need in a move, and the mark of a mention."""
        return re.sub(r'["@\\]', "", text)

    for awkward, plain in zip(shown(names), shown(stand_ins), strict=True):
        for stand_in, name in zip(stand_ins, names, strict=True):
            plain = plain.replace(stand_in, name)
        assert bare(awkward) == bare(plain)


@pytest.mark.parametrize(("seed", "posts"), [(0, 3), slow(0, 30), slow(1, 30)])
def test_no_line_of_a_message_is_taken_for_an_order(seed, posts):
    match = RULESET.start(NAMES[:5], str(seed), DODGE_CITY)
    table = match.table
    reader = RULESET.reader(table, dict.fromkeys(table.players, ()))
    on_file = {
        "orders": ["play Beer 6H", "end"],
        "standing": ["always dodge", "prefer Barrel, Beer"],
        "notices": [{"order": "play Duel at Cy", "reason": "Cy is out of the game."}],
    }
    for number, since in enumerate(islice(entries(match, seed, 5), posts)):
        for player in [*match.waiting, *(table.question.upcoming() if table.question else ())][:2]:
            for line in pm(match, player.name, since, **on_file if number % 2 else {}).split("\n"):
                read = reader.read(player, line, [])
                assert all(each.problem or not each.orders for each in read), line


def test_the_orders_that_messages_offer_are_accepted():
    match = RULESET.start(NAMES[:6], "offers", DODGE_CITY)
    reader = RULESET.reader(match.table, dict.fromkeys(match.table.players, ()))

    def check(player, text):
        for offer in re.findall(r'"([^"]+)"', text):
            if not re.search("[A-Z]{4}(?!!)", offer):  # a form, with NAME or CARD to fill in
                lines = reader.read(player, offer, [])
                assert all(line.orders and not line.problem for line in lines), offer

    opening = RENDERER.render("opening.j2", context(match), "text")
    check(match.waiting[0], opening.partition("Standing orders")[2].partition("Fair play")[0])
    for since in islice(entries(match, 1, 5), 40):
        question = match.table.question
        for player in [*match.waiting, *(question.upcoming() if question else ())][:2]:
            check(player, pm(match, player.name, since))


def test_a_variant_can_add_events_columns_and_sections(tmp_path):
    (tmp_path / "story.j2").write_text(
        '{% extends "bang/story.j2" %}{% block event %}'
        '{{ "A crow lands." if e.kind == "crow" else super() }}{% endblock %}',
        encoding="utf-8",
    )
    (tmp_path / "post.j2").write_text(
        '{% extends "bang/post.j2" %}{% set extra_columns = {"Hat": {"Ann": "black"} } %}'
        "{% block sections %}The weather is dry.{% endblock %}",
        encoding="utf-8",
    )
    values = context(RULESET.start(NAMES[:4], "variant", {"character_choices": 1}))
    values["events"].append({"kind": "crow", "private": False})
    for seat in values["table"]["seats"][1:]:
        seat |= {"role": None, "character": None, "ability": None}
    text = Renderer([tmp_path, *RULESET.templates]).render("post.j2", values, "text")
    assert re.search(r"Turn 1.*A crow lands.*Hat.*black.*The weather is dry", text, re.S)
    assert not LEFTOVERS.search(text + RENDERER.render("state.j2", values, "text"))
