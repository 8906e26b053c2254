"""The folder beside a game. The moderator may keep files there too, so ours are listed."""

import os
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

from modassist.outcome import listener
from modassist.store.files import cause_of, digest, explained, mode_of, when_free, write_whole

PUBLIC_FOLDER, PRIVATE_FOLDER, COPIES_FOLDER = "public", "private", "copies"
_OWNER, _LIST = ".modassist-game", ".modassist-files"
_OUR_PLACES = rf"(?:{PUBLIC_FOLDER}|{PRIVATE_FOLDER})/[^/\\:]+"
_NAMES_TO_TRY = 20


class Written(NamedTuple):
    """One line of the list. A file is ours only while it has the content that we gave it."""

    group: str
    """Files that are renewed together, such as a post and its private messages."""
    stamp: str
    """A hash of the game's state when it was written. If that changes, the file is outdated."""
    digest: str
    name: str
    """Such as "public/003-post.txt"."""


GUESSED = "?"
"""Marks a file from before the list was kept. It may not be ours, so it is moved, not deleted."""


def folder_beside(game: Path) -> Path:
    """`heist` for heist.toml, unless that is a file or belongs to another game."""
    with explained(f"{game} cannot be read"):
        game = _behind_link(game)
        owners = {folder: _owner(folder) for folder in _possible_folders(game)}
        own = (folder for folder, owner in owners.items() if owner and _same(owner, game))
        free = (folder for folder, owner in owners.items() if not owner and not folder.is_file())
        return next(own, None) or next(free, None) or [*owners][-1]


def _behind_link(game: Path) -> Path:
    return Path(os.path.realpath(game)) if game.is_symlink() else game


def _possible_folders(game: Path) -> list[Path]:
    stem = game.stem.rstrip(". ")  # Windows drops these from a folder's name
    names = [stem] if stem and game.suffix.lower() == ".toml" else []
    names += [f"{game.name}-files", f"{game.name}-files-{digest(os.fsencode(game.name))[:4]}"]
    return [game.parent / name for name in names]


def _owner(folder: Path) -> Path | None:
    """The game that has claimed the folder, or else one that has its exact name."""
    names = [f"{folder.name}.toml"] if folder.suffix.lower() != ".toml-files" else []
    with suppress(OSError):
        names.insert(0, os.fsdecode((folder / _OWNER).read_bytes()))
    for name in names:
        game = folder.parent / name
        if not folder.is_file() and game.is_file() and folder in _possible_folders(game):
            return game
    return None


def _same(one: Path, other: Path) -> bool:
    return other.exists() and one.samefile(other)


class Folder:
    """Hold the game's lock to change it. A file that cannot be changed is a warning, no more."""

    def __init__(self, game: Path) -> None:
        self.path = folder_beside(game)
        self._game = game

    def claim(self) -> None:
        name = os.fsencode(_behind_link(self._game).name)
        with suppress(OSError):
            if not (self.path / _OWNER).is_file() or (self.path / _OWNER).read_bytes() != name:
                write_whole(self.path / _OWNER, name, None, durable=False)

    def has_list(self) -> bool:
        return (self.path / _LIST).exists()

    def listed(self) -> list[Written]:
        try:
            lines = os.fsdecode((self.path / _LIST).read_bytes()).split("\n")
        except OSError:
            return []
        rows = (line.split("\t") for line in lines)
        written = (Written(*row) for row in rows if len(row) == len(Written._fields))
        return [each for each in written if re.fullmatch(_OUR_PLACES, each.name)]

    def keep_list(self, written: Collection[Written]) -> None:
        lines = "".join("\t".join(each) + "\n" for each in dict.fromkeys(written))
        self.path.mkdir(exist_ok=True)
        write_whole(self.path / _LIST, os.fsencode(lines), mode_of(self._game), durable=False)

    def put(self, group: str, stamp: str, files: Mapping[str, bytes]) -> dict[str, Path]:
        """Make these the files of the group. Returns where each one is, if it could be written."""
        written = self.listed()
        others = [each for each in written if each.group != group]
        others += self._remove([each for each in written if each.group == group])
        places = {name: self._free_name(name, content) for name, content in files.items()}
        new = [Written(group, stamp, digest(files[name]), place) for name, place in places.items()]
        paths: dict[str, Path] = {}
        try:
            self.keep_list([*others, *new])  # first, so that a kill leaves no unlisted file
            for name, place in places.items():
                path = self.path / place
                path.parent.mkdir(exist_ok=True)
                write_whole(path, files[name], self._mode_for(place), durable=False)
                paths[name] = path
        except OSError as error:
            listener().warn(
                f"The files in {self.path} could not all be written: {cause_of(error)}"
                " `modassist send`, `post` and `pm` give the same texts."
            )
        return paths

    def sweep(self, current: Collection[str]) -> None:
        """Remove the files whose stamp is not `current`, so that none is pasted by mistake."""
        written = self.listed()
        outdated = [each for each in written if each.stamp not in current]
        kept = [each for each in written if each.stamp in current]
        with suppress(OSError):
            if written and mode_of(self.path / _LIST) != mode_of(self._game):
                self._make_as_private_as_the_game(kept)
            elif not outdated:
                return
            self.keep_list([*kept, *self._remove(outdated)])

    def _mode_for(self, name: str) -> int | None:
        return mode_of(self._game) if name.startswith(PRIVATE_FOLDER) else None

    def _make_as_private_as_the_game(self, written: Collection[Written]) -> None:
        for each in written:
            if (mode := self._mode_for(each.name)) and self._is_unchanged(each):
                (self.path / each.name).chmod(mode)

    def _is_unchanged(self, written: Written) -> bool:
        return self._digest_of(written.name) == written.digest.removeprefix(GUESSED)

    def _digest_of(self, name: str) -> str | None:
        path = self.path / name
        with suppress(OSError):
            return None if path.is_symlink() else digest(path.read_bytes())
        return None

    def _free_name(self, name: str, content: bytes) -> str:
        """The name itself, unless a file that is not ours to replace has it."""
        stem, dot, ending = name.rpartition(".")
        others = (f"{stem} ({number}){dot}{ending}" for number in count(2))
        return next(
            each
            for each in (name, *islice(others, _NAMES_TO_TRY), f"{stem} {digest(content)}.{ending}")
            if not os.path.lexists(self.path / each) or self._digest_of(each) == digest(content)
        )

    def _remove(self, written: Collection[Written]) -> Iterator[Written]:
        """Yields the files that could not be removed, for the next save to try again."""
        for each in written:
            path = self.path / each.name
            try:
                if self._is_unchanged(each):
                    when_free(partial(self._discard, each))
                elif os.path.lexists(path):
                    path.read_bytes()  # raises if the file is locked, rather than changed
                    listener().warn(f"{path} is out of date. You changed it, so it is left there.")
            except OSError as error:
                listener().warn(f"{path} is out of date, and is still there: {cause_of(error)}")
                yield each._replace(stamp="outdated", group="outdated")

    def _discard(self, written: Written) -> None:
        path = self.path / written.name
        if written.digest.startswith(GUESSED):
            (self.path / COPIES_FOLDER).mkdir(exist_ok=True)
            path.replace(self.path / COPIES_FOLDER / f"outdated-{written.digest[1:]}-{path.name}")
        else:
            path.unlink()
