"""Runs one command, and reports its error.

An error that comes after the game was saved is not a failure, or the moderator would repeat it.
"""

from collections.abc import Callable
from pathlib import Path

from modassist.cli.console import ClosedOutputError, say
from modassist.errors import DeliveryError, ModassistError
from modassist.outcome import Listener, listening

_INTERRUPTED = 130


class _Moderator(Listener):
    def __init__(self) -> None:
        self.saved_to: Path | None = None

    def saved(self, path: Path) -> None:
        self.saved_to = path

    def warn(self, mishap: str) -> None:
        say(mishap)

    def progress(self, line: str) -> None:
        say(line)


def carry_out(job: Callable[[], object], tell: Callable[[str], None] = say) -> bool:
    """Returns False if the job failed, and can be tried again."""
    with listening(moderator := _Moderator()):
        try:
            job()
            return True
        except (ModassistError, UnicodeError, OSError) as error:
            fault = error
        except SystemExit as exit_:
            if exit_.code == _INTERRUPTED:
                saved = " The game was saved first." if moderator.saved_to else ""
                say(f"\nStopped.{saved} `modassist status` shows how the game stands.")
            raise
    if isinstance(fault, ClosedOutputError):
        return moderator.saved_to is not None
    if not moderator.saved_to:
        tell(_in_words(fault))
        return False
    if isinstance(fault, DeliveryError):
        tell(f"{fault}\nAll that was done is saved. The rest stays owed, for `modassist send`.")
        return False
    tell(f"That is done and saved in {moderator.saved_to}, so do not repeat it. But:")
    tell(_in_words(fault))
    return True


def _in_words(error: Exception) -> str:
    if isinstance(error, UnicodeError):
        return "The text given is not UTF-8. If it is in a file, choose Save As, and UTF-8."
    if isinstance(error, OSError):
        return f"{error.filename or 'Input or output failed'}: {error.strerror or error}."
    return str(error)
