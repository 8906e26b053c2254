"""The system's clipboard."""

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


def copy_to_clipboard(text: str) -> bool:
    """False if there is no clipboard."""
    try:
        pyperclip.copy(text)
    except pyperclip.PyperclipException:
        return False
    return True
