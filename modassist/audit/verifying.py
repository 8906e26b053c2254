"""Checks a revealed game against its fingerprint."""

import re

from modassist.audit.interventions import settings_and_interventions
from modassist.engine import PUBLIC
from modassist.errors import ModassistError
from modassist.game import Game
from modassist.game.replay import commitment_of
from modassist.rules import find_ruleset
from modassist.store.game_file import GameFile
from modassist.store.records import Revealed


def verify(file: GameFile, posted: str | None = None) -> Game:
    """The game, replayed. Raises ModassistError if its deal is not the one that was posted."""
    with file.locating():
        found = commitment_of(file, find_ruleset(file.game))
    recorded = recorded_fingerprint(file)
    if posted is None and recorded is None:
        raise ModassistError(
            f"NOT VERIFIED: {file.name} has no record of the fingerprint that the game began with."
            " Give the one in the opening post with --fingerprint."
        )
    posted = None if posted is None else _tidy_fingerprint(posted)
    expected = {"the posted fingerprint": posted, "the fingerprint in its log": recorded}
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
    if file.log and isinstance(file.log[-1], Revealed) and not game.over:
        raise ModassistError(
            f"NOT VERIFIED: {file.name} was revealed as a finished game, and its moves do not"
            " reach the end."
        )
    return game


def report(game: Game, posted: bool) -> str:
    """What `verify` prints of a game that has passed."""
    context = game.narrator.context(game.narrator.as_it_stood(game.number), PUBLIC) | {
        **settings_and_interventions(game),
        "posted": posted,
        "over": game.over,
        "winners": game.status()["winners"],
        "move_count": sum(len(entry.moves) for entry in game.history),
    }
    return game.render("verified.j2", context, "text")


def recorded_fingerprint(file: GameFile) -> str | None:
    return next((each.strip().lower() for each in reversed(file.log.commitments())), None)


def _tidy_fingerprint(text: str) -> str:
    digits = re.sub(r"\[/?\w+\]|[\W_]", "", text.lower())  # as it is copied from a forum
    if not re.fullmatch("[0-9a-f]{64}", digits):
        raise ModassistError(
            f'"{text[:80]}" is not a fingerprint. Copy all 64 characters from the opening post.'
        )
    return digits
