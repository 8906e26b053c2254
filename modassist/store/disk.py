"""A game on disk: the file, its lock, and the folder beside it."""

import errno
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from modassist import limits
from modassist.errors import GameFileError
from modassist.store.game_file import GameFile, too_big

LOCK_SECONDS = 60
IN_USE_PAUSES = (0.01, 0.05, 0.2, 0.5, 1.0)
EARLIER_COPIES = 4


class StaleFileError(GameFileError):
    """The file lacks what the tool last wrote to it."""


class GameOnDisk:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        if not self.path.name:
            raise GameFileError(f"{self.path} is a folder. Name a game file, like heist.toml.")
        self.folder = _folder_beside(self.path)
        self.templates = self.folder / "templates"
        self.last_copy = self.folder / "copies" / "last.toml"
        self._as_read: str | None = None
        self._copy: str | None = None
        self._holds_lock = False

    def read(self, *, even_if_stale: bool = False) -> GameFile:
        # The copy is written after the file, so reading it first never finds it newer by a race.
        self._copy = None
        with suppress(GameFileError):
            self._copy = _read_text(self.last_copy)
        self._as_read = _read_text(self.path)
        file = GameFile(self._as_read, str(self.path))
        if not even_if_stale and self._copy not in (None, self._as_read):
            self._refuse_if_stale(file)
        return file

    def newer_copy(self, file: GameFile) -> GameFile | None:
        """The tool's last copy, if it is of the game just read and holds more than the file."""
        try:
            copy = GameFile(self._copy or "", str(self.last_copy))
        except GameFileError:
            return None
        holds_more = len(copy.log) > len(file.log) or (
            len(copy.log) == len(file.log) and len(copy.history) > len(file.history)
        )
        return copy if copy.seed == file.seed and holds_more else None

    def _refuse_if_stale(self, file: GameFile) -> None:
        if copy := self.newer_copy(file):
            steps = len(copy.history) - len(file.history)
            lost = f"{steps} resolved step{'s' * (steps > 1)}" if steps > 0 else "recent records"
            raise StaleFileError(
                f"{self.path} is older than what modassist last saved: it lacks {lost}. An editor"
                " that was left open has probably saved over it. Close the editor, then run"
                f' `modassist restore "{self.path}"` to bring back what is missing, or add --keep'
                " if you meant to go back."
            )

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other writers out. The lock is a file of its own, since the game is replaced."""
        from fasteners import InterProcessLock

        if self._holds_lock:
            yield
            return
        if not self.path.parent.is_dir():
            raise GameFileError(f"There is no folder {self.path.parent}. Make it first.")
        lock = InterProcessLock(self.folder / "lock")
        with _explained(f"{self.folder} cannot be written, so nothing was saved"):
            try:
                is_ours = lock.acquire(timeout=LOCK_SECONDS)
            except RuntimeError:  # some network drives have no locks
                raise OSError("This drive cannot lock a file. Move the game to another") from None
        if not is_ours:
            raise GameFileError(f"Another modassist is busy with {self.path}. Try again.")
        self._holds_lock = True
        try:
            yield
        finally:
            self._holds_lock = False
            lock.release()

    def write(self, text: str, newline: str = "\n") -> None:
        """Replace the file, or make it if it was never read. Hold the lock."""
        text = text.replace("\n", newline)
        if self._as_read is None and os.path.lexists(self.path):
            raise GameFileError(f"{self.path} is there already. Choose another name.")
        if self._as_read is not None and _read_text(self.path) != self._as_read:
            raise GameFileError(
                f"{self.path} was changed by another program meanwhile, so nothing was saved."
                " Run the command again."
            )
        if self._as_read is None:
            with suppress(OSError):  # it is of a deleted game, which may have had the same seed
                self._shelve_last_copy()
        elif not os.access(self.path, os.W_OK):
            raise GameFileError(f"{self.path} is read-only, so nothing was saved. Allow writing.")
        with _explained(f"{self.path} could not be saved, and is as it was"):
            write_whole(self.path.resolve(), text.encode())
        self._as_read = text
        with suppress(OSError):  # the game is safe, and can do without its copies
            self._keep_copy(text)

    def _keep_copy(self, text: str) -> None:
        self.last_copy.parent.mkdir(parents=True, exist_ok=True)
        # Written first, so that a full disk does not push the older copies out.
        newest = self.last_copy.with_stem("newest")
        write_whole(newest, text.encode())
        self._shelve_last_copy()
        _replace(newest, self.last_copy)

    def _shelve_last_copy(self) -> None:
        earlier = [self.last_copy.with_stem(f"earlier-{n + 1}") for n in range(EARLIER_COPIES)]
        for newer, older in reversed(list(zip([self.last_copy, *earlier], earlier, strict=False))):
            with suppress(FileNotFoundError):
                _replace(newer, older)


def _folder_beside(path: Path) -> Path:
    """`heist` for heist.toml. Copies such as heist.bak get their own, and links share one."""
    with _explained(f"{path} cannot be read"):
        path = Path(os.path.realpath(path)) if path.is_symlink() else path
        stem = path.stem.rstrip(". ")  # Windows drops these from a folder's name
        if stem and path.suffix.lower() == ".toml" and not (path.parent / stem).is_file():
            return path.parent / stem
    return path.parent / f"{path.name}-files"


def write_whole(path: Path, content: bytes) -> None:
    """Whatever stops this, the path has either its old content or the new."""
    draft = path.with_name(f".{path.name}.new")
    try:
        with draft.open("wb") as stream:
            with suppress(FileNotFoundError):
                draft.chmod(path.stat().st_mode | 0o600)
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        _replace(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()


def _replace(new: Path, old: Path) -> None:
    """Windows refuses while any program has either open, as a virus scanner does for a moment."""
    for pause in IN_USE_PAUSES:
        with suppress(PermissionError):
            new.replace(old)
            return
        time.sleep(pause)
    new.replace(old)


def _read_text(path: Path) -> str:
    with _explained(f"{path} cannot be read"), path.open("rb") as stream:
        content = stream.read(limits.FILE_BYTES + 1)
    if len(content) > limits.FILE_BYTES:
        raise too_big(str(path))
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise GameFileError(
            f"{path}, line {line}: This is not UTF-8 text. In your editor, choose Save As, and"
            " UTF-8 as the encoding."
        ) from None


@contextmanager
def _explained(what: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise GameFileError(f"{what}: {error.strerror or error}.{_mend(error)}") from None


def _mend(error: OSError) -> str:
    if isinstance(error, PermissionError):
        return " Close any program that has it open, and check that you may change its folder."
    return " Make room on the disk, and try again." if error.errno == errno.ENOSPC else ""
