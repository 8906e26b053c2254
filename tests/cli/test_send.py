"""`send` by hand, and `preview`."""

from html import escape
from pathlib import Path

import pytest
from support.cli import new_heist, run
from support.outbox import owed_by_hand, recipient
from support.terminal import ENTER

from modassist import Game
from modassist.exchange.handouts import handouts, parts_of
from modassist.game.pictures import picture_of
from modassist.rules import game_names

pytestmark = pytest.mark.windows


def still_owed(path):
    return [recipient(piece) for piece in owed_by_hand(Game.load(path))]


def test_with_no_terminal_it_prints_and_ticks_off_only_when_told(heist):
    before = heist.read_bytes()
    printed = run("send")
    assert f"for Bob =====\n{Game.load(heist).pm('Bob').rstrip()}" in printed.out
    assert "send heist.toml --done" in printed.err
    assert run("send", "--dry-run", "--done").out == printed.out
    assert heist.read_bytes() == before
    assert run("send", "--done").out == printed.out
    again = run("send")
    assert (again.out, "Nothing is owed" in again.err) == ("", True)


@pytest.mark.parametrize("name", game_names())
def test_every_game_can_be_handed_out_and_previewed(folder, name):
    run("new", name, "game.toml", *(f"--player=<i>{letter}" for letter in "ABCDEF"))
    printed = run("send", "--done").out
    game = Game.load("game.toml")
    assert all(handout.text.rstrip() in printed for handout in handouts(game))
    assert still_owed("game.toml") == []
    page = Path(run("preview").out.strip())
    assert page.parent == Path("game/private")
    html = page.read_text(encoding="utf-8")
    assert html.count('class="piece private"') == len(game.recipients())
    assert "<i>A" not in html
    assert f'<img alt="{escape(picture_of(game).alt)}" src="data:' in html


@pytest.mark.parametrize("player", [["Ann"], []])
def test_our_own_message_on_the_clipboard_is_not_recorded(heist, monkeypatch, player):
    before = heist.read_bytes()
    monkeypatch.setattr("pyperclip.paste", lambda: Game.load(heist).pm("Ann"))
    assert "own posts or messages" in run("record", *player, "--paste", code=1).err
    assert heist.read_bytes() == before


@pytest.mark.parametrize(("dialect", "has_tables"), [("phpbb", False), ("xenforo", True)])
def test_the_preview_shows_a_table_only_where_the_forum_will(folder, dialect, has_tables):
    new_heist(("Ann", "Bob", "Cy"), "--dialect", dialect)
    assert ("<table" in Path(run("preview").out.strip()).read_text("utf-8")) == has_tables


def test_preview_of_an_earlier_post(heist):
    run("resolve", "--defaults")
    page = Path(run("preview", "--number", 0, "--no-open").out.strip())
    assert "How a round goes" in page.read_text(encoding="utf-8")
    assert "There is no post 2" in run("preview", "--number", 2, code=1).err


def test_it_steps_through_with_skip_back_and_stop(heist, terminal):
    game = Game.load(heist)
    desk = terminal("send")
    assert desk.paste().strip() == game.post().strip()
    assert "PRIVATE message 0, for Ann" in desk.press(ENTER)
    assert "Cash 'n Guns" in desk.screen
    assert desk.paste().strip() == game.pm("Ann").strip()
    assert still_owed(heist) == ["Ann", "Bob", "Cy", "Di"]
    run("record", "Di", "bang Ann")  # it would block if the lock were held
    assert "for Bob" in desk.press("s")
    assert "for Cy" in desk.press(ENTER)
    assert "ticked off already" in desk.press("b")
    assert desk.paste().strip() == game.pm("Bob").strip()
    desk.press(ENTER)
    desk.press("q")
    assert (desk.exit_status(), desk.paste()) == (0, "")
    assert still_owed(heist) == ["Ann", "Cy", "Di"]
    assert [entry.kind for entry in Game.load(heist).file.log] == ["sent", "received", "sent"]


def test_ctrl_c_leaves_no_secret_on_the_clipboard(heist, terminal):
    desk = terminal("send")
    desk.press(ENTER)
    desk.press("\x03")
    assert desk.exit_status()
    assert desk.paste() == ""


def test_with_no_clipboard_it_shows_the_text(heist, terminal):
    desk = terminal("send", clipboard=False)
    assert Game.load(heist).pm("Ann").strip() in desk.press(ENTER)
    desk.press("a")
    desk.press("y")
    assert still_owed(heist) == []


def test_a_split_post_is_ticked_off_after_its_last_part(folder, terminal):
    new_heist(("Ann", "Bob", "Cy"), "--dialect", "discord")
    game = Game.load("heist.toml")
    parts = parts_of(game, handouts(game)[0])
    assert len(parts) > 1
    desk = terminal("send")
    for at, part in enumerate(parts, 1):
        assert f"part {at} of {len(parts)}" in desk.screen
        assert (desk.paste(), still_owed("heist.toml")[0]) == (part, None)
        desk.press(ENTER)
    assert None not in still_owed("heist.toml")


def test_a_post_that_was_undone_meanwhile_is_not_ticked_off(heist, terminal):
    run("resolve", "--defaults")
    desk = terminal("send")
    with Game.editing(heist) as game:
        game.undo()
    assert "not ticked off" in desk.press(ENTER)
    assert not any(entry.kind == "sent" for entry in Game.load(heist).file.log)


def test_a_first_message_that_tells_of_play_begins_with_round_one(folder):
    new_heist()
    run("resolve", "--defaults")
    texts = run("send", "--dry-run").out
    assert "Round 1 of 8" in texts and "Round 0" not in texts
