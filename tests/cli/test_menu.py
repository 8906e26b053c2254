"""The menu, at a terminal."""

from pathlib import Path

import pytest
from support.cli import new_heist, run
from support.heist import HEIST
from support.outbox import owed_by_hand
from support.terminal import ENTER, ESCAPE

from modassist import Game
from modassist.exchange.pasting import is_our_own
from modassist.rules import game_names
from modassist.simulate.bots import messages, seat_bots

pytestmark = pytest.mark.windows

SEVEN = ("Ann", "Bob", "Cy", "Di", "Eve", "Finn", "Gus")


def on_file(path, name):
    game = Game.load(path)
    return [order.text for order in game.book.orders[game.player(name)]]


def hand_out(desk):
    """Returns how many pastes it took."""
    pastes = 0
    while "On the clipboard" in desk.screen:
        assert desk.paste()
        desk.press(ENTER)
        pastes += 1
    return pastes


def play_step(desk, path):
    """Each bot sends a message that names no sender. Returns the keys that were no paste."""
    game, keys_before = Game.load(path), desk.keys
    sent = messages(game.match, game.book, seat_bots(game.ruleset, game.match, str(game.number)))
    for player, text in sent:
        desk.copy(f"{text}\r\n")
        if "Replace" in desk.press(str(player.seat + 1)):
            desk.press("y")
    assert f"post {game.number + 1}" in desk.press("r")
    pastes = len(sent) + hand_out(desk)
    assert desk.paste() == ""
    return desk.keys - keys_before - pastes


@pytest.mark.parametrize("rounds", [1, pytest.param(8, marks=pytest.mark.slow)])
def test_a_game_of_seven_takes_at_most_three_keys_a_step_besides_pastes(terminal, rounds):
    new_heist(SEVEN, "--dialect", "phpbb")
    desk = terminal()
    assert "Hand out post 0 and 7 messages" in desk.screen
    desk.press("1")
    desk.press(ENTER)
    assert hand_out(desk) == 8
    while "The game is over" not in desk.screen:
        if Game.load("heist.toml").round <= rounds:
            assert play_step(desk, "heist.toml") <= 3
        else:
            desk.press("x", "Ruling: ")
            desk.type("end")
            hand_out(desk)
    desk.press(ENTER)
    assert "closing post, for the thread" in desk.press("y")
    hand_out(desk)
    assert "its secrets are out" in desk.screen
    desk.press("q")
    game = Game.load("heist.toml")
    assert (desk.exit_status(), game.table.over, owed_by_hand(game)) == (0, True, [])


@pytest.mark.parametrize("name", game_names())
def test_every_game_can_be_dealt_and_played_from_the_menu(terminal, name):
    desk = terminal()
    assert "no game here yet" in desk.screen
    desk.press("n")
    desk.press(str(game_names().index(name) + 1), "Title")
    desk.type("my game")
    desk.press(ENTER, "Deadline")
    desk.type("")
    desk.press("1")
    desk.press("1")
    desk.press(ENTER, "Player 1")
    for seat, player in enumerate(SEVEN[:4], 2):
        desk.type(player, f"Player {seat}")
    desk.type("")
    assert "Hand out post 0" in desk.press(ENTER)
    desk.press("h")
    hand_out(desk)
    play_step(desk, "my-game.toml")
    assert "(post 1)" in desk.press("s")


def test_orders_from_the_clipboard_and_the_keyboard(heist, terminal):
    desk = terminal()
    desk.press(ENTER)
    assert "has no text" in desk.press("p")
    desk.copy(Game.load(heist).pm("Ann"))
    assert "own posts or messages" in desk.press("1")

    desk.copy("Ann: bang Bob\nBob: bang Myra")
    assert "seems to be from Ann and Bob" in desk.press("3")
    desk.press("n")
    assert "names several senders" in desk.press("p")
    assert "Ann: aim Bob bang" in desk.press("y")
    assert "Bob: NOT RECORDED" in desk.screen
    desk.press(ENTER)
    assert "Myra" in desk.paste()

    desk.copy("click at Di")
    assert "Whose is it?" in desk.press("p")
    assert 'Replace Ann\'s "aim Bob bang" with "aim Di click"?' in desk.press("1")
    desk.press("n")
    assert on_file(heist, "Ann") == ["aim Bob bang"]
    desk.press("1")
    desk.press("y")
    assert (on_file(heist, "Ann"), desk.paste()) == (["aim Di click"], "")

    desk.copy("Ann: bang Cy")
    desk.press("t")
    assert on_file(heist, "Ann") == ["aim Di click"]

    desk.press("o")
    desk.press("2", "Bob's order")
    assert "Bob: prefer 20k" in desk.type("prefer $20,000")
    assert 'sent "click at Di", read as aim Di click' in desk.press("v")


def test_defaults_preview_and_undo(heist, terminal):
    desk = terminal()
    desk.press("1")
    assert "Nothing to resolve" in desk.press("r")
    assert "Ann, Bob, Cy and Di?" in desk.press("d")
    assert "public post 1" in desk.press("y")
    desk.press(ESCAPE)
    assert "001-preview" in desk.press("w")
    desk.press("u")
    desk.press("y")
    while "correction, for the thread" not in desk.screen:
        desk.press(ENTER)
    assert desk.paste().strip() == Path("heist/public/correction.txt").read_text("utf-8").strip()
    desk.press(ENTER)
    assert Game.load(heist).number == 0
    desk.press("x", "Ruling: ")
    assert "Cy is on autopilot" in desk.type("autopilot Cy")
    assert "On the clipboard" in desk.screen


def test_amend_substitute_and_redo(heist, terminal):
    run("resolve", "--defaults")
    run("send", "--done")
    desk = terminal()
    desk.press("1")
    desk.press("a")
    desk.press("1", "really made")
    assert "correction, for the thread" in desk.type("bang at Di")
    assert hand_out(desk) == 2
    desk.press("n")
    desk.press("2", "takes over")
    assert "Old Tom takes over from Bob" in desk.type("Old Tom")
    hand_out(desk)
    assert "redo" not in desk.screen
    desk.press("u")
    desk.press("y")
    assert hand_out(desk) == 1
    assert "public post 2" in desk.press("z")


def test_the_list_shows_faults_and_offers_to_restore(heist, terminal):
    Path("broken.toml").write_text(HEIST.replace("dialect", "dialekt"), encoding="utf-8")
    run("record", heist, "Ann", "bang Bob")
    heist.write_text(HEIST, encoding="utf-8")
    desk = terminal()
    assert "broken.toml, line 3" in desk.screen
    assert "Open it to restore" in desk.screen
    assert "dialekt" in desk.press("1")
    desk.press("2")
    assert "Waiting for Bob, Cy and Di" in desk.press("y")
    desk.press("\x03")
    assert desk.exit_status() == 0


def test_our_own_text_is_known_and_a_reply_that_quotes_it_is_not():
    game = Game.loads(HEIST)
    message = game.pm("Ann")
    game.record("Ann", "bang Bob")
    assert is_our_own(game, message.replace("\n", "\r\n"))
    assert is_our_own(game, game.post())
    for reply in ("aim Bob bang", f"[quote]{message}[/quote]\nbang Cy", f"bang Cy\n\n{message}"):
        assert not is_our_own(game, reply)
