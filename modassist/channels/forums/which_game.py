"""Which game a private message is for."""

import re
from collections.abc import Callable, Container, Sequence
from datetime import datetime
from typing import NamedTuple

from modassist.channels import Proof
from modassist.channels.reply_codes import GAME_TAG_LENGTH
from modassist.store.seats import Seat

REF = re.compile(rf"\b([a-z2-7]{{{GAME_TAG_LENGTH}}})-[0-9a-f]{{8}}\b")
"""The code on each of our messages: the game's tag, and a part that differs for each message."""


class OtherGame(NamedTuple):
    """Another running game on the same account, in which the sender plays too."""

    title: str
    is_order: Callable[[str], bool]
    taken: Container[str]
    """The references of the messages that it has taken as orders."""


class ForumGameInfo(NamedTuple):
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
    other_games: Callable[[int], Sequence[OtherGame]] = lambda seat: ()


def by_subject(info: ForumGameInfo, seat: int, subject: str) -> Proof | None:
    """How far the subject shows that the message is for this game. None if it is another game's."""
    if tags := REF.findall(subject.replace(info.title, "")):
        return Proof.PROVEN if info.tag in tags else None
    other_games = [each.title for each in info.other_games(seat) if _names(subject, each.title)]
    if not _names(subject, info.title):
        return None if other_games else Proof.PERSONAL
    return None if any(_is_part(info.title, each) for each in other_games) else Proof.UNTAGGED


def by_text(
    info: ForumGameInfo, seat: int, subject: str, text: str, reference: str
) -> Proof | None:
    """As `by_subject`, for a message with no tag: it goes to the game in which it is an order."""
    other_games = [
        each
        for each in info.other_games(seat)
        if not subject or (_names(subject, each.title) and not _is_part(each.title, info.title))
    ]
    if any(reference in each.taken for each in other_games):
        return None
    if not other_games:
        return Proof.PROVEN
    here, there = info.is_order(seat, text), any(each.is_order(text) for each in other_games)
    if here == there:
        return Proof.TWO_GAMES
    return Proof.PROVEN if here else None


def _is_part(title: str, whole: str) -> bool:
    """Whether `title` is only a part of the title `whole`, as "Heist" is of "Heist 2"."""
    return _names(whole, title) and not _names(title, whole)


def _names(subject: str, title: str) -> bool:
    """Whether the subject contains the title, ignoring letter case and punctuation."""
    inner, outer = (" ".join(re.findall(r"\w+", each.casefold())) for each in (title, subject))
    return f" {inner} " in f" {outer} " if inner else title in subject
