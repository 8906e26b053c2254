"""An expansion is one new file, and changes no game that is played without it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[3]

MADE_UP = """
from modassist.rules.bang.actions import Draw
from modassist.rules.bang.expansion import Expansion
from modassist.rules.bang.units import Character, Kind


class AbbyLongshot(Character):
    name = "Abby Longshot"
    text = "Others are 2 nearer to her."
    nearer = 2


EXPANSION = Expansion(
    "Ant Hill",
    "ant_hill",
    "Add Ant Hill.",
    cards={Kind("Mail Sack", "Draw 4 cards.", Draw(4)): "2C"},
    characters=[AbbyLongshot()],
)
"""

TRIAL = """
from pathlib import Path

import modassist
from release.test_it_still_works import format_1
from support.cases import position

assert Path(modassist.__file__).parent.parent == Path.cwd()
format_1()
for path in Path(GAMES).glob("*.toml"):
    modassist.Game.loads(path.read_text("utf-8"))

abby = {"character": "Abby Longshot", "hand": "BANG!, Mail Sack"}
game = position("bang", players=6, options={"ant_hill": True}, Ann=abby)
game.record("Ann", "shoot Di, then play the mail sack")
game.resolve()
players = game.status()["players"]
assert (players["Di"]["life"], players["Ann"]["hand_size"]) == (3, 4)
assert "Abby Longshot" in game.post()
assert "Others are 2 nearer to her." in game.pm("Ann")
try:
    position("bang", Ann=abby)
except modassist.GameFileError as error:
    print(error)
"""


def test_a_made_up_expansion_needs_no_edit_and_changes_no_old_game(tmp_path):
    package = shutil.copytree(ROOT / "modassist", tmp_path / "modassist")
    shutil.copytree(ROOT / "templates", package / "templates", dirs_exist_ok=True)
    (package / "rules" / "bang" / "expansions" / "ant_hill.py").write_text(MADE_UP, "utf-8")
    trial = subprocess.run(
        [sys.executable, "-c", f"GAMES = {str(ROOT / 'games')!r}\n{TRIAL}"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(ROOT / "tests")},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert trial.returncode == 0, trial.stderr
    assert "Abby Longshot is from Ant Hill. Set `ant_hill = true`" in trial.stdout
