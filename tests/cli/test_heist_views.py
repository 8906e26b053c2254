"""What `status` and `pm` show of Cash 'n Guns."""

from pathlib import Path

import pytest
from support.cli import run

GAME = """game = "cash-n-guns"
seed = "a seed"
dialect = "text"
players = [{name = "Ann"}, {name = "Bob"}, {name = "Cy"}, {name = "Di"}]

[setup]
godfather = "Ann"
loot = ["5k", "20k", "5k", "painting", "clip", "10k", "10k", "10k"]
players.Bob = {wounds = 2, loot = ["5k", "20k"]}
players.Di = {wounds = 3}

[orders]
Ann = "bang Bob"
Bob = "click Cy; hide if 2 guns"
Cy = "click Ann"
"""


@pytest.fixture(autouse=True)
def guns_up(folder):
    Path("heist.toml").write_text(GAME, encoding="utf-8")
    run("resolve")


def rows(*arguments):
    return [" ".join(line.split()) for line in run("status", *arguments).out.splitlines()]


def test_status_shows_the_table_and_no_secret():
    assert rows()[2:10] == [
        "Player Wounds Worth Target Loot",
        "Ann 0 of 3 $0 Bob -",
        "Bob 2 of 3 $25,000 Cy 20k, 5k",
        "Cy 0 of 3 $0 Ann -",
        "Di dead $0 - -",
        "",
        "Godfather: Ann",
        "On the table: painting, 20k, 10k (3), 5k (2), clip, godfather",
    ]


def test_a_player_sees_only_their_own_cards():
    assert rows("--as", "Ann")[3:5] == [
        "Ann 0 of 3 $0 Bob bang 2 BANG, 5 CLICK -",
        "Bob 2 of 3 $25,000 Cy - - 20k, 5k",
    ]


def test_status_does_not_send_the_moderator_round_in_a_circle():
    path = Path("heist.toml")
    text = path.read_text(encoding="utf-8").replace('Ann = ""', 'Ann = "redirect Myra"')
    path.write_text(text, encoding="utf-8")
    assert "Next: modassist status heist.toml --secrets" in run("status").err
    assert "replace it: modassist record heist.toml" in run("status", "--secrets").err


def test_a_message_has_no_tip_for_an_order_on_file():
    assert "To save a day" in run("pm", "Cy").out
    assert "To save a day" not in run("pm", "Bob").out


def test_pm_says_when_the_latest_message_is_an_old_one():
    run("record", "Ann", "redirect Cy")
    run("resolve")
    assert "nothing new with post 2" in run("pm", "Bob").err
    assert "nothing new" not in run("pm", "Cy").err
