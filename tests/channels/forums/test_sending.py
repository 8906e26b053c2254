"""Posts and private messages get there once, whatever the forum's quirks."""

import re

import pytest
from support.forums.games import BOARDS, STAND_INS, on, on_every_kind
from support.forums.server import HANDLES, Answer, CutError
from support.heist import AIMS
from support.mail_games import NAMES

from modassist.exchange.outbox import owed

OPENING, AIMED, SHEET = "The job went like a dream", "the guns come out", "kept up to date"


def is_a_delivery(request):
    words = request.body.decode(errors="replace")
    is_upload = re.search(r'name="(add_file|newattachment|upload_type)"', words)
    return request.method == "POST" and not is_upload and len(words) > 300


def test_the_opening_goes_to_the_thread_with_its_picture_and_each_secret_to_its_owner(
    whole_messages, table
):
    assert table.thread_text().count(OPENING) == 1
    assert sum(each.pictures for each in table.forum.our_posts()) == 1
    for name in NAMES:
        (message,) = table.messages(name)
        assert f"for {name}" in message.text
    assert "In your hand" not in table.thread_text()
    assert owed(table.game) == []
    assert "Nothing is owed" in table.run("send").err
    assert all("modassist" in each.headers["User-Agent"] for each in table.forum.requests)


@on_every_kind
def test_the_sheet_is_kept_up_to_date_and_no_post_is_overwritten(table):
    table.play(AIMS)
    text = table.thread_text()
    assert [text.count(each) for each in (OPENING, AIMED, SHEET)] == [1, 1, 1]
    assert "after post 1" in text and "as it was dealt" not in text


def test_a_sheet_that_could_never_be_edited_is_given_up(table):
    table.forum.may_edit = False
    table.play(AIMS)
    table.play({"Ann": "pass"})
    assert table.thread_text().count(SHEET) == 1
    assert owed(table.game) == []


@on("mybb", "discourse", quick=["mybb"])
def test_a_sheet_that_has_grown_too_old_to_edit_gets_a_successor(table):
    table.play(AIMS)
    table.forum.may_edit = False
    table.play({"Ann": "pass"})
    assert table.thread_text().count(SHEET) == 2
    assert owed(table.game) == []


@on_every_kind
def test_a_flood_limit_is_waited_out_with_a_line_and_then_kept_to(forum_game, forum):
    forum.flood = max(forum.flood, 4)
    table = forum_game()
    assert re.search(r"Waiting \d+ s for 127.0.0.1's flood limit", table.run("send").err)
    assert owed(table.game) == []
    assert forum.too_soon <= (2 if forum.kind in BOARDS else 6)


@on("discord", "discourse")
def test_a_limit_of_hours_is_not_slept_on(forum_game, forum, clock):
    long = Answer({}, 429, (("Retry-After", 7200),))
    forum.before = lambda request: long if is_a_delivery(request) else None
    assert "for 120 min" in forum_game().run("send", code=1).err
    assert sum(map(is_a_delivery, forum.requests)) == 1
    assert clock.waited < 300


@on(*STAND_INS, quick=["phpbb", "discord"])
@pytest.mark.parametrize("nth", [1, 3, 6])
def test_what_went_though_its_answer_was_lost_is_not_sent_again(forum_game, forum, nth):
    def cut(request):
        if is_a_delivery(request) and sum(map(is_a_delivery, forum.requests)) == nth:
            raise CutError

    table, forum.after, forum.flood = forum_game(), cut, 0
    assert "connection" in table.run("send", code=1).err
    table.run("send")
    assert [table.thread_text().count(each) for each in (OPENING, SHEET)] == [1, 1]
    assert [len(table.messages(name)) for name in NAMES] == [1, 1, 1, 1]


def test_a_post_is_found_again_behind_pages_of_talk(forum_game, forum):
    def cut(request):
        if is_a_delivery(request):
            raise CutError

    table, forum.after = forum_game(), cut
    table.run("send", code=1)
    forum.after = lambda request: None
    for number in range(45):
        forum.say("Annika", f"Talk {number}")
    table.run("send")
    assert table.thread_text().count(OPENING) == 1


@on("mybb", "discourse", quick=["discourse"])
def test_a_post_that_is_made_again_after_an_undo_goes_again(table):
    table.play(AIMS)
    table.run("undo")
    table.run("redo")
    table.run("send")
    assert table.thread_text().count(AIMED) == 2


@on("phpbb")
def test_a_post_that_was_undone_before_it_was_ticked_off_does_not_pass_for_the_new_one(table):
    def cut(request):
        if is_a_delivery(request):
            raise CutError

    table.run("resolve", "--defaults")
    table.forum.after, table.forum.flood = cut, 0
    table.run("send", code=1)
    table.forum.after = lambda request: None
    table.run("undo")
    table.play(AIMS)
    assert table.thread_text().count(AIMED) == 2


@on(*BOARDS)
def test_somebody_who_posts_meanwhile_holds_nothing_up(forum_game, forum):
    forum.after = lambda request: forum.say("Annika", "Me too") and None
    table = forum_game()
    table.run("send")
    assert table.thread_text().count(OPENING) == 1


@on(*STAND_INS, quick=["smf", "discourse"])
def test_a_post_in_the_staffs_queue_is_neither_ticked_off_nor_sent_again(forum_game, forum):
    table, forum.queues = forum_game(), True
    for _ in range(2):
        assert "does not show it" in table.run("send", code=1).err
    assert len(forum.our_posts()) == 1
    assert table.messages("Ann") == [], "nobody hears before the thread does"
    forum.queues = forum.posts[-1].is_queued = False
    table.run("send")
    assert table.thread_text().count(OPENING) == 1
    assert owed(table.game) == []


def test_a_picture_that_is_not_taken_is_told_of_and_stops_no_post(forum_game, forum):
    table, forum.takes_pictures = forum_game(), False
    assert "without its picture" in table.run("send").err
    assert OPENING in table.thread_text()


def test_what_the_forum_refuses_can_be_handed_out_by_hand(forum_game, forum):
    table, forum.refused = forum_game(), {HANDLES["Bob"]}
    said = table.run("send", code=1).err
    assert re.search(r"NOT SENT: post 0 to Bob.*(Nix grobbel|Refusal).*--by-hand", said)
    assert [len(table.messages(name)) for name in NAMES] == [1, 0, 1, 1]
    printed = table.run("send", "--by-hand", "--done").out
    assert "for Bob" in printed and "for Ann" not in printed
    assert owed(table.game) == []


def test_a_locked_thread_keeps_the_secrets_of_its_post_back(table):
    table.forum.is_locked = True
    table.run("resolve", "--defaults")
    assert "NOT SENT: post 1 to the thread" in table.run("send", code=1).err
    assert len(table.messages("Ann")) == 1


@on("phpbb")
def test_a_dry_run_shows_all_and_asks_the_forum_nothing(forum_game, forum):
    printed = forum_game().run("send", "--dry-run").out
    assert all(each in printed for each in (OPENING, SHEET, "PRIVATE message 0, for Di"))
    assert forum.requests == []


@on("mybb", "discourse", quick=["discourse"])
def test_a_reminder_is_a_private_message_each_time(table):
    table.run("record", "Ann", "aim Bob bang")
    table.run("remind")
    table.run("remind", "--again")
    assert [len(table.messages(name)) for name in NAMES] == [1, 3, 3, 3]
    assert "a friendly reminder" in table.messages("Bob")[-1].text


@on("smf")
def test_smf_holds_messages_back_after_its_twenty_in_an_hour(forum_game, forum):
    table, forum.messages_left = forum_game(), 2
    table.run("send", code=1)
    forum.messages_left = 20
    table.run("send")
    assert [len(table.messages(name)) for name in NAMES] == [1, 1, 1, 1]


@on("discord")
def test_the_bot_writes_only_to_those_who_have_written_to_it(forum_game, forum):
    forum.private = [each for each in forum.private if each.author != "Cyd"]
    forum.write("Dia", "Stop!")
    table = forum_game()
    said = table.run("send", code=1).err
    assert "cyd has yet to agree" in said and "dia has told the bot to stop" in said
    assert [len(table.messages(name)) for name in NAMES] == [1, 1, 0, 0]
    forum.write("Cyd", "hi there")
    forum.write("Dia", "go on")
    table.run("watch", "--once")
    assert [len(table.messages(name)) for name in NAMES] == [1, 1, 1, 1]
    assert table.held == []


@on("discord")
def test_the_bot_calls_those_who_must_act_and_nobody_else(table):
    table.play(AIMS)
    post, ann = table.forum.our_posts()[-1], str(table.forum.ids["Ann"])
    assert f"<@{ann}>" in post.text
    assert ann in post.more["called"]["users"] and "parse" not in post.more["called"]


@on("discord")
def test_an_archived_thread_is_opened_for_the_sheet(table):
    table.forum.is_archived = True
    table.play(AIMS)
    assert "after post 1" in table.thread_text()


@on("discourse")
def test_each_player_has_one_topic_which_nobody_else_can_stand_in_for(table):
    forum, title = table.forum, table.messages("Ann")[0].subject
    lure = forum.begin("bob_77", "Hello", title)
    forum.private.insert(0, forum.note([], "Mod", "Yes?", subject=title, more=lure.more))
    table.run("remind")
    assert len({each.more["topic"] for each in table.messages("Ann")}) == 1
    assert [len(table.messages(name)) for name in NAMES] == [2, 2, 2, 2]
