"""The code in the subject and Message-ID of each mail, which a reply brings back."""

import re
from collections.abc import Iterator
from typing import NamedTuple

TAG_LENGTH, GAME_TAG_LENGTH = 12, 6
POST = "post"
BUTTON = "tap"
"""The purpose of a mail that a button has filled in, to answer one question."""
_CODE = rf"([a-z2-7]{{{TAG_LENGTH}}})\.(\d{{1,6}}(?:r\d{{1,6}})?|[a-z][a-z2-7]{{4}})"


class ReplyCode(NamedTuple):
    tag: str
    """The player's secret, which proves that a reply is theirs."""
    post_token: str
    """Stands for the post, or the question, that the message belongs to."""
    purpose: str = POST
    """Tells apart the mails about one post. A subject shows it only if it is BUTTON."""

    def __str__(self) -> str:
        return f"{self.tag}.{self.post_token}"

    @property
    def key(self) -> str:
        return f"{self}.{self.purpose}"


def codes_in_subject(subject: str) -> Iterator[ReplyCode]:
    found = re.findall(rf"\[{_CODE}(?:\.({BUTTON}))?\]", subject.replace(" ", "").lower())
    return (ReplyCode(tag, post_token, purpose or POST) for tag, post_token, purpose in found)


def message_id(key: str, domain: str) -> str:
    return f"<{key}.modassist@{domain}>"


def codes_in_id(message_id: str) -> Iterator[ReplyCode]:
    found = re.findall(rf"<{_CODE}\.([\w-]+)\.modassist@", message_id.lower())
    return (ReplyCode(*each) for each in found)


def without_tags(text: str) -> str:
    """Hide the secret tags in a server's words, which may repeat a subject or a Message-ID."""
    return re.sub(rf"(?i)(?<![a-z0-9]){_CODE}(?![a-z0-9])", "TAG", text)
