"""The folder beside a game: only our own files are touched, and none outlives its post."""

import errno
import os
import shutil
import stat
from pathlib import Path

import pytest
from support.cli import new_heist, run
from support.heist import HEIST

from modassist import Game
from modassist.store import files

pytestmark = pytest.mark.windows

FILE = Path("heist.toml")
OWN = (
    *("private/2025-tax.pdf", "private/001-Ann.txt", "public/2026-12-25 thread.txt"),
    *("public/001-post.txt", "public/001-table.png", "public/correction.notes.txt"),
    *("public/closing-post.txt", "public/heist-revealed.toml", "copies/last.toml"),
    "copies/earlier-1.toml",
)


def names(place="public"):
    return sorted(path.name for path in Path("heist", place).iterdir())


def finish():
    run("record", "Ann", "click Bob")
    run("resolve", "--defaults")
    run("picture")
    run("preview")
    run("rule", "end")
    run("reveal")


def test_the_moderators_own_files_outlast_every_command(folder):
    for name in OWN:
        Path("heist", name).parent.mkdir(parents=True, exist_ok=True)
        Path("heist", name).write_bytes(b"mine")
    new_heist()
    finish()
    assert "001-post (2).txt" in names()
    for words in (["amend", "Ann", "aim Cy bang"], ["undo"], ["undo"], ["redo"]):
        run(*words)
    FILE.unlink()
    new_heist()
    assert [name for name in OWN if Path("heist", name).read_bytes() != b"mine"] == []


def test_a_post_that_the_moderator_has_edited_is_left_and_named(folder):
    new_heist()
    run("resolve", "--defaults")
    Path("heist/public/001-post.txt").write_bytes(b"with my own flourishes")
    assert "001-post.txt is out of date" in run("undo").err
    assert Path("heist/public/001-post.txt").read_bytes() == b"with my own flourishes"


def test_an_amendment_removes_the_revealed_copy_and_the_picture(folder):
    new_heist()
    finish()
    assert "reveal" in run("amend", "Ann", "aim Cy bang").err
    assert names() == ["000-post.txt", "001-post.txt", "002-post.txt", "correction.txt"]
    assert not [name for name in names("private") if "preview" in name]


def test_a_new_game_leaves_nothing_of_the_last(folder):
    new_heist()
    finish()
    FILE.unlink()
    new_heist()
    assert names() == ["000-post.txt"]


@pytest.mark.parametrize("way", ["api", "restore", "sync"])
def test_every_way_back_removes_the_later_post(folder, way):
    new_heist()
    older = FILE.read_bytes()
    run("resolve", "--defaults")
    if way == "api":
        with Game.editing(FILE) as game:
            game.undo()
    elif way == "restore":
        FILE.write_bytes(older)
        run("restore", "--keep")
    else:
        elsewhere = Game.loads(FILE.read_text("utf-8"))
        elsewhere.undo()
        FILE.write_text(elsewhere.dumps(), "utf-8")
        run("record", "Ann", "bang Bob")
    assert names() == ["000-post.txt"]
    assert not [name for name in names("private") if name.startswith("001")]


def test_files_of_the_first_release_are_known_by_their_names_and_never_deleted(folder):
    new_heist()
    run("resolve", "--defaults")
    shutil.rmtree("heist/copies")
    for path in Path("heist").glob(".*"):
        path.unlink()
    Path("heist/copies").mkdir()
    shutil.copy(FILE, "heist/copies/last.toml")
    Path("heist/public/001-notes.txt").write_bytes(b"mine")
    post = Path("heist/public/001-post.txt").read_bytes()
    run("undo")
    assert names() == ["000-post.txt", "001-notes.txt", "correction.txt"]
    assert post in [path.read_bytes() for path in Path("heist/copies").iterdir()]


@pytest.mark.parametrize("other", ["heist .toml", "heist..toml", "heist.TOML"])
@pytest.mark.parametrize("first", [0, 1])
def test_two_games_never_share_a_folder(folder, other, first):
    pair = ["heist.toml", other][:: -1 if first else 1]
    new_heist(file=pair[0])
    if Path(pair[1]).exists():  # this drive ignores letter case, so they are one game
        assert "there already" in run("new", "bang", pair[1], code=1).err
        return
    before = Path("heist/private/000-Ann.txt").read_bytes()
    run("new", "bang", pair[1], *(f"-p{name}" for name in ("Ann", "Bob", "Cy", "Di")))
    assert Path("heist/private/000-Ann.txt").read_bytes() == before
    assert len({Game.load(name).disk.folder.path for name in pair}) == 2


def test_a_copy_of_a_game_and_its_folder_keeps_that_folder(folder):
    new_heist()
    shutil.copy(FILE, "second.toml")
    shutil.copytree("heist", "second")
    assert Game.load("second.toml").disk.folder.path == Path("second")


def test_every_command_takes_the_name_without_toml(folder):
    new_heist()
    new_heist(file="other.toml")
    Path("Ann").write_bytes(b"notes on Ann")
    assert "aim Bob bang" in run("record", "heist", "Ann", "bang Bob").out
    assert "Ann" in run("pm", "heist", "Ann").out
    run("resolve", "heist", "--defaults")
    run("amend", "heist", "Ann", "aim Cy bang")
    run("rule", "heist", "extend 1 day")
    run("rename", "heist", "Bob", "Rob")
    run("replace", "heist", "Rob", "Eve")
    assert (Game.load(FILE).number, Game.load("other.toml").number) == (4, 0)


@pytest.mark.parametrize("name", ["Ann", "end"])
def test_a_word_of_the_game_is_not_taken_for_its_file(folder, name):
    new_heist(file=f"{name}.toml")
    assert "aim Bob bang" in run("record", "Ann", "bang Bob").out
    run("rule", "end")
    assert Game.load(f"{name}.toml").status()["over"]


@pytest.mark.skipif(os.name == "nt", reason="on Windows a file has its folder's permissions")
def test_files_with_secrets_are_as_private_as_the_game_file(folder):
    new_heist()
    FILE.chmod(0o600)
    finish()
    secret = [FILE, *Path("heist/private").iterdir(), *Path("heist/copies").iterdir()]
    assert {stat.S_IMODE(path.stat().st_mode) for path in secret} == {0o600}


def test_an_undo_that_cannot_remove_a_file_does_not_look_failed(folder, monkeypatch):
    new_heist()
    run("resolve", "--defaults")
    monkeypatch.setattr(files, "IN_USE_PAUSES", ())
    unlink = Path.unlink

    def unless_open(path, **options):
        if path.name == "001-post.txt":
            raise PermissionError(errno.EACCES, "Sharing violation")
        unlink(path, **options)

    # Windows refuses by itself while the file is open.
    with Path("heist/public/001-post.txt").open("rb"), monkeypatch.context() as patch:
        if os.name != "nt":
            patch.setattr(Path, "unlink", unless_open)
        told = run("undo").err
    assert "Took back post 1" in told
    assert "001-post.txt is out of date, and is still there" in told
    run("record", "Ann", "bang Bob")
    assert "001-post.txt" not in names()


@pytest.mark.parametrize("words", [["undo"], ["rule", "end"], ["replace", "Bob", "Eve"]])
def test_a_broken_template_does_not_block_the_way_out(folder, words):
    new_heist()
    run("resolve", "--defaults")
    Path("heist/templates/common").mkdir(parents=True)
    Path("heist/templates/common/macros.j2").write_text("{{ no_such_thing }}", "utf-8")
    told = run(*words).err
    assert ("done and saved" in told, "macros.j2, line 1" in told) == (True, True)
    assert Game.load(FILE).number != 1


def test_a_folder_that_cannot_be_written_does_not_look_like_a_failed_resolve(folder):
    FILE.write_text(HEIST, "utf-8")
    Path("heist").mkdir()
    Path("heist/public").write_bytes(b"a file in the way")
    result = run("resolve", "--defaults")
    assert ("Round 1" in result.out, "could not all be written" in result.err) == (True, True)


@pytest.mark.parametrize(
    ("start", "cause"), [(b"{\\rtf1\\ansi ", "rich text"), (b"PK\x03\x04", "word processor")]
)
def test_a_file_from_a_word_processor_gets_its_cause(folder, start, cause):
    new_heist()
    for name in ("orders.txt", "other.toml", "heist/templates/common/macros.j2"):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(start + HEIST.encode())
    for words in (
        ["status", "other.toml"],
        ["record", FILE, "orders.txt"],
        ["post", FILE],
        ["new", "bang", "b.toml", "-pAnn", "--setup", "orders.txt"],
    ):
        assert cause in run(*words, code=1).err


def test_record_reads_a_text_file(folder):
    new_heist(("Ann", "Bob", "Zoë"))
    Path("my orders.txt").write_bytes("\ufeffAnn: bang Zoë\r\nZoë: click Ann\r\n".encode())
    Path("bob.eml.text").write_bytes("bang Zoë".encode())
    assert "Ann: aim Zoë bang" in run("record", "my orders.txt").out
    assert "Bob: aim Zoë bang" in run("record", "Bob", "--file", "bob.eml.text").out
    assert "typo.txt cannot be read" in run("record", "Bob", "typo.txt", code=1).err
