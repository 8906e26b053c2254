"""The system's clipboard."""

import time
from contextlib import suppress

import pyperclip

from modassist.errors import ModassistError

PAUSES = (0.0, 0.05, 0.25)
"""Seconds to wait before each try. A clipboard manager may hold the clipboard for a moment."""


class ClipboardError(ModassistError):
    """The clipboard cannot be used now."""


class NoClipboardError(ClipboardError):
    """This computer has no clipboard that can be reached."""


def _fault(error: Exception | None = None) -> ClipboardError:
    if type(error) is pyperclip.PyperclipException:
        return NoClipboardError("There is no clipboard here (on Linux, install xclip).")
    return ClipboardError("The clipboard is busy: another program is holding it.")


def read_clipboard() -> str:
    try:
        return str(pyperclip.paste())
    except (pyperclip.PyperclipException, OSError) as error:
        raise _fault(error) from None
    except UnicodeDecodeError:  # a picture, say
        return ""


def _holds(text: str) -> bool:
    return read_clipboard().split() == text.split()


def copy_to_clipboard(text: str) -> None:
    """Raises ClipboardError unless the text is there afterwards: a copy can fail in silence."""
    fault = _fault()
    for pause in PAUSES:
        time.sleep(pause)
        try:
            pyperclip.copy(text)
        except (pyperclip.PyperclipException, OSError) as error:
            if isinstance(fault := _fault(error), NoClipboardError):
                break
        else:
            with suppress(ClipboardError):
                if _holds(text):
                    return
    raise fault


def wipe_clipboard(text: str) -> bool:
    """Empty the clipboard if it still holds this text. Returns False if the text may remain."""
    try:
        if _holds(text):
            copy_to_clipboard("")
    except ClipboardError as error:
        return isinstance(error, NoClipboardError)
    return True
