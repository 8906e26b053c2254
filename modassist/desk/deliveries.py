"""What has yet to reach the players, worked out from the history and the log.

A log entry names a player as they were called at its post, which gives the seat.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from modassist.desk.announcements import (
    Announcement,
    announcement_text,
    note_as_announced,
    unannounced,
)
from modassist.engine import Player, Team, fold
from modassist.engine.notation import is_by_moderator
from modassist.game import Game
from modassist.narration import notes_in_view
from modassist.store.log import LogEntry, still_standing

HAND, MAIL = "hand", "mail"
_YOUNG_GAME = 3
"""Up to this post, a mail game that has delivered nothing owes everything."""


class Piece(NamedTuple):
    """One thing to deliver. By mail, it is all that post `number` has for the player."""

    number: int
    recipient: str | None = None
    """A player or a team, by today's name. None for the public post."""
    seats: tuple[int, ...] = ()
    """Those whom it reaches."""
    notes: tuple[LogEntry, ...] = ()
    """If there are any, the piece is these notes from team mates, and nothing of the post."""
    announcement: Announcement | None = None
    """If there is one, the piece is that correction or closing post."""


def mail_players(game: Game) -> list[Player]:
    seats = game.file.seats
    return [each for each in game.table.players if game.file.mail and seats[each.seat].email]


def forum_players(game: Game) -> list[Player]:
    by_mail = mail_players(game)
    return [each for each in game.table.players if each not in by_mail]


def ticks_off(game: Game) -> bool:
    """Whether the log says what the players have had."""
    return bool(game.file.mail) or any(entry.kind == "sent" for entry in game.file.log)


def owed_by_hand(game: Game) -> list[Piece]:
    """Oldest first, and each post before its private messages."""
    ledger, players = _Ledger(game), forum_players(game)
    pieces = [piece for number in ledger.numbers for piece in ledger.unticked(number, players)]
    pieces += ledger.announcements_for(players, thread=True)
    return sorted(pieces, key=_in_turn) + ledger.notes_for(players)


def owed_by_mail(game: Game, *, held_too: bool = False) -> list[Piece]:
    """Oldest first. Mails are held from the first thing that the thread has yet to see."""
    if not (players := mail_players(game)):
        return []
    ledger = _Ledger(game)
    pieces = [
        Piece(number, player.name, (player.seat,))
        for number in ledger.numbers
        for player in players
        if ledger.lacks_mail(number, player)
    ]
    pieces += ledger.announcements_for(players, thread=False)
    pieces.sort(key=_in_turn)
    unposted = [] if held_too else [each for each in owed_by_hand(game) if each.recipient is None]
    if unposted:
        pieces = [each for each in pieces if _in_turn(each) < _in_turn(unposted[0])]
    return pieces + ledger.notes_for(players)


def awaits_posting(game: Game, number: int) -> bool:
    """Whether this post of a game with both mail and forum players has yet to be ticked off."""
    if not mail_players(game):
        return False
    ledger = _Ledger(game)
    return number in ledger.numbers and ledger.lacks_post(number, forum_players(game))


def tick(game: Game, piece: Piece, via: str, **log_fields: Any) -> None:
    """Note in the log that the piece was delivered. The caller saves the game."""
    if piece.announcement:
        note_as_announced(game, piece.announcement, via=via, **log_fields)
        return
    names = game.replay.marks[piece.number].names
    reached = tuple(names[seat] for seat in piece.seats)
    fields: dict[str, Any]
    if piece.notes:
        fields = {"player": reached[0], "read": tuple(map(_note_line, piece.notes))}
    elif piece.recipient is None or any(team.name == piece.recipient for team in game.table.teams):
        # Whom it reached is kept, since a player can move between forum and mail.
        fields = {"player": piece.recipient or "", "read": reached}
    else:
        fields = {"player": reached[0]}
    kind = "relayed" if piece.notes else "sent"
    game.log(kind, number=piece.number, via=via, **(log_fields | fields))


def text_of(
    game: Game, piece: Piece, dialect: str | None = None, posting_at: datetime | None = None
) -> str:
    """A post, a private message, a team's message, notes or an announcement."""
    if piece.announcement:
        return announcement_text(game, piece.announcement, dialect)
    if piece.recipient is None:
        return game.post(piece.number, dialect, posting_at=posting_at)
    if not piece.notes:
        return game.pm(piece.recipient, piece.number, dialect)
    context = game.narrator.for_player(game.replay, game.player(piece.recipient), (), False)
    return game.render("note.j2", context | {"notes": notes_in_view(piece.notes)}, dialect)


def _in_turn(piece: Piece) -> tuple[int, bool]:
    return piece.number, piece.announcement is not None


def _note_line(note: LogEntry) -> str:
    return f"{note.player}: {note.text}"


class _Ledger:
    """The log, indexed by post."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self.numbers = range(first_owed(game), game.number + 1)
        self._sent = {
            (entry.number, fold(entry.player)): entry
            for entry in still_standing(game.file.log, "sent")
        }
        self._seated_at = {
            who: number
            for number in self.numbers
            for event in game.replay.events_of(number)
            if event.kind == "welcome"
            for who in event.audience or ()
        }

    def lacks_post(self, number: int, forum: Sequence[Player]) -> bool:
        return self._is_unposted(number) and bool(self._unmailed(number, forum))

    def lacks_mail(self, number: int, player: Player) -> bool:
        """False too for one who had all of it by hand, before they gave an address."""
        if not self._unmailed(number, [player]):
            return False
        if self._game.narrator.is_silent(number):
            return any(self.unticked(number, [player]))
        post = self._sent.get((number, ""))
        saw_post = post is not None and self._name(number, player) in map(fold, post.read)
        return not saw_post or any(self.unticked(number, [player]))

    def unticked(self, number: int, players: Sequence[Player]) -> Iterator[Piece]:
        """The pieces of one post that these players would need by hand."""
        if not (players := self._unmailed(number, players)):
            return
        if self._is_unposted(number):
            yield Piece(number, None, tuple(each.seat for each in players))
        for who in self._game.narrator.recipients(number):
            seats = tuple(each.seat for each in players if who in (each, each.team))
            if seats and (number, self._name(number, who)) not in self._sent:
                yield Piece(number, who.name, seats)

    def announcements_for(self, players: Sequence[Player], *, thread: bool) -> Iterator[Piece]:
        """One lapses if the game goes on past it with nothing ticked off, as posts do."""
        for each in unannounced(self._game):
            if not players or each.number < self.numbers.start - 1:
                continue
            if each.seat is None and thread:
                yield Piece(each.number, None, tuple(one.seat for one in players), (), each)
            for player in players:
                if player.seat == each.seat and self._sat(each.number, player):
                    yield Piece(each.number, player.name, (player.seat,), (), each)

    def notes_for(self, players: Sequence[Player]) -> list[Piece]:
        log = self._game.file.log
        relayed = Counter(
            (entry.number, fold(entry.player), line)
            for entry in still_standing(log, "relayed")
            for line in entry.read
        )
        owed: dict[tuple[int, Player], list[LogEntry]] = {}
        for note in still_standing(log, "note"):
            for mate in self._mates_of_sender(note, players):
                key = note.number, self._name(note.number, mate), _note_line(note)
                relayed[key] -= 1
                if relayed[key] < 0:
                    owed.setdefault((note.number, mate), []).append(note)
        return [
            Piece(number, mate.name, (mate.seat,), tuple(notes))
            for (number, mate), notes in owed.items()
        ]

    def _mates_of_sender(self, note: LogEntry, players: Sequence[Player]) -> list[Player]:
        return [
            player
            for player in players
            if player.team and note.number in self.numbers and self._sat(note.number, player)
            for mate in player.team.members
            if mate is not player and self._name(note.number, mate) == fold(note.player)
        ]

    def _is_unposted(self, number: int) -> bool:
        return (number, "") not in self._sent and not self._game.narrator.is_silent(number)

    def _unmailed(self, number: int, players: Sequence[Player]) -> list[Player]:
        """Those who held their seat at this post, and have not had it by mail."""
        return [
            player
            for player in players
            if self._sat(number, player)
            and self._sent.get((number, self._name(number, player)), LogEntry("")).via != MAIL
        ]

    def _sat(self, number: int, player: Player) -> bool:
        return number >= self._seated_at.get(player, 0)

    def _name(self, number: int, who: Player | Team) -> str:
        names = self._game.replay.marks[number].names
        return fold(who.name if isinstance(who, Team) else names[who.seat])


def first_owed(game: Game) -> int:
    """Posts before this one are taken to have been copied from `resolve`'s output."""
    ticked: list[int] = []
    undone: list[int] = []
    for entry in game.file.log:
        if entry.kind in ("sent", "relayed"):
            ticked.append(entry.number)
        elif entry.kind == "undone" and ticked:
            undone.append(entry.number)
    if not ticked and game.file.mail and game.number <= _YOUNG_GAME:
        return 0
    first = min(ticked, default=game.number)
    if undone and min(undone) <= first:
        return min(undone)
    # A ruling is no sign that the players saw the post before it; their own moves are.
    while 0 < first <= game.number and all(
        map(is_by_moderator, game.file.history[first - 1].moves)
    ):
        first -= 1
    return first
