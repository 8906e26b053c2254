"""A command that is killed, interrupted or denied loses nothing, and says why."""

import errno
import os
import sys
from pathlib import Path

import pytest
from support import writes
from support.cli import new_heist, run
from support.heist import HEIST
from support.slow import all_slow_but
from support.writes import FILE, WRITES

from modassist import Game
from modassist.cli import console
from modassist.store import copies, files

DISK_CALLS = {"open", "write", "flush", "replace", "unlink", "mkdir", "__exit__"}


def states_on_disk(write):
    """Each state that the folder passes through, which is all that a kill can leave."""
    states = [writes.folder_contents()]

    def look(_frame, event, function):
        is_disk_call = event == "c_return" and function.__name__ in DISK_CALLS
        if is_disk_call and (now := writes.folder_contents()) != states[-1]:
            states.append(now)

    sys.setprofile(look)
    try:
        run(*write.command, stdin=write.stdin)
    finally:
        sys.setprofile(None)
    return states


@pytest.mark.parametrize("name", all_slow_but(["new", "record", "resolve"], WRITES))
def test_a_kill_at_any_point_leaves_the_old_file_or_the_new(folder, name):
    write = WRITES[name]
    writes.prepare(write)
    old = writes.game_text()
    states = states_on_disk(write)
    new, outcomes = writes.game_text(), set()
    for state in states:
        writes.put_back(state)
        outcomes.add(writes.check_survived(write, old, new))
    assert outcomes == {False, True}


@pytest.fixture
def aimed(folder):
    """A game that is ready to resolve. Returns the file's text."""
    writes.prepare(WRITES["resolve"])
    return writes.game_text()


def failing(error):
    def fail(*_arguments, **_keywords):
        raise error

    return fail


def test_a_new_game_is_not_stale_beside_the_copies_of_a_deleted_one(folder, monkeypatch):
    new_heist()
    run("record", "Ann", "bang Bob")
    FILE.unlink()
    monkeypatch.setattr(copies.Copies, "add", failing(OSError(errno.ENOSPC, "full")))
    new_heist()
    assert Game.load(FILE).number == 0


def test_a_disk_too_full_for_a_copy_keeps_the_earlier_copies(aimed, monkeypatch):
    before = {path: path.read_bytes() for path in Path("heist/copies").iterdir()}
    monkeypatch.setattr(copies, "write_whole", failing(OSError(errno.ENOSPC, "full")))
    run("resolve")
    assert {path: path.read_bytes() for path in Path("heist/copies").iterdir()} == before


@pytest.mark.windows
def test_a_file_that_is_open_for_a_moment_on_windows_is_waited_for(aimed, monkeypatch):
    replace, refusals = Path.replace, [PermissionError(errno.EACCES, "Access is denied")] * 2
    monkeypatch.setattr(
        Path, "replace", lambda *paths: failing(refusals.pop())() if refusals else replace(*paths)
    )
    run("resolve")
    assert Game.load(FILE).number == 1


def test_a_file_that_stays_open_on_windows_is_refused(aimed, monkeypatch):
    monkeypatch.setattr(files, "IN_USE_PAUSES", (0, 0))
    monkeypatch.setattr(Path, "replace", failing(PermissionError(errno.EACCES, "Access is denied")))
    assert "Close any program that has it open" in run("resolve", code=1).err
    assert writes.game_text() == aimed


def test_a_read_only_file_is_left_alone(aimed, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # chmod would not stop root
    assert "read-only" in run("resolve", code=1).err
    assert writes.game_text() == aimed


def test_a_drive_without_locks_is_named_as_the_cause(aimed, monkeypatch):
    monkeypatch.setattr("fasteners.InterProcessLock.acquire", failing(RuntimeError("ENOLCK")))
    assert "cannot lock" in run("resolve", code=1).err


def test_ctrl_c_during_the_write_says_so_and_changes_nothing(aimed, monkeypatch):
    monkeypatch.setattr(os, "fsync", failing(KeyboardInterrupt))
    assert "Stopped" in run("resolve", code=130).err
    assert writes.game_text() == aimed


def test_the_messages_are_written_though_nobody_reads_the_output(aimed, monkeypatch):
    def into_a_closed_pipe(*words, file=None, **_):
        if file is None:
            raise BrokenPipeError(errno.EPIPE, "Broken pipe")

    monkeypatch.setattr(console, "print", into_a_closed_pipe, raising=False)
    run("resolve")
    assert Path("heist/public/001-post.txt").exists()


@pytest.mark.windows
def test_a_file_with_the_name_of_the_folder_is_no_obstacle(folder):
    Path("heist").write_text("notes", encoding="utf-8")
    new_heist()
    assert Path("heist").read_text(encoding="utf-8") == "notes"
    assert Path("heist.toml-files/public/000-post.txt").exists()


@pytest.mark.parametrize("name", ["heist.bak", "heist.toml.bak", "heist.toml.txt"])
@pytest.mark.windows
def test_an_older_copy_under_a_like_name_is_a_game_of_its_own(aimed, name):
    Path(name).write_text(HEIST, encoding="utf-8")
    run("record", name, "Ann", "bang Di")
    assert Game.load(name).file.orders == {"Ann": "aim Di bang"}
    assert Game.load(FILE).missing() == []
