"""Runs modassist on Windows with pipes standing in for the console. See `support.terminal`.

Only the calls into the system are replaced, so all of modassist runs as it does for a user.
"""

import io
import msvcrt
import os
import sys
import webbrowser

import pyperclip

from modassist.cli import main


class ConsoleStream(io.TextIOWrapper):
    def isatty(self):
        return True


def read_key():
    if key := sys.stdin.read(1):
        return key
    raise EOFError


if __name__ == "__main__":
    # By default, a read of Enter ("\r") would wait to see whether "\n" follows.
    sys.stdin = ConsoleStream(sys.stdin.detach(), newline="\n")
    sys.stdout = ConsoleStream(sys.stdout.detach(), line_buffering=True)
    sys.stderr = ConsoleStream(sys.stderr.detach(), line_buffering=True)
    msvcrt.getwch = read_key
    msvcrt.kbhit = lambda: False
    webbrowser.open = lambda _address: True
    if os.environ.get("NO_CLIPBOARD"):
        pyperclip.set_clipboard("no")
    main()
