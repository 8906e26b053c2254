"""Two versions of one game, from a stale editor or a second computer. Neither is lost unasked."""

import random
import shutil
from collections import Counter
from pathlib import Path

import pytest
from support.cli import new_heist, run

from modassist import Game, GameFileError

HOME, LAPTOP = Path("heist.toml"), Path("laptop/heist.toml")
NAMES = ("Ann", "Bob", "Cy", "Di")


@pytest.fixture(autouse=True)
def _two_copies(folder):
    new_heist()
    LAPTOP.parent.mkdir()
    shutil.copy(HOME, LAPTOP)


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")


def on_file(name):
    game = Game.load(HOME)
    return [order.text for order in game.book.orders[game.player(name)]]


def everything():
    return "".join(path.read_text("utf-8") for path in Path().rglob("*.toml"))


@pytest.mark.windows
def test_a_longer_copy_that_went_another_way_is_refused_and_no_secret_is_shown():
    run("record", HOME, "Ann", "bang Bob")
    run("resolve", HOME, "--defaults")
    for name in NAMES[1:]:
        run("record", LAPTOP, name, "bang Ann")
    shutil.copy(LAPTOP, HOME)
    for command in ("status", "restore"):
        refusal = run(command, HOME, code=1).err
        assert "Only the saved copy has: post 1 and an order from Ann." in refusal
        assert "Only the file has: an order from Bob, an order from Cy and" in refusal
        assert "bang" not in refusal


@pytest.mark.parametrize(
    ("flag", "ann", "bob"),
    [
        ("--keep", [], ["aim Cy bang"]),
        ("--saved", ["aim Di bang"], []),
        ("--both", ["aim Di bang"], ["aim Cy bang"]),
    ],
)
@pytest.mark.windows
def test_the_moderator_chooses_and_both_versions_are_kept_for_good(flag, ann, bob):
    run("record", HOME, "Ann", "bang Di")
    run("record", LAPTOP, "Bob", "bang Cy")
    versions = {HOME.read_bytes(), LAPTOP.read_bytes()}
    shutil.copy(LAPTOP, HOME)
    run("restore", HOME, flag)
    assert (on_file("Ann"), on_file("Bob")) == (ann, bob)
    for _ in range(8):
        run("record", HOME, "Cy", "click Di")
    assert versions <= {path.read_bytes() for path in Path("heist/copies").iterdir()}


@pytest.mark.windows
def test_what_both_had_extends_each_of_them():
    run("record", HOME, "Ann", "bang Di")
    run("record", LAPTOP, "Bob", "bang Cy")
    shutil.copy(LAPTOP, HOME)
    run("restore", HOME, "--both")
    shutil.copy(HOME, LAPTOP)
    assert Game.load(LAPTOP).missing() == ["Cy", "Di"]


@pytest.mark.windows
def test_two_different_steps_cannot_both_be_had():
    for path, order in ((HOME, "bang Di"), (LAPTOP, "bang Cy")):
        edit(path, 'Ann = ""', f'Ann = "{order}"')
        run("resolve", path, "--defaults")
    shutil.copy(LAPTOP, HOME)
    assert "--both" not in run("restore", HOME, "--both", code=1).err


@pytest.mark.windows
def test_a_copy_that_has_undone_or_amended_extends_the_file():
    run("record", HOME, "Ann", "bang Di")
    run("resolve", HOME, "--defaults")
    run("resolve", HOME, "--defaults")
    shutil.copy(HOME, LAPTOP)
    run("undo", LAPTOP)
    run("amend", LAPTOP, "Ann", "aim Cy click")
    shutil.copy(LAPTOP, HOME)
    assert Game.load(HOME).number == 1


@pytest.mark.windows
def test_it_is_noticed_when_the_whole_folder_is_synced():
    run("record", HOME, "Ann", "bang Di")
    run("record", LAPTOP, "Bob", "bang Cy")
    shutil.copytree("laptop", ".", dirs_exist_ok=True)
    assert "an order from Ann" in run("status", HOME, code=1).err


@pytest.mark.windows
def test_a_stale_save_loses_no_line_of_story():
    run("rule", HOME, "story Sirens.")
    stale = HOME.read_bytes()
    run("rule", HOME, "story Rain.")
    HOME.write_bytes(stale)
    assert "a line of story" in run("status", HOME, code=1).err
    run("restore", HOME)
    assert "Rain." in run("resolve", HOME, "--defaults").out


@pytest.mark.windows
def test_a_stale_save_loses_the_hand_edits_of_neither_text():
    stale = HOME.read_text("utf-8")
    edit(HOME, 'title = "Heist"', 'title = "Friday"  # as on the forum')
    edit(HOME, 'name = "Bob"', 'name = "Bob"\naliases = ["Bobby"]')
    edit(HOME, "[options]", '[deadlines]\nlength = "2 days"\n\n[options]')
    edit(HOME, 'Cy = ""', 'Cy = "click Ann"')
    for _ in range(8):
        run("record", HOME, "Ann", "bang Bobby")
    HOME.write_text(stale, "utf-8")
    edit(HOME, '"bbcode"', '"phpbb"')
    edit(HOME, 'name = "Di"', 'name = "Di"\naliases = ["Dee"]')
    run("restore", HOME)
    game = Game.load(HOME)
    assert (game.title, game.file.dialect, game.missing()) == ("Friday", "phpbb", ["Bob", "Di"])
    assert [seat.aliases for seat in game.file.seats] == [(), ("Bobby",), (), ("Dee",)]
    assert game.deadline()
    assert "# as on the forum" in HOME.read_text("utf-8")


@pytest.mark.windows
def test_a_setting_that_both_have_changed_keeps_the_other_as_a_comment():
    edit(LAPTOP, '"Heist"', '"Saturday"')
    edit(HOME, '"Heist"', '"Friday"')
    run("record", HOME, "Ann", "bang Bob")
    shutil.copy(LAPTOP, HOME)
    run("restore", HOME)
    assert Game.load(HOME).title == "Saturday"
    assert '# In the other version: title = "Friday"' in HOME.read_text("utf-8")


@pytest.mark.windows
def test_a_file_that_cannot_be_read_comes_back_from_its_copy():
    run("record", HOME, "Ann", "bang Bob")
    HOME.write_bytes(b"{\\rtf1 what was typed}")
    run("restore", HOME, "--saved")
    assert on_file("Ann") == ["aim Bob bang"]
    assert "what was typed" in everything()


@pytest.mark.windows
def test_another_game_saved_over_this_one_does_not_push_out_its_copy():
    run("record", HOME, "Ann", "bang Bob")
    saved = HOME.read_bytes()
    run("new", "cash-n-guns", "other.toml", *(f"-p{name}" for name in NAMES), "--deadline=1d")
    edit(Path("other.toml"), "at = 2", "at = 2000-01-01T00:00:00Z # 2")
    shutil.copy("other.toml", HOME)
    for _ in range(8):
        run("record", HOME, "Cy", "click Di")
    assert saved in [path.read_bytes() for path in Path("heist/copies").iterdir()]


def facts_of(text):
    """Each acknowledged order, line of story and played step, with how a refusal names it."""
    file = Game.loads(text).file
    facts = {each.text: each.player for each in file.log if each.kind == "received"}
    for number, entry in enumerate(file.history, 1):
        stories = [move for move in entry.moves if move.startswith("*: story")]
        facts |= dict.fromkeys(stories, "story" if entry.open else f"post {number}")
        facts |= {entry.check: f"post {number}"} if entry.check else {}
    undone = "".join(each.shelved for each in file.log if each.kind == "undone")
    return facts, undone


@pytest.mark.parametrize(
    "seed", [*range(4), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(4, 12))]
)
def test_two_copies_that_go_their_own_ways_lose_nothing_unannounced(seed):
    chance, seen = random.Random(seed), Counter()
    saved = {HOME: HOME.read_text("utf-8")}
    in_editors = [saved[HOME]]
    acknowledged = set()

    def note_save(path):
        saved[path] = path.read_text("utf-8")
        in_editors.append(saved[path])
        acknowledged.update(facts_of(saved[path])[0])

    for turn in range(40):
        path, other = chance.sample([HOME, LAPTOP], 2)
        deed = chance.choice(["order"] * 4 + ["resolve", "story", "undo", "edit", "sync", "stale"])
        if deed == "edit":
            edit(path, "[orders]", f"# note {turn}\n[orders]")
        elif deed in ("sync", "stale"):
            text = other.read_text("utf-8") if deed == "sync" else chance.choice(in_editors)
            path.write_text(text, "utf-8")
            now, undone = facts_of(text)
            before = facts_of(saved.get(path, text))[0]
            lost = {
                name
                for fact, name in before.items()
                if fact not in now and fact.replace('"', '\\"') not in undone
            }
            try:
                Game.load(path)
            except GameFileError as refusal:
                assert [name for name in lost if name not in str(refusal)] == []
                flags = [each for each in ("--keep", "--saved", "--both") if each in str(refusal)]
                run("restore", path, *chance.choice([[each] for each in flags] + [["--saved"]]))
                note_save(path)
                seen["refused"] += 1
            else:
                assert not lost
        else:
            words = {
                "order": ["record", chance.choice(NAMES), f"always prefer best\nThanks {turn}x"],
                "resolve": ["resolve", "--defaults"],
                "story": ["rule", f"story Line {turn}x"],
                "undo": ["undo", "--no-reshuffle"],
            }[deed]
            if run(words[0], path, *words[1:], code=None).code == 0:
                note_save(path)
                seen[deed] += 1
    text = everything().replace("\\", "").replace("bestn", "best\n")
    assert [fact for fact in acknowledged if fact not in text] == []
    assert (seen["refused"] > 0, seen["order"] > 5) == (True, True)
