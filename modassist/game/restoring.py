"""Mends a game file that an old text, or another computer's, was saved over."""

from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from modassist.errors import GameFileError
from modassist.game.api import Game
from modassist.store.copies import EARLIER, KEPT, LAST
from modassist.store.disk import GameOnDisk, Saved, read_copy
from modassist.store.game_file import GameFile
from modassist.store.lineage import is_same_game, records_missing_from, surplus
from modassist.store.log import Log
from modassist.store.merging import merged


class Choice(StrEnum):
    KEEP = "keep"
    SAVED = "saved"
    BOTH = "both"


class Restored(NamedTuple):
    game: Game
    given_up: str
    """What no longer counts, in words that name no secret."""
    kept_in: Path
    """The folder with both versions."""


def choices(path: Path) -> list[Choice]:
    """What the moderator must choose from. Empty if the file is merely older, or is sound."""
    disk = GameOnDisk(path)
    file = disk.read(even_if_stale=True)
    for saved in disk.lost_versions(file)[-1:]:
        if gained := surplus(file, saved.file):
            clash = gained.steps and surplus(saved.file, file).steps
            return [each for each in Choice if not (clash and each is Choice.BOTH)]
    return []


def restore(path: Path, choice: Choice | None = None) -> Restored:
    """With no choice, only a file that is merely older is mended. The moderator's edits stay."""
    disk = GameOnDisk(path)
    disk.read_bytes()  # fails before the lock makes a folder for a mistyped name
    with disk.locked():
        try:
            file = disk.read(even_if_stale=True)
        except GameFileError:
            if choice is Choice.SAVED and (versions := disk.other_versions()):
                return _replace(disk, versions[-1].file, "the text that could not be read", [])
            raise
        if not (lost := disk.lost_versions(file)):
            raise GameFileError(f"{path} lacks nothing that modassist saved: nothing to restore.")
        saved = lost[-1].file
        if choice is Choice.KEEP:
            return _replace(disk, file, str(surplus(saved, file)), lost[:-1])
        if (offered := choices(path)) and choice not in offered:
            disk.read()  # refuses, and says what each version has
        both = choice is Choice.BOTH
        gained = "" if both else surplus(file, saved)
        mended = merged(file, saved, _base(disk, file, saved), both=both)
        return _replace(disk, mended, str(gained or ""), lost[:-1])


def _replace(disk: GameOnDisk, file: GameFile, given_up: str, still_lost: list[Saved]) -> Restored:
    game = Game(file, disk)
    game.refresh_hint()
    disk.keep_as_read()
    game.write(game.dumps(), still_lost=still_lost)
    return Restored(game, given_up, disk.copies.folder)


def _base(disk: GameOnDisk, file: GameFile, saved: GameFile) -> GameFile:
    """A copy with the settings that the two versions had when they parted.

    Whenever the settings change, the version before is kept for good. So the oldest copy that has
    all the steps and records which the two share also has the settings of that time.
    """
    shared = GameFile(file.text)
    shared.log = Log(records_missing_from(records_missing_from(saved.log, file.log), file.log))
    shared.history = file.history[: min(surplus(file, saved).steps, default=10**9) - 1]
    for path in disk.copies.of_kind(KEPT, EARLIER, LAST):
        with suppress(GameFileError):
            copy = read_copy(path)
            if is_same_game(copy, saved) and not surplus(shared, copy) and not surplus(copy, saved):
                return copy
    return saved
