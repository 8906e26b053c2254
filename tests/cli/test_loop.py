"""The moderator's loop, through the command line."""

import json
import tomllib
from pathlib import Path

import pytest
from support.cli import new_heist, run, run_process
from support.heist import AIMS, HEIST

from modassist import Game
from modassist.cli.app import COMMANDS

FILE = Path("heist.toml")
AWKWARD = ["[b]Bob", "x_X_x", "Mr. X", "Zoë", "李雷", "../x", 'a "b": c', "[/b]", "CON", "Bang"]


@pytest.fixture
def heist(folder):
    FILE.write_text(HEIST, encoding="utf-8")


def aim_all():
    for name, order in AIMS.items():
        run("record", name, order)


def test_new_writes_the_file_and_the_messages(folder):
    result = new_heist(("Ann", "Bob", "Cy"), "-o", "diamond_bonus=60000")
    document = tomllib.loads(FILE.read_text(encoding="utf-8"))
    assert document["options"] == {"diamond_bonus": 60000}
    assert document["orders"] == {"Ann": "", "Bob": "", "Cy": ""}
    assert result.out == Path("heist/public/000-post.txt").read_text(encoding="utf-8")
    assert len(list(Path("heist/private").iterdir())) == 3
    assert "Next: modassist record heist.toml" in result.err


def test_new_with_an_address_suggests_only_mail_setup(folder):
    said = new_heist(("Ann <ann@example.org>", "Bob", "Cy")).err
    document = tomllib.loads(FILE.read_text(encoding="utf-8"))
    assert document["players"][0] == {"name": "Ann", "email": ["ann@example.org"]}
    assert said.endswith("Next: modassist mail setup heist.toml\n")
    assert said.count("modassist ") == 1


def test_new_draws_a_secret_seed_and_never_overwrites(folder):
    arguments = "new", "cash-n-guns", FILE, "-p", "A", "-p", "B", "-p", "C"
    opening = run(*arguments)
    text = FILE.read_text(encoding="utf-8")
    seed = tomllib.loads(text)["seed"]
    assert len(seed) == 32
    assert seed not in opening.out + opening.err
    run(*arguments, code=1)
    assert FILE.read_text(encoding="utf-8") == text


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["poker", "x.toml", "-p", "A"], 1, "There is no game"),
        (["cash-n-guns", "x.toml"], 2, "--player is missing"),
        (["cash-n-guns", "x.toml", "-p", "A"], 1, "3 to 20 players"),
        (["cash-n-guns", "x.toml", "-pA", "-pB", "-pa"], 1, "clashes"),
        (["cash-n-guns", "x.toml", "-pA", "-pB", "-pC", "-o", "first_aid=x"], 1, '"one" or "all"'),
        (["cash-n-guns", "x.toml", "-pA", "-pB", "-pC", "-d", "phpb"], 1, "Did you mean phpbb?"),
        (["cash-n-guns", "no/x.toml", "-pA", "-pB", "-pC"], 1, "There is no folder"),
    ],
)
def test_new_refuses_and_leaves_nothing(folder, arguments, code, words):
    assert words in run("new", *arguments, code=code).err
    assert not list(folder.iterdir())


def test_record_says_how_it_read_and_what_it_replaced(heist):
    assert run("record", FILE, "annie", "BANG at bob").out == "Ann: aim Bob bang\n"
    assert "replaces: aim Bob bang" in run("record", "Ann", "click", "Cy").out
    refused = run("record", "Ann", "bang Bobb", code=1)
    assert "Did you mean Bob?" in refused.err
    assert refused.out == ""
    assert "orders: aim Cy click" in run("status", "--secrets").out


def test_a_player_is_found_without_accents_where_only_one_fits(folder):
    new_heist(("Zoë", "Old Tom", "René", "Renè"))
    assert run("record", "zoe", "bang René").out == "Zoë: aim René bang\n"
    assert "For Old Tom only" in run("pm", "oldtom").err
    assert "Nobody in this game" in run("record", "rene", "bang Zoë", code=1).err


@pytest.mark.parametrize(
    ("words", "stdin"),
    [
        (["-"], "Ann: bang Bob"),
        ([FILE, "Ann", "-"], "bang Bob"),
        (["--file", "-"], "Ann: bang Bob"),
        (["Ann", "-", "--meaning", "bang Bob"], "you know who"),
    ],
)
def test_a_dash_stands_for_standard_input(heist, words, stdin):
    assert run("record", *words, stdin=stdin).out == "Ann: aim Bob bang\n"
    assert Game.load(FILE).log[-1].text in stdin


def test_a_paste_with_no_message_says_so(heist):
    Path("orders.txt").write_text(" \n", encoding="utf-8")
    assert "orders.txt has no text" in run("record", "orders.txt", code=1).err
    assert "Standard input has no text" in run("record", "-", "--thread", code=1).err
    assert "no new message from a player" in run("record", stdin="hello", code=1).err


def test_a_bad_order_in_a_paste_costs_no_good_one(heist):
    result = run("record", stdin="Ann: bang Bob\nBob: bang Myra\nCy: click Di\nthanks!", code=1)
    assert "Bob: NOT RECORDED" in result.err
    assert '"thanks!" -> not read' in result.out
    assert Game.load(FILE).missing() == ["Bob", "Di"]


def test_a_bluff_in_the_thread_replaces_no_secret_order(heist):
    run("record", "Ann", "click Cy")
    run("record", "--thread", stdin="Ann: bang Bob\nAnn: no redirect")
    assert tomllib.loads(FILE.read_text(encoding="utf-8"))["orders"]["Ann"] == [
        "aim Cy click",
        "pass",
    ]


def test_resolve_names_who_is_missing_and_changes_nothing(heist):
    run("record", "Ann", "bang Bob")
    before = FILE.read_bytes()
    assert "Bob, Cy and Di" in run("resolve", code=1).err
    assert "waiting for Cy and Di" in run("resolve", "--defaults", "--only", "Bob", code=1).err
    assert "Bob, Cy and Di" in run("resolve", "--defaults", "--dry-run").out
    assert FILE.read_bytes() == before


def test_an_unclear_order_in_the_file_gives_its_line_and_is_not_defaulted(heist):
    FILE.write_text(HEIST + '[orders]\nAnn = "bang Bobb"\n', encoding="utf-8")
    where = f"heist.toml, line {HEIST.count(chr(10)) + 2}: Ann's order"
    assert f'{where} "bang Bobb"' in run("resolve", code=1).err
    assert where in run("resolve", "--defaults", code=1).err
    status = run("status")
    assert where in status.err
    assert "Bobb" not in status.out + status.err


def test_status_shows_secrets_only_when_asked(heist):
    run("record", "Ann", "bang Bob")
    assert "aim Bob bang" not in run("status").out + run("status", "--as", "Bob").out
    assert "aim Bob bang" in run("status", "--secrets").out
    assert "aim Bob bang" in run("status", "--as", "Ann").out
    game = Game.load(FILE)
    assert json.loads(run("status", "--json").out) == game.status(public=True)
    assert json.loads(run("status", "--json", "--secrets").out) == game.status()
    assert json.loads(run("status", "--json", "--as", "bob").out) == game.status("Bob")


def test_old_posts_and_messages_stay_as_they_were(heist):
    aim_all()
    run("record", "Bob", "always prefer painting")
    post = run("resolve").out
    message = Path("heist/private/001-Bob.txt").read_text(encoding="utf-8")
    for _ in range(4):
        run("resolve", "--defaults")
    run("record", "Bob", "cancel")
    assert run("post", "--number", 1).out == post
    assert run("pm", "Bob", "--number", 1).out == message
    assert "They go from 0 to 5" in run("post", "--number", 6, code=1).err


def test_a_broken_template_leaves_the_game_unresolved(heist):
    aim_all()
    run("templates")
    template = Path("heist/templates/cash-n-guns/pm.j2")
    template.write_text("Hello\n{{ no_such_thing }}\n", encoding="utf-8")
    before = FILE.read_bytes()
    refused = run("resolve", code=1)
    assert f"{template}, line 2" in refused.err
    assert (refused.out, FILE.read_bytes()) == ("", before)


def test_the_file_is_needed_only_among_several(heist):
    Path("pyproject.toml").write_text("[project]\n", encoding="utf-8")
    run("status")
    Path("other.toml").write_text(HEIST, encoding="utf-8")
    assert "heist.toml or other.toml" in run("status", code=1).err
    assert "cannot be read" in run("record", "typo.toml", "Ann", "hide", code=1).err
    assert not Path("typo").exists()


@pytest.mark.parametrize("rounds", [1, pytest.param(8, marks=pytest.mark.slow)])
def test_a_game_with_awkward_names(folder, rounds):
    opening = new_heist(AWKWARD, "--dialect", "text").out
    assert all(name in opening for name in AWKWARD)
    while not (status := Game.load(FILE).status())["over"]:
        if status["round"] > rounds:
            run("rule", "end")
            continue
        paste = "\n".join(f"{name}: {moves[-1]}" for name, moves in status["waiting"].items())
        run("record", stdin=paste)
        run("resolve", "--defaults") if status["step"] == "loot" else run("resolve")
    assert len(list(Path("heist/private").glob("000-*"))) == len(AWKWARD)
    assert {path.name for path in folder.iterdir()} == {"heist", "heist.toml"}
    assert "The game is over" in run("resolve", code=1).err


def test_text_is_utf8_whatever_the_locale(folder):
    new_heist(("李雷", "Zoë", "Cy"))
    env = {"LC_ALL": "C", "PYTHONIOENCODING": "cp1252", "PYTHONUTF8": "0"}
    result = run_process("record", stdin="\ufeffZoë: bang 李雷\r\n", env=env)
    assert (result.code, result.out.strip()) == (0, "Zoë: aim 李雷 bang")


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_an_example(name):
    assert f"  modassist {name}" in run(name, "--help").out


def test_help_imports_neither_the_game_nor_a_heavy_library():
    imports = run_process("--help", env={"PYTHONPROFILEIMPORTTIME": "1"}).err
    loaded = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    heavy = {"bs4", "email", "httpx", "imapclient", "jinja2", "keyring", "rich", "modassist.game"}
    assert ("typer" in loaded, loaded & heavy) == (True, set())


@pytest.mark.parametrize(
    ("typed", "expected"),
    [("resol", "resolve"), ("status h", "heist.toml"), ("pm heist.toml B", "Bob")],
)
def test_shell_completion(heist, typed, expected):
    env = {
        "_MODASSIST_COMPLETE": "complete_bash",
        "COMP_WORDS": f"modassist {typed}",
        "COMP_CWORD": str(len(typed.split())),
    }
    assert run_process(env=env).out.split() == [expected]


def test_the_folders_game_is_found_with_old_mac_line_ends(folder):
    FILE.write_bytes(f"# page 3\n{HEIST}".replace("\n", "\r").encode())
    assert "round 1" in run("status").out


@pytest.mark.parametrize("content", [b"", HEIST.encode("utf-16")], ids=["empty", "utf-16"])
def test_a_file_that_does_not_look_like_a_game_is_named(folder, content):
    FILE.write_bytes(content)
    assert "If heist.toml is meant, name it" in run("status", code=1).err


def test_file_names_are_utf_8_whatever_the_locale(folder):
    FILE.write_text(HEIST.replace("Bob", "Zoë"), encoding="utf-8")
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    run_process("resolve", "--defaults", env=ascii_only)
    assert "for Zoë" in Path("heist/private/001-Zoë.txt").read_text(encoding="utf-8")


def test_a_bluff_in_the_thread_is_not_reported_as_recorded(heist):
    result = run("record", "--thread", stdin="Bob: bang Di")
    assert "Bob: no order" in result.out
    assert "only counts when sent in private" in result.out
    assert "Messages recorded: 0." in result.err


def test_the_receipt_shows_the_part_of_a_line_that_was_not_read(heist):
    out = run("record", "Ann", "Hi all! Bang Bob. Weathering the storm.").out
    assert out == 'Ann: aim Bob bang\n    not read: "Weathering the storm"\n'
