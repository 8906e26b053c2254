"""Delivering by hand: piece by piece through the clipboard, or all in print."""

from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from modassist.cli.clipboard import (
    ClipboardError,
    NoClipboardError,
    copy_to_clipboard,
    wipe_clipboard,
)
from modassist.cli.console import say, show
from modassist.desk.deliveries import HAND, Piece, owed_by_hand, text_of, tick
from modassist.desk.handouts import Handout, parts_of
from modassist.errors import DeliveryError, listed
from modassist.game import Game
from modassist.store import times

_AGAIN = "again"


class _Part(NamedTuple):
    """As much as goes into one paste."""

    label: str
    text: str


def print_owed(game: Game) -> int:
    """Print all that is owed by hand, and tick it off in memory. Returns how many pieces."""
    pieces, now = owed_by_hand(game), times.now()
    for piece in pieces:
        for label, text in _parts(game, piece, now):
            show(f"===== {game.title}: {label} =====\n{text}")
            print()
        tick(game, piece, HAND, at=now)  # the messages give the deadline that the post gave
    return len(pieces)


def _parts(game: Game, piece: Piece, now: datetime) -> list[_Part]:
    text = text_of(game, piece, posting_at=now)
    parts = parts_of(game, Handout(piece.number, piece.recipient, text))
    label = _label(game, piece)
    return [
        _Part(f"{label}, part {at} of {len(parts)}" if len(parts) > 1 else label, part)
        for at, part in enumerate(parts, 1)
    ]


def _label(game: Game, piece: Piece) -> str:
    names = listed(game.table.players[seat].name for seat in piece.seats)
    if piece.announcement:
        what = piece.announcement.label.partition(" ")[2]
        return f"PRIVATE {what}, for {names}" if piece.recipient else f"{what}, for the thread"
    if piece.recipient is None:
        return f"public post {game.narrator.public_number(piece.number)}, for the thread"
    if piece.notes:
        return f"PRIVATE note from a team mate, for {names}"
    team = "" if names == piece.recipient else f" ({piece.recipient})"
    return f"PRIVATE message {game.narrator.public_number(piece.number)}, for {names}{team}"


class HandingOut:
    """Steps through what is owed. Each tick is saved at once, and no lock is held in between."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._game = Game.load(path)
        self._pieces = owed_by_hand(self._game)
        self._ticked: set[int] = set()
        self._on_clipboard = ""

    def run(self) -> int:
        """Returns how many pieces were ticked off."""
        at = 0
        try:
            while at < len(self._pieces):
                at = self._hand_out(at)
        finally:
            if self._on_clipboard and not wipe_clipboard(self._on_clipboard):
                say("The clipboard is busy, and may still hold a secret. Copy something else.")
        return len(self._ticked)

    def _hand_out(self, at: int) -> int:
        """Offer each part of one piece. Returns the place of the piece to go on with."""
        from modassist.cli import keys

        now = times.now()
        parts, part = _parts(self._game, self._pieces[at], now), 0
        while part < len(parts):
            key = self._offer(at, parts[part])
            if key == keys.ENTER:
                part += 1
            elif key == "v":
                show(parts[part].text)
            elif key == "b" and part:
                part -= 1
            elif key == "b":
                return max(at - 1, 0)
            elif key == "s":
                return at + 1
            elif key == "a" and keys.confirm("Tick off this and all that follow, as handed out?"):
                self._tick(range(at, len(self._pieces)), now)
                return len(self._pieces)
            elif key in ("q", keys.ESCAPE):
                return len(self._pieces)
        self._tick(range(at, at + 1), now)
        return at + 1

    def _offer(self, at: int, part: _Part) -> str:
        from modassist.cli import keys

        colour = "green" if self._pieces[at].recipient is None else "magenta"
        keys.heading(f"{self._game.title}: {at + 1} of {len(self._pieces)}", colour)
        offers = {"s": "skip", "b": "back", "v": "view", "a": "all done", "q": "stop"}
        try:
            copy_to_clipboard(part.text)
        except NoClipboardError:
            show(part.text)
            keys.tell("There is no clipboard here, so copy the text above.", "dim")
            keys.tell(f"It is the {part.label}", f"bold {colour}")
        except ClipboardError as error:
            keys.tell(f"NOT COPIED: {part.label}", "bold red")
            keys.tell(f"{error} Do not paste: it may hold another player's secret.", "red")
            key = keys.press({keys.ENTER: "try again", **offers}, also=[keys.ESCAPE])
            return _AGAIN if key == keys.ENTER else key
        else:
            self._on_clipboard = part.text
            keys.tell(f"On the clipboard: {part.label}", f"bold {colour}")
        if at in self._ticked:
            keys.tell("This one is ticked off already.", "dim")
        return keys.press({keys.ENTER: "pasted", **offers}, also=[keys.ESCAPE])

    def _tick(self, places: range, now: datetime) -> None:
        shown = [entry.moves for entry in self._game.file.history[: self._game.number]]
        with Game.editing(self._path) as game:
            if [entry.moves for entry in game.file.history[: len(shown)]] != shown:
                raise DeliveryError(
                    f"A post of {self._path} was undone or amended meanwhile, so this piece is not"
                    " ticked off. Start handing out again."
                )
            for at in places:
                if at not in self._ticked:
                    tick(game, self._pieces[at], HAND, at=now)
        self._ticked.update(places)
        self._game = game
