"""Where things stand in a TOML text that is known to parse: its tables, statements and comments."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import tomli

from modassist.engine.settings import plain_key
from modassist.errors import KeyPath

_STRING = (
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{3,5}'
    r"|'''(?:[^']++|'(?!''))*+'{3,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"'
    r"|'[^'\n]*+'"
)
_KEY = rf"(?:[^\"'=\[\]#\n]++|{_STRING})++"
# No list in a game file holds lists, so a line that starts with a bracket is a heading.
_UP_TO_A_HEADING = rf"(?:[^\"'#\n]++|{_STRING}|#[^\n]*+|\n(?![ \t]*\[))*+\n?"
_HEADING = rf"[ \t]*(\[\[?)({_KEY})\]\]?"
_TOKEN = rf"{_STRING}|#[^\n]*|[\[\]{{}}\n=]"


class Statement(NamedTuple):
    """Whole lines: a heading, one `key = value`, a comment or a blank."""

    text: str
    key: tuple[str, ...]
    """Empty unless it is a `key = value`. A dotted key has several parts."""
    value_span: tuple[int, int]
    comments: list[str]


class TableText(NamedTuple):
    """A table, with the comments right above its heading. The top of the file has no name."""

    name: tuple[str, ...]
    position: int | None
    """Which entry of an array of tables it is, or belongs to."""
    above: str
    text: str

    @property
    def top(self) -> str:
        return plain_key(self.name[0]) if self.name else ""


def split_tables(text: str) -> Iterator[TableText]:
    counts: dict[str, int] = {}
    above = ""
    heading_at = re.compile(_HEADING).match
    chunks = [chunk for chunk in re.findall(_UP_TO_A_HEADING, text, re.DOTALL) if chunk]
    if not chunks or heading_at(chunks[0]):
        chunks.insert(0, "")
    for number, chunk in enumerate(chunks, 1):
        heading = heading_at(chunk)
        name = _key_parts(heading[2]) if heading else ()
        top = plain_key(name[0]) if name else ""
        if heading and heading[1] == "[[" and len(name) == 1:
            counts[top] = counts.get(top, -1) + 1
        end = len(chunk) if number == len(chunks) else _start_of_closing_comments(chunk)
        yield TableText(name, counts.get(top), above, chunk[:end])
        above = chunk[end:]


def _start_of_closing_comments(chunk: str) -> int:
    end = at = 0
    if "#" not in chunk[chunk.rfind("\n", 0, -1) + 1 :]:
        return len(chunk)
    for statement in split_statements(chunk):
        at += len(statement.text)
        if not statement.text.lstrip().startswith("#"):
            end = at
    return end


def split_statements(text: str) -> Iterator[Statement]:
    start = depth = 0
    equals = value_end = None
    comments: list[str] = []
    for token in re.finditer(_TOKEN, text if text.endswith("\n") else text + "\n", re.DOTALL):
        mark = token[0]
        if mark in "[{":
            depth += 1
        elif mark in "]}":
            depth -= 1
        elif mark == "=" and equals is None:
            equals = token.start()
        elif mark[0] == "#":
            comments.append(mark)
            value_end = None if depth else token.start()
        elif mark == "\n" and not depth:
            lines = text[start : token.end()]
            if equals is None:
                yield Statement(lines, (), (0, 0), comments)
            else:
                value = text[equals + 1 : value_end or token.start()]
                first = equals + 1 - start + len(value) - len(value.lstrip())
                span = first, first + len(value.strip())
                yield Statement(lines, _key_parts(text[start:equals]), span, comments)
            start, equals, value_end, comments = token.end(), None, None, []


def _key_parts(key: str) -> tuple[str, ...]:
    if key.strip().isidentifier():
        return (key.strip(),)
    parts: list[str] = []
    try:
        nested = tomli.loads(f"{key} = 0")
    except tomli.TOMLDecodeError:
        return (key,)
    while isinstance(nested, dict):
        ((part, nested),) = nested.items()
        parts.append(part)
    return tuple(parts)


def line_of(text: str, path: KeyPath) -> int | None:
    """The line on which the value at `path` stands, or else the nearest thing that holds it."""
    wanted = [plain_key(part) if isinstance(part, str) else part for part in path]
    best: tuple[tuple[int, bool], int | None] = (0, True), None
    line = 1
    for table in split_tables(text):
        line += table.above.count("\n")
        place: list[str | int] = [*table.name]
        if table.position is not None:
            place.insert(1, table.position)
        if not _may_hold(place, wanted):
            line += table.text.count("\n")
            continue
        for at, statement in enumerate(split_statements(table.text)):
            if statement.key or (at == 0 and table.name):
                here = [*place, *statement.key]
                plain = [plain_key(part) if isinstance(part, str) else part for part in here]
                shared = _shared_length(plain, wanted)
                fit = shared, here[:shared] == list(path[:shared])
                if fit > best[0] and shared in (len(here), len(wanted)):
                    best = fit, line + _lines_down(statement, path[shared:])
                    if fit == (len(wanted), True):
                        return best[1]
            line += statement.text.count("\n")
    return best[1]


def _may_hold(place: list[str | int], wanted: list[str | int]) -> bool:
    return all(
        (plain_key(part) if isinstance(part, str) else part) == other
        for part, other in zip(place, wanted, strict=False)
    )


def _shared_length(one: list[str | int], other: list[str | int]) -> int:
    pairs = list(zip(one, other, strict=False))
    return next((at for at, (a, b) in enumerate(pairs) if a != b), len(pairs))


def _lines_down(statement: Statement, rest: KeyPath) -> int:
    """How far below the statement's first line an item of its list stands."""
    if not rest or not isinstance(rest[0], int):
        return 0
    starts: list[int] = []
    depth = 0
    for token in re.compile(_TOKEN, re.DOTALL).finditer(statement.text, statement.value_span[0]):
        if depth == 1 and token[0][0] in "\"'{":
            starts.append(token.start())
        depth += (token[0] in "[{") - (token[0] in "]}")
    return statement.text.count("\n", 0, starts[rest[0]]) if rest[0] < len(starts) else 0
