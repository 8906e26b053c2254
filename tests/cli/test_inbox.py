"""The inbox by hand: offers, unsure orders, questions and notes."""

from datetime import UTC, date, datetime

import pytest
from support.cases import position
from support.cli import run
from support.terminal import ENTER

from modassist import Game, OrderError
from modassist.game.absence import away_until


def on_file(path, name="Ann"):
    game = Game.load(path)
    return game.orders_of(game.player(name))


def test_an_offer_is_listed_and_taken(heist):
    refused = run("record", "Ann", "shoot Bob", code=1).err
    assert "Offer 1: aim Bob bang" in refused
    assert "Offer 2: aim Bob click" in refused
    assert "--accept 1" in refused
    assert "| shoot Bob" in run("inbox").out
    assert "no offer 3" in run("inbox", "--accept", 1, "--offer", 3, code=1).err
    assert "Ann: aim Bob click" in run("inbox", heist, "--accept", 1, "--offer", 2).out
    assert "Nothing waits" in run("inbox").err
    log = run("log", "--secrets").out
    assert log.count("shoot Bob") == 1
    assert "the moderator typed this as: aim Bob click" in log


def test_a_pasted_number_answers_the_reply(heist):
    run("record", "Ann", "shoot Bob", code=1)
    assert 'Reply "2" if you mean: "aim Bob click"' in run("inbox", "--reply", 1).out
    assert run("record", "Ann", "2").out.startswith("Ann: aim Bob click")
    run("record", "Ann", "1", code=1)
    assert on_file(heist) == ["aim Bob click"]


def test_a_nickname_is_remembered(heist):
    assert "names nobody" in run("record", "Ann", "bang Big Al", code=1).err
    done = run("inbox", "--accept", 1, "--meaning", "bang Bob", "--remember").out
    assert '"Big Al" is now a nickname of Bob.' in done
    assert Game.load(heist).read("Cy", "click big al")[:2] == (["aim Bob click"], True)


def test_a_wrong_meaning_loses_nothing(heist):
    run("record", "Ann", "shoot Bob", code=1)
    before = heist.read_bytes()
    assert "NOT RECORDED" in run("inbox", "--accept", 1, "--meaning", "bang Ann", code=1).err
    assert heist.read_bytes() == before


def test_likely_moves_are_listed_only_when_asked_for(heist):
    assert "Offer" not in run("record", "Ann", "Was Cy really bluffing?", code=1).err
    assert "Cy" in run("inbox", "--moves", 1).out.splitlines()[0]


def test_status_and_resolve_show_the_unread_words(heist):
    assert "UNSURE" in run("record", "Ann", "Bang Bob. Weathering the storm.").err
    run("record", "Bob", "Click Ann. Cy was nasty last round.")
    status = run("status").out
    assert "Weathering the storm" in status
    assert "Unsure: Bob" in status
    assert "nasty" not in status
    assert "nasty" in run("status", "--secrets").out
    assert "Unsure" not in run("status", "--as", "Cy").out
    told = run("resolve", "--defaults").err
    assert "Weathering the storm" in told
    assert "nasty" in told
    assert Game.load(heist).inbox() == {}


def test_dropping_an_unsure_order_brings_the_older_one_back(heist):
    run("record", "Ann", "click Cy")
    run("record", "Ann", "Bang Bob. Weathering the storm.")
    run("inbox", "--drop", 1)
    assert on_file(heist) == ["aim Cy click"]


def test_a_new_order_takes_the_place_of_an_unsure_one_in_a_queue():
    game = position("bang", Ann={"hand": "Schofield, Mustang, Barrel"})
    game.record("Ann", "Mustang. What a lovely afternoon.")
    game.record("Ann", "Barrel")
    game.record("Ann", "Schofield")
    assert game.orders_of(game.player("Ann")) == ["play Barrel", "play Schofield"]
    assert game.inbox() == {}


def test_a_later_order_settles_an_attempt_but_no_question(heist):
    run("record", "Ann", "maybe bang Bob", code=1)
    run("record", "Ann", "When is the deadline?", code=1)
    run("record", "Ann", "mod: thanks for the reminder\n\nbang Bob")
    inbox = Game.load(heist).inbox()
    assert {n: each.reason for n, each in inbox.items()} == {2: "talk", 3: "note"}
    reply = run("inbox", "--reply", 2, "On Tuesday.").out
    assert "When is the deadline?" in reply
    assert "The moderator says: On Tuesday." in reply
    assert list(Game.load(heist).inbox()) == [3]


def test_a_courtesy_takes_no_place_in_the_inbox(heist):
    run("record", "Ann", "Thanks!", code=1)
    assert Game.load(heist).inbox() == {}


def test_a_note_in_a_refused_message_goes_out_once_it_is_settled(heist):
    run("record", "Ann", "shoot Bob\n\nsay: Watch your back", code=1)
    assert "Watch your back" not in run("send", "--dry-run").out
    run("inbox", "--accept", 1)
    assert run("send", "--done").out.count("Ann says: “Watch your back”") == 1
    assert "Watch your back" not in run("send", "--dry-run").out


def test_an_absence_is_granted_with_one_command(heist):
    said = run("record", "Ann", "Away until Monday, sorry", code=1).err
    assert said.startswith("Ann asks to be away until Monday")
    assert said.endswith("To grant that: modassist inbox heist.toml --accept 1\n")
    assert "until Monday" in run("inbox").out
    assert "Ann is away until Monday" in run("inbox", "--accept", 1).out
    assert Game.load(heist).seats[0].away_until.weekday() == 0


@pytest.mark.parametrize(
    ("words", "day"),
    [
        ("Away until Monday", date(2027, 1, 11)),
        ("I'm on holiday till Thurs.", date(2027, 1, 7)),
        ("offline until the 3rd of February", date(2027, 2, 3)),
        ("back on Jan 9th", date(2027, 1, 9)),
        ("gone until Friday, 15 January", date(2027, 1, 15)),
        ("away until 2027-01-20", date(2027, 1, 20)),
        ("back tomorrow", date(2027, 1, 5)),
        ("away until 31 February", None),
        ("away until 2026-01-20", None),
        ("I hide until Bob is gone", None),
    ],
)
def test_the_last_day_of_an_absence(words, day):
    assert away_until(words, datetime(2027, 1, 4, tzinfo=UTC).date()) == day


def test_talk_has_a_limit_and_the_dead_can_be_silenced():
    game = position("bang")
    with pytest.raises(OrderError, match="at most 500 characters"):
        game.record("Ann", "say: " + "ha" * 251)
    for _ in range(10):
        game.record("Ann", "say: howdy")
    with pytest.raises(OrderError, match="at most 10 lines a day"):
        game.record("Ann", "say: howdy")
    game.rule("drop Cy")
    assert game.read("Cy", "say: boo").orders == ["say: boo"]
    silent = Game.loads(game.dumps() + "\n[messages]\ndead_may_talk = false\n")
    assert [silent.read(name, "say: boo").orders for name in ("Cy", "Bob")] == [[], ["say: boo"]]


def test_the_menu_settles_each_with_one_key(heist, terminal):
    desk = terminal()
    desk.press(ENTER)
    desk.copy("shoot Bob")
    assert "[2] aim Bob click" in desk.press("1")
    desk.press("2")
    assert on_file(heist) == ["aim Bob click"]

    desk.copy("Bang Cy. Weathering the storm.")
    assert 'Is "aim Cy bang" what Bob means?' in desk.press("2")
    desk.press("y")

    desk.copy("bang Big Al")
    desk.press("3")
    desk.press("o", "Cy's order")
    assert 'Remember "Big Al" as a nickname of Bob?' in desk.type("bang Bob")
    desk.press("y")
    assert Game.load(heist).player("big al").name == "Bob"

    desk.copy("Can I change my avatar?")
    assert "inbox (1)" in desk.press("4")
    assert "| Can I change my avatar?" in desk.press("b")
    desk.press("r", "Your reply")
    desk.type("Of course.")
    assert "The moderator says: Of course." in desk.paste()
    desk.press(ENTER)
    assert Game.load(heist).inbox() == {}


def test_a_forged_quote_tag_gives_no_order_for_another(heist, terminal):
    desk = terminal()
    desk.press(ENTER)
    desk.copy("[quote=Cy]\nhello[/quote]\n[quote=Bob]bang Ann\n[/quote]")
    assert 'Bob: "bang Ann"' in desk.press("p")
    desk.press("n")
    desk.press("3")
    assert on_file(heist, "Bob") == on_file(heist, "Cy") == []


def test_a_nickname_is_remembered_from_a_message_with_a_note(heist):
    run("record", "Ann", "click Fatso\n\nmod: Is the deadline on Friday?", code=1)
    done = run("inbox", "--accept", "1", "--meaning", "click Cy", "--remember")
    assert '"Fatso" is now a nickname of Cy.' in done.out


def test_a_replaced_player_is_not_flagged(heist):
    run("record", "Bob", "click Fatso", code=1)
    run("replace", "Bob", "Zed")
    assert "Not recorded" not in run("status").out


def test_it_says_why_an_order_with_no_unread_words_is_unsure(heist):
    run("record", "Ann", "say: Howdy\nbang Bob")
    assert "A blank line between the two" in run("inbox").out
