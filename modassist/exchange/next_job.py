"""What the moderator should do next. It names no secret."""

from typing import NamedTuple

from modassist.errors import listed
from modassist.game import Game
from modassist.game.deliveries import Deliveries, ticks_off
from modassist.store import times
from modassist.store.log import FORUM, HAND, IDLE
from modassist.text import one_line


class Job(NamedTuple):
    summary: str
    command: str
    """The command that does it, without the file; empty if nothing is left to do."""
    flags: str = ""


def next_job(game: Game) -> Job:
    """Handing out comes before playing, but only if the moderator ticks deliveries off."""
    return (delivery_job(game) if ticks_off(game) else None) or playing_job(game)


def delivery_job(game: Game) -> Job | None:
    from modassist.exchange.outbox import owed  # most runs of `status` can do without it

    messages = [each for each in owed(game) if not (each.waits or each.answer or each.is_sheet)]
    things = list(dict.fromkeys(each.what(game) for each in messages if each.is_only_announcement))
    posts = [each.what(game) for each in messages if each.to_thread and each.posts]
    private = sum(not each.to_thread and not each.is_only_announcement for each in messages)
    things += [f"{len(posts)} posts"] if len(posts) > 1 else posts
    things += [f"{private} messages" if private > 1 else "1 message"] if private else []
    return Job(f"Hand out {listed(things)}", "send") if things else None


def playing_job(game: Game) -> Job:
    if game.over and not game.has_open_entry:
        if game.log.is_revealed():
            return Job("The game is over, and its secrets are out", "")
        return Job("The game is over", "reveal")
    missing, doubt = game.missing(), not_understood(game)
    if unclear := [name for name in game.on_hold() if name in missing]:
        return Job(f"Mend the unclear order of {listed(unclear)}", "status", "--secrets")
    if not missing and doubt:
        return Job(f"{doubt} Record what is meant, or resolve as things stand", "inbox")
    if not missing:
        return Job("All orders are in", "resolve")
    if is_overdue(game):
        summary = f"{doubt} The deadline has passed for {listed(missing)}"
        return Job(summary.strip(), "resolve", "--defaults")
    needed = game.needed()
    by_hand = all(game.route(game.player(name)) == HAND for name in needed)
    return Job(f"{doubt} Waiting for {listed(needed)}".strip(), "record" if by_hand else "fetch")


def not_understood(game: Game) -> str:
    """A sentence, if anybody's latest message was not understood."""
    names = [each.player for each in game.not_understood()]
    noun, verb = ("messages", "were") if names[1:] else ("message", "was")
    return f"The latest {noun} from {listed(names)} {verb} not recorded." if names else ""


def unsure_lines(game: Game, *, secrets: bool) -> list[str]:
    """Words that name a player or a card are shown only with the `secrets`."""
    lines = []
    for record in game.unsure():
        words = ", ".join(f'"{one_line(each)}"' for each in record.unread)
        is_shown = words and (secrets or record.reason == IDLE)
        more = f", with {words} not read" if is_shown else "; `modassist inbox` says why"
        lines.append(f"Unsure: {record.player}'s order{more}.")
    return lines


def is_overdue(game: Game) -> bool:
    """In a mixed or a forum game, the deadline cannot pass before the thread has the question."""
    deadline = game.deadline()
    if deadline is None or times.now() < deadline + game.deadlines.grace:
        return False
    is_mixed = 0 < len(game.reached_by(HAND)) < len(game.players) or game.reached_by(FORUM)
    return not (is_mixed and Deliveries(game).awaits_posting(game.asked_in))
