"""Asking with single keys, on a terminal."""

import sys
from collections.abc import Collection, Mapping, Sequence
from string import ascii_lowercase

import typer
from rich.columns import Columns
from rich.console import Console
from rich.text import Text

from modassist.cli.console import harmless

ENTER, ESCAPE = "enter", "esc"
CHOICE_KEYS = "123456789" + ascii_lowercase
_NAMED_KEYS = {"\r": ENTER, "\n": ENTER, " ": ENTER, "\x1b": ESCAPE}
_PASTE_SECONDS = 0.05
"""The lines of a paste come quicker than this, and typed ones do not."""


def styled(text: str, style: str = "") -> Text:
    return Text(harmless(text), style=style)


def tell(text: str = "", style: str = "") -> None:
    Console().print(styled(text, style))


def heading(text: str, style: str = "cyan") -> None:
    console = Console()
    console.print()
    console.rule(styled(text, "bold"), align="left", style=style)


def labelled(key: str, label: str) -> Text:
    name = key.capitalize() if len(key) > 1 else key
    return Text.assemble((f"[{name}]", "bold cyan"), " ", styled(label))


def show_columns(cells: Sequence[Text]) -> None:
    Console().print(Columns(cells, padding=(0, 3)))


def press(offers: Mapping[str, str], also: Collection[str] = ()) -> str:
    """Show what the keys do, and wait for one of them or of `also`."""
    show_columns([labelled(key, label) for key, label in offers.items()])
    print("> ", end="", flush=True)
    while (key := _read_key()) not in offers and key not in also:
        pass
    print(key if len(key) == 1 else "", flush=True)
    return key


def confirm(question: str) -> bool:
    """Enter does not count as yes, since it is pressed again and again while handing out."""
    tell(question, "bold yellow")
    return press({"y": "yes", "n": "no"}, also=[ESCAPE]) == "y"


def choose(question: str, labels: Sequence[str]) -> int | None:
    """The place of the chosen label; None if the moderator backs out."""
    offers = dict(zip(CHOICE_KEYS, labels, strict=False))
    tell(question, "bold yellow")
    key = press({**offers, ESCAPE: "never mind"})
    return None if key == ESCAPE else list(offers).index(key)


def type_line(question: str) -> str:
    return str(typer.prompt(harmless(question), default="", show_default=False)).strip()


def type_lines(question: str) -> str:
    """One typed line, or a whole paste with any empty lines in it."""
    lines = [type_line(question)]
    while _has_input():
        lines.append(input())
    return "\n".join(lines).strip()


def _has_input() -> bool:
    if sys.platform == "win32":
        import msvcrt

        return msvcrt.kbhit()
    from select import select

    return bool(select([sys.stdin], [], [], _PASTE_SECONDS)[0])


def _read_key() -> str:
    """One key. Text that is pasted into the window by mistake gives "", and so does nothing."""
    key = typer.getchar()
    if sys.platform == "win32":
        import msvcrt

        while msvcrt.kbhit():
            key += msvcrt.getwch()
    elif not key:  # the terminal has gone
        raise EOFError
    return _NAMED_KEYS.get(key, key.lower() if len(key) == 1 else "")
