"""Undo and amend, and whom they leave owed a correction for what they have already seen."""

from pathlib import Path
from typing import NamedTuple

from modassist.desk.announcements import AMENDED, UNDONE, Announcement, announcement_text, owe
from modassist.desk.deliveries import MAIL, first_owed, forum_players, ticks_off
from modassist.desk.handouts import PUBLIC_FOLDER, Handout, handouts, parts_of
from modassist.engine import View, Viewer, fold
from modassist.errors import GameFileError
from modassist.game import Game
from modassist.history.amending import Amendment
from modassist.narration import heard
from modassist.render.dialects import find_dialect
from modassist.store.entries import Entry
from modassist.store.game_file import GameFile
from modassist.store.log import still_standing


class Seen(NamedTuple):
    """Who has had one post and its private messages."""

    ticked_off: bool
    """If not, nobody knows, and all that was written out is taken to have been seen."""
    thread: bool
    by_hand: dict[int, str]
    """Those who had their own or their team's message, by seat."""
    by_mail: dict[int, str]


class Undone(NamedTuple):
    entry: Entry
    seen: Seen | None
    """None if no post had told of it yet."""
    correction: str | None
    """For the thread, if it needs one."""


class Amended(NamedTuple):
    amendment: Amendment
    handouts: list[list[Handout]]
    """Those of each post from the amended one on, as they now read."""
    changed: list[Handout]
    """Those that read differently now. One that no longer exists has no text."""
    correction: str | None


def who_has_seen(game: Game, number: int) -> Seen:
    players, names = game.table.players, game.replay.marks[number].names
    if not ticks_off(game) or number < first_owed(game):
        told = game.narrator.recipients(number)
        forum = forum_players(game)
        by_hand = {each.seat: each.name for each in forum if each in told or each.team in told}
        return Seen(False, bool(forum) and not game.narrator.is_silent(number), by_hand, {})
    sent = [each for each in still_standing(game.file.log, "sent") if each.number == number]

    def reached(by_mail: bool) -> dict[int, str]:
        had = {
            fold(name)
            for each in sent
            if each.player and (each.via == MAIL) == by_mail
            for name in (each.player, *each.read)
        }
        return {each.seat: each.name for each in players if fold(names[each.seat]) in had}

    return Seen(True, any(not each.player for each in sent), reached(False), reached(True))


def undo(game: Game) -> Undone:
    """The thread's correction covers the private messages that went with the post."""
    number = len(game.file.history)
    seen = who_has_seen(game, number) if 0 < number == game.number else None
    newcomers = _newcomers(game, number) if seen else set()
    entry = game.undo()
    if not seen:
        return Undone(entry, None, None)
    for seat in [*([None] if seen.thread else seen.by_hand), *seen.by_mail]:
        if seat not in newcomers:
            owe(game, UNDONE, seat, [number])
    return Undone(entry, seen, _for_the_thread(game, UNDONE, [number] if seen.thread else []))


def amend(
    game: Game, player: str, move: str, number: int | None = None, instead_of: str | None = None
) -> Amended:
    """The thread's correction does for all whose own secrets are as they were."""
    before = Game(GameFile(game.dumps()), game.disk)
    amendment = game.amend(player, move, number, instead_of)
    steps, changed = [], []
    owed: dict[int | None, list[int]] = {}
    for post in range(amendment.number, game.number + 1):
        old, new = handouts(before, post), handouts(game, post)
        steps.append(new)
        changed += [piece for piece in new if piece not in old]
        gone = {piece.recipient for piece in old} - {piece.recipient for piece in new}
        changed += [piece._replace(text="") for piece in old if piece.recipient in gone]
        seen = who_has_seen(before, post)
        if old[0] != new[0]:
            for seat in [*[None] * seen.thread, *seen.by_mail]:
                owed.setdefault(seat, []).append(post)
        for seat in seen.by_hand | seen.by_mail:
            if _secrets(before, post, seat) != _secrets(game, post, seat):
                owed.setdefault(seat, [])
    if None in owed:  # their hand may differ, though no secret was told to them
        owed.setdefault(game.player(player).seat, [])
    for seat, posts in owed.items():
        owe(game, AMENDED, seat, posts)
    return Amended(amendment, steps, changed, _for_the_thread(game, AMENDED, owed.get(None, [])))


def _secrets(game: Game, number: int, seat: int) -> list[View]:
    told = heard(game.replay.events_of(number), Viewer.of(game.table.players[seat]))
    return [event for event in told if event["private"]]


def _newcomers(game: Game, number: int) -> set[int]:
    """The seats that this post gave to a substitute. Their former holders never had it."""
    events = game.replay.events_of(number)
    welcomed = [who for event in events if event.kind == "welcome" for who in event.audience or ()]
    return {each.seat for each in game.table.players if each in welcomed}


def _for_the_thread(game: Game, reason: str, posts: list[int]) -> str | None:
    announcement = Announcement(reason, game.number, None, tuple(posts))
    return announcement_text(game, announcement) if posts else None


def write_public(game: Game, name: str, text: str) -> list[Path]:
    """Write a post that has no number, in as many parts as the forum needs."""
    assert game.disk is not None
    extension = find_dialect(game.file.dialect, game.disk.templates).extension.lstrip(".")
    parts = parts_of(game, Handout(game.number, None, text))
    counters = [f".{at + 1}-of-{len(parts)}" for at in range(len(parts))] if parts[1:] else [""]
    remove_public(game, name)
    return [
        write_public_file(game, f"{name}{counter}.{extension}", part)
        for counter, part in zip(counters, parts, strict=True)
    ]


def write_public_file(game: Game, file_name: str, text: str) -> Path:
    assert game.disk is not None
    path = game.disk.folder / PUBLIC_FOLDER / file_name
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text.rstrip("\n") + "\n", encoding="utf-8")
    except OSError as error:
        message = f"The game is saved, but {path} could not be written: {error.strerror}."
        raise GameFileError(message) from None
    return path


def remove_public(game: Game, name: str) -> None:
    assert game.disk is not None
    for path in (game.disk.folder / PUBLIC_FOLDER).glob("*.*"):
        if path.name.startswith(f"{name}.") and path.is_file():
            path.unlink()
