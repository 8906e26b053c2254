"""The page for each kind of forum, and the settings from which it is made."""

from urllib.parse import parse_qs, urlsplit

import pytest
from support.heist import HEIST

from modassist import Game, GameFileError
from modassist.channels.manual.links import page_for
from modassist.store.message_settings import FORUM_KINDS, ForumSettings
from modassist.store.seats import Seat

ANN, BOB = Seat("Ann", handle="ann_77"), Seat("Bob")
PHPBB = "ucp.php?i=pm&mode=compose&username_list=ann_77&subject=S&add_to=1"
MYBB = "private.php?action=send&to=ann_77&preview=1&subject=S"
DISCOURSE = "new-message?username=ann_77&title=S"
XENFORO = "conversations/add?to=ann_77&title=S"
PAGES = [
    ("phpbb", "viewtopic.php?t=2", PHPBB),
    ("phpbb", "board/viewtopic.php?f=1&t=2#p7", f"board/{PHPBB}"),
    ("phpbb", "community/t/viewtopic.php?t=2", f"community/t/{PHPBB}"),
    ("mybb", "showthread.php?tid=2", MYBB),
    ("mybb", "forum/thread-2.html", f"forum/{MYBB}"),
    ("mybb", "forum/Thread-Friday-heist", f"forum/{MYBB}"),
    ("smf", "index.php?topic=2.0", "index.php?action=pm;sa=send"),
    ("smf", "smf/index.php/topic,2.0.html", "smf/index.php?action=pm;sa=send"),
    ("discourse", "t/friday-heist/12/3", DISCOURSE),
    ("discourse", "forum/t/12", f"forum/{DISCOURSE}"),
    ("xenforo", "threads/friday-heist.12/page-2", XENFORO),
    ("xenforo", "r/threads/friday-heist.12/", f"r/{XENFORO}"),
    (
        "xenforo",
        "xf/index.php?threads/heist.12/",
        "xf/index.php?conversations/add&to=ann_77&title=S",
    ),
    ("vbulletin", "vb/showthread.php?t=2", "vb/private.php?do=newpm"),
    ("vbulletin", "vb/threads/2-Friday-heist", "vb/private.php?do=newpm"),
    ("bgg", "thread/12/friday-heist", "geekmail/compose?touser=ann_77&subject=S"),
    ("reddit", "r/games/comments/abc/friday_heist/", "message/compose?to=ann_77&subject=S"),
]
SITE = "https://forum.example.org/"


@pytest.mark.parametrize(("kind", "thread", "page"), PAGES)
def test_the_page_for_a_new_message(kind, thread, page):
    forum = ForumSettings(kind, SITE + thread)
    assert page_for(forum, [ANN], "S") == SITE + page
    assert page_for(forum, [], "S") == SITE + thread


def test_where_there_is_no_such_page():
    assert {kind for kind, _, _ in PAGES} == set(FORUM_KINDS) - {"discord"}
    assert page_for(ForumSettings("discord", f"{SITE}channels/1/2"), [ANN], "S") == ""
    assert page_for(ForumSettings("reddit", f"{SITE}r/games"), [ANN, BOB], "S") == ""
    assert page_for(None, [ANN], "S") == page_for(None, [], "S") == ""


@pytest.mark.parametrize(
    ("kind", "key", "names"),
    [("phpbb", "username_list", "Zoë & #1\nBob"), ("discourse", "username", "Zoë & #1,Bob")],
)
def test_no_name_or_subject_can_add_to_an_address(kind, key, names):
    subject = "a&message=b #c"
    page = page_for(ForumSettings(kind, f"{SITE}t/1"), [Seat("Zoë & #1"), BOB], subject)
    query = parse_qs(urlsplit(page).query)
    assert (query[key], query.get("subject") or query["title"]) == ([names], [subject])
    assert page.isascii()
    assert "message" not in query


def forum(thread=f"{SITE}t/1", kind="discourse"):
    return f"[forum]\nkind = '{kind}'\nthread = '{thread}'"


@pytest.mark.parametrize(
    ("more", "words"),
    [
        (forum(kind="phpb"), "phpbb"),
        ("[forum]\nkind = 'phpbb'", "thread"),
        (f"[forum]\nthread = '{SITE}'", "kind"),
        (forum() + "\npasword = 'hunter2'", "pasword"),
        (forum("http://forum.example.org/t/1"), "https://"),
        (forum("forum.example.org/t/1"), "https://"),
        (forum("https://mod:hunter2@forum.example.org/t/1"), "password"),
        (forum("file:///C:/Windows/notepad.exe"), "https://"),
        (forum("C:\\Windows\\notepad.exe"), "https://"),
        (forum("https://forum.example.org/t/1 --new-window"), "https://"),
        (forum("https://[forum"), "https://"),
        ("[messages]\nprivate = 'never'", '"news" or "always"'),
        ("[messages]\nmail = 'weekly'", '"digest" or "every-post"'),
        ("[messages]\nmails = 'digest'", "mail"),
        ('handle = "two\\nlines"', "one line"),
        (f"handle = '{'x' * 500}'", "at most"),
        ("handle = ['di']", "handle"),
    ],
)
def test_a_bad_setting_is_refused_with_its_line(more, words):
    with pytest.raises(GameFileError, match=r"line \d+") as caught:
        Game.loads(f"{HEIST}{more}\n")
    assert words in str(caught.value)
    assert "hunter2" not in str(caught.value)


def test_settings_may_be_spelt_loosely():
    more = f"handle = ' di_9 '\n{forum(kind='phpBB')}\n[messages]\nmail = 'Every post'\n"
    game = Game.loads(HEIST + more)
    assert (game.seats[3].handle, game.forum.kind) == ("di_9", "phpbb")
    assert (game.messages.mail, game.messages.private) == ("every-post", "always")
