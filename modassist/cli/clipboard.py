"""The system's clipboard."""

from contextlib import suppress

import pyperclip

from modassist.errors import ModassistError


class NoClipboardError(ModassistError):
    """This machine has none that can be reached."""


def read_clipboard() -> str:
    try:
        return str(pyperclip.paste())
    except pyperclip.PyperclipException:
        raise NoClipboardError(
            "There is no clipboard here (on Linux, install xclip or wl-clipboard). Give the text"
            " on standard input instead: modassist record < orders.txt"
        ) from None
    except UnicodeDecodeError:  # a picture, say
        return ""


def copy_to_clipboard(text: str) -> bool:
    """False if there is no clipboard."""
    try:
        pyperclip.copy(text)
    except pyperclip.PyperclipException:
        return False
    return True


def wipe_clipboard(text: str) -> None:
    """Take this text off the clipboard. Anything that was copied since stays."""
    with suppress(NoClipboardError):
        if read_clipboard().split() == text.split():
            copy_to_clipboard("")
