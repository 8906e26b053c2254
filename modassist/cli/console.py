"""Talking to the moderator. Results are printed; everything else goes to standard error."""

import errno
import io
import sys
from collections.abc import Sequence
from contextvars import ContextVar
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from modassist.errors import ModassistError

if TYPE_CHECKING:
    from modassist.game import Game

_CONTROLS = {code: "\ufffd" for code in (*range(32), *range(127, 160)) if chr(code) not in "\n\t"}

in_menu = ContextVar("in_menu", default=False)
"""The menu offers the next job as a key, so commands run from it suggest nothing to type."""


class ClosedOutputError(ModassistError):
    """Whatever was reading the output has stopped, as in `modassist resolve | head`."""


def on_a_terminal() -> bool:
    """Whether there is somebody to ask."""
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def harmless(text: str) -> str:
    """The text without control characters, so that players' words cannot command the terminal."""
    return text.translate(_CONTROLS)


def show(result: str) -> None:
    try:
        print(harmless(result.rstrip("\n")), flush=True)
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows raises EINVAL
            raise
        sys.stdout = io.StringIO()  # or Python would report the same fault on its way out
        raise ClosedOutputError("Nothing reads the output.") from None


def say(remark: str = "") -> None:
    print(harmless(remark), file=sys.stderr, flush=True)


def command_line(command: str, path: Path | str | None, rest: str = "") -> str:
    """A command to suggest, quoted so that it works in any shell."""
    name = str(path or "")
    if name and not all(letter.isalnum() or letter in "._-/\\:" for letter in name):
        name = f'"{name}"'
    return " ".join(filter(None, ("modassist", command, name, rest)))


def deadline_line(deadline: datetime) -> str:
    return f"Deadline: {deadline:%A} {deadline.day} {deadline:%B, %H:%M %Z}"


def next_step(game: "Game") -> str:
    from modassist.exchange.next_job import next_job

    if in_menu.get():
        return ""
    job = next_job(game)
    if not job.command:
        return f"{job.summary}."
    flags = job.flags or ('NAME "ORDER"' if job.command == "record" else "")
    path = game.path if game.disk else None
    return f"{job.summary}. Next: {command_line(job.command, path, flags)}"


def show_table(rows: Sequence[Sequence[str]]) -> None:
    """The first row is the heading. Only a terminal gets lines and wrapping."""
    if sys.stdout.isatty():
        from rich import box
        from rich.console import Console
        from rich.table import Table
        from rich.text import Text

        table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
        for heading in rows[0]:
            table.add_column(Text(heading), overflow="fold")
        for row in rows[1:]:
            table.add_row(*(Text(harmless(cell)) for cell in row))
        Console().print(table)
        return
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    show("\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows))
