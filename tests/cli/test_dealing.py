"""Dealing from the menu, at a terminal."""

import re
import sys
from datetime import timedelta
from pathlib import Path

import pytest
from support.cli import run
from support.terminal import ENTER, ESCAPE

from modassist import Game
from modassist.errors import ModassistError
from modassist.game.draft import Draft, seats_in_list
from modassist.rules import find_ruleset
from modassist.store.seats import Seat

pytestmark = pytest.mark.windows


def choose(desk, label, *prompt):
    return desk.press(re.search(rf"\[(\w)\] {label}", desk.screen)[1], *prompt)


def test_it_asks_for_everything_and_a_slip_loses_nothing(terminal):
    desk = terminal()
    desk.press("n")
    choose(desk, "Cash 'n Guns", "Title")
    desk.type("CnG 14: the Return?")
    choose(desk, "diamond bonus", "New value")
    assert "whole number" in desk.type("lots", "New value")
    desk.type("60000")
    assert "first aid: all" in choose(desk, "first aid")
    assert "show wasted cards: no" in choose(desk, "show wasted cards")
    desk.press(ENTER, "Deadline for")
    assert "with a unit" in desk.type("2", "Deadline for")
    desk.type("36 hours", "Time zone")
    assert "Did you mean Europe/London?" in desk.type("Europe/Londn", "Time zone")
    desk.type("europe/london")
    choose(desk, "on a forum, by copy")
    choose(desk, "xenforo")
    desk.press(ENTER, "Player 1")
    desk.copy("1. @Ann (Annie)\r\n\r\n2. Old Tom\r\n3. ann\r\n")
    assert "2. Old Tom" in desk.type("")
    assert "clashes" in desk.press(ENTER)
    desk.press("r")
    desk.press("3")
    assert "takes 3 to 20 players" in desk.press(ENTER)
    desk.press("a", "Player 3")
    desk.type("Cy, Di, Eve, Finn, Gus, Hal, Ida, Jo, Kim, Lu", "Player 13")
    desk.type("")
    desk.press("n")
    desk.press("2", "Nicknames of")
    typed = re.findall(r"(?m)^\d+\. (.*)", desk.type("Tom, OT"))
    shuffled = re.findall(r"(?m)^\d+\. (.*)", desk.press("s"))
    assert shuffled != typed and sorted(shuffled) == sorted(typed)
    assert "Hand out post 0" in desk.press(ENTER)

    game = Game.load("cng-14-the-return.toml")
    assert (game.title, game.dialect) == ("CnG 14: the Return?", "xenforo")
    assert [seat.name for seat in game.seats] == [each.partition(" (")[0] for each in shuffled]
    assert (game.player("OT").name, game.player("annie").name) == ("Old Tom", "Ann")
    assert game.file.options == {
        "diamond_bonus": 60000,
        "first_aid": "all",
        "show_wasted_cards": False,
    }
    assert game.deadlines.length == timedelta(hours=36)
    assert str(game.deadlines.timezone) == "Europe/London"


def test_the_last_games_settings_a_sign_up_post_and_the_deal_days_later(terminal):
    players = [f"-p{name}" for name in "ABCD"]
    run("new", "bang", "one.toml", *players, "-ododge_city=true", "--deadline=2 days", "-dphpbb")
    desk = terminal()
    desk.press("n")
    choose(desk, "the same settings as One", "Title")
    desk.type("[b]Two")
    assert "On the clipboard: the sign-up post" in desk.press("s")
    post = desk.paste()
    assert "3 to 8" in post and "2 days" in post and "dodge city: yes" in post
    assert "[b]Two" not in post
    desk.press(ENTER)
    desk.press("q")

    desk = terminal()
    desk.press("n")
    choose(desk, r"deal \[b\]Two, from its sign-up", "Player 1")
    # The pipes that stand in for Windows' console cannot tell a paste from typing.
    gap = "" if sys.platform == "win32" else "\n"
    desk.type(f"Ann\nBob\n{gap}Cy\nDi", "Player 5")
    desk.type("")
    desk.press(ENTER)
    old, new = Game.load("one.toml"), Game.load("b-two.toml")
    assert (new.file.options, new.deadlines, new.dialect) == (
        old.file.options,
        old.deadlines,
        "phpbb",
    )
    assert (new.seed != old.seed, len(new.seats)) == (True, 4)
    assert not list(Path().glob("*.signup"))


def test_a_mail_game_goes_on_to_its_mailbox_and_giving_up_writes_nothing(terminal):
    desk = terminal()
    for last_key, prompt in ((ESCAPE, r"\n> $"), (ENTER, "The game's email address")):
        assert not list(Path().glob("*.toml"))
        desk.press("n")
        choose(desk, "BANG!", "Title")
        desk.type("")
        desk.press(ENTER, "Deadline for")
        desk.type("")
        choose(desk, "by email")
        desk.press(ENTER, "Player 1")
        desk.type("Ann <ann@example.org>, Bob, Cy, Di", "Player 5")
        desk.type("")
        desk.press(last_key, prompt)
    assert Game.load("bang.toml").seats[0].email == ("ann@example.org",)


def test_a_game_for_a_connected_forum_goes_on_to_its_thread(terminal):
    desk = terminal()
    desk.press("n")
    choose(desk, "BANG!", "Title")
    desk.type("")
    desk.press(ENTER, "Deadline for")
    desk.type("")
    choose(desk, "on a forum or Discord")
    choose(desk, "phpbb")
    desk.press(ENTER, "Player 1")
    desk.type("Ann, Bob, Cy, Di", "Player 5")
    desk.type("")
    desk.press(ENTER, "The thread's address")
    assert desk.child.after == "The thread's address"
    assert Game.load("bang.toml").dialect == "phpbb"


def test_one_key_puts_a_reminder_for_the_thread_on_the_clipboard(heist, terminal):
    run("record", heist, "Ann", "bang Bob")
    desk = terminal()
    desk.press(ENTER)
    assert "On the clipboard: the reminder" in desk.press("m")
    assert "Still waiting for Bob, Cy and Di" in desk.paste()
    desk.press(ENTER)
    assert "had a reminder already" in desk.press("m")
    assert "On the clipboard" in desk.press("y")


def test_the_answer_to_a_look_up_goes_on_the_clipboard(heist, terminal):
    desk = terminal()
    desk.press(ENTER)
    desk.copy("what does a clip do?")
    assert "On the clipboard: the answer to Bob's question" in desk.press("2")
    assert "turns a CLICK" in desk.paste()
    desk.press(ENTER)
    assert (desk.paste(), Game.load(heist).inbox()) == ("", {})
    desk.press("?", "Card, character or role")
    desk.type("paintings")
    assert "worth more together" in desk.paste()


@pytest.mark.parametrize(
    "text",
    [
        "Ann (Annie, A) <ann@example.org>, Old Tom, 2Pac",
        "\ufeff1) Ann (Annie,A) - ann@example.org\r\n\r\n2) Old  Tom \r\n3) 2Pac\r\n",
        "[list][*]@Ann (Annie, A) (ann@example.org)\n[*][b]Old Tom[/b]\n[*]2Pac\n[/list]",
        "Ann (Annie, A)\tann@example.org\nOld\xa0Tom\t\n2Pac",
        '- Ann (Annie, A), ann@example.org\n• "Old Tom"; 2Pac;',
    ],
)
def test_a_list_of_players_is_read_as_people_paste_it(text):
    ann = Seat("Ann", ("Annie", "A"), ("ann@example.org",))
    assert seats_in_list(text) == [ann, Seat("Old Tom"), Seat("2Pac")]


@pytest.mark.parametrize("text", ["name\n" * 500, "x" * 1_000_000], ids=["many", "long"])
def test_what_is_no_list_of_players_is_refused(text):
    with pytest.raises(ModassistError):
        seats_in_list(text)


@pytest.mark.parametrize(
    ("title", "name"), [("CON", "con-2"), ("../Zoë's", "zoës"), ("?", "bang"), ("Old", "old-2")]
)
def test_the_file_is_named_after_the_title_and_replaces_nothing(folder, title, name):
    Path("OLD.toml").touch()
    assert Draft(find_ruleset("bang"), title).free_path() == Path(f"{name}.toml")


def test_copied_settings_leave_out_a_fixed_deal(folder):
    players = [f"-p{name}" for name in "ABCD"]
    run("new", "rival-gangs", "CnG 14.toml", *players, "--gang", "Owls=A,B")
    draft = Draft.read(Path("CnG 14.toml"))
    assert (draft.title, list(draft.tables), draft.seats) == ("CnG 14", ["messages"], [])


def test_an_option_that_cannot_be_changed_is_not_offered(folder):
    draft = Draft(find_ruleset("rival-gangs"), seats=[Seat(name) for name in "ABCD"])
    assert {"dodge_city", "high_noon", "fistful"} & draft.house_rules.keys() == {"dodge_city"}
    text = draft.deal().dumps()
    assert ("dodge_city" in text, "high_noon" in text) == (True, False)
    assert "high_noon" in Draft(find_ruleset("bang")).house_rules
