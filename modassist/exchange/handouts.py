"""The post and the private messages of one step, as texts and as files beside the game."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from modassist.errors import TemplateError
from modassist.game import Game
from modassist.game.outputs import (
    CLOSING_POST,
    CORRECTION,
    closing_stamp,
    correction_stamp,
    file_name,
    post_stamps,
)
from modassist.render.dialects import find_dialect
from modassist.store.folder import PRIVATE_FOLDER, PUBLIC_FOLDER


class Handout(NamedTuple):
    number: int
    recipient: str | None
    """None for the public post."""
    text: str


def handouts(game: Game, number: int | None = None) -> list[Handout]:
    """The step's public post, unless the step was silent, and then its private messages."""
    number = game.number if number is None else number
    messages = [Handout(number, name, game.pm(name, number)) for name in game.recipients(number)]
    if game.narrator.is_silent(number):
        return messages
    return [Handout(number, None, game.post(number)), *messages]


def handouts_before_saving(game: Game) -> list[Handout] | None:
    """The step's texts, or None if a built-in template fails, which must not stop the game.

    If the moderator has templates of their own, the error is raised, so that they can mend it
    before the step is saved.
    """
    try:
        return handouts(game)
    except TemplateError:
        if game.disk and game.disk.templates.is_dir():
            raise
    return None


def parts_of(game: Game, handout: Handout) -> list[str]:
    """The text, split into parts that fit the forum's limit."""
    private = handout.recipient is not None
    return game.renderer.split(handout.text, game.dialect, private=private)


def as_files(game: Game, stem: str, handout: Handout) -> dict[str, bytes]:
    """A file for each part."""
    parts, extension = parts_of(game, handout), _extension(game)
    counters = [f".{at + 1}-of-{len(parts)}" for at in range(len(parts))] if parts[1:] else [""]
    return {
        f"{stem}{counter}.{extension}": text_file(part)
        for counter, part in zip(counters, parts, strict=True)
    }


def text_file(text: str) -> bytes:
    return (text.rstrip("\n") + "\n").replace("\n", os.linesep).encode()


def write_handouts(
    game: Game, number: int, texts: Sequence[Handout]
) -> dict[str | None, list[Path]]:
    """Write one step's files, and return them by recipient."""
    prefix, files = game.narrator.file_prefix(number), {}
    for place, handout in enumerate(texts):
        name = handout.recipient
        stem = (
            f"{PRIVATE_FOLDER}/{prefix}-{file_name(name, place)}"
            if name
            else f"{PUBLIC_FOLDER}/{prefix}-post"
        )
        files[name] = as_files(game, stem, handout)
    everything = {name: content for each in files.values() for name, content in each.items()}
    paths = game.put_files(f"post {number}", post_stamps(game)[number], everything)
    return {who: [paths[name] for name in each if name in paths] for who, each in files.items()}


def write_correction(game: Game, text: str) -> list[Path]:
    files = as_files(game, f"{PUBLIC_FOLDER}/{CORRECTION}", Handout(game.number, None, text))
    return list(game.put_files(CORRECTION, correction_stamp(game), files).values())


def write_revealed(game: Game, post: str, copy: str) -> tuple[list[Path], Path | None]:
    """The files of the closing post, and of the copy of the game that anyone may see."""
    parts = as_files(game, f"{PUBLIC_FOLDER}/{CLOSING_POST}", Handout(0, None, post))
    name = f"{PUBLIC_FOLDER}/{game.path.stem}-revealed.toml"
    paths = game.put_files(CLOSING_POST, closing_stamp(game), {**parts, name: text_file(copy)})
    return [paths[each] for each in parts if each in paths], paths.get(name)


def earlier_texts(game: Game) -> Iterator[str]:
    """The texts of the posts and messages in the game's folder."""
    for each in game.disk.folder.listed() if game.disk else ():
        if game.disk and each.name.endswith(f".{_extension(game)}"):
            with suppress(OSError):
                yield (game.disk.folder.path / each.name).read_text("utf-8", errors="replace")


def _extension(game: Game) -> str:
    return find_dialect(game.dialect, game.own_templates).extension.lstrip(".")
