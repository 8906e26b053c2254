"""A clipboard in memory, and a moderator at the keys of `send` or the menu, in this process."""

import pyperclip
import pytest

from modassist.channels.manual import clipboard as system_clipboard

__all__ = ["clipboard", "keyboard"]


class Clipboard:
    def __init__(self):
        self.text = ""
        self.trouble = ""
        """Either "raises" or "ignores" a copy."""

    def copy(self, text):
        if self.trouble == "raises":
            raise OSError("OpenClipboard failed")
        if not self.trouble:
            self.text = text


class Keyboard:
    """`keys` are pressed in turn. One that is a function is called, and presses nothing."""

    def __init__(self, clipboard, capsys):
        self.keys, self.screens, self.on_clipboard, self.pages = [], [], [], []
        self._clipboard, self._capsys = clipboard, capsys

    def getchar(self):
        while callable(self.keys[0]):
            self.keys.pop(0)()
        self.screens.append(" ".join(self._capsys.readouterr().out.split()))
        self.on_clipboard.append(self._clipboard.text)
        return self.keys.pop(0)


@pytest.fixture
def clipboard(monkeypatch):
    board = Clipboard()
    monkeypatch.setattr(pyperclip, "copy", board.copy)
    monkeypatch.setattr(pyperclip, "paste", lambda: board.text)
    monkeypatch.setattr(system_clipboard, "PAUSES", (0, 0))
    return board


@pytest.fixture
def keyboard(clipboard, capsys, monkeypatch):
    """No browser is opened: `pages` has the addresses."""
    keys = Keyboard(clipboard, capsys)
    monkeypatch.setattr("typer.getchar", keys.getchar)
    monkeypatch.setattr("webbrowser.open", lambda page: keys.pages.append(page) or True)
    return keys
