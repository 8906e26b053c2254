"""The `[messages]` and `[forum]` tables: who is written to, and where."""

from datetime import timedelta
from typing import NamedTuple

from modassist.engine import Section
from modassist.store.mail_settings import check_address
from modassist.store.times import read_length

NEWS, ALWAYS = "news", "always"
DIGEST, EVERY_POST = "digest", "every-post"
CONNECTED_KINDS = ("phpbb", "mybb", "smf", "discourse", "discord")
FORUM_KINDS = (*CONNECTED_KINDS, "xenforo", "vbulletin", "bgg", "reddit")
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class MessageSettings(NamedTuple):
    private: str = ALWAYS
    mail: str = EVERY_POST
    written: bool = False
    """Whether the file has the table. Those of the first release have not."""
    dead_may_talk: bool = True
    moderator: str = ""
    """The address at which `watch` tells the moderator of the inbox."""


FOR_A_NEW_GAME = {"private": NEWS, "mail": DIGEST}


class ForumSettings(NamedTuple):
    kind: str
    thread: str
    user: str = ""
    poll: timedelta | None = None
    """The time between two looks, if not the least that is polite."""

    @property
    def is_connected(self) -> bool:
        """Whether the tool signs in. If not, the moderator pastes."""
        return bool(self.user) and self.kind in CONNECTED_KINDS

    @property
    def is_on_this_computer(self) -> bool:
        from urllib.parse import urlsplit

        return urlsplit(self.thread).hostname in _LOOPBACK


def read_message_settings(top: Section) -> MessageSettings:
    section = top.section("messages", (*FOR_A_NEW_GAME, "dead_may_talk", "moderator"))
    if isinstance(mail := section.values.get("mail"), str):
        section.values["mail"] = "-".join(mail.replace("_", " ").split())
    moderator = section.text("moderator", "").strip()
    if moderator and (fault := check_address(moderator)):
        raise section.error("moderator", fault)
    return MessageSettings(
        section.choice("private", ALWAYS, (NEWS, ALWAYS)),
        section.choice("mail", EVERY_POST, (DIGEST, EVERY_POST)),
        "messages" in top,
        section.flag("dead_may_talk", True),
        moderator,
    )


def read_forum_settings(top: Section) -> ForumSettings | None:
    if "forum" not in top:
        return None
    section = top.section("forum", ForumSettings._fields)
    section.require("kind", "thread")
    thread = section.text("thread", "").strip()
    if not _is_safe_address(thread):
        # The value is not repeated: an address may have a password in it.
        raise section.error(
            "thread",
            "thread must be the address as your browser shows it, beginning with https://, and"
            " with no user name or password in it.",
        )
    kind = section.choice("kind", "", FORUM_KINDS)
    user = section.text("user", "").strip()
    if not user.isprintable():
        raise section.error("user", "user must be one line: your name on the forum.")
    return ForumSettings(kind, thread, user, read_length(section, "poll"))


def _is_safe_address(address: str) -> bool:
    """It is handed to a browser, which on Windows would run a program just as readily."""
    from urllib.parse import urlsplit

    if not address.isprintable() or any(mark in address for mark in ' "\\<>'):
        return False
    try:
        parts = urlsplit(address)
    except ValueError:
        return False
    secure = parts.scheme == "https" or (parts.scheme == "http" and parts.hostname in _LOOPBACK)
    return secure and bool(parts.hostname) and "@" not in parts.netloc
