"""The `[[history]]` entries: what happened, and what `undo` and old messages need."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from types import MappingProxyType
from typing import Any, NamedTuple, TypeAlias

from modassist import limits
from modassist.engine import Section
from modassist.store.seats import Seat, read_seats
from modassist.store.times import read_moment

OrderForm: TypeAlias = Mapping[str, str | list[str]]
"""`[orders]` as it is typed: a text or a list for each name."""


class Dropped(NamedTuple):
    """An order that was not followed. Its player is told the reason."""

    player: str
    order: str
    reason: str


class Entry(NamedTuple):
    at: datetime | None = None
    moves: Sequence[str] = ()
    open: bool = False
    """Its moves were made one by one, and no post has told of them yet."""
    orders: OrderForm = MappingProxyType({})
    """`[orders]` as it was before."""
    defaulted: Sequence[str] = ()
    dropped: Sequence[Dropped] = ()
    ready: Sequence[str] = ()
    """Those who were awaited afterwards, and had their order in already."""
    players: Sequence[Seat] = ()
    """The seat as it was before a substitute took it."""
    check: str = ""
    early: bool = False
    """The defaults were played before the deadline."""


def texts_of(line: str | list[str]) -> list[str]:
    return [text for text in ([line] if isinstance(line, str) else line) if text.strip()]


def read_entries(top: Section) -> list[Entry]:
    entries: list[Entry] = []
    moves = 0
    for section in top.sections("history", Entry._fields):
        if entries and entries[-1].open:
            raise top.sections("history", None)[len(entries) - 1].error(
                "open", "Only the last entry can be open. Delete this line."
            )
        entries.append(_read_entry(section))
        moves += len(entries[-1].moves)
        if moves > limits.HISTORY_MOVES:
            raise section.error("moves", f"A game can have at most {limits.HISTORY_MOVES:,} moves.")
    return entries


def _read_entry(section: Section) -> Entry:
    section.require("moves")
    return Entry(
        read_moment(section, "at"),
        tuple(section.texts("moves", ())),
        section.flag("open", False),
        read_order_form(section.section("orders", None)),
        tuple(section.texts("defaulted", ())),
        tuple(
            Dropped(*(each.text(key, "") for key in Dropped._fields))
            for each in section.sections("dropped", Dropped._fields)
        ),
        tuple(section.texts("ready", ())),
        tuple(read_seats(section)),
        section.text("check", ""),
        section.flag("early", False),
    )


def read_order_form(section: Section) -> dict[str, str | list[str]]:
    for key, value in section.values.items():
        if isinstance(value, dict) and value:
            name = f"{key}.{next(iter(value))}"
            raise section.error(key, f'A name with a dot goes in quotes: "{name}" = ...')
        texts = section.texts(key, ())
        if len(texts) > limits.FORM_TEXTS or sum(map(len, texts)) > limits.FORM_LENGTH:
            raise section.error(
                key,
                f"A player's line can have at most {limits.FORM_TEXTS:,} orders, and"
                f" {limits.FORM_LENGTH:,} characters.",
            )
    return section.values


def values_of(record: Any) -> dict[str, Any]:
    """A record's fields as TOML values, without those that are at their default."""
    defaults = record._field_defaults
    return {
        key: _plain(value)
        for key, value in record._asdict().items()
        if key == "moves" or key not in defaults or _plain(value) != _plain(defaults[key])
    }


def _plain(value: Any) -> Any:
    if hasattr(value, "_asdict"):
        return values_of(value)
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return dict(value) if isinstance(value, Mapping) else value
