"""Undo and amend, with what they mean for players who have already seen something."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from modassist.desk.handouts import PUBLIC_FOLDER, Handout, handouts, parts_of
from modassist.engine import PUBLIC
from modassist.errors import GameFileError
from modassist.game import Game
from modassist.history.amending import Amendment
from modassist.render.dialects import find_dialect
from modassist.store.game_file import GameFile
from modassist.store.log import still_standing


class Seen(NamedTuple):
    """Who has had one post and its private messages."""

    ticked_off: bool
    """If not, nobody knows: the rest is what was written out."""
    post: bool
    names: list[str]


class Amended(NamedTuple):
    amendment: Amendment
    handouts: list[list[Handout]]
    """Those of each post from the amended one on, as they now read."""
    changed: list[Handout]
    """Those that read differently now. One that no longer exists has no text."""


def who_has_seen(game: Game, number: int) -> Seen:
    sent = [each for each in still_standing(game.file.log, "sent") if each.number == number]
    if not sent:
        return Seen(False, True, game.recipients(number))
    names = dict.fromkeys(each.player for each in sent if each.player)
    return Seen(True, any(not each.player for each in sent), list(names))


def amend(
    game: Game, player: str, move: str, number: int | None, instead_of: str | None
) -> Amended:
    before = Game(GameFile(game.dumps()), game.disk)
    amendment = game.amend(player, move, number, instead_of)
    steps, changed = [], []
    for post in range(amendment.number, game.number + 1):
        old, new = handouts(before, post), handouts(game, post)
        steps.append(new)
        changed += [piece for piece in new if piece not in old]
        gone = {piece.recipient for piece in old} - {piece.recipient for piece in new}
        changed += [piece._replace(text="") for piece in old if piece.recipient in gone]
    return Amended(amendment, steps, changed)


def correction_post(game: Game, *, undone: int | None = None, amended: Sequence[int] = ()) -> str:
    """Says which posts no longer hold, and how the game stands. It names no move."""
    context = game.narrator.context(game.narrator.as_it_stood(game.number), PUBLIC)
    return game.render("correction.j2", context | {"undone": undone, "amended": list(amended)})


def write_public(game: Game, name: str, text: str) -> list[Path]:
    """Write a post that has no number, in as many parts as the forum needs."""
    assert game.disk is not None
    extension = find_dialect(game.file.dialect, game.disk.templates).extension.lstrip(".")
    parts = parts_of(game, Handout(game.number, None, text))
    counters = [f".{at + 1}-of-{len(parts)}" for at in range(len(parts))] if parts[1:] else [""]
    remove_public(game, name)
    return [
        write_public_file(game, f"{name}{counter}.{extension}", part)
        for counter, part in zip(counters, parts, strict=True)
    ]


def write_public_file(game: Game, file_name: str, text: str) -> Path:
    assert game.disk is not None
    path = game.disk.folder / PUBLIC_FOLDER / file_name
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text.rstrip("\n") + "\n", encoding="utf-8")
    except OSError as error:
        message = f"The game is saved, but {path} could not be written: {error.strerror}."
        raise GameFileError(message) from None
    return path


def remove_public(game: Game, name: str) -> None:
    assert game.disk is not None
    for path in (game.disk.folder / PUBLIC_FOLDER).glob(f"{name}.*"):
        if path.is_file():
            path.unlink()
