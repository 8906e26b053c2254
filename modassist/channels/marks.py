"""What one of our messages says about itself, so that a reply brings it back."""

import re
from collections.abc import Iterator
from typing import NamedTuple

TAG_LENGTH, GAME_TAG_LENGTH = 12, 6
POST = "post"
TAP = "tap"
"""The matter of a mail that a button has filled in, to answer one question."""
_MARK = rf"([a-z2-7]{{{TAG_LENGTH}}})\.(\d{{1,6}}(?:r\d{{1,6}})?|[a-z][a-z2-7]{{4}})"


class Mark(NamedTuple):
    tag: str
    """The player's secret."""
    place: str
    """Stands for the post, or the question, that the message belongs to."""
    matter: str = POST
    """Tells the messages of one place apart. A subject shows only TAP."""

    def __str__(self) -> str:
        return f"{self.tag}.{self.place}"

    @property
    def key(self) -> str:
        return f"{self}.{self.matter}"


def marks_in_subject(subject: str) -> Iterator[Mark]:
    found = re.findall(rf"\[{_MARK}(?:\.({TAP}))?\]", subject.replace(" ", "").lower())
    return (Mark(tag, place, matter or POST) for tag, place, matter in found)


def message_id(key: str, domain: str) -> str:
    return f"<{key}.modassist@{domain}>"


def marks_in_id(message_id: str) -> Iterator[Mark]:
    found = re.findall(rf"<{_MARK}\.([\w-]+)\.modassist@", message_id.lower())
    return (Mark(*each) for each in found)


def without_tags(text: str) -> str:
    """A server's words about a mail may repeat its subject or its Message-ID."""
    return re.sub(rf"(?i)(?<![a-z0-9]){_MARK}(?![a-z0-9])", "TAG", text)
