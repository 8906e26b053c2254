"""modassist at a terminal, with a clipboard.

On Windows the clipboard is the real one, and pipes stand in for the console. Elsewhere the terminal
is a real one, and a stand-in for xclip keeps the clipboard in a file.
"""

import os
import re
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pexpect
import pyperclip
from fasteners import InterProcessLock
from pexpect.popen_spawn import PopenSpawn
from support.cli import MODASSIST

ENTER, ESCAPE = "\r", "\x1b"
_ROWS, _COLUMNS = 40, 100
_CLIPBOARD_LOCK = Path(tempfile.gettempdir(), "modassist-tests-clipboard.lock")
_XCLIP = """#!/bin/sh
case "$*" in
  *-o*) exec cat "$CLIPBOARD_FILE" ;;
  *) exec cat > "$CLIPBOARD_FILE" ;;
esac
"""


class _Terminal:
    """`home` is a folder for stand-ins. modassist starts in the working folder."""

    def __init__(self, home, *arguments, clipboard=True):
        self.child = self._start(home, [str(each) for each in arguments], clipboard)
        self.child.delaybeforesend = None
        self.keys = 0
        self.screen = ""

    def wait(self, prompt=r"\n> $"):
        """Returns what was written since the last key, without colours."""
        self.child.expect([prompt, pexpect.EOF])
        self.screen = re.sub(r"\x1b\[[0-9;?]*[a-zA-Z]|\r", "", self.child.before)
        assert "Traceback" not in self.screen, self.screen
        return self.screen

    def press(self, key, prompt=r"\n> $"):
        self.keys += 1
        self._send_key(key)
        return self.wait(prompt)

    def type(self, line, prompt=r"\n> $"):
        self.child.send(f"{line}\n")
        return self.wait(prompt)

    def exit_status(self):
        self.child.expect(pexpect.EOF)
        return self.child.wait()


class _PosixTerminal(_Terminal):
    def _start(self, home, arguments, clipboard):
        self._clipboard = home / "clipboard"
        self.copy("")
        (home / "xclip").write_text(_XCLIP, encoding="utf-8")
        (home / "xclip").chmod(0o755)
        env = os.environ | {
            "PATH": f"{home}{os.pathsep}{os.environ['PATH']}",
            "DISPLAY": "stand-in" if clipboard else "",
            "WAYLAND_DISPLAY": "",
            "CLIPBOARD_FILE": str(self._clipboard),
            "BROWSER": "true",
            "TERM": "xterm",
        }
        command, *rest = [*MODASSIST, *arguments]
        return pexpect.spawn(
            command, rest, env=env, encoding="utf-8", timeout=60, dimensions=(_ROWS, _COLUMNS)
        )

    def _send_key(self, key):
        # What is typed before the program reads a key is thrown away.
        while self.child.getecho() and self.child.isalive():
            time.sleep(0.002)
        self.child.send(key)

    def copy(self, text):
        self._clipboard.write_text(text, encoding="utf-8")

    def paste(self):
        return self._clipboard.read_text(encoding="utf-8")

    def close(self):
        self.child.close(force=True)


class _WindowsTerminal(_Terminal):
    """Use the clipboard only inside `borrowed_clipboard`."""

    def _start(self, home, arguments, clipboard):
        env = os.environ | {
            "NO_CLIPBOARD": "" if clipboard else "yes",
            "LINES": str(_ROWS),
            "COLUMNS": str(_COLUMNS),
        }
        # -P, or the modules beside the script would hide others of the same name.
        command = [sys.executable, "-P", Path(__file__).with_name("windows_console.py"), *arguments]
        child = PopenSpawn(command, env=env, encoding="utf-8", timeout=60)
        child.delayafterread = 0.005  # it polls, and would take a whole core
        return child

    def _send_key(self, key):
        self.child.send(key)

    def copy(self, text):
        pyperclip.copy(text)

    def paste(self):
        return pyperclip.paste().replace("\r\n", "\n")

    def close(self):
        self.child.proc.kill()
        self.exit_status()
        self.child.proc.stdin.close()
        self.child.proc.stdout.close()


Terminal = _WindowsTerminal if sys.platform == "win32" else _PosixTerminal


@contextmanager
def borrowed_clipboard():
    """Windows has one clipboard for all: tests take turns with it, and put the user's text back."""
    if sys.platform != "win32":
        yield
        return
    with InterProcessLock(_CLIPBOARD_LOCK):
        users_text = pyperclip.paste()
        try:
            pyperclip.copy("")
            yield
        finally:
            pyperclip.copy(users_text)
