"""What the log, the status, the menu and the posts say is what happened."""

import re
from pathlib import Path

import pytest
from support.cases import position
from support.cli import new_heist, run
from support.clipboard import *  # noqa: F403
from support.heist import AIMS, HEIST, record_all

from modassist import Game
from modassist.cli.menu.game import run_game
from modassist.store.log import MAIL
from modassist.store.records import Sent

FOUR = ("Ann", "Bob", "Cy", "Di")
IN_THE_THREAD = "may be made here in the thread"

pytestmark = pytest.mark.usefixtures("folder")


def for_the_thread():
    pieces = re.split(r"(?m)^===== ", run("send", "--dry-run").out)
    return "".join(each for each in pieces if "for the thread" in each.partition("\n")[0])


def record(orders):
    for name, order in orders.items():
        run("record", name, order)


def test_a_correction_says_what_was_wrong_and_tells_what_is_newly_public():
    new_heist(FOUR, "-dtext")
    record(dict.fromkeys(("Ann", "Cy", "Di"), "click Bob; stand; always pass"))
    record({"Bob": "click Ann; hide; always pass"})
    run("resolve")
    assert not re.search("Bob's gun.*CLICK", run("send", "--done").out)
    run("amend", "Bob", "stand")
    wrong, _, right = for_the_thread().partition("This is what really happened.")
    assert re.search(r"(?s)no longer holds.*Bob dived for cover", wrong)
    assert re.search("Bob.*CLICK", right)


def test_amend_names_those_who_are_owed_a_correction():
    new_heist(FOUR)
    record(AIMS)
    run("resolve")
    run("send", "--done")
    secret = run("amend", "Ann", "aim Bob click")
    assert secret.out.splitlines()[1] == "No published post changes."
    assert "A correction is owed to Ann: modassist send" in secret.err
    assert "owed to Ann and the thread:" in run("amend", "Ann", "aim Cy click").err


def test_an_amend_far_back_lists_a_few_files_and_counts_the_rest():
    new_heist(FOUR)
    record(AIMS)
    run("resolve")
    for _ in range(8):
        run("rule", "extend 1 day")
    lines = run("amend", "Ann", "aim Cy bang").out.splitlines()
    assert lines[1] == "This changes posts 1, 2, 3, 4, 5, 6, 7, 8 and 9."
    assert lines[2].startswith("  Post 1 is rewritten")
    assert lines[7:] == ["  ... and 4 more posts or messages."]


def test_undo_names_a_player_whose_move_is_open_and_who_gets_no_mail():
    new_heist([f"{name} <{name}@example.org>" for name in FOUR])
    with Path("heist.toml").open("a", encoding="utf-8") as file:
        file.write('\n[mail]\naddress = "game@example.org"\n')
    record(AIMS)
    with Game.editing("heist.toml") as game:
        game.resolve()
        mailed = Sent(via=MAIL, key="key", setting="digest")
        for seat, name in enumerate(FOUR, 1):
            game.keep(mailed.with_(player=name, seat=seat), 0)
        game.keep(mailed.with_(player="Bob", seat=2), 1)
    said = run("undo", "--no-reshuffle").err
    assert "No mail about this goes to Ann, Cy and Di, whose move is open again." in said
    run("rule", "extend 1 day")
    assert "No mail" not in run("undo", "--no-reshuffle").err


def test_the_reason_for_an_undo_is_in_the_correction():
    new_heist(FOUR, "-dtext")
    run("resolve", "--defaults")
    run("send", "--done")
    run("undo", "--why", "I overlooked\nan order.")
    assert "The reason: I overlooked an order." in for_the_thread()


def test_no_post_says_that_a_deadline_was_missed_before_it_has_come():
    new_heist(FOUR, "-dtext", "--deadline", "2 days")
    post = run("resolve", "--defaults").out
    assert "The moderator played the default for Ann, Bob, Cy and Di." in post
    assert "missed the deadline" not in post + run("log").out + run("send", "--dry-run").out


@pytest.mark.parametrize("deadline", [("--deadline", "2 days"), ()])
def test_resolve_warns_of_early_defaults_and_goes_on(deadline):
    new_heist(FOUR, *deadline)
    for flags in (["--dry-run"], []):
        said = run("resolve", "--defaults", *flags).err
        assert ("The deadline has NOT come yet" in said) == bool(deadline)
    assert Game.load("heist.toml").number == 1


@pytest.mark.parametrize("deadline", [("--deadline", "2 days"), ()])
def test_the_menu_warns_before_early_defaults(keyboard, deadline):
    new_heist(FOUR, *deadline)
    keyboard.keys = ["d", "n", "q"]
    run_game(Path("heist.toml"))
    assert ("The deadline has NOT come yet." in keyboard.screens[1]) == bool(deadline)
    assert Game.load("heist.toml").number == 0


def test_the_log_keeps_a_refused_message_for_its_writer_alone():
    new_heist()
    run("record", "Ann", "bang Bob or maybe Cy, dunno", code=1)
    run("record", "Ann", "aim Bob bang")
    assert "dunno (no order was taken from this)" in run("log", "--as", "Ann").out
    assert "dunno" not in run("log").out + run("log", "--as", "Bob").out


def test_the_moderators_reading_is_marked_as_the_moderators():
    new_heist()
    assert "aim Bob bang" in run("record", "Ann", "you know who", "--meaning", "aim Bob bang").out
    marked = "you know who (the moderator typed this as: aim Bob bang)"
    assert marked in " ".join(run("log", "--as", "Ann").out.split())
    run("record", "Ann", "the other one", "--meaning", "aim Nobody bang", code=1)
    game = Game.load("heist.toml")
    assert game.orders_of(game.player("Ann")) == ["aim Bob bang"]
    assert "one PLAYER" in run("record", "--meaning", "hide", code=2).err


def test_a_player_whose_last_message_was_not_understood_is_flagged_everywhere(keyboard):
    new_heist()
    record(AIMS)
    refused = run("record", "Bob", "No wait, the other one, you know who", code=1)
    assert "Bob: NOT RECORDED" in refused.err
    assert "Bob: message 1 NOT RECORDED" in run("inbox").out
    status = run("status")
    assert "Not recorded: Bob" in status.out
    assert "All orders are in" not in status.out + status.err
    assert "you know who" not in status.out + status.err
    assert "from Bob was not recorded" in run("resolve", "--dry-run").err
    keyboard.keys = ["q"]
    run_game(Path("heist.toml"))
    assert re.findall(r"(\w+) not recorded", keyboard.screens[0])[0] == "Bob"
    run("record", "Ann", "No wait, the other one, you know who", code=1)
    assert "messages from Bob and Ann were not recorded" in run("status").err
    record({"Ann": "aim Di bang", "Bob": "aim Di bang"})
    assert "Not recorded" not in run("status").out


def test_a_reminder_reaches_all_whom_the_defaults_would_play_for():
    game = position("bang", Ann={"hand": "Indians!"}, **{n: {"hand": "Beer"} for n in FOUR[1:]})
    Path("saloon.toml").write_text(game.dumps(), encoding="utf-8")
    run("record", "Ann", "play Indians!")
    run("resolve")
    reminder = run("remind").out
    run("resolve", "--defaults")
    assert list(Game.load("saloon.toml").history[-1].defaulted) == ["Bob", "Cy", "Di"]
    assert [name for name in FOUR if name in reminder] == ["Bob", "Cy", "Di"]


def test_a_split_that_goes_on_shows_only_what_is_left_and_who_is_next():
    game = Game.loads(HEIST)
    record_all(
        game,
        {name: f"{aim}; stand" for name, aim in AIMS.items()}
        | {"Ann": "aim Bob click; pass; stand"},
    ).resolve()
    assert "Wounds" in game.post()
    record_all(game, {"Ann": "take 20k"}).resolve()
    left = next(line for line in game.post().splitlines() if line.startswith("Left on the table:"))
    assert ("$10,000" in left, "$20,000" in left, "Wounds" in game.post()) == (True, False, False)
    assert "Bob, it is your pick" in game.post()


def test_only_a_move_that_hides_nothing_is_said_to_be_for_the_thread():
    game, is_open = Game.loads(HEIST), {}
    while game.round == 1:
        is_open[game.status()["step"]] = IN_THE_THREAD in game.post()
        name, moves = next(iter(game.status()["waiting"].items()))
        harmless = [move for move in moves if move == "stand" or move.endswith("click")]
        game.play(name, (harmless or moves)[0])
        game.resolve()
    assert is_open == {"aim": False, "redirect": True, "reaim": True, "hide": False, "loot": True}
    assert IN_THE_THREAD in _after(position("bang"), "end")
    kit = position("bang", Bob={"character": "Kit Carlson"})
    assert IN_THE_THREAD not in _after(kit, "end")


def _after(game, move):
    game.play("Ann", move)
    game.resolve()
    return game.post()


def test_a_game_by_mail_alone_speaks_of_no_thread():
    text = re.sub(r'name = "(\w+)"', r'\g<0>\nemail = "\1@example.org"', HEIST)
    game = Game.loads(f'{text}[mail]\naddress = "game@example.org"\n')
    record_all(game, AIMS).resolve()
    assert (game.status()["step"], IN_THE_THREAD in game.post()) == ("redirect", False)


@pytest.mark.parametrize("name", ["con", "NUL.toml", "aux.game.toml", "Com1", "lpt9 .toml", "a?b"])
def test_new_refuses_a_name_that_windows_cannot_have(folder, name):
    assert "Windows" in run("new", "cash-n-guns", name, "-pA", "-pB", "-pC", code=1).err
    assert list(folder.iterdir()) == []


def test_a_name_that_only_begins_like_a_device_will_do():
    new_heist(file="conquest.toml")
    assert Game.load("conquest.toml").number == 0
