"""Corrections and the closing post: what players are told outside the numbered posts."""

from collections.abc import Iterable
from typing import NamedTuple

from modassist.game import Game
from modassist.game.corrections import AMENDED, CLOSING, UNDONE
from modassist.store.records import Announced, Owed, Redone, Undone
from modassist.text import joined


class Announcement(NamedTuple):
    reason: str
    number: int
    """The post that it follows. It shows the game as it stood then."""
    seat: int | None = None
    """The seat of its reader. None if it is for the thread."""
    posts: tuple[int, ...] = ()
    """The posts that were undone, or that changed in public or for this reader."""
    causes: tuple[Owed, ...] = ()

    @property
    def label(self) -> str:
        return "the closing post" if self.reason == CLOSING else "a correction"


def as_announced(announcement: Announcement) -> Announced:
    seat = 0 if announcement.seat is None else announcement.seat + 1
    return Announced(reason=announcement.reason, seat=seat)


def unannounced(game: Game) -> list[Announcement]:
    """The announcements still owed. Changes of one kind are merged, and reversed ones left out."""
    owed: dict[tuple[str, int], Announcement] = {}
    for record in game.log:
        if isinstance(record, Owed) and record.reason in (UNDONE, AMENDED, CLOSING):
            earlier = owed.get(key := (record.reason, record.seat), Announcement("", 0))
            owed[key] = Announcement(
                record.reason,
                record.number,
                record.seat - 1 if record.seat else None,
                tuple(sorted({*earlier.posts, *_numbers(record.posts)})),
                (*earlier.causes, record),
            )
        elif isinstance(record, Announced):
            owed.pop((record.reason, record.seat), None)
        elif isinstance(record, Undone | Redone):
            change = _after_undo if isinstance(record, Undone) else _after_redo
            owed = {
                key: left for key, each in owed.items() if (left := change(each, record.number))
            }
    return [each for each in owed.values() if each.number <= game.number]


def for_the_thread(game: Game, reason: str) -> Announcement | None:
    wanted = (each for each in unannounced(game) if each.reason == reason and each.seat is None)
    return next(wanted, None)


def _numbers(posts: Iterable[str]) -> set[int]:
    return {int(post) for post in posts if post.isdecimal() and len(post) < 10}


def _after_undo(announcement: Announcement, undone: int) -> Announcement | None:
    if announcement.number < undone:
        return announcement
    earlier = announcement._replace(number=undone - 1)
    if announcement.reason == UNDONE:
        return earlier
    posts = tuple(post for post in announcement.posts if post < undone)
    void = announcement.reason == CLOSING or (announcement.posts and not posts)
    return None if void else earlier._replace(posts=posts)


def _after_redo(announcement: Announcement, redone: int) -> Announcement | None:
    if announcement.reason != UNDONE or announcement.number >= redone:
        return announcement
    posts = tuple(post for post in announcement.posts if post != redone)
    return announcement._replace(number=redone, posts=posts) if posts else None


def announcement_text(game: Game, announcement: Announcement, dialect: str | None = None) -> str:
    """Only its own player is told of an amended move. A private correction ends with their view."""
    reason, number, seat, posts, causes = announcement
    if reason == CLOSING:
        from modassist.audit.revealing import closing_post

        return closing_post(game, dialect)
    player = None if seat is None else game.players[seat]
    causes = tuple(each for each in causes if _numbers(each.posts) & set(posts) or not each.posts)
    retold = sorted(_numbers(post for each in causes for post in each.retold) & set(posts))
    context = game.public_context(number) | {
        "reason": reason,
        "posts": posts,
        "me": player.name if player else None,
        "wrong": list(dict.fromkeys(line for each in causes for line in each.wrong)),
        "why": list(dict.fromkeys(each.why for each in causes if each.why)),
        "is_retold": bool(retold),
        "awaits_order": reason == UNDONE and game.is_connected and not game.missing(),
        "changes": [each.moves for each in causes if len(each.moves) == 2],
    }
    texts = [game.render(name, context, dialect) for name in ("correction.j2", "corrected.j2")]
    texts.append(game.story(retold, dialect, player))
    if player:
        facts = {"is_correction": True, "awaits_order": context["awaits_order"]}
        texts.append(game.own_view(player, number, dialect, **facts))
    # A moderator's copy of the first release's correction.j2 shows the state itself.
    elif game.sheet(number, dialect).strip() not in texts[0]:
        texts.append(game.render("as-it-stands.j2", context, dialect))
    return joined(texts)
