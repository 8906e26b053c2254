import pytest

from modassist.channels.forums.addresses import thread_at
from modassist.errors import DeliveryError

SITE = "https://example.org/"


@pytest.mark.parametrize(
    ("typed", "kind", "plain"),
    [
        ("viewtopic.php?t=2", "phpbb", "viewtopic.php?t=2"),
        ("bb/viewtopic.php?f=3&t=2&sid=abc&start=10#p9", "phpbb", "bb/viewtopic.php?t=2"),
        ("t/5/viewtopic.php?t=2", "phpbb", "t/5/viewtopic.php?t=2"),
        ("showthread.php?tid=7&pid=9#pid9", "mybb", "showthread.php?tid=7"),
        ("a/b/thread-7-page-2.html", "mybb", "a/b/showthread.php?tid=7"),
        ("index.php?PHPSESSID=abc&topic=7.15", "smf", "index.php?topic=7.0"),
        ("forum/index.php/topic,7.0.html", "smf", "forum/index.php?topic=7.0"),
        ("?topic=7.msg9#msg9", "smf", "index.php?topic=7.0"),
        ("channels/11/22/33", "discord", "channels/11/22"),
        ("t/friday-heist/41/17?u=mod", "discourse", "t/41"),
        ("talk/t/2027-heist/41", "discourse", "talk/t/41"),
        ("t/41/17", "discourse", "t/41"),
    ],
)
def test_an_address_gives_its_kind_and_loses_its_session(typed, kind, plain):
    thread = thread_at(SITE + typed)
    assert (thread.kind, thread.address) == (kind, SITE + plain)
    assert thread_at(thread.address, kind) == thread


@pytest.mark.parametrize("typed", ["viewtopic.php?p=9", "threads/heist.12/", "channels/@me/2", ""])
def test_any_other_address_is_refused_with_advice(typed):
    with pytest.raises(DeliveryError, match="Click the thread's title"):
        thread_at(SITE + typed)
