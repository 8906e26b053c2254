"""Each forum's markup, read from a small TOML file. docs/dialects.md explains the keys."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from modassist.errors import TemplateError, did_you_mean, listed
from modassist.text import NotTextError, plain_text

_SHIPPED = Path(__file__).parent
_NEVER = "(?!)"
SENTENCES = "(sentences)"
"""Plain text with no headings or bullets, for quoting what a post said."""
_LOOKALIKE = "html/"
_TABLES = ("tags", "pipes", "rows", "columns")
_COUNTS = ("characters", "bytes", "escaped")
_SMALLEST_LIMIT = 200
_PATTERNS = ("verbatim_when", "mention_names", "protect_when", "harmless")


class Dialect(NamedTuple):
    """The defaults are plain text. In a form such as "[b]{}[/b]", `{}` stands for the content."""

    name: str
    extension: str = ".txt"
    limit: int | None = None
    private_limit: int | None = None
    private_limit_in_bytes: bool = False
    counts: str = "characters"

    paragraph: str = "{}"
    line_break: str = "\n"
    heading: str = "{}"
    subheading: str = "{}"
    bold: str = "{}"
    italic: str = "{}"
    strike: str = "{} (struck out)"
    emphasis_needs_space: bool = False
    code: str = '"{}"'
    verbatim: str = "{}"
    verbatim_when: str = _NEVER
    spoiler: str = "{}"
    fold: str = "{}"
    list: str = "{}"
    item: str = "- {}"
    mention: str = "{}"
    mention_names: str = _NEVER
    mention_limit: int | None = None
    time: str = "{}"

    tables: str = "columns"
    table: str = "{}"
    row: str = "{}"
    header_cell: str = "{}"
    cell: str = "{}"
    amount_cell: str = ""

    escape: Sequence[Sequence[str]] = ()
    protect: str = "{}"
    protect_when: str = _NEVER
    harmless: str = _NEVER


def dialect_names(own: Path | None = None) -> list[str]:
    """The shipped dialects, and those in the moderator's `own/dialects`."""
    return sorted({*_shipped_files(), *_own_files(own)})


def find_dialect(name: str, own: Path | None = None) -> Dialect:
    if name == SENTENCES:
        return Dialect(name, heading="", subheading="", item="{}")
    if name.startswith(_LOOKALIKE):
        html, forum = find_dialect("html", own), find_dialect(name.removeprefix(_LOOKALIKE), own)
        return html._replace(tables="rows") if forum.tables == "rows" else html
    return _find(name, _own_files(own), "")


def lookalike(name: str) -> str:
    """The name of a dialect that writes HTML, with a stand-in for tables if this one has."""
    return _LOOKALIKE + name


def _files_in(folder: Path) -> dict[str, Path]:
    files = folder.glob("*.[tT][oO][mM][lL]")
    return {path.stem.lower(): path for path in sorted(files)}


@cache
def _shipped_files() -> dict[str, Path]:
    return _files_in(_SHIPPED)


def _own_files(own: Path | None) -> dict[str, Path]:
    return _files_in(own / "dialects") if own else {}


@cache
def _shipped(name: str) -> Dialect:
    return _read(_shipped_files()[name], {})


def _find(name: str, own: dict[str, Path], place: str) -> Dialect:
    key = name.strip().lower()
    if key in own:
        # Without itself, so that a moderator's phpbb.toml can extend the shipped one.
        return _read(own[key], {each: path for each, path in own.items() if each != key})
    if key in _shipped_files():
        return _shipped(key)
    known = sorted({*_shipped_files(), *own})
    hint = did_you_mean(key, known) or f" The dialects are {listed(known)}."
    raise TemplateError(f'{place}There is no dialect "{name}".{hint}')


def _read(path: Path, own: dict[str, Path]) -> Dialect:
    import tomli

    try:
        text = re.sub("\r\n?", "\n", plain_text(path.read_bytes()))
        values = tomli.loads(text)
    except OSError as error:
        raise TemplateError(f"Cannot read {path}: {error.strerror}.") from None
    except NotTextError as error:
        raise TemplateError(error.in_file(path)) from None
    except tomli.TOMLDecodeError as error:
        raise TemplateError(
            f"{path}, line {error.lineno}: this is not TOML ({error.msg}). "
            'Write each line as key = "value", with straight quotes and plain spaces.'
        ) from None

    def place(key: str) -> str:
        found = re.search(rf"^[ \t\[\"']*{re.escape(key)}\b", text, re.MULTILINE)
        line = text.count("\n", 0, found.start()) + 1 if found else 1
        return f"{path}, line {line}: "

    for key, value in values.items():
        if fault := _fault(key, value):
            raise TemplateError(place(key) + fault)
    name = path.stem.lower()
    parent = values.pop("extends", name if path.parent != _SHIPPED else None)
    if parent is None or (parent == name and name not in _shipped_files()):
        return Dialect(name, **values)
    if parent.strip().lower() in _files_in(path.parent).keys() - own - _shipped_files().keys():
        raise TemplateError(f"{place('extends')}Two dialects cannot extend each other.")
    return _find(parent, own, place("extends"))._replace(name=name, **values)


def _fault(key: str, value: Any) -> str | None:
    defaults = {**Dialect._field_defaults, "extends": ""}
    if key not in defaults:
        return f'A dialect has no key "{key}".{did_you_mean(key, defaults)}'
    if key in ("limit", "private_limit"):
        fits = isinstance(value, int) and value >= _SMALLEST_LIMIT
        return None if fits else f"{key} must be a whole number, {_SMALLEST_LIMIT} or more."
    if key == "mention_limit":
        return None if type(value) is int and value >= 0 else f"{key} must be a whole number."
    if isinstance(defaults[key], bool):
        return None if isinstance(value, bool) else f"{key} must be true or false."
    if key == "escape":
        return _escape_fault(value)
    if not isinstance(value, str):
        return f"{key} must be text in quotes."
    if key in _PATTERNS:
        return _pattern_fault(value)
    if key == "tables" and value not in _TABLES:
        return f"tables must be {listed(_TABLES, 'or')}."
    if key == "counts" and value not in _COUNTS:
        return f"counts must be {listed(_COUNTS, 'or')}."
    if key == "extension" and not re.fullmatch(r"\.[A-Za-z0-9]{1,10}", value):
        return 'extension must be a dot and some letters, such as ".txt".'
    needs_content = "{}" in defaults[key] or key == "amount_cell"
    if needs_content and value.count("{}") != 1 and not (key == "time" and "{unix}" in value):
        return f'{key} needs {{}} once, where the text goes, as in "[b]{{}}[/b]".'
    return None


def _escape_fault(rules: Any) -> str | None:
    for rule in rules if isinstance(rules, list) else [None]:
        match rule:
            case [str(pattern), str()]:
                if fault := _pattern_fault(pattern):
                    return fault
            case _:
                return """escape must be a list of pairs, such as [['[*_]', '\\{}']]."""
    return None


def _pattern_fault(pattern: str) -> str | None:
    try:
        re.compile(pattern)
    except re.error as error:
        return f"'{pattern}' is not a regular expression: {error.msg}."
    return None
