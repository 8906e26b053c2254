"""Checks a revealed game against its hash, and lists all that the moderator did by hand."""

import re
from typing import NamedTuple

from modassist.engine import PUBLIC, View
from modassist.engine.notation import MODERATOR_MARK, split_line
from modassist.errors import ModassistError
from modassist.game import Game
from modassist.game.replay import commitment_of, house_rules
from modassist.rules import find_ruleset
from modassist.store.game_file import GameFile
from modassist.store.records import Change, Revealed
from modassist.store.seals import unsealed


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


def settings_and_interventions(game: Game) -> View:
    """Posts have the numbers that the players know."""
    found = (
        each._replace(number=game.narrator.public_number(each.number))
        for each in interventions(game.file)
    )
    return {
        "house_rules": house_rules(game.file, game.ruleset),
        "setup": game.file.setup,
        "interventions": [each._asdict() for each in found],
    }


def recorded_hash(file: GameFile) -> str | None:
    return next((each.strip().lower() for each in reversed(file.log.commitments())), None)


def interventions(file: GameFile) -> list[Intervention]:
    """By post. Those that concern one post are in the order in which they were made."""
    found = [Intervention(0, "recommitted", (each,)) for each in file.log.commitments()[:-1]]
    found += [Intervention(each.number, each.kind, each.moves) for each in file.log.of(Change)]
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
