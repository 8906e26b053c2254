"""What becomes of orders from a forum: open ones, edited ones, and those that fit two games."""

import subprocess
import sys
import time

import pytest
from support.forums.games import on
from support.forums.playing import ENDGAMES
from support.heist import AIMS
from support.mail_games import NAMES

_A_TURN = ENDGAMES["bang"].replace(
    'life = 2, hand = ["Missed!"]', 'life = 2, hand = ["Beer", "Barrel", "Mustang"]'
)


@on("phpbb", "discord", quick=["discord"])
def test_a_private_order_gets_a_receipt_in_the_words_of_a_forum(table):
    table.reply("Ann", "[quote]aim Cy click[/quote]\naim Bob bang")
    table.reply("Bob", "help")
    table.reply("Cy", "aim Zed bang")
    table.run("fetch")
    assert table.orders("Ann") == ["aim Bob bang"]
    receipt, help_, unclear = (table.messages(name)[-1].text for name in NAMES[:3])
    assert "aim Bob bang" in receipt and "Playing here" in help_ and "Zed" in unclear
    assert "mail" not in receipt + help_ + unclear


@on("phpbb")
def test_a_player_can_be_called_by_their_handle(table):
    table.reply("Ann", "bang @bob_77")
    table.run("fetch")
    assert table.orders("Ann") == ["aim Bob bang"]


@on("phpbb", "discord", quick=["phpbb"])
def test_the_thread_takes_only_open_moves_and_gives_no_receipt(table):
    table.say("Ann", "aim Bob bang")
    table.say("Bob", "help")
    table.say("Cy", "Good luck, all of you")
    table.run("fetch")
    assert table.orders("Ann") == []
    table.reach_the_loot()
    before = [len(table.messages(name)) for name in NAMES]
    table.say("Ann", "take clip")
    table.run("fetch")
    assert table.orders("Ann") == ["take clip"]
    assert [len(table.messages(name)) for name in NAMES] == before
    assert table.held == []


@on("phpbb", "discord", quick=["discord"])
def test_an_unsure_move_in_the_thread_is_offered_in_private(table):
    table.reach_the_loot()
    table.say("Ann", "take clip. My cat has eaten the homework")
    table.run("fetch")
    assert table.orders("Ann") == []
    assert "take clip" in table.messages("Ann")[-1].text
    table.reply("Ann", "yes")
    table.reply("Ann", "say: Hands off my clip")
    table.run("fetch")
    assert table.orders("Ann") == ["take clip"]
    assert table.thread_text().count("Hands off my clip") == 1


@on("smf", "discourse", quick=["smf"])
def test_an_edit_replaces_its_order_or_withdraws_it(table):
    table.reach_the_loot()
    note = table.say("Ann", "take clip")
    for text, orders in (
        ("take clip", ["take clip"]),
        ("take painting", ["take painting"]),
        ("take clip", ["take clip"]),
        ("[s]take clip[/s]", []),
        ("take painting", ["take painting"]),
    ):
        table.forum.edit(note, text)
        table.run("fetch")
        assert (table.orders("Ann"), table.held) == (orders, [])
    assert "its orders are withdrawn" in table.messages("Ann")[-1].text


@on("mybb", "discord", quick=["discord"])
def test_an_edit_after_its_step_was_played_goes_to_the_inbox(table):
    table.reach_the_loot()
    note = table.say("Ann", "take clip")
    table.run("watch", "--once", "--pause", "0")
    history = table.game.history
    table.forum.edit(note, "take painting")
    table.run("watch", "--once", "--pause", "0")
    assert (table.game.history, table.orders("Ann")) == (history, [])
    assert table.held == [("Ann", "edited")]
    assert "Nothing was changed" in table.messages("Ann")[-1].text


@on("discord", "discourse", quick=["discord"])
def test_an_edit_keeps_its_place_in_the_queue(forum_game):
    table = forum_game(game="bang", setup=_A_TURN)
    table.run("send")
    first = table.reply("Ann", "play Barrel")
    table.reply("Ann", "play Beer")
    table.run("fetch")
    table.forum.edit(first, "play Mustang")
    table.run("fetch")
    assert [order.split()[1] for order in table.orders("Ann")] == ["Mustang", "Beer"]
    assert "No longer in force" in table.messages("Ann")[-1].text


@on("discord")
def test_an_edit_of_an_order_that_gave_way_does_not_bring_it_back(table):
    first = table.reply("Ann", "aim Bob bang")
    table.reply("Ann", "aim Cy click")
    table.run("fetch")
    table.forum.edit(first, "aim Di bang")
    table.run("fetch")
    assert (table.orders("Ann"), table.held) == (["aim Cy click"], [("Ann", "edited")])


@on("mybb", "discord", quick=["discord"])
def test_an_order_that_came_before_the_defaults_were_played_is_late(table):
    table.reply("Ann", "aim Bob bang").at = time.time() - 120
    table.run("resolve", "--defaults")
    table.run("fetch")
    assert (table.orders("Ann"), [name for name, _ in table.held]) == ([], ["Ann"])


@on("phpbb")
def test_no_default_is_played_while_the_question_has_not_got_there(forum_game, forum):
    deadlines = '[deadlines]\nlength = "1s"\ngrace = "0s"\nat_deadline = "defaults"'
    table = forum_game(more=deadlines)
    table.run("send")
    for name, order in AIMS.items():
        table.run("record", name, order)
    forum.is_locked = True
    table.run("watch", "--once", "--pause", "0", code=1)
    time.sleep(2.1)
    table.run("watch", "--once", "--pause", "0", code=1)
    assert table.game.number == 1


@pytest.fixture
def two_games(table, forum_game):
    """Ann's opening message of each, too."""
    first = table.messages("Ann")[-1]
    second = forum_game("second.toml", title="Friday heist 2")
    second.run("send")
    return (table, first), (second, second.messages("Ann")[-1])


def fetch_both(two_games):
    for table, _ in two_games:
        table.run("fetch")
    return [table.orders("Ann") for table, _ in two_games]


@on("smf", "discord", "discourse", quick=["discourse"])
def test_a_reply_is_for_the_game_whose_message_it_answers(two_games):
    (table, first), (_, second) = two_games
    table.reply("Ann", "aim Bob bang", first)
    table.reply("Ann", "aim Cy click", second)
    assert fetch_both(two_games) == [["aim Bob bang"], ["aim Cy click"]]


@on("phpbb", "discourse", quick=["discourse"])
def test_a_subject_is_for_the_game_with_the_longest_title_in_it(two_games, forum):
    forum.write("Ann", "aim Bob bang", "friday heist")
    forum.write("Ann", "aim Cy click", "Friday Heist 2")
    assert fetch_both(two_games) == [["aim Bob bang"], ["aim Cy click"]]


@on("discord")
def test_a_message_that_fits_two_games_is_asked_about(two_games, forum):
    forum.write("Ann", "aim Bob bang")
    assert fetch_both(two_games) == [[], []]
    question = forum.messages("Ann")[-1]
    assert "more than one game" in question.text and "Friday heist 2" in question.text
    forum.reply("Ann", "aim Bob bang", question)
    assert fetch_both(two_games) == [[], ["aim Bob bang"]]
    assert two_games[1][0].held == []


@on("discord")
def test_a_message_that_fits_one_game_of_two_is_taken_by_that_one(table, forum_game, forum):
    saloon = forum_game("saloon.toml", game="bang", setup=_A_TURN, title="Saloon")
    saloon.run("send")
    forum.write("Ann", "play Barrel")
    for each in (saloon, table):
        each.run("fetch")
    assert (len(saloon.orders("Ann")), table.orders("Ann"), table.held) == (1, [], [])


@on("phpbb")
def test_a_command_that_needs_no_forum_loads_no_web_client(table):
    script = (
        "import sys\nfrom modassist.cli import main\n"
        "try:\n    main()\nfinally:\n    assert not {'httpx', 'bs4'} & set(sys.modules)"
    )
    for command in (["status"], ["record", "Ann", "aim Bob bang"], ["send", "--dry-run"]):
        subprocess.run([sys.executable, "-c", script, *command], check=True, capture_output=True)


@on("phpbb")
def test_a_note_to_the_moderator_in_the_thread_reaches_the_inbox(table):
    table.reach_the_loot()
    table.say("Bob", "Sorry all\nmod: I have to drop out")
    table.say("Ann", "take clip\nmod: I am next to go")
    table.say("Cy", "[quote]mod: I have to drop out[/quote]\nWhat a pity")
    table.run("fetch")
    assert table.held == [("Bob", "note"), ("Ann", "note")]
    assert table.orders("Ann") == ["take clip"]
    assert "| I have to drop out" in table.run("inbox").out


@on("phpbb")
def test_the_inbox_and_a_reply_show_the_players_words_and_not_their_quote(table):
    ours = "\n".join(f"Line {number} of our message" for number in range(20))
    table.reply("Cy", f'[quote="Mod"][quote]older[/quote]{ours}[/quote]\nIs this game rigged?')
    table.run("fetch")
    shown = table.run("inbox").out
    table.run("inbox", "--reply", "1", "It is not.")
    for text in (shown, table.messages("Cy")[-1].text):
        assert "Is this game rigged?" in text and "of our message" not in text


@on("phpbb")
def test_an_offer_that_a_later_message_has_closed_is_not_made(table):
    table.reply("Ann", "shoot Bob")
    table.reply("Ann", "bang Cy; stand")
    table.reply("Cy", "shoot Bob")
    table.run("fetch")
    refusal, receipt = (each.text for each in table.messages("Ann")[-2:])
    assert "was recorded" in refusal and "yes" not in refusal and "stand" in receipt
    offer = table.messages("Cy")[-1].text
    assert "yes" in offer and "still on file" not in offer


@on("phpbb")
@pytest.mark.parametrize("first", ["shoot Bob", "bang Bob. Cy had better watch out"])
def test_an_order_for_a_later_step_leaves_a_question_open_and_repeats_it(table, first):
    for text in (first, "stand"):
        table.reply("Ann", text)
        table.run("fetch")
    assert "not confirmed yet" in table.messages("Ann")[-1].text
    table.reply("Ann", "yes")
    table.run("fetch")
    assert sorted(table.orders("Ann")) == ["aim Bob bang", "stand"]
    assert not table.game.inbox()


@on("phpbb")
def test_an_offer_for_a_later_step_is_settled_by_an_order_for_that_step(table):
    for text in ("hide?", "stand"):
        table.reply("Ann", text)
        table.run("fetch")
    assert (table.orders("Ann"), table.held) == (["stand"], [])


@on("phpbb")
def test_a_correction_says_that_the_game_waits_for_an_order(table):
    table.play(AIMS)
    table.run("undo", "--no-reshuffle")
    table.run("send")
    assert "writes again, with a new order or with the same one" in table.thread_text()


_INVESTIGATED = """
investigations = ["build-up"]
deck = ["Missed!", "Missed!"]
first = "Ann"
phase = "play"
players.Ann = { gang = "Red", role = "leader", character = "none", hand = [] }
players.Bob = { gang = "Blue", role = "leader", character = "none", hand = ["Barrel"] }
players.Cy = { gang = "Red", role = "lackie", character = "none", hand = [] }
players.Di = { gang = "Blue", role = "lackie", character = "none", hand = [] }
"""


@on("phpbb")
@pytest.mark.parametrize("in_the_thread", [False, True])
def test_a_turn_that_could_show_a_role_waits_for_a_yes(forum_game, in_the_thread):
    table = forum_game(game="rival-gangs", setup=_INVESTIGATED)
    table.run("send")
    table.play({"Ann": "investigate Bob; end"})
    number = table.game.number
    (table.say if in_the_thread else table.reply)("Bob", "end")
    table.run("watch", "--once", "--pause", "0")
    assert table.game.number == number
    assert all(each in table.messages("Bob")[-1].text for each in ("names your role", "yes"))
    table.reply("Bob", "yes")
    table.run("watch", "--once", "--pause", "0")
    assert table.game.history[number].moves[0] == "Bob: end"
