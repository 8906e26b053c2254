"""The markup that templates produce, which belongs to no forum.

A template's output is plain text in which a control character opens an element and another closes
it. No user's text can hold those (see `without_controls`), so it can never become markup, and all
text is escaped in one place, after the template has run.
"""

import re
from enum import Enum
from typing import NamedTuple, TypeAlias

from modassist import limits

_CLOSE = "\x01"
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_OTHER_LINE_ENDS = re.compile("\r\n?|[\u2028\u2029]")
_MARKS = re.compile("([\x01\x86-\x95])")


class Kind(Enum):
    """Each value is the character that opens the element."""

    HEADING = "\x86"
    SUBHEADING = "\x87"
    BOLD = "\x88"
    ITALIC = "\x89"
    STRIKE = "\x8a"
    CODE = "\x8b"
    SPOILER = "\x8c"
    FOLD = "\x8d"
    LIST = "\x8e"
    TABLE = "\x8f"
    ROW = "\x90"
    PART = "\x91"
    """An item, a cell, or one argument of TIME or RAW."""
    MENTION = "\x92"
    TIME = "\x93"
    RAW = "\x94"
    ROOT = "\x95"


BLOCKS = (Kind.HEADING, Kind.SUBHEADING, Kind.FOLD, Kind.LIST, Kind.TABLE)


class Element(NamedTuple):
    kind: Kind
    children: list["Node"]

    def parts(self) -> list["Element"]:
        return [child for child in self.children if isinstance(child, Element)]

    def text(self) -> str:
        return "".join(each if isinstance(each, str) else each.text() for each in self.children)


Node: TypeAlias = Element | str


def mark(kind: Kind, *content: str) -> str:
    return f"{kind.value}{''.join(content)}{_CLOSE}"


def has_block(marked: str) -> bool:
    return any(kind.value in marked for kind in BLOCKS)


def without_controls(text: str) -> str:
    return text if text.isprintable() else _CONTROLS.sub("", _OTHER_LINE_ENDS.sub("\n", text))


def parse(marked: str) -> Element:
    """A filter such as `truncate` can cut a mark off, so one without its partner is forgiven."""
    root = Element(Kind.ROOT, [])
    opened = [root]
    for index, piece in enumerate(_MARKS.split(marked)):
        parent = opened[min(len(opened) - 1, limits.NESTING)]
        if index % 2 == 0:
            if piece:
                parent.children.append(without_controls(piece))
        elif piece != _CLOSE:
            opened.append(Element(Kind(piece), []))
            parent.children.append(opened[-1])
        elif len(opened) > 1:
            opened.pop()
    return root
