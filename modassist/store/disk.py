"""A game on disk: the file, its lock, its copies and the folder beside it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from modassist import limits
from modassist.errors import GameFileError
from modassist.outcome import listener
from modassist.store import files
from modassist.store.copies import EARLIER, KEPT, LAST, Copies, holds
from modassist.store.folder import COPIES_FOLDER, Folder
from modassist.store.game_file import GameFile, too_big

LOCK_SECONDS = 60


class StaleFileError(GameFileError):
    """The file lacks something that the tool saved."""


class Saved(NamedTuple):
    """A copy of what the tool last saved, when the game file now says something else."""

    path: Path
    file: GameFile


class GameOnDisk:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        if not self.path.name:
            raise GameFileError(f"{self.path} is a folder. Name a game file, like heist.toml.")
        self.folder = Folder(self.path)
        self.templates = self.folder.path / "templates"
        self.copies = Copies(self.folder.path / COPIES_FOLDER)
        self._as_read: bytes | None = None
        self._last_copies: list[Path] = []
        self._holds_lock = False

    def read_bytes(self) -> bytes:
        # A writer saves the file before its copy. Listing the copies first means that we never
        # see a copy that is newer than the text we read.
        self._last_copies = self.copies.of_kind(LAST)
        self._as_read = files.read_bytes(self.path, limits.FILE_BYTES)
        return self._as_read

    def read(self, *, even_if_stale: bool = False) -> GameFile:
        content = self.read_bytes()
        if len(content) > limits.FILE_BYTES:
            raise too_big(str(self.path))
        file = GameFile(files.text_of(content, self.path), str(self.path))
        if not even_if_stale and (lost := self.lost_versions(file)):
            raise StaleFileError(_what_is_lost(self.path, file, lost[-1]))
        return file

    def is_as_read(self) -> bool:
        return files.read_bytes(self.path, limits.FILE_BYTES) == self._as_read

    def other_versions(self) -> list[Saved]:
        """Oldest first. There are none unless the file was edited or replaced since its save."""
        versions = []
        for path in self._last_copies:
            if not holds(path, self._as_read or b""):
                with suppress(GameFileError):
                    versions.append(Saved(path, read_copy(path)))
        return versions

    def lost_versions(self, file: GameFile) -> list[Saved]:
        """The saved versions of this game that have something which the file lacks."""
        if not (versions := self.other_versions()):
            return []
        from modassist.store.lineage import is_same_game, surplus

        return [
            each for each in versions if is_same_game(file, each.file) and surplus(each.file, file)
        ]

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other writers out. The lock is a file of its own, since the game is replaced."""
        from fasteners import InterProcessLock

        if self._holds_lock:
            yield
            return
        if not self.path.parent.is_dir():
            raise GameFileError(f"There is no folder {self.path.parent}. Make it first.")
        lock = InterProcessLock(self.folder.path / "lock")
        with files.explained(f"{self.folder.path} cannot be written, so nothing was saved"):
            try:
                is_ours = lock.acquire(timeout=LOCK_SECONDS)
            except RuntimeError:  # some network drives have no locks
                raise OSError("This drive cannot lock a file. Move the game to another") from None
        if not is_ours:
            raise GameFileError(f"Another modassist is busy with {self.path}. Try again.")
        self._holds_lock = True
        try:
            self.folder.claim()
            yield
        finally:
            self._holds_lock = False
            lock.release()

    def write(
        self, text: str, newline: str = "\n", *, still_lost: list[Saved] | None = None
    ) -> None:
        """Replace the file, or make it if it was never read. Hold the lock.

        `still_lost` are saved versions that `restore` has yet to bring in. They stay listed.
        """
        content = text.replace("\n", newline).encode()
        self._check_unchanged()
        if self._as_read is None:
            self._last_copies = self.copies.of_kind(LAST)
        unsettled = [each.path for each in still_lost or ()]
        # A version is kept for good if a person, or another computer, changed it since.
        others = [each.path for each in self.other_versions() if each.path not in unsettled]
        if self._as_read is None:  # a new game: these copies are of a deleted one with its name
            self._refile(others, KEPT)
        mode = files.mode_of(self.path)
        with files.explained(f"{self.path} could not be saved, and is as it was"):
            files.write_whole(self.path.resolve(), content, mode)
        listener().saved(self.path)
        same = [path for path in self._last_copies if holds(path, self._as_read or b"")]
        self._as_read = content
        self._refile(others, KEPT)
        with suppress(OSError):  # the game is safe, and can do without its copies
            self._last_copies = [self.copies.add(LAST, content, mode)]
            self._refile(same, EARLIER)
            self.copies.tidy(mode)

    def keep_as_read(self) -> Path:
        """Copy the file for good, before it is replaced by something that does not extend it."""
        assert self._as_read is not None
        with files.explained(f"{self.path} could not be copied, and is as it was"):
            return self.copies.add(KEPT, self._as_read, files.mode_of(self.path))

    def _refile(self, copies: list[Path], kind: str) -> None:
        for path in copies:
            with suppress(OSError):
                self.copies.refile(path, kind)

    def _check_unchanged(self) -> None:
        if self._as_read is None:
            if os.path.lexists(self.path):
                raise GameFileError(f"{self.path} is there already. Choose another name.")
        elif not self.is_as_read():
            raise GameFileError(
                f"{self.path} was changed by another program meanwhile, so nothing was saved."
                " Run the command again."
            )
        elif not os.access(self.path, os.W_OK):
            raise GameFileError(f"{self.path} is read-only, so nothing was saved. Allow writing.")


def read_copy(path: Path) -> GameFile:
    return GameFile(files.read_text(path, limits.FILE_BYTES), str(path))


def _what_is_lost(path: Path, file: GameFile, saved: Saved) -> str:
    from modassist.store.lineage import surplus

    lost, gained = surplus(saved.file, file), surplus(file, saved.file)
    restore = f'modassist restore "{path}"'
    if not gained:
        return (
            f"{path} is older than what modassist last saved: it lacks {lost}. An editor that was"
            " left open, or a sync, has probably saved over it. Close the editor, then run"
            f" `{restore}` to bring back what is missing, or add --keep if you meant to go back."
        )
    lines = [
        f"{path} has gone another way than what modassist last saved here, as happens when two"
        " computers play one game.",
        f"  Only the file has: {gained}.",
        f"  Only the saved copy has: {lost}.",
        "Choose how to go on. Both versions are kept, whichever you choose.",
        f"  {restore} --keep    with the file",
        f"  {restore} --saved   with the saved copy",
    ]
    if not (lost.steps and gained.steps):
        lines.append(f"  {restore} --both    with what both have")
    return "\n".join(lines)
