"""Cuts a post that is too long for its forum into parts, each with its markup whole."""

import html
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from modassist.render.dialects import Dialect

_PARAGRAPH, _LINE, _SENTENCE, _WORD, _LETTER = range(5)
_PIPE_HEADER = re.compile(r"\|.*\|\n\|[-:| ]+\|\n")


class _Tag(NamedTuple):
    opener: str
    closer: str
    literal: bool = False
    """Nothing inside it is markup."""


class _Cut(NamedTuple):
    end: int
    resume: int
    rank: int
    """The lower, the more natural a place to stop."""
    opened: tuple[_Tag, ...]

    @property
    def closers(self) -> str:
        return "".join(tag.closer for tag in reversed(self.opened))


def split(text: str, dialect: Dialect, private: bool = False, spare: int = 0) -> list[str]:
    """Each part leaves `spare` room, for what is added to it later."""
    limit = (private and dialect.private_limit) or dialect.limit
    counts = "bytes" if private and dialect.private_limit_in_bytes else dialect.counts
    size = {"characters": _characters, "bytes": _bytes, "escaped": _escaped}[counts]
    if limit is None or size(text) <= (limit := max(limit - spare, limit // 2)):
        return [text]
    parts = []
    rest, reopened = text.strip(), 0
    while size(rest) >= limit:
        cut = _best_cut(rest, dialect, limit - 1, size, reopened)
        parts.append(f"{rest[: cut.end]}{cut.closers}\n")
        start = _table_header(rest, cut) + "".join(tag.opener for tag in cut.opened)
        start = start if size(start) < limit // 2 else ""
        rest, reopened = start + rest[cut.resume :], len(start)
    return [*parts, f"{rest}\n"] if rest else parts


def _characters(text: str) -> int:
    """As a browser counts them: an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


def _bytes(text: str) -> int:
    return len(text.encode())


def _escaped(text: str) -> int:
    """As HTML, in which a quotation mark is six characters."""
    return _characters(html.escape(text, quote=False).replace('"', "&quot;"))


def _best_cut(
    text: str, dialect: Dialect, room: int, size: Callable[[str], int], reopened: int
) -> _Cut:
    """The most natural place that fills at least a third of the room."""
    best, used, measured = None, 0, 0
    for cut in _cuts(text, dialect):
        used, measured = used + size(text[measured : cut.end]), cut.end
        if used > room:
            break
        if cut.end > reopened and used + size(cut.closers) <= room:
            merit = (used * 3 > room, -cut.rank, cut.end)
            best = max(best, (merit, cut)) if best else (merit, cut)
    return best[1] if best else _Cut(room // 4, room // 4, _LETTER, ())


def _tags(dialect: Dialect) -> list[_Tag]:
    forms = (
        *(dialect.paragraph, dialect.heading, dialect.subheading, dialect.bold, dialect.italic),
        *(dialect.strike, dialect.code, dialect.spoiler, dialect.fold, dialect.list, dialect.item),
        *(dialect.table, dialect.row, dialect.header_cell, dialect.cell, dialect.amount_cell),
    )
    literal = (dialect.protect, dialect.verbatim)
    tags = (
        _Tag(form.partition("{}")[0], form.partition("{}")[2], form in literal)
        for form in (*literal, *forms)
    )
    whole = dict.fromkeys(tag for tag in tags if tag.opener and tag.closer)
    return sorted(whole, key=lambda tag: -len(tag.opener))


def _cuts(text: str, dialect: Dialect) -> Iterator[_Cut]:
    """Every place between two pieces of content, with the tags that are open there."""
    tags = _tags(dialect)
    backslash = r"\\.|" if any(form.startswith("\\") for _, form in dialect.escape) else ""
    piece = re.compile(rf"\s+|{backslash}&#?\w+;|<t:\d+:\w>|.\u2060?")
    opened: tuple[_Tag, ...] = ()
    at, after_content, after_heading = 0, False, False
    while at < len(text):
        literal = bool(opened) and opened[-1].literal
        if opened and text.startswith(opened[-1].closer, at):
            at, opened, after_content = at + len(opened[-1].closer), opened[:-1], True
            continue
        tag = None if literal else next((t for t in tags if text.startswith(t.opener, at)), None)
        found = piece.match(text, at)
        content = found[0] if found and not literal else text[at]
        if after_content:
            space = "" if tag or not content.isspace() else content
            line = text[text.rfind("\n", 0, at) + 1 : at] if "\n" in space else ""
            after_heading = bool(line) and _belongs_with_next(line, dialect)
            rank = _WORD if after_heading else _rank(text[at - 1], space)
            yield _Cut(at, at + len(space), rank, opened)
        after_content = not tag and not content.isspace()
        opened += (tag,) if tag else ()
        at += len(tag.opener if tag else content)


def _rank(before: str, space: str) -> int:
    if "\n" in space:
        return _PARAGRAPH if "\n\n" in space else _LINE
    if space:
        return _SENTENCE if before in ".!?" else _WORD
    return _LETTER


def _belongs_with_next(line: str, dialect: Dialect) -> bool:
    """A heading, or a line that announces a list."""
    forms = (form.partition("{}") for form in (dialect.heading, dialect.subheading))
    return line.endswith(":") or any(
        opener and line.startswith(opener) and line.endswith(closer) for opener, _, closer in forms
    )


def _table_header(text: str, cut: _Cut) -> str:
    """The rest of a pipe table is no table without its header."""
    if text[cut.end : cut.resume + 1] != "\n|":
        return ""
    header = _PIPE_HEADER.match(text[: cut.resume].rpartition("\n\n")[2])
    return header[0] if header else ""
