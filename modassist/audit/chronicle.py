"""The whole story of a game, as one audience may know it."""

from collections.abc import Iterator, Sequence

from modassist.audit.interventions import changes, move_in_words
from modassist.engine import MODERATOR, PUBLIC, Event, Player, Team, View, Viewer, fold
from modassist.game import Game
from modassist.game.narration import heard
from modassist.game.replay import Replay
from modassist.store.log import ASIDE, AWAY, LATE, QUOTED, TALK, UNCLEAR, UNREADABLE
from modassist.store.records import Asked, Chose, Edited, Heard, Held, Received, Refused, TeamNote


def chronicle(
    game: Game, audience: str | None = None, *, secrets: bool = False, dialect: str = "text"
) -> str:
    """The story with a chapter for each post, as the public, a player or a team knows it.

    With `secrets` it is the moderator's, and silent steps have chapters too. For any other reader,
    what they know of a silent step is added to the chapter before it.
    """
    who = game.audience(audience) if audience is not None else None
    texts = (game.render("log.j2", each, dialect) for each in _chapters(game, who, secrets))
    return "\n\n".join(text.strip("\n") for text in texts) + "\n"


def _chapters(game: Game, who: Player | Team | None, secrets: bool) -> Iterator[View]:
    """One at a time, since each holds a whole table."""
    reader = who.name if who else "the moderator" if secrets else None
    # A substitute learns the secrets of the seat, but not what its last holder wrote.
    since = game.narrator.seated_at().get(who.seat, 0) if isinstance(who, Player) else 0
    messages, corrections = _messages_by_post(game), _corrections(game, secrets)
    chapter: View = {}
    for number, then in game.narrator.through(range(game.number + 1)):
        viewer = MODERATOR if secrets else _viewer(game, who, then)
        entry = game.history[number - 1] if number else None
        if secrets or not game.narrator.is_silent(number):
            if chapter:
                yield chapter
            at = entry.at.astimezone(game.deadlines.timezone) if entry and entry.at else None
            chapter = game.narrator.context(then, PUBLIC) | {
                "reader": reader,
                "at": at,
                "last": False,
                "has_story": game.renderer.has("story.j2"),
                "moves": list(map(move_in_words, entry.moves)) if entry and secrets else [],
                "secrets": [],
                "sent": [],
                "corrections": [],
            }
            if secrets and number:
                chapter["number"] = game.narrator.label(number)
        sent = messages.get(number, []) if number >= since else []
        chapter["secrets"] += private_events(then.events_of(number), viewer)
        chapter["sent"] += _messages_for(game, sent, then.table.players, viewer)
        chapter["corrections"] += corrections.get(number, [])
    yield chapter | {"last": True}


def private_events(events: Sequence[Event], viewer: Viewer) -> list[View]:
    """The secrets that the viewer hears, each with the names of those who were told.

    A substitute's welcome is sent in private, but holds no secret.
    """
    return [
        {"told": [who.name for who in event.audience], "event": told}
        for event in events
        if event.audience is not None and event.kind != "welcome"
        for told in heard([event], viewer)
    ]


def _viewer(game: Game, who: Player | Team | None, then: Replay) -> Viewer:
    if isinstance(who, Team):
        return Viewer.of(then.table.teams[game.teams.index(who)])
    return Viewer.of(then.table.players[who.seat]) if who else PUBLIC


def _messages_by_post(game: Game) -> dict[int, list[Heard | TeamNote]]:
    """What players wrote after each post. One that was held and then accepted is shown once."""
    kinds: tuple[type[Heard | TeamNote], ...] = Heard, TeamNote
    accepted = {each.identity for each in game.log.of(Received) if each.identity}
    by_post: dict[int, list[Heard | TeamNote]] = {}
    for record in game.log.standing(*kinds):
        if isinstance(record, Held | Refused) and record.identity in accepted:
            continue
        if isinstance(record, Held) and (_is_unproven(record) or record.identity.endswith(ASIDE)):
            continue
        if record.text or isinstance(record, Received):
            by_post.setdefault(record.number, []).append(record)
    return by_post


def _is_unproven(held: Held) -> bool:
    """Whether somebody other than the player may have written it."""
    return held.reason not in (LATE, QUOTED, UNCLEAR, UNREADABLE, TALK, AWAY)


def _messages_for(
    game: Game, sent: Sequence[Heard | TeamNote], players: Sequence[Player], viewer: Viewer
) -> Iterator[View]:
    """Those that the viewer may read: their own and their team's notes, or all for a moderator."""
    for record in sent:
        sender = next((each for each in players if fold(each.name) == fold(record.player)), None)
        to_team = isinstance(record, TeamNote)
        own = sender is not None and (
            sender is viewer.player or (to_team and viewer.knows(sender.team))
        )
        if viewer.sees_all or own:
            taken = record if isinstance(record, Received) else None
            said = {
                "words": _one_line(record.text),
                "meaning": _one_line(taken.meaning) if taken else "",
                "taken": to_team or isinstance(record, Received | Asked | Chose),
            }
            is_plain = said["taken"] and not said["meaning"]
            text = said["words"] if is_plain else game.render("said.j2", said, "text").strip()
            read = taken.read if taken else ()
            yield {"sender": record.player, "text": text, "read": read, "to_team": to_team}


def _one_line(text: str) -> str:
    return " / ".join(filter(None, map(str.strip, text.splitlines())))


def _corrections(game: Game, secrets: bool) -> dict[int, list[View]]:
    """Undos, redos and amendments, by the chapter that tells of them.

    Players are told only that a public step was undone or redone, and not its moves.
    """
    by_chapter: dict[int, list[View]] = {}
    narrator = game.narrator
    for change, view, undo in changes(game):
        if secrets and not isinstance(change, Edited):
            label = narrator.label_of_undone(undo) if undo else narrator.label(change.number)
            view["number"] = label
        elif undo and not undo.unposted:
            view["moves"] = ()
        else:
            continue
        chapter = max(0, min(change.number - (1 if undo else 0), game.number))
        by_chapter.setdefault(chapter, []).append(view)
    return by_chapter
