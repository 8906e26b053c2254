"""What the moderator should do next. It names no secret."""

from typing import NamedTuple

from modassist.errors import listed
from modassist.game import Game
from modassist.store import times


class Job(NamedTuple):
    summary: str
    command: str
    """The command that does it, without the file; empty if nothing is left to do."""
    flags: str = ""


def next_job(game: Game) -> Job:
    if game.table.over and len(game.file.history) == game.number:
        return Job("The game is over", "reveal")
    missing = game.missing()
    if unclear := [player.name for player in game.book.on_hold if player.name in missing]:
        return Job(f"Mend the unclear order of {listed(sorted(unclear))}", "status", "--secrets")
    if not missing:
        return Job("All orders are in", "resolve")
    if is_overdue(game):
        return Job(f"The deadline has passed for {listed(missing)}", "resolve", "--defaults")
    return Job(f"Waiting for {listed(game.needed())}", "fetch" if game.file.mail else "record")


def is_overdue(game: Game) -> bool:
    deadline = game.deadline()
    return deadline is not None and times.now() >= deadline + game.file.deadlines.grace
