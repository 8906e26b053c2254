"""The whole story of a game, as one audience may know it."""

from collections.abc import Iterator, Sequence

from modassist.engine import MODERATOR, PUBLIC, Event, Player, Team, View, Viewer, fold
from modassist.game import Game
from modassist.narration import heard
from modassist.replay import Replay
from modassist.store.log import LogEntry, still_standing

_CORRECTIONS = ("undone", "redone", "amended")


def chronicle(
    game: Game, audience: str | None = None, *, secrets: bool = False, dialect: str = "text"
) -> str:
    """A chapter for each post. It is the public's, unless it is for a player or a team."""
    then = Replay(game.file, game.ruleset, upto=0)
    viewer = MODERATOR if secrets else PUBLIC
    who = game.audience(audience) if audience is not None else None
    if isinstance(who, Team):
        viewer = Viewer.of(then.table.teams[game.table.teams.index(who)])
    elif who:
        viewer = Viewer.of(then.table.players[who.seat])
    reader = who.name if who else "the moderator" if secrets else None
    since = _seated_at(game, who)
    messages = still_standing(game.file.log, "received", "note")
    chapters = []
    for number in range(game.number + 1):
        entry = game.file.history[number - 1] if number else None
        if entry:
            then.advance(entry)
        sent = [each for each in messages if each.number == number >= since]
        context = game.narrator.context(then, PUBLIC) | {
            "reader": reader,
            "last": number == game.number,
            "has_story": game.renderer.has("story.j2"),
            "at": entry.at.astimezone(game.file.deadlines.timezone) if entry and entry.at else None,
            "moves": list(entry.moves) if entry and secrets else [],
            "secrets": private_events(then.events_of(number), viewer),
            "sent": list(_readable(sent, then.table.players, viewer)),
            "corrections": _corrections(game, number, viewer),
        }
        chapters.append(game.render("log.j2", context, dialect).strip("\n"))
    return "\n\n".join(chapters) + "\n"


def private_events(events: Sequence[Event], viewer: Viewer) -> list[View]:
    """Each one that the viewer hears, with the names of those who were told."""
    return [
        {"told": [who.name for who in event.audience], "event": told}
        for event in events
        if event.audience is not None
        for told in heard([event], viewer)
    ]


def _seated_at(game: Game, who: Player | Team | None) -> int:
    """A substitute learns the secrets of the seat, but not what its last holder wrote."""
    arrivals = (
        number
        for number in range(game.number + 1)
        for event in game.replay.events_of(number)
        if event.kind == "welcome" and event.audience == (who,)
    )
    return max(arrivals, default=0)


def _readable(
    sent: Sequence[LogEntry], players: Sequence[Player], viewer: Viewer
) -> Iterator[View]:
    """A message is for its sender and the moderator alone. A note is for the team too."""
    for entry in sent:
        sender = next((each for each in players if fold(each.name) == fold(entry.player)), None)
        to_team = entry.kind == "note"
        own = sender is not None and (
            sender is viewer.player or (to_team and viewer.knows(sender.team))
        )
        if viewer.sees_all or own:
            text = " / ".join(filter(None, map(str.strip, entry.text.splitlines())))
            yield {"sender": entry.player, "text": text, "read": entry.read, "to_team": to_team}


def _corrections(game: Game, number: int, viewer: Viewer) -> list[View]:
    """Those of this post, and of later ones that are gone. Their moves may be secret."""
    return [
        {"kind": each.kind, "number": each.number, "moves": each.read if viewer.sees_all else ()}
        for each in game.file.log
        if each.kind in _CORRECTIONS
        and min(each.number - (each.kind != "amended"), game.number) == number
        and (viewer.sees_all or each.kind != "amended")
    ]
