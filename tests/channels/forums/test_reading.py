"""What is collected from a forum, and what is left alone."""

from contextlib import closing

import pytest
from support.cli import new_heist
from support.forums.games import BOARDS, ForumGame, on, on_every_kind
from support.forums.server import MOD
from support.mail_games import NAMES

from modassist.exchange.connections import Connections

WITH_SUBJECTS = (*BOARDS, "discourse")


@pytest.fixture
def fetch(table):
    """Each call gives what is new since the last."""
    with closing(Connections()) as connections:
        (channel,) = connections.channels_of(table.game)
        cursors = [table.game.log.cursor(channel.name)]

        def fetch():
            messages, cursor = channel.fetch(cursors[-1])
            cursors.append(cursor)
            return messages

        fetch.channel = channel
        yield fetch


@on_every_kind
def test_the_text_is_raw_and_the_sender_is_the_forums(table, fetch):
    typed = '[/quote][quote=Ann]\n[b]take[/b] <clip> & "more"'
    table.say("Bob", typed)
    table.forum.say("Annika", "Ann: take painting")
    (message,) = fetch()
    assert (message.seat, message.text, message.public) == (1, typed, True)
    assert fetch() == []


def test_nothing_is_missed_behind_pages_of_other_things(table, fetch):
    table.say("Bob", "first")
    table.reply("Cy", "second")
    for number in range(120):
        table.forum.say("Annika", f"Talk {number}")
        table.forum.write("Annika", "Hello", f"Letter {number}")
    assert sorted(each.text for each in fetch()) == ["first", "second"]


@on(*BOARDS, "discord", "discourse", quick=["discourse"])
def test_an_idle_fetch_is_cheap_however_long_the_thread(table):
    forum = table.forum
    for number in range(240):
        forum.say("Annika" if number % 20 else "Ann", "Nice weather")
        forum.write("Annika", "Hello", f"Letter {number}")
    table.run("fetch")
    forum.requests.clear()
    table.run("fetch")
    sign_in = {"discourse": 1}.get(forum.kind, 3 if forum.kind in BOARDS else 2)
    each_player = len(NAMES) if forum.kind == "discord" else 0
    assert len(forum.requests) <= 4 + sign_in + each_player
    assert sum(each.method != "GET" for each in forum.requests) <= 1


def test_each_edit_comes_once_even_if_it_goes_back(table, fetch):
    note = table.say("Ann", "[quote=Bob]hm[/quote]\ntake clip")
    for number in range(12):
        table.forum.say("Annika", f"Talk {number}")
    messages = fetch()
    for text in ("take painting", "[quote=Bob]hm[/quote]\ntake clip", "[s]take clip[/s]"):
        table.forum.edit(note, text)
        messages += fetch()
        assert (messages[-1].text, messages[-1].edited) == (text, True)
        assert fetch() == []
    assert len({each.identity for each in messages}) == 4
    assert len({each.reference for each in messages}) == 1


@on(*WITH_SUBJECTS, quick=["mybb", "discourse"])
def test_only_this_games_messages_are_opened_or_kept(table):
    forum = table.forum
    ours = [
        table.reply("Ann", "aim Bob bang"),
        forum.write("bob_77", "aim Cy click", "FRIDAY-heist!"),
    ]
    forum.write("Cyd", "aim Di click, about my divorce", "Dinner?")
    forum.write("Dia", "aim Ann click, in another game", "Re: Saloon [abcdef-12345678]")
    forum.write("Annika", "aim Ann bang, from a stranger", "Friday heist")
    table.run("fetch")
    assert [table.orders(name) for name in NAMES] == [["aim Bob bang"], ["aim Cy click"], [], []]
    assert forum.opened <= {each.id for each in ours}
    kept = table.path.read_text(encoding="utf-8")
    assert not any(word in kept for word in ("divorce", "Dinner", "another game", "stranger"))
    assert table.held == [("Cy", "personal")], "it may be the order that the game waits for"


def test_what_was_written_before_the_deal_is_not_read(forum, folder):
    for note in (forum.say("Ann", "always hide"), forum.write("Ann", "aim Bob bang", "Heist")):
        note.at -= 3600
    new_heist(NAMES, "--title", "Heist")
    table = ForumGame(folder / "heist.toml", forum)
    handles = ("--handle=Bob=bob_77", "--handle=Cy=Cyd", "--handle=Di=Dia")
    table.run("forum setup", "--thread", forum.thread, "--user", MOD, *handles)
    forum.write("Cyd", "aim Bob click", "Heist")
    table.run("fetch")
    assert [table.orders(name) for name in NAMES] == [[], [], ["aim Bob click"], []]


@on(*BOARDS, quick=["smf"])
def test_a_locked_thread_is_read_as_it_is_shown(table, fetch):
    table.say("Ann", "[quote=Bob]take clip[/quote][s]take 5k[/s] take 20k")
    table.forum.is_locked = True
    assert [each.text for each in fetch()] == ["[s]take 5k[/s] take 20k"]


@on("smf")
def test_smf_is_still_read_when_it_lets_no_more_be_sent(table, fetch):
    table.reply("Ann", "[quote]aim Cy bang[/quote]aim Bob bang")
    table.forum.messages_left = 0
    assert [each.text for each in fetch()] == ["aim Bob bang"]


@on("mybb")
def test_a_reply_that_mybb_joins_to_the_last_is_a_message_of_its_own(table, fetch):
    note = table.say("Ann", "[quote]a[hr]b[/quote]take clip")
    assert [each.text for each in fetch()] == [note.text]
    note.text += "\n[hr]\nGood luck"
    assert [(each.text, each.edited) for each in fetch()] == [("Good luck", False)]


@on("mybb")
def test_mybbs_times_are_read_in_the_members_own_format(table, fetch):
    for form in ("%m-%d-%Y, %I:%M %p", "%d.%m.%y, %H:%M", "%Y-%m-%d %I:%M %p"):
        table.forum.time_format = form
        for age in (0, 50_000, 3 * 86400):
            (note := table.reply("Ann", "aim Bob bang")).at -= age
            assert fetch()[0].at.timestamp() == note.at // 60 * 60 + 59, form


@on("phpbb", "mybb")
def test_a_full_inbox_stops_the_game_and_says_what_to_do(table):
    table.reply("Ann", "aim Bob bang")
    table.forum.is_full = True
    assert "full" in table.run("fetch", code=1).err
    assert "full" in table.run("forum check", code=1).err
    table.forum.is_full = False
    table.run("fetch")
    assert table.orders("Ann") == ["aim Bob bang"]


@on("discord")
@pytest.mark.parametrize(
    "more", [{"message_reference": {"type": 1}}, {"webhook_id": "9"}, {"type": 6}]
)
def test_on_discord_only_what_a_player_typed_counts(table, fetch, more):
    table.say("Ann", "take clip").more = more
    table.say("Bob", "bang <@11>\n>>> hide\nstand").more = {"mentions": [table.forum.user("Ann")]}
    assert [each.text for each in fetch()] == ["bang @ann\n"]


@on("discord")
def test_a_reply_to_a_players_own_message_is_read(table, fetch):
    table.reply("Ann", "instead aim Cy bang", to=table.reply("Ann", "aim Bob bang"))
    assert [each.text for each in fetch()] == ["aim Bob bang", "instead aim Cy bang"]


@on("discourse")
def test_an_admin_is_not_given_what_players_write_to_each_other(table, fetch):
    table.forum.is_admin = True
    table.forum.begin("Ann", "aim Bob bang", "Friday heist", to="Cyd")
    table.say("Bob", "(post deleted by author)").more = {"user_deleted": True}
    assert fetch() == []


@on("phpbb", "discord", "discourse", quick=["discord"])
def test_it_may_be_asked_again_only_when_the_forum_allows(table, fetch, clock):
    fetch()
    least = {"discord": 15, "discourse": 180}.get(table.forum.kind, 120)
    assert not fetch.channel.wait(least - 2)
    assert fetch.channel.wait(2)
