"""Which game a private message is for."""

import re
from collections.abc import Callable, Container, Sequence
from datetime import datetime
from typing import NamedTuple

from modassist.channels import Proof
from modassist.channels.marks import GAME_TAG_LENGTH
from modassist.store.seats import Seat

REF = re.compile(rf"\b([a-z2-7]{{{GAME_TAG_LENGTH}}})-[0-9a-f]{{8}}\b")
"""A game's tag, and what tells one of its messages from the others."""


class Rival(NamedTuple):
    """Another running game on the same account, in which the sender plays too."""

    title: str
    is_order: Callable[[str], bool]
    taken: Container[str]
    """The references of the messages that it has taken as orders."""


class Directory(NamedTuple):
    """What a channel knows of its game."""

    seats: Sequence[Seat]
    players: Sequence[int]
    """The seats that the forum serves."""
    title: str
    tag: str
    newcomers: Sequence[Seat] = ()
    """Substitutes, whom `forum setup` may not have seen."""
    since: datetime | None = None
    """What was written before this is not for the game."""
    queued: Container[str] = ()
    """The refs of the posts that the forum took, and did not show."""
    is_order: Callable[[int, str], bool] = lambda seat, text: True
    rivals: Callable[[int], Sequence[Rival]] = lambda seat: ()


def by_subject(directory: Directory, seat: int, subject: str) -> Proof | None:
    """None if the message is another game's."""
    if tags := REF.findall(subject.replace(directory.title, "")):
        return Proof.PROVEN if directory.tag in tags else None
    rivals = [each.title for each in directory.rivals(seat) if _names(subject, each.title)]
    if not _names(subject, directory.title):
        return None if rivals else Proof.PERSONAL
    return None if any(_is_part(directory.title, each) for each in rivals) else Proof.UNTAGGED


def by_text(
    directory: Directory, seat: int, subject: str, text: str, reference: str
) -> Proof | None:
    """For a message that has no tag. Its subject, if it has one, names this game."""
    rivals = [
        each
        for each in directory.rivals(seat)
        if not subject
        or (_names(subject, each.title) and not _is_part(each.title, directory.title))
    ]
    if any(reference in each.taken for each in rivals):
        return None
    if not rivals:
        return Proof.PROVEN
    here, there = directory.is_order(seat, text), any(each.is_order(text) for each in rivals)
    if here == there:
        return Proof.TWO_GAMES
    return Proof.PROVEN if here else None


def _is_part(title: str, whole: str) -> bool:
    """A subject with "Heist 2" in it names one game, and not "Heist" too."""
    return _names(whole, title) and not _names(title, whole)


def _names(subject: str, title: str) -> bool:
    """Whatever the letter case and the punctuation."""
    inner, outer = (" ".join(re.findall(r"\w+", each.casefold())) for each in (title, subject))
    return f" {inner} " in f" {outer} " if inner else title in subject
