"""The files that are written beside a game, and the state of the game that each tells of."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress

from modassist.errors import ModassistError
from modassist.game.base import BaseGame
from modassist.rules import find_ruleset
from modassist.store.copies import FIRST_RELEASES_LAST
from modassist.store.disk import GameOnDisk, read_copy
from modassist.store.files import digest
from modassist.store.folder import GUESSED, PRIVATE_FOLDER, PUBLIC_FOLDER, Written
from modassist.store.seals import sealed

CORRECTION, CLOSING_POST = "correction", "closing-post"
_PARTS = r"(?:\.\d+-of-\d+)?\.[A-Za-z0-9]+"


def post_stamps(game: BaseGame) -> list[str]:
    """For each post, a text that changes when that post or an earlier one does."""
    closed = sealed(game.file.history[: game.number], game.replay.commitment)
    return [game.replay.commitment[:16], *(entry.check for entry in closed)]


def correction_stamp(game: BaseGame) -> str:
    facts = [(each.kind, each.number, each.moves) for each in game.log.corrections()]
    return digest(f"{game.replay.commitment} {facts}".encode())


def closing_stamp(game: BaseGame) -> str:
    return f"{correction_stamp(game)}-{post_stamps(game)[-1]}"


def current_stamps(game: BaseGame) -> set[str]:
    return {*post_stamps(game), correction_stamp(game), closing_stamp(game)}


def file_name(name: str, place: int) -> str:
    """A name that is safe on any system. One that had to change is made unique by its place."""
    safe = re.sub(r"[^\w-]+", "_", name)[:40]
    unique = safe if safe == name else f"{safe.strip('_')}~{place}"
    return os.fsdecode(unique.encode())  # in UTF-8, whatever the locale


def list_older_files(disk: GameOnDisk) -> None:
    """The first release kept no list, so its files are known only by their names."""
    last = disk.copies.folder / FIRST_RELEASES_LAST
    if last.is_file() and not disk.folder.has_list():
        with suppress(ModassistError, OSError):
            file = read_copy(last)
            disk.folder.keep_list(list(_older_files(disk, BaseGame(file, find_ruleset(file.game)))))


def _older_files(disk: GameOnDisk, game: BaseGame) -> Iterator[Written]:
    revealed = f"{re.escape(disk.path.stem)}-revealed.toml"
    kinds = {
        rf"{PUBLIC_FOLDER}/{CORRECTION}{_PARTS}": (CORRECTION, correction_stamp(game)),
        rf"{PUBLIC_FOLDER}/(?:{CLOSING_POST}{_PARTS}|{revealed})": (
            CLOSING_POST,
            closing_stamp(game),
        ),
    }
    for number, stamp in enumerate(post_stamps(game)):
        names = [*game.replay.checkpoints[number].names, *(team.name for team in game.table.teams)]
        readers = (re.escape(file_name(name, 0)).replace("~0", r"~\d+") for name in names)
        public, private = f"{PUBLIC_FOLDER}/{number:03}", f"{PRIVATE_FOLDER}/{number:03}"
        kinds[rf"(?:{public}-post|{private}-(?:{'|'.join(readers)})){_PARTS}"] = (
            f"post {number}",
            stamp,
        )
        kinds[rf"{public}-table\.(?:png|svg|alt\.txt)"] = (
            f"picture {number}",
            stamp,
        )
        kinds[rf"{private}-preview\.page\.html"] = f"preview {number}", stamp
    patterns = {re.compile(pattern): kind for pattern, kind in kinds.items()}
    for path in (
        path
        for each in (PUBLIC_FOLDER, PRIVATE_FOLDER)
        for path in disk.folder.path.glob(f"{each}/*")
    ):
        name = f"{path.parent.name}/{path.name}"
        kind = next((kind for pattern, kind in patterns.items() if pattern.fullmatch(name)), None)
        if kind and path.is_file():
            yield Written(*kind, GUESSED + digest(path.read_bytes()), name)
