"""The functions and filters that templates call."""

from collections.abc import Callable, Iterable
from datetime import datetime
from html import escape
from typing import Any

from modassist.errors import listed
from modassist.render.document import Kind, has_block, mark

# strftime would follow the locale, and a post must read the same on every machine.
_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
_BUTTON_STYLE = (
    "display:inline-block;margin:3px 0;padding:12px 14px;border-radius:6px;color:#fff;"
    "text-decoration:none"
)
BUTTONS_HERE = "<!--buttons-->"
"""Holds the place of a mail's buttons. No user's text can, since that is escaped."""


def _style(kind: Kind) -> Callable[[object], str]:
    def styled(text: object) -> str:
        """Line by line, since Markdown's emphasis does not reach past a paragraph."""
        if has_block(str(text)):
            raise ValueError(f"{kind.name.lower()}() cannot hold a heading, a list or a table")
        return "\n".join(mark(kind, line) if line else "" for line in str(text).split("\n"))

    return styled


bold, italic, strike, code = map(_style, (Kind.BOLD, Kind.ITALIC, Kind.STRIKE, Kind.CODE))


def heading(text: object, level: int = 1) -> str:
    return mark(Kind.HEADING if level == 1 else Kind.SUBHEADING, str(text))


def spoiler(text: object, label: object = "") -> str:
    content = str(text).strip()
    if "\n" in content or has_block(content):
        return bold(label) + mark(Kind.FOLD, content)
    return (f"{bold(label)} " if label else "") + mark(Kind.SPOILER, content)


def _parts(values: Iterable[object]) -> Iterable[str]:
    return (mark(Kind.PART, "" if value is None else str(value)) for value in values)


def bullets(items: Iterable[object] | str) -> str:
    """From a list, or from a text with an item on each line."""
    return mark(Kind.LIST, *_parts(items.split("\n") if isinstance(items, str) else items))


def row(*cells: object) -> str:
    return mark(Kind.ROW, *_parts(cells))


def table(headers: Iterable[object], rows: Iterable[Iterable[object]] | str) -> str:
    """`rows` is a list of lists, or the text that a loop over `row(...)` gives."""
    body = [rows] if isinstance(rows, str) else [row(*cells) for cells in rows]
    return mark(Kind.TABLE, row(*headers), *body)


def mention(name: object) -> str:
    return mark(Kind.MENTION, str(name))


def when(moment: datetime) -> str:
    day = f"{_DAYS[moment.weekday()]} {moment.day} {_MONTHS[moment.month - 1]}"
    zone = moment.tzname() or ""
    zone = f"UTC{zone}" if zone.startswith(("+", "-")) else zone
    words = f"{day}, {moment.hour:02}:{moment.minute:02} {zone}".strip()
    return mark(Kind.TIME, *_parts((words, int(moment.timestamp()))))


def day_and_time(moment: datetime) -> str:
    """Short enough for a subject: "Tue 19:00"."""
    return f"{_DAYS[moment.weekday()][:3]} {moment.hour:02}:{moment.minute:02}"


def raw(markup: object, *dialects: str) -> str:
    return mark(Kind.RAW, *_parts((markup, *dialects)))


def button(label: object, link: str, warns: bool = False) -> str:
    """Only HTML has the link. White on a dark ground reads well in a light and a dark mail."""
    style = f"{_BUTTON_STYLE};background:{'#9a4a00' if warns else '#1f5fbf'}"
    opening = f'<a href="{escape(link)}" style="{style}">'
    return f"{raw(opening, 'html')}{label}{raw('</a>', 'html')}"


def buttons_here() -> str:
    return f"\n\n{raw(BUTTONS_HERE, 'html')}\n\n"


def money(dollars: int) -> str:
    return f"${int(dollars):,}"


def plural(count: int, one: str, many: str | None = None) -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


class Scene(dict[str, Any]):
    """`table` is both the game's table and the function that draws a table."""

    __call__ = staticmethod(table)


FUNCTIONS: dict[str, Callable[..., str]] = {
    "heading": heading,
    "bold": bold,
    "italic": italic,
    "strike": strike,
    "code": code,
    "spoiler": spoiler,
    "bullets": bullets,
    "table": table,
    "row": row,
    "mention": mention,
    "when": when,
    "day_and_time": day_and_time,
    "raw": raw,
    "button": button,
    "buttons_here": buttons_here,
    "money": money,
    "plural": plural,
    "listed": listed,
}
"""Each is a filter too: `bold(name)` or `name | bold`."""
