"""Corrections and the closing post: what players are told outside the numbered posts."""

from collections.abc import Iterable
from typing import NamedTuple

from modassist.engine import PUBLIC
from modassist.game import Game

UNDONE, AMENDED, CLOSING = "undone", "amended", "closing"


class Announcement(NamedTuple):
    reason: str
    number: int
    """It follows this post, and shows the game as it stood then."""
    seat: int | None = None
    """None for the thread."""
    posts: tuple[int, ...] = ()
    """Those that were undone or read differently. Empty if only a private message changed."""

    @property
    def label(self) -> str:
        return "the closing post" if self.reason == CLOSING else "a correction"


def owe(game: Game, reason: str, seat: int | None, posts: Iterable[int] = ()) -> None:
    game.log("owed", reason=reason, seat=_counted(seat), read=tuple(map(str, posts)))


def note_as_announced(game: Game, announcement: Announcement, **log_fields: object) -> None:
    reason, number, seat, _ = announcement
    game.log("announced", number=number, reason=reason, seat=_counted(seat), **log_fields)


def unannounced(game: Game) -> list[Announcement]:
    """Several changes of one kind make one announcement, and one that was reversed makes none."""
    owed: dict[tuple[str, int | None], Announcement] = {}
    for entry in game.file.log:
        key = entry.reason, entry.seat - 1 if entry.seat else None
        if entry.kind == "owed" and entry.reason in (UNDONE, AMENDED, CLOSING):
            posts = {int(post) for post in entry.read if post.isdecimal()}
            posts.update(owed[key].posts if key in owed else ())
            owed[key] = Announcement(entry.reason, entry.number, key[1], tuple(sorted(posts)))
        elif entry.kind == "announced":
            owed.pop(key, None)
        elif entry.kind in ("undone", "redone"):
            change = _after_undo if entry.kind == "undone" else _after_redo
            owed = {key: left for key, each in owed.items() if (left := change(each, entry.number))}
    return [each for each in owed.values() if each.number <= game.number]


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


def _counted(seat: int | None) -> int:
    return 0 if seat is None else seat + 1


def announcement_text(game: Game, announcement: Announcement, dialect: str | None = None) -> str:
    """A correction names no move. A player's own ends with their messages, as they now read."""
    reason, number, seat, posts = announcement
    if reason == CLOSING:
        from modassist.desk.revealing import closing_post

        return closing_post(game, dialect)
    player = None if seat is None else game.table.players[seat]
    context = game.narrator.context(game.narrator.as_it_stood(number), PUBLIC)
    context |= {"reason": reason, "posts": posts, "me": player.name if player else None}
    texts = [game.render("correction.j2", context, dialect)]
    if player:
        audiences = filter(None, (player, player.team))
        texts += [game.pm(who.name, number, dialect) for who in audiences]
    return "\n\n".join(text.strip("\n") for text in texts) + "\n"
