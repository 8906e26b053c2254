"""What the moderator should do next. It names no secret."""

from typing import NamedTuple

from modassist.deadlines import first_asked
from modassist.desk.deliveries import (
    awaits_posting,
    mail_players,
    owed_by_hand,
    owed_by_mail,
    ticks_off,
)
from modassist.errors import listed
from modassist.game import Game
from modassist.store import times


class Job(NamedTuple):
    summary: str
    command: str
    """The command that does it, without the file; empty if nothing is left to do."""
    flags: str = ""


def next_job(game: Game) -> Job:
    """Handing out comes first, but only for a moderator who ticks things off."""
    return (delivery_job(game) if ticks_off(game) else None) or playing_job(game)


def delivery_job(game: Game) -> Job | None:
    pieces = [*owed_by_hand(game), *owed_by_mail(game)]
    things = list(dict.fromkeys(each.announcement.label for each in pieces if each.announcement))
    pieces = [each for each in pieces if not each.announcement]
    posts = [f"post {piece.number}" for piece in pieces if piece.recipient is None]
    messages = len(pieces) - len(posts)
    things += [f"{len(posts)} posts"] if len(posts) > 1 else posts
    things += [f"{messages} message{'s' * (messages > 1)}"] if messages else []
    return Job(f"Hand out {listed(things)}", "send") if things else None


def playing_job(game: Game) -> Job:
    if game.table.over and len(game.file.history) == game.number:
        if [each.kind for each in game.file.log if each.kind in ("revealed", "amended", "undone")][
            -1:
        ] == ["revealed"]:
            return Job("The game is over, and its secrets are out", "")
        return Job("The game is over", "reveal")
    missing = game.missing()
    if unclear := [player.name for player in game.book.on_hold if player.name in missing]:
        return Job(f"Mend the unclear order of {listed(sorted(unclear))}", "status", "--secrets")
    if not missing:
        return Job("All orders are in", "resolve")
    if is_overdue(game):
        return Job(f"The deadline has passed for {listed(missing)}", "resolve", "--defaults")
    needed = game.needed()
    by_mail = any(player.name in needed for player in mail_players(game))
    return Job(f"Waiting for {listed(needed)}", "fetch" if by_mail else "record")


def is_overdue(game: Game) -> bool:
    """Where mail and forum players mix, the clock starts when the question is posted."""
    deadline = game.deadline()
    if deadline is None or times.now() < deadline + game.file.deadlines.grace:
        return False
    return not awaits_posting(game, first_asked(game.replay, game.number))
