"""Reading and writing one file, with errors that say what to do."""

import errno
import os
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path

from modassist.errors import GameFileError
from modassist.text import NotTextError, plain_text

IN_USE_PAUSES = (0.01, 0.05, 0.2, 0.5, 1.0)
ANYONE = 0o666
"""A mode that leaves it to the system's umask."""


def digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]


def read_bytes(path: Path, most: int) -> bytes:
    """Reads up to one byte more than `most`, by which the caller knows that it is too long."""
    with explained(f"{path} cannot be read"), path.open("rb") as stream:
        return stream.read(most + 1)


def read_text(path: Path, most: int) -> str:
    content = read_bytes(path, most)
    if len(content) > most:
        raise GameFileError(f"{path} is over {most:,} bytes, the most for such a file.")
    return re.sub("\r\n?", "\n", text_of(content, path))


def text_of(content: bytes, path: Path) -> str:
    try:
        return plain_text(content)
    except NotTextError as error:
        raise GameFileError(error.in_file(path)) from None


def mode_of(path: Path) -> int | None:
    """Who may read the file. Its owner may always write what is made from it."""
    try:
        return path.stat().st_mode & 0o666 | 0o600
    except FileNotFoundError:
        return None


def write_whole(path: Path, content: bytes, mode: int | None, *, durable: bool = True) -> None:
    """Atomically: if this is interrupted, the file has either its old content or the new."""
    draft = path.with_name(f".{path.name}.modassist-draft")
    try:
        draft.unlink(missing_ok=True)
        # Private from its first byte, and not only after a chmod.
        with open(draft, "xb", opener=lambda name, how: os.open(name, how, mode or ANYONE)) as file:
            if mode:
                with suppress(OSError):  # some drives have no modes
                    draft.chmod(mode)
            file.write(content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        when_free(lambda: draft.replace(path))
    finally:
        with suppress(OSError):
            draft.unlink()


def when_free(change: Callable[[], object]) -> None:
    """Windows refuses while any program has a file open, as a virus scanner does for a moment."""
    for pause in IN_USE_PAUSES:
        with suppress(PermissionError):
            change()
            return
        time.sleep(pause)
    change()


@contextmanager
def explained(what: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise GameFileError(f"{what}: {cause_of(error)}") from None


def cause_of(error: OSError) -> str:
    cause = f"{error.strerror or error}."
    if isinstance(error, PermissionError):
        return f"{cause} Close any program that has it open, and check that you may change it."
    if error.errno == errno.ENOSPC:
        return f"{cause} Make room on the disk."
    return cause
