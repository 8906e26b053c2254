"""The page of a forum on which a message is pasted. An address never holds a message's text."""

import re
from collections.abc import Sequence
from urllib.parse import quote, urlsplit

from modassist.store.message_settings import ForumSettings
from modassist.store.seats import Seat

# Each kind's page for a new private message, and what stands between two recipients there.
# SMF and vBulletin take a recipient only by number, which the game does not know.
_NEW_MESSAGE = {
    "phpbb": ("ucp.php?i=pm&mode=compose&username_list={to}&subject={subject}&add_to=1", "\n"),
    "mybb": ("private.php?action=send&to={to}&preview=1&subject={subject}", ","),
    "smf": ("index.php?action=pm;sa=send", ""),
    "discourse": ("new-message?username={to}&title={subject}", ","),
    "xenforo": ("conversations/add?to={to}&title={subject}", ","),
    "vbulletin": ("private.php?do=newpm", ""),
    "bgg": ("geekmail/compose?touser={to}&subject={subject}", ","),
    "reddit": ("message/compose?to={to}&subject={subject}", None),
}
# Where a thread's own part of the path begins, if it has no script's name. The rest is the folder.
_SCRIPT = r"[^/]*\.(?:php|html)"
_THREAD_PART = {
    "mybb": "Thread-",
    "discourse": "t/",
    "xenforo": "(?:threads|posts)/",
    "vbulletin": "threads/",
    "bgg": "",
    "reddit": "",
}


def page_for(forum: ForumSettings | None, readers: Sequence[Seat], subject: str) -> str:
    """The page for a message to `readers`, or the thread if there are none. Empty if unknown."""
    if forum is None or not readers:
        return forum.thread if forum else ""
    page, joint = _NEW_MESSAGE.get(forum.kind, ("", None))
    if not page or (joint is None and readers[1:]):
        return ""
    thread = urlsplit(forum.thread)
    folder = re.sub(
        f"/(?:{_SCRIPT}|{_THREAD_PART.get(forum.kind, _SCRIPT)}).*", "", thread.path
    ).rstrip("/")
    if forum.kind == "xenforo" and "/index.php" in thread.path:  # it has no friendly addresses
        page = "index.php?" + page.replace("?", "&")
    to = (joint or "").join(seat.handle or seat.name for seat in readers)
    page = page.format(to=quote(to, safe=""), subject=quote(subject, safe=""))
    return f"{thread.scheme}://{thread.netloc}{folder}/{page}"
