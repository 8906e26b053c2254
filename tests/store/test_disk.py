"""A write that fails, or meets another writer or a stale editor, loses nothing."""

import errno
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support.cli import new_heist, run, run_process
from support.heist import AIMS, HEIST

from modassist import Game, GameFileError

pytestmark = pytest.mark.windows

FILE = Path("heist.toml")


@pytest.fixture(autouse=True)
def _heist(folder):
    FILE.write_text(HEIST, encoding="utf-8")


def aim_all():
    run("record", stdin="\n".join(f"{name}: {order}" for name, order in AIMS.items()))


def test_a_full_disk_leaves_the_file_as_it_was(monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in run("record", "Ann", "bang Bob", code=1).err
    assert FILE.read_text(encoding="utf-8") == HEIST
    assert sorted(path.name for path in Path().iterdir()) == ["heist", "heist.toml"]


def test_writers_at_once_all_count():
    with ThreadPoolExecutor(len(AIMS)) as pool:
        results = pool.map(lambda pair: run_process("record", *pair), AIMS.items())
    assert [result.code for result in results] == [0] * len(AIMS)
    assert Game.load(FILE).status()["missing"] == []


def test_a_change_made_meanwhile_is_not_overwritten():
    game = Game.load(FILE)
    FILE.write_text(HEIST + "# typed meanwhile\n", encoding="utf-8")
    game.record("Ann", "bang Bob")
    with pytest.raises(GameFileError, match="changed by another program"):
        game.save()
    assert "typed meanwhile" in FILE.read_text(encoding="utf-8")


def test_windows_line_ends_are_kept():
    FILE.write_bytes(b"\xef\xbb\xbf" + HEIST.replace("\n", "\r\n").encode())
    run("record", "Ann", "bang Bob")
    assert FILE.read_bytes().count(b"\n") == FILE.read_bytes().count(b"\r\n") > HEIST.count("\n")


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_is_named_as_the_cause(encoding):
    FILE.write_text(HEIST.replace("Di", "Zoë"), encoding=encoding)
    assert "not UTF-8" in run("status", FILE, code=1).err


def test_a_stale_editor_is_noticed_and_mended():
    run("record", "Ann", "bang Bob")
    in_the_editor = FILE.read_text(encoding="utf-8")
    aim_all()
    run("resolve")
    stale = f'# my note\n{in_the_editor}Bob = "bang Di"\n'
    FILE.write_text(stale, encoding="utf-8")
    assert "modassist restore" in run("record", "Ann", "pass", code=1).err
    assert FILE.read_text(encoding="utf-8") == stale
    run("restore")
    text = FILE.read_text(encoding="utf-8")
    assert Game.load(FILE).status()["step"] == "redirect"
    assert text.startswith("# my note\n")
    assert 'not in force: Bob = "bang Di"' in text


def test_restore_keeps_an_order_typed_for_the_open_step():
    run("record", "Ann", "bang Bob")
    FILE.write_text(HEIST + '[orders]\nBob = "bang Di"\n', encoding="utf-8")
    run("status", code=1)
    run("restore")
    assert Game.load(FILE).status()["missing"] == ["Cy", "Di"]


def test_a_text_from_before_an_undo_is_stale_too():
    aim_all()
    run("resolve")
    in_the_editor = FILE.read_text(encoding="utf-8")
    run("undo")
    FILE.write_text(in_the_editor, encoding="utf-8")
    run("status", code=1)
    run("restore", "--keep")
    assert Game.load(FILE).number == 1


def test_another_game_under_the_same_name_is_not_stale():
    aim_all()
    run("resolve")
    FILE.unlink()
    new_heist()
    assert Game.load(FILE).number == 0
    assert [path.name for path in Path("heist/public").iterdir()] == ["000-post.txt"]
