"""Finding templates, what they can call, and what happens when they are broken."""

import os
import subprocess
import sys
from datetime import UTC, datetime, timedelta, timezone

import pytest
from support.scenes import DEADLINE

from modassist.errors import TemplateError
from modassist.render.renderer import Renderer
from modassist.rules.cash_n_guns import RULESET


def put(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def test_folders_are_searched_in_order_and_the_moderators_come_first(tmp_path):
    put(tmp_path / "gangs/post.j2", '{% extends "bang/post.j2" %}{% block b %}gangs{% endblock %}')
    put(tmp_path / "bang/post.j2", "base {% block b %}{% endblock %}")
    renderer = Renderer([tmp_path / "gangs", tmp_path / "bang"], tmp_path / "own")
    assert renderer.render("post.j2", {}, "text") == "base gangs\n"
    put(tmp_path / "own/bang/post.j2", "mine {% block b %}{% endblock %}")
    assert renderer.render("post.j2", {}, "text") == "mine gangs\n"
    put(tmp_path / "own/bang/post.j2", "edit {% block b %}{% endblock %}")
    assert renderer.render("post.j2", {}, "text") == "edit gangs\n"
    assert renderer.has("pm.j2")
    assert not any(map(renderer.has, ["team.j2", "bang/pm.j2", "../bang/post.j2"]))


def test_copying_never_overwrites(tmp_path):
    put(tmp_path / "cash-n-guns/post.j2", "mine")
    renderer = Renderer(RULESET.templates, tmp_path)
    copied = renderer.copy_to(tmp_path)
    assert {tmp_path / "cash-n-guns/pm.j2", tmp_path / "common/macros.j2"} < set(copied)
    assert renderer.render("post.j2", {}, "text") == "mine\n"
    assert renderer.copy_to(tmp_path) == []


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("{% if %}", "Expected an expression"),
        ("{{ titel }}", "'titel' is undefined. Did you mean title?"),
        ("{{ table.rond }}", "Did you mean round?"),
        ("{{ bold(nothing) }}", "'nothing' is undefined"),
        ("{{ nothing | money }}", "'nothing' is undefined"),
        ("{{ title | blod }}", "No filter named 'blod'"),
        ("{{ title.__class__ }}", "may only read"),
        ("{{ table.clear() }}", "may only read"),
        ("{{ 1 / 0 }}", "division by zero"),
        ("{% include 'macro.j2' %}", "Did you mean macros.j2?"),
        ("{% include '../game/post.j2' %}", "there is no template"),
        ("{% include 'post.j2' %}", "without end"),
        ("{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}", "without end"),
        ("{{ 'x' * 10 ** 12 }}", "more than 1,000,000 characters"),
        ("{{ [1] * 10 ** 12 }}", "more than"),
        ("{{ 9 ** (9 ** 9) }}", "too large"),
        ("{{ 'x'.ljust(10 ** 12) }}", "more than"),
        ("{{ 'x' | center(10 ** 12) }}", "more than"),
        ("{{ '%99999999999d' % 1 }}", "more than"),
        ("{{ '{:99999999999}'.format(1) }}", "more than"),
        ("{% for i in range(99999) %}{{ 'x' * 99 }}{% endfor %}", "more than"),
        ("{% for i in range(10 ** 9) %}{% endfor %}", "Range too big"),
        ("{% for i in range(99999) %}{% for j in range(99999) %}{% endfor %}{% endfor %}", "long"),
        (
            "{% set n = namespace(s='x') %}"
            "{% for i in range(99) %}{% set n.s = n.s ~ n.s %}{% endfor %}",
            "more than",
        ),
        (b"Zo\xeb", "UTF-8 as the encoding"),
    ],
)
def test_a_broken_template_gives_its_file_and_line(render, source, cause):
    content = source if isinstance(source, bytes) else source.encode()
    with pytest.raises(TemplateError) as caught:
        render(b"fine\r\n" + content, title="Heist", table={"round": 1})
    assert "post.j2, line 2: " in str(caught.value)
    assert cause in str(caught.value)


def test_a_huge_template_is_refused(render):
    with pytest.raises(TemplateError, match=r"post\.j2: .*more than 1,000,000"):
        render("{{ 1 }}" * 200_000)


def test_an_error_names_the_included_file(render, tmp_path):
    put(tmp_path / "own/common/extra.j2", "\n\n{% macro m() %}{{ oops }}{% endmacro %}")
    with pytest.raises(TemplateError, match=r"extra\.j2, line 3: 'oops'"):
        render("{% import 'extra.j2' as extra %}{{ extra.m() }}")


def test_a_file_from_notepad_is_like_a_clean_one(render):
    assert render(b"\xef\xbb\xbf{% if 1 %}\r\nZo\xc3\xab\r\n{% endif %}\r\nb") == "Zoë\nb\n"


def test_spaces_after_a_tag_add_no_blank_line(render):
    assert render("{% for n in (1, 2) %} \n{{ n }}\n{% endfor %}\t\n") == "1\n2\n"


def test_nothing_outlives_a_render(render, tmp_path):
    put(
        tmp_path / "game/stash.j2",
        "{% set box = namespace(kept='') %}"
        "{% macro swap(new) %}{{ box.kept }}{% set box.kept = new %}{% endmacro %}",
    )
    source = "{% import 'stash.j2' as stash without context %}<{{ stash.swap(secret) }}>"
    assert [render(source, secret=each) for each in ("bang", "click")] == ["<>\n", "<>\n"]


@pytest.mark.parametrize("blocked", [False, True])
def test_the_cache_folder_is_used_but_not_needed(tmp_path, blocked):
    cache = tmp_path / "cache"
    if blocked:
        cache.write_text("a file in the way")
    put(tmp_path / "game/post.j2", "{{ 1 + 1 }}")
    script = (
        "import platformdirs; from pathlib import Path;"
        "platformdirs.user_cache_path = lambda *a, **k: Path('cache').resolve();"
        "from modassist.render.renderer import Renderer;"
        "print(Renderer([Path('game')]).render('post.j2', {}, 'text'))"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert done.stdout.strip() == b"2"
    assert any(files for _, _, files in os.walk(cache)) != blocked


@pytest.mark.parametrize(
    ("dialect", "source", "expected"),
    [
        ("text", "{{ 34000 | money }}, {{ 1 | plural('life', 'lives') }}", "$34,000, 1 life"),
        (
            "text",
            "{{ ['a', 'b', 'c'] | listed('or') }} {{ 2 | plural('gun') }}",
            "a, b or c 2 guns",
        ),
        ("text", "{{ when(deadline) }}", "Tuesday 5 January, 19:00 UTC"),
        ("discord", "{{ when(deadline) }}", "<t:1799175600:F>"),
        ("discord", "{{ spoiler('x', 'Hand') }}", "**Hand** ||x||"),
        ("reddit", "{{ spoiler('x') }} {{ mention('Ann') }}", ">!x!< u/Ann"),
        ("discourse", "{{ mention('Ann') }} {{ mention('Old Tom') }}", "@Ann **Old Tom**"),
        ("xenforo", "{{ spoiler(bullets('a')) }}", "[SPOILER][LIST]\n[*]a\n[/LIST][/SPOILER]"),
        ("bgg", "{{ strike('x') }} {{ code('take 5k') }}", "[-]x[/-] [c]take 5k[/c]"),
        ("phpbb", "{{ strike('x') }}{{ bold('') }}", "x (struck out)"),
        ("markdown", "{{ bold(' a ' ~ bold('b')) }}", "**a b**"),
        ("markdown", "{{ italic('a\n\nb') }}", "*a*\n\n*b*"),
        ("phpbb", "{{ raw('[img]x[/img]', 'phpbb') }}{{ raw('<hr>', 'html') }}", "[img]x[/img]"),
        ("text", "{{ table(['N', 'Sum'], [['李雷', '$5']]) }}", "N      Sum\n李雷    $5"),
        ("discord", "{{ table(['N', 'A', 'B'], [['x', none, 2]]) }}", "- **x** — B: 2"),
    ],
)
def test_functions(render, dialect, source, expected):
    assert render(source, dialect, deadline=DEADLINE, table={}) == f"{expected}\n"


def test_a_zone_without_a_name_shows_its_offset(render):
    moment = datetime(2027, 1, 5, 19, tzinfo=UTC).astimezone(timezone(timedelta(hours=4), "+04"))
    assert render("{{ when(moment) }}", moment=moment) == "Tuesday 5 January, 23:00 UTC+04\n"
