"""The post and the private messages of one step, as texts and as files beside the game."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from modassist.errors import GameFileError
from modassist.game import Game
from modassist.render.dialects import find_dialect

PUBLIC_FOLDER, PRIVATE_FOLDER = "public", "private"


class Handout(NamedTuple):
    number: int
    recipient: str | None
    """None for the public post."""
    text: str


def handouts(game: Game, number: int | None = None) -> list[Handout]:
    """The post first. Make these before saving, so that a broken template changes nothing."""
    number = game.number if number is None else number
    messages = (Handout(number, name, game.pm(name, number)) for name in game.recipients(number))
    return [Handout(number, None, game.post(number)), *messages]


def parts_of(game: Game, handout: Handout) -> list[str]:
    """The text in pieces that fit the forum's limit."""
    private = handout.recipient is not None
    return game.renderer.split(handout.text, game.file.dialect, private=private)


def write_handouts(game: Game, pieces: Sequence[Handout]) -> dict[str | None, list[Path]]:
    """Write one step's files, and return them by recipient."""
    assert game.disk is not None
    extension = _extension(game)
    written: dict[str | None, list[Path]] = {}
    try:
        remove_handouts(game, pieces[0].number)
        for place, handout in enumerate(pieces):
            name = handout.recipient
            if name is None and game.narrator.is_silent(handout.number):
                continue
            folder = game.disk.folder / (PUBLIC_FOLDER if name is None else PRIVATE_FOLDER)
            folder.mkdir(parents=True, exist_ok=True)
            stem = f"{handout.number:03}-{'post' if name is None else _file_name(name, place)}"
            parts = parts_of(game, handout)
            for at, part in enumerate(parts, 1):
                counter = f".{at}-of-{len(parts)}" if len(parts) > 1 else ""
                path = folder / f"{stem}{counter}.{extension}"
                path.write_text(part.rstrip("\n") + "\n", encoding="utf-8")
                written.setdefault(name, []).append(path)
    except OSError as error:
        raise GameFileError(
            f"The game is saved, but its messages could not be written to {game.disk.folder}:"
            f" {error.strerror}. `modassist post` and `modassist pm` print them."
        ) from None
    return written


def remove_handouts(game: Game, first: int) -> None:
    """Delete the files of post `first` and later ones, so that none is pasted by mistake."""
    assert game.disk is not None
    for folder in (PUBLIC_FOLDER, PRIVATE_FOLDER):
        for path in (game.disk.folder / folder).glob("[0-9][0-9][0-9]*-*"):
            number = path.name.partition("-")[0]
            if number.isdecimal() and int(number) >= first and path.is_file():
                path.unlink()


def earlier_texts(game: Game) -> Iterator[str]:
    """The posts and messages that were written beside the game, and are still there."""
    if game.disk is None:
        return
    for folder in (PUBLIC_FOLDER, PRIVATE_FOLDER):
        for path in (game.disk.folder / folder).glob(f"*.{_extension(game)}"):
            with suppress(OSError):
                yield path.read_text(encoding="utf-8", errors="replace")


def _extension(game: Game) -> str:
    own_templates = game.disk.templates if game.disk else None
    return find_dialect(game.file.dialect, own_templates).extension.lstrip(".")


def _file_name(name: str, place: int) -> str:
    """A name that is safe on any system. One that had to change is made unique by its place."""
    safe = re.sub(r"[^\w-]+", "_", name)[:40]
    unique = safe if safe == name else f"{safe.strip('_')}~{place}"
    return os.fsdecode(unique.encode())  # in UTF-8, whatever the locale
