"""modassist in a real terminal, with a stand-in for xclip that keeps the clipboard in a file."""

import os
import re
import time

import pexpect
from support.cli import MODASSIST

ENTER, ESCAPE = "\r", "\x1b"
_XCLIP = """#!/bin/sh
case "$*" in
  *-o*) exec cat "$CLIPBOARD_FILE" ;;
  *) exec cat > "$CLIPBOARD_FILE" ;;
esac
"""


class Terminal:
    def __init__(self, home, *arguments, clipboard=True):
        """`home` is a folder for the stand-in. It starts in the working folder."""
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
        command, *rest = [*MODASSIST, *map(str, arguments)]
        self.child = pexpect.spawn(
            command, rest, env=env, encoding="utf-8", timeout=60, dimensions=(40, 100)
        )
        self.child.delaybeforesend = None
        self.keys = 0
        self.screen = ""

    def copy(self, text):
        self._clipboard.write_text(text, encoding="utf-8")

    def paste(self):
        return self._clipboard.read_text(encoding="utf-8")

    def wait(self, prompt=r"\n> $"):
        """Returns what was written since the last key, without colours."""
        self.child.expect([prompt, pexpect.EOF])
        self.screen = re.sub(r"\x1b\[[0-9;?]*[a-zA-Z]|\r", "", self.child.before)
        assert "Traceback" not in self.screen, self.screen
        return self.screen

    def press(self, key, prompt=r"\n> $"):
        # What is typed before the program reads a key is thrown away.
        while self.child.getecho() and self.child.isalive():
            time.sleep(0.002)
        self.keys += 1
        self.child.send(key)
        return self.wait(prompt)

    def type(self, line, prompt=r"\n> $"):
        self.child.sendline(line)
        return self.wait(prompt)

    def exit_status(self):
        self.child.expect(pexpect.EOF)
        return self.child.wait()
