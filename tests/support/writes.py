"""Every command that writes the game file once, and what must hold wherever it is stopped.

Those that talk to a mail server or a forum are in `online_writes`.
"""

import re
import shutil
from pathlib import Path
from typing import NamedTuple

from support.cli import run
from support.heist import AIMS, HEIST

from modassist import Game
from modassist.store.records import Passed

FILE = Path("heist.toml")
_AIM_ALL = [["record", name, order] for name, order in AIMS.items()]
_RESOLVED = [*_AIM_ALL, ["resolve"]]
_PLAYERS = [f"--player={name}" for name in AIMS]


class Write(NamedTuple):
    before: list[list[str]] | None
    """The commands that lead up to it. None if there is no file yet."""
    command: list[str]
    stdin: str = ""
    stale: bool = False
    """An editor has saved the first text over the file."""
    unclear: str = ""
    """A message from Ann that waits in the inbox."""
    prints_first: bool = False
    """It prints before it saves, so that nothing is ticked off unseen."""


WRITES = {
    "new": Write(None, ["new", "cash-n-guns", str(FILE), *_PLAYERS, "--seed", "a seed"]),
    "record": Write(_AIM_ALL[:3], _AIM_ALL[3]),
    "paste": Write(_AIM_ALL[:1], ["record"], "Bob: bang Cy\nCy: click Ann\nDi: bang Bob"),
    "resolve": Write(_AIM_ALL, ["resolve"]),
    "undo": Write(_RESOLVED, ["undo"]),
    "redo": Write([*_RESOLVED, ["undo"]], ["redo"]),
    "restore": Write(_RESOLVED, ["restore"], stale=True),
    "rule": Write(_AIM_ALL, ["rule", "extend 2 days"]),
    "replace": Write(_AIM_ALL, ["replace", "Bob", "Eve"]),
    "rename": Write(_AIM_ALL, ["rename", "Bob", "Bobby"]),
    "amend": Write(_RESOLVED, ["amend", "Ann", "aim Cy click"]),
    "reveal": Write([*_RESOLVED, ["rule", "end won by Ann"]], ["reveal"]),
    "send": Write(_RESOLVED, ["send", "--done"], prints_first=True),
    "remind": Write(_AIM_ALL[:1], ["remind"], prints_first=True),
    "inbox-accept": Write([], ["inbox", "--accept", "1"], unclear="aim Bob"),
    "inbox-remember": Write(
        [],
        ["inbox", "--accept", "1", "--meaning", "aim Bob bang", "--remember"],
        unclear="aim BigAl77 bang",
    ),
    "inbox-drop": Write([], ["inbox", "--drop", "1"], unclear="aim Bob"),
    "inbox-reply": Write([], ["inbox", "--reply", "1", "Which card?"], unclear="aim Bob"),
}


def prepare(write):
    """Bring the working folder, which is empty, to where the command can run."""
    if write.before is not None:
        FILE.write_text(HEIST, encoding="utf-8")
        for command in write.before:
            run(*command)
    if write.unclear:
        run("record", "Ann", write.unclear, code=1)
    if write.stale:
        FILE.write_text(HEIST, encoding="utf-8")


def game_text():
    """Without the times, which differ from run to run."""
    if not FILE.exists():
        return None
    return re.sub(r"\d{4}-\d\d-\d\dT[\d:]{8}Z", "", FILE.read_text(encoding="utf-8"))


def folder_contents():
    files = (
        path for path in Path().rglob("*") if path.is_file() and not path.name.endswith("lock")
    )
    return {path: path.read_bytes() for path in files}


def put_back(contents):
    for path in Path().iterdir():
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    for path, content in contents.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def check_survived(write, old, new, *, acknowledged=False):
    """The file is the old or the new, and work can go on. Returns whether it was the new."""
    was_saved = game_text() == new
    if not was_saved:
        assert game_text() == old, "the file is neither the old nor the new"
        assert not acknowledged, "the command said that it was done, and it was not"
        run(*write.command, stdin=write.stdin)
        assert game_text() == new, "running it again gave something else"
    with Game.editing(FILE) as game:
        game.keep(Passed(reason="the next write"))
    assert Game.load(FILE).file.log[-1].reason == "the next write"
    return was_saved
