"""Undo and amend, and whom they leave owed a correction for what they have already seen."""

from pathlib import Path
from typing import NamedTuple

from modassist.desk.announcements import AMENDED, UNDONE, Announcement, owe
from modassist.desk.deliveries import MAIL, first_owed, forum_players, ticks_off
from modassist.desk.handouts import Handout, as_files, handouts
from modassist.engine import View, Viewer, fold
from modassist.game import Game
from modassist.history.amending import Amendment
from modassist.narration import heard
from modassist.outputs import CORRECTION, correction_stamp
from modassist.store.entries import Entry
from modassist.store.folder import PUBLIC_FOLDER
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
    correction: Announcement | None
    """For the thread, if it needs one."""


class Amended(NamedTuple):
    amendment: Amendment
    handouts: dict[int, list[Handout]]
    """Those of each post from the amended one on, as they now read."""
    changed: list[Handout]
    """Those that read differently now. One that no longer exists has no text."""
    correction: Announcement | None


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
    steps, changed = {}, []
    owed: dict[int | None, list[int]] = {}
    for post in range(amendment.number, game.number + 1):
        old, new = handouts(before, post), handouts(game, post)
        steps[post] = new
        changed += [piece for piece in new if piece not in old]
        gone = {piece.recipient for piece in old} - {piece.recipient for piece in new}
        changed += [piece._replace(text="") for piece in old if piece.recipient in gone]
        seen = who_has_seen(before, post)
        if before.post(post) != game.post(post) and not game.narrator.is_silent(post):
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


def _for_the_thread(game: Game, reason: str, posts: list[int]) -> Announcement | None:
    return Announcement(reason, game.number, None, tuple(posts)) if posts else None


def write_correction(game: Game, text: str) -> list[Path]:
    files = as_files(game, f"{PUBLIC_FOLDER}/{CORRECTION}", Handout(game.number, None, text))
    return list(game.put_files(CORRECTION, correction_stamp(game), files).values())
