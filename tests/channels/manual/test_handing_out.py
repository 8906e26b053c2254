"""The moderator's keys in `send`, and what is on the clipboard at each."""

from pathlib import Path
from urllib.parse import unquote

import pytest
from support.heist import HEIST
from support.outbox import owed_by_hand, recipient

from modassist import Game
from modassist.cli.handing_out import hand_out

pytestmark = pytest.mark.windows

ENTER, FILE = "\r", Path("heist.toml")
THREAD = "https://forum.example.org/viewtopic.php?t=2"


@pytest.fixture
def game(folder):
    FILE.write_text(f'{HEIST}\n[forum]\nkind = "phpbb"\nthread = "{THREAD}"\n', encoding="utf-8")
    return Game.load(FILE)


def still_owed():
    return [recipient(each) for each in owed_by_hand(Game.load(FILE))]


def whose(game, texts):
    known = {game.pm(each.name).strip(): each.name for each in game.players}
    return [(known | {game.post().strip(): None}).get(text.strip(), text) for text in texts]


def test_back_reaches_a_skipped_message_which_is_then_ticked_off(game, keyboard, clipboard):
    keyboard.keys = [ENTER, "s", ENTER, "b", "b", ENTER, "q"]
    assert hand_out(game) == 3
    assert whose(game, keyboard.on_clipboard) == [None, "Ann", "Bob", "Cy", "Bob", "Ann", "Cy"]
    assert (still_owed(), clipboard.text) == (["Cy", "Di"], "")


def test_back_at_the_first_message_stays_there(game, keyboard):
    keyboard.keys = ["b", "q"]
    assert hand_out(game) == 0
    assert whose(game, keyboard.on_clipboard) == [None, None]


def test_all_done_asks_first_and_leaves_what_was_skipped(game, keyboard):
    keyboard.keys = [ENTER, "s", "a", "n", "a", "y"]
    assert hand_out(game) == 4
    assert (still_owed(), keyboard.keys) == (["Ann"], [])


def test_all_done_after_going_back_ticks_off_the_rest(game, keyboard):
    keyboard.keys = [ENTER, ENTER, "b", "a", "y"]
    assert hand_out(game) == 5
    assert still_owed() == []


def test_with_the_subject_copied_enter_brings_the_text_back_and_ticks_nothing_off(game, keyboard):
    keyboard.keys = [ENTER, "c", ENTER, "q"]
    assert hand_out(game) == 1
    subject = "Cash 'n Guns: the deal, for Ann"
    assert whose(game, keyboard.on_clipboard) == [None, "Ann", subject, "Ann"]
    assert "pasted" not in keyboard.screens[2]


@pytest.mark.parametrize("trouble", ["raises", "ignores"])
def test_a_busy_clipboard_is_never_offered_as_pasted(game, keyboard, clipboard, trouble):
    def set_trouble(to):
        return lambda: setattr(clipboard, "trouble", to)

    keyboard.keys = [ENTER, set_trouble(trouble), ENTER, ENTER, set_trouble(""), ENTER, "q"]
    assert hand_out(game) == 2
    assert whose(game, keyboard.on_clipboard) == [None, "Ann", "Ann", "Ann", "Bob"]
    for screen in keyboard.screens[2:4]:
        assert "NOT COPIED" in screen
        assert "try again" in screen
        assert "pasted" not in screen
        assert "no clipboard" not in screen
    assert still_owed() == ["Bob", "Cy", "Di"]


def test_no_page_opens_for_one_player_while_the_clipboard_has_anothers_secret(
    game, keyboard, clipboard
):
    def check_and_free():
        assert not any("Bob" in page for page in keyboard.pages)
        clipboard.trouble = ""

    keyboard.keys = [ENTER, lambda: setattr(clipboard, "trouble", "raises"), ENTER]
    keyboard.keys += [check_and_free, ENTER, "q"]
    hand_out(game)
    assert sum("Bob" in page for page in keyboard.pages) == 1


def test_each_page_is_opened_once_and_its_address_has_none_of_the_text(game, keyboard):
    keyboard.keys = [ENTER, "c", ENTER, ENTER, "b", "o", ENTER, "q"]
    hand_out(game)
    compose = "https://forum.example.org/ucp.php?i=pm&mode=compose&username_list={0}&subject={1}"
    ann, bob = (
        compose.format(name, f"Cash 'n Guns: the deal, for {name}&add_to=1")
        for name in ("Ann", "Bob")
    )
    assert list(map(unquote, keyboard.pages)) == [THREAD, ann, bob, ann]
