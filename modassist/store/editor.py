"""Changes a TOML text table by table, so that the moderator's comments and layout survive."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import tomli_w

from modassist.engine.settings import plain_key
from modassist.store.layout import Statement, TableText, split_statements, split_tables

TOOL_MARK = "#:"
LAST_TABLE = "orders"
_WIDTH = 100

Values = Mapping[str, Any]


def format_key(key: str) -> str:
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")


def format_inline(value: Any) -> str:
    if isinstance(value, Mapping):
        pairs = (f"{format_key(key)} = {format_inline(item)}" for key, item in value.items())
        return "{ " + ", ".join(pairs) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(format_inline, value)) + "]"
    text = tomli_w.dumps({"v": value})[4:-1]
    if hasattr(value, "tzinfo"):
        return text.replace(" ", "T").replace("+00:00", "Z")
    return text


def _format_value(key: str, value: Any) -> str:
    inline = format_inline(value)
    if isinstance(value, list | tuple) and value and (key == "moves" or len(inline) > _WIDTH - 20):
        return "[\n" + "".join(f"    {format_inline(item)},\n" for item in value) + "]"
    return inline


def format_lines(values: Values, prefix: str = "") -> str:
    return "".join(
        format_lines(value, f"{prefix}{format_key(key)}.")
        if isinstance(value, Mapping) and value
        else f"{prefix}{format_key(key)} = {_format_value(key, value)}\n"
        for key, value in values.items()
    )


class Editor:
    """Each method gets a table's old and new values, and rewrites only the lines that differ."""

    def __init__(self, text: str) -> None:
        self._tables = [*split_tables(text if text.endswith("\n") or not text else text + "\n")]
        self._places: dict[tuple[str, int | None], list[int]] | None = None
        """Where each table and its subtables are. It is made again after any have moved."""

    def text(self) -> str:
        return "".join(table.above + table.text for table in self._tables)

    def set_table(self, name: str, old: Values, new: Values) -> None:
        # In [orders] the keys are names, and two of them may differ only by a dash.
        spelling = str if name == LAST_TABLE else plain_key
        self._set(name, None, old, new, spelling)

    def set_top(self, old: Values, new: Values) -> None:
        """The settings above the first heading."""
        self._edit(0, old, new, plain_key)

    def remove_table(self, name: str) -> None:
        self._remove_from_top(name)
        self._remove(self._find(name, None))

    def set_entries(
        self, name: str, old: Sequence[Any], new: Sequence[Any], values: Callable[[Any], Values]
    ) -> None:
        """Change an array of tables. New entries go just above the last table."""
        if old == new:
            return
        if self._remove_from_top(name):
            old = ()
        for position, (before, after) in enumerate(zip(old, new, strict=False)):
            if before != after:
                self._set(name, position, values(before), values(after), plain_key)
        for position in range(len(new), len(old)):
            self._remove(self._find(name, position))
        for position in range(len(old), len(new)):
            self._add(name, position, values(new[position]))

    def annotate_last_table(self, hint: str | None, remarks: Sequence[str]) -> None:
        """Put a new hint beside the heading, add remarks that stay, and move it to the end."""
        at = self._find(LAST_TABLE, None)[0]
        table, self._places = self._tables.pop(at), None
        heading, *rest = (
            each.text if hint is None else _without_tool_comment(each)
            for each in split_statements(table.text)
        )
        if hint:
            hint = f"{TOOL_MARK} {hint.replace('#', '')}\n"
            heading = heading + hint if "#" in heading else f"{heading.rstrip()}  {hint}"
        body = heading + "".join(rest)
        if remarks:
            body = body.rstrip("\n") + "\n" + "".join(f"# {remark}\n" for remark in remarks)
        if at < len(self._tables):
            self._leave_gap(len(self._tables))
        self._tables.append(table._replace(text=body))

    def _find(self, name: str, position: int | None) -> list[int]:
        if self._places is None:
            self._places = {}
            for at, table in enumerate(self._tables):
                self._places.setdefault((table.top, table.position), []).append(at)
        places = self._places.get((name, position), ())
        return [at for at in places if self._tables[at].top == name]  # unless it was removed

    def _set(
        self,
        name: str,
        position: int | None,
        old: Values,
        new: Values,
        spelling: Callable[[str], str],
    ) -> None:
        found = self._find(name, position)
        if self._remove_from_top(name) or not found or len(self._tables[found[0]].name) > 1:
            self._remove(found)
            self._add(name, position, new)
            return
        # What stood under headings of its own, such as [history.orders], moves into the table.
        below = {spelling(self._tables[at].name[1]) for at in found[1:]}
        self._remove(found[1:])
        self._edit(found[0], {key: old[key] for key in old if key not in below}, new, spelling)

    def _edit(self, at: int, old: Values, new: Values, spelling: Callable[[str], str]) -> None:
        changed = [key for key in {**old, **new} if old.get(key) != new.get(key)]
        to_write = {key: new[key] for key in changed if key in new}
        lines: list[str] = []
        end = 0  # new keys go after the last one
        for number, statement in enumerate(split_statements(self._tables[at].text)):
            key = spelling(statement.key[0]) if statement.key else None
            if key not in changed:
                lines.append(statement.text)
            elif key in to_write and len(statement.key) == 1:
                lines.append(_with_value(statement, _format_value(key, to_write.pop(key))))
            else:
                lines.append(_comments_of(statement))
            if statement.key or (at and not number):
                end = len(lines)
        lines.insert(end, format_lines(to_write))
        self._tables[at] = self._tables[at]._replace(text="".join(lines))

    def _remove_from_top(self, name: str) -> bool:
        """Take out a table that is written as `name = ...`, which nothing can be added to."""
        top = self._tables[0]
        text = "".join(
            _comments_of(each) if each.key and plain_key(each.key[0]) == name else each.text
            for each in split_statements(top.text)
        )
        self._tables[0] = top._replace(text=text)
        return text != top.text

    def _remove(self, found: Sequence[int]) -> None:
        for at in found:
            table = self._tables[at]
            kept = table.above + "".join(map(_comments_of, split_statements(table.text)))
            self._tables[at] = TableText(("",), None, "", kept and kept + "\n")

    def _add(self, name: str, position: int | None, values: Values) -> None:
        at = len(self._tables)
        if name != LAST_TABLE and self._tables[-1].top == LAST_TABLE:
            at -= 1
        self._leave_gap(at)
        name = next((each.name[0] for each in reversed(self._tables) if each.top == name), name)
        heading = f"[{name}]" if position is None else f"[[{name}]]"
        gap = "\n" if at < len(self._tables) else ""
        text = f"{heading}\n{format_lines(values)}{gap}"
        self._tables.insert(at, TableText((name,), position, "", text))
        self._places = None

    def _leave_gap(self, at: int) -> None:
        """Make sure of a blank line above this place."""
        before = next((each for each in range(at - 1, -1, -1) if self._tables[each].text), None)
        if before is not None and not (table := self._tables[before]).text.endswith("\n\n"):
            self._tables[before] = table._replace(text=table.text + "\n")


def own_comments(text: str) -> list[str]:
    """The moderator's comments, anywhere in the text."""
    return "".join(map(_comments_of, split_statements(text))).splitlines()


def _moderators_part(comment: str) -> str:
    """A comment without the tool's words, which end where the moderator added a `#`."""
    return re.sub(f"^{TOOL_MARK}[^#]*", "", comment)


def _comments_of(statement: Statement) -> str:
    return "".join(f"{own}\n" for own in map(_moderators_part, statement.comments) if own)


def _with_value(statement: Statement, value: str) -> str:
    """The statement with a new value. Comments from inside the old one move above it."""
    start, end = statement.value_span
    tail = statement.text[end:]
    inside = statement.comments[:-1] if "#" in tail else statement.comments
    above = _comments_of(statement._replace(comments=inside))
    return above + statement.text[:start] + value + tail


def _without_tool_comment(statement: Statement) -> str:
    if statement.key or not statement.comments:
        return statement.text
    comment = statement.comments[-1]
    if not comment.startswith(TOOL_MARK):
        return statement.text
    rest = statement.text.replace(comment, _moderators_part(comment)).rstrip()
    return rest and rest + "\n"
