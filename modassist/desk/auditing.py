"""Checks a revealed game against its hash, and lists all that the moderator did by hand."""

import re
from typing import NamedTuple

from modassist.engine.notation import MODERATOR_MARK, split_line
from modassist.errors import ModassistError
from modassist.game import Game
from modassist.history.ledger import COMMITTING, commitments
from modassist.replay import commitment_of
from modassist.rules import find_ruleset
from modassist.store.game_file import GameFile
from modassist.store.seals import unsealed

_NOTED = ("amended", "undone", "redone", "edited")
AUDITED = (*COMMITTING, *_NOTED, "revealed")
"""The kinds of log entry that a revealed copy keeps."""


class Intervention(NamedTuple):
    number: int
    kind: str
    """The kind of its log entry, or else "ruling" or "recommitted"."""
    moves: tuple[str, ...] = ()


def verify(file: GameFile, posted: str | None = None) -> Game:
    """The game, replayed. Raises ModassistError unless it is the one that was committed to."""
    with file.locating():
        found = commitment_of(file, find_ruleset(file.game))
    recorded = recorded_hash(file)
    if posted is None and recorded is None:
        raise ModassistError(
            f"NOT VERIFIED: {file.name} has no record of the hash that the game began with. Give"
            " the one in the opening post with --hash."
        )
    posted = None if posted is None else _tidy_hash(posted)
    expected = {"the posted hash": posted, "the hash in its log": recorded}
    for source, wanted in expected.items():
        if wanted is not None and wanted != found:
            raise ModassistError(
                f"NOT VERIFIED: the seed, options, setup or players in {file.name} do not match"
                f" {source}.\n  They give:  {found}\n  Expected:   {wanted}"
            )
    try:
        game = Game(file)
    except ModassistError as error:
        raise ModassistError(f"NOT VERIFIED: {error}") from None
    if file.log and file.log[-1].kind == "revealed" and not game.table.over:
        raise ModassistError(
            f"NOT VERIFIED: {file.name} was revealed as a finished game, and its moves do not"
            " reach the end."
        )
    return game


def recorded_hash(file: GameFile) -> str | None:
    return next((entry.text.strip().lower() for entry in reversed(commitments(file))), None)


def interventions(file: GameFile) -> list[Intervention]:
    """By post. Those that concern one post are in the order in which they were made."""
    found = [Intervention(0, "recommitted", (entry.text,)) for entry in commitments(file)[:-1]]
    found += [
        Intervention(entry.number, entry.kind, tuple(entry.read))
        for entry in file.log
        if entry.kind in _NOTED
    ]
    found += [Intervention(number, "edited") for number in unsealed(file.history)]
    for number, entry in enumerate(file.history, 1):
        for mover, move in map(split_line, filter(str.strip, entry.moves)):
            if mover == MODERATOR_MARK:
                found.append(Intervention(number, "ruling", (move,)))
    return sorted(found, key=lambda each: each.number)


def _tidy_hash(text: str) -> str:
    digits = re.sub(r"\[/?\w+\]|[\W_]", "", text.lower())  # as it is copied from a forum
    if not re.fullmatch("[0-9a-f]{64}", digits):
        raise ModassistError(
            f'"{text[:80]}" is not a hash. Copy all 64 letters and digits from the opening post.'
        )
    return digits
