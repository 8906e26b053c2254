"""Geometry and text fitting for picture templates. Sizes are in the units of the viewBox."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple
from unicodedata import category, east_asian_width

# Roughly how wide Arial's letters are, in ems. The font that will be used cannot be measured.
_EMS = {
    **dict.fromkeys(" .,:;!|'ijlftI/\\[]·", 0.28),
    **dict.fromkeys('r()-"*', 0.34),
    **dict.fromkeys("cksvxyzJ", 0.5),
    **dict.fromkeys("mwM%", 0.82),
    **dict.fromkeys("W@…—→", 1.0),
}
_BOLD = 1.08


def _ems(letter: str) -> float:
    if letter in _EMS:
        return _EMS[letter]
    if category(letter) in ("Mn", "Me", "Cf"):
        return 0
    if east_asian_width(letter) in "WF" or category(letter) == "So":
        return 1
    return 0.7 if letter.isupper() else 0.57


def text_width(text: object, size: float, bold: bool = False) -> float:
    return round(sum(map(_ems, str(text))) * size * (_BOLD if bold else 1), 1)


class Fitted(NamedTuple):
    lines: list[str]
    size: float


def fit(
    text: object, room: float, size: float, least: float = 0, lines: int = 1, bold: bool = False
) -> Fitted:
    """Shrinks the text to size `least`, then wraps it, and then cuts out a part near its end."""
    rest = " ".join(str(text).split())
    needed = text_width(rest, size, bold)
    if needed <= room:
        return Fitted([rest], size)
    least = least or size
    if (smaller := int(size * room / needed * 2) / 2) >= least:
        return Fitted([rest], smaller)
    ems = room / least / (_BOLD if bold else 1)
    done: list[str] = []
    while len(done) < lines - 1 and (end := _fitting(rest, ems)) < len(rest):
        gap = max(rest.rfind(" ", 0, end + 1), *(rest.rfind(mark, 0, end) + 1 for mark in "_-"))
        # With no gap to break at, one letter is not left alone on the last line.
        end = gap if gap * 2 >= end and gap else max(min(end, len(rest) * 2 // 3), 1)
        done.append(rest[:end])
        rest = rest[end:].lstrip()
    if _fitting(rest, ems) < len(rest):
        # Long names often differ only in how they end.
        tail = rest[len(rest) - _fitting(rest[::-1], min(2, ems / 4)) :]
        rest = f"{rest[: _fitting(rest, ems - 1 - sum(map(_ems, tail)))].rstrip()}…{tail}"
    return Fitted([*done, rest], least)


def _fitting(text: str, ems: float) -> int:
    """How many letters fit."""
    for at, letter in enumerate(text):
        ems -= _ems(letter)
        if ems < 0:
            return at
    return len(text)


class Box(NamedTuple):
    text: str
    x: float
    row: int
    width: float


def flow(
    texts: Iterable[object], room: float, size: float, padding: float = 0, gap: float = 0
) -> list[Box]:
    """A box for each text, side by side, in as many rows as it takes."""
    boxes = []
    x, row = 0.0, 0
    for text in texts:
        width = min(text_width(text, size) + 2 * padding, room)
        if x and x + width > room:
            x, row = 0, row + 1
        boxes.append(Box(str(text), round(x, 1), row, round(width, 1)))
        x += width + gap
    return boxes


class Place(NamedTuple):
    left: bool
    row: float
    """From 0 at the top. Those of the shorter side lie between the other side's."""


def round_a_table(count: int) -> list[Place]:
    """Seats along both sides of a long table, clockwise from the top left."""
    on_left, on_right = count // 2, count - count // 2
    left = [Place(True, row + (on_right - on_left) / 2) for row in range(on_left)]
    return [*left[:1], *(Place(False, row) for row in range(on_right)), *left[:0:-1]]


HELPERS: dict[str, Callable[..., Any]] = {
    "text_width": text_width,
    "fit": fit,
    "flow": flow,
    "round_a_table": round_a_table,
}
