"""Writes a template's output in one dialect."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from unicodedata import category, east_asian_width

from modassist.render.dialects import Dialect
from modassist.render.document import BLOCKS, Element, Kind, Node, parse
from modassist.render.escaping import escaper

_AMOUNT = re.compile(r"\$[\d,]+|")
_Styles = frozenset[str]
_PLAIN: _Styles = frozenset()


def write(
    marked: str,
    dialect: Dialect,
    names: Iterable[str] = (),
    handles: Mapping[str, str] | None = None,
) -> str:
    text = _Writer(dialect, names, handles or {}).blocks(parse(marked).children)
    return f"{text}\n" if text else ""


def _fill(form: str, content: str) -> str:
    return form.replace("{}", content) if content else ""


def _is_block(node: Node) -> bool:
    return isinstance(node, Element) and node.kind in BLOCKS


def _lines(nodes: Iterable[Node]) -> Iterator[list[Node]]:
    line: list[Node] = []
    for node in nodes:
        first, *others = node.split("\n") if isinstance(node, str) else (node,)
        line.append(first)
        for other in others:
            yield line
            line = [other]
    yield line


def _width(text: str) -> int:
    """In columns of a fixed-width font."""
    if text.isascii():
        return len(text)
    shown = (letter for letter in text if category(letter) not in ("Mn", "Me", "Cf"))
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in shown)


class _Writer:
    def __init__(self, dialect: Dialect, names: Iterable[str], handles: Mapping[str, str]) -> None:
        self.dialect, self.handles = dialect, handles
        self.mentions = 0
        self.escape = escaper(dialect, names)
        self.forms = {
            Kind.BOLD: dialect.bold,
            Kind.ITALIC: dialect.italic,
            Kind.STRIKE: dialect.strike,
            Kind.CODE: dialect.code,
            Kind.SPOILER: dialect.spoiler,
            Kind.MENTION: dialect.bold,
        }

    def blocks(self, nodes: Iterable[Node]) -> str:
        written: list[str] = []
        for are_blocks, run in groupby(nodes, _is_block):
            if are_blocks:
                written += (self.block(each) for each in run if isinstance(each, Element))
            else:
                written += self.paragraphs(run)
        return "\n\n".join(filter(None, written))

    def paragraphs(self, nodes: Iterable[Node]) -> Iterator[str]:
        for filled, lines in groupby(map(self.line, _lines(nodes)), bool):
            if filled:
                yield _fill(self.dialect.paragraph, self.dialect.line_break.join(lines))

    def block(self, element: Element) -> str:
        dialect = self.dialect
        match element.kind:
            case Kind.HEADING | Kind.SUBHEADING:
                form = dialect.heading if element.kind is Kind.HEADING else dialect.subheading
                return _fill(form, self.line(element.children, frozenset([dialect.bold])))
            case Kind.LIST:
                return self.bullets(self.line(item.children) for item in element.parts())
            case Kind.TABLE:
                return self.table([row.parts() for row in element.parts()])
            case _:
                return _fill(dialect.fold, self.blocks(element.children))

    def bullets(self, items: Iterable[str]) -> str:
        lines = (_fill(self.dialect.item, item) for item in items if item)
        return _fill(self.dialect.list, "\n".join(lines))

    def line(self, nodes: Sequence[Node], styles: _Styles = _PLAIN) -> str:
        """`styles` are the forms that are open already, which are not opened twice."""
        written: list[str] = []
        for at, node in enumerate(nodes):
            if isinstance(node, str):
                text = node.replace("\n", " ").replace("\t", " ")
                written.append(self.escape(text if any(written) else text.lstrip()))
            else:
                written.append(self.inline(node, styles, self.breaks_emphasis(nodes, at)))
        return "".join(written).strip()

    def breaks_emphasis(self, nodes: Sequence[Node], at: int) -> bool:
        """Markdown shows the stars of `**Bob!**aims`, so there the style is left off."""
        if not self.dialect.emphasis_needs_space:
            return False
        before, inner, after = (
            "".join(each if isinstance(each, str) else each.text() for each in part)
            for part in (nodes[max(at - 1, 0) : at], nodes[at : at + 1], nodes[at + 1 : at + 2])
        )
        return (before[-1:].isalnum() and not inner[:1].isalnum()) or (
            after[:1].isalnum() and not inner[-1:].isalnum()
        )

    def inline(self, element: Element, styles: _Styles, unstyled: bool) -> str:
        dialect, text = self.dialect, element.text()
        arguments = [part.text() for part in element.parts()]
        match element.kind, arguments:
            case Kind.RAW, [markup, *only]:
                return markup if not only or dialect.name in only else ""
            case Kind.TIME, [words, unix]:
                return _fill(dialect.time.replace("{unix}", unix), self.escape(words))
            case Kind.MENTION, [] if mention := self.mention(text):
                return mention
            case Kind.CODE, [] if re.fullmatch(dialect.verbatim_when, text):
                return _fill(dialect.verbatim, text)
        form = self.forms.get(element.kind, "{}")
        if unstyled or form in styles:
            form = "{}"
        return _fill(form, self.line(element.children, styles | {form}))

    def mention(self, name: str) -> str:
        """Nothing if the forum would not call them, or would call nobody for one more."""
        dialect, handle = self.dialect, self.handles.get(name, name)
        if (
            not re.fullmatch(dialect.mention_names, handle)
            or self.mentions == dialect.mention_limit
        ):
            return ""
        self.mentions += 1
        call = _fill(dialect.mention, handle)
        return call if handle.casefold() == name.casefold() else f"{self.escape(name)} ({call})"

    def table(self, grid: list[list[Element]]) -> str:
        if len(grid) < 2:
            return ""
        count = max(map(len, grid))
        grid = [row + [Element(Kind.PART, [])] * (count - len(row)) for row in grid]
        if self.dialect.tables == "rows":
            return self.bullets(self.row_in_words(grid[0], row) for row in grid[1:])
        columns = zip(*grid[1:], strict=True)
        amounts = [all(_AMOUNT.fullmatch(cell.text()) for cell in each) for each in columns]
        cells = [[self.line(cell.children) for cell in row] for row in grid]
        if self.dialect.tables == "columns":
            return _fill(self.dialect.table, _in_columns(cells, amounts))
        if self.dialect.tables == "pipes":
            cells.insert(1, ["--:" if amount else ":--" for amount in amounts])
            return "\n".join(f"| {' | '.join(row)} |" for row in cells)
        return self.table_in_tags(cells, amounts)

    def row_in_words(self, headers: list[Element], row: list[Element]) -> str:
        """The stand-in for a table's row: "Ann — Wounds: 1 · Worth: $5,000"."""
        first = self.line([Element(Kind.BOLD, row[0].children)])
        facts = [
            self.line([f"{header.text()}: " if header.text() else "", *cell.children])
            for header, cell in zip(headers[1:], row[1:], strict=True)
            if cell.text().strip()
        ]
        return " — ".join(filter(None, (first, " · ".join(facts))))

    def table_in_tags(self, cells: list[list[str]], amounts: list[bool]) -> str:
        dialect = self.dialect
        header = [dialect.header_cell] * len(amounts)
        body = [(amount and dialect.amount_cell) or dialect.cell for amount in amounts]
        rows = (
            "".join(map(str.replace, body if at else header, ["{}"] * len(row), row))
            for at, row in enumerate(cells)
        )
        return _fill(dialect.table, "\n".join(_fill(dialect.row, row) for row in rows))


def _in_columns(cells: list[list[str]], amounts: list[bool]) -> str:
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]

    def padded(cell: str, width: int, amount: bool) -> str:
        padding = " " * (width - _width(cell))
        return padding + cell if amount else cell + padding

    return "\n".join("   ".join(map(padded, row, widths, amounts)).rstrip() for row in cells)
