"""A game on disk: the file, its lock, and the folder beside it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from modassist import limits
from modassist.errors import GameFileError
from modassist.store.game_file import GameFile, too_big

LOCK_SECONDS = 60
EARLIER_COPIES = 4


class StaleFileError(GameFileError):
    """The file lacks what the tool last wrote to it."""


class GameOnDisk:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        if not self.path.name:
            raise GameFileError(f"{self.path} is a folder. Name a game file, like heist.toml.")
        stem = self.path.stem.rstrip(". ")
        self.folder = self.path.parent / (stem if self.path.suffix and stem else f"{stem}-files")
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
        with _explained(f"{self.folder} cannot be written"):
            if not lock.acquire(timeout=LOCK_SECONDS):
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
        with _explained(f"{self.path} could not be saved, and is as it was"):
            write_whole(self.path.resolve(), text.encode())
        self._as_read = text
        with suppress(OSError):  # the game is safe, and can do without its copies
            self._keep_copy(text)

    def _keep_copy(self, text: str) -> None:
        self.last_copy.parent.mkdir(parents=True, exist_ok=True)
        earlier = [self.last_copy.with_stem(f"earlier-{n + 1}") for n in range(EARLIER_COPIES)]
        for newer, older in reversed(list(zip([self.last_copy, *earlier], earlier, strict=False))):
            with suppress(FileNotFoundError):
                newer.replace(older)
        write_whole(self.last_copy, text.encode())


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
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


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
        raise GameFileError(f"{what}: {error.strerror or error}.") from None
