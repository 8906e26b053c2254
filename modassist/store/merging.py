"""Brings what one version of a game file has into another. What cannot count becomes a comment."""

from collections.abc import Iterator, Mapping
from typing import Any

from modassist.engine import fold
from modassist.engine.settings import plain_key
from modassist.store.editor import Editor, format_inline, format_key, own_comments
from modassist.store.entries import texts_of
from modassist.store.game_file import GameFile
from modassist.store.lineage import records_missing_from, surplus
from modassist.store.log import Log
from modassist.store.parsing import parse_toml
from modassist.store.records import Received
from modassist.store.seats import Seat

_NOT_SETTINGS = ("history", "log", "orders", "players")
_ABSENT = object()


def merged(file: GameFile, saved: GameFile, base: GameFile, *, both: bool) -> GameFile:
    """`file` with the game as `saved` has it, or as `both` have it, and the hand edits of each.

    `base` has the settings as they were when the two parted.
    """
    text, remarks = _with_settings(file, saved, base)
    result = GameFile(text, file.name)
    result.newline = file.newline
    ahead = file if both and not surplus(saved, file).steps else saved
    result.history = list(ahead.history)
    result.log = Log([*saved.log, *(records_missing_from(saved.log, file.log) if both else ())])
    result.seats = _seats(file, saved, base, ahead, remarks)
    result.orders = _orders(file, saved, base, ahead, both, remarks)
    known = {*own_comments(file.text), *own_comments(base.text)}
    remarks += [each.lstrip("# ") for each in own_comments(saved.text) if each not in known]
    result.remarks = remarks
    return result


def _choose(mine: Any, saved: Any, base: Any, name: str, remarks: list[str]) -> Any:
    """The value that was changed. If both were, the file's."""
    if mine == saved or saved == base:
        return mine
    if mine == base:
        return saved
    if isinstance(mine, Mapping) and isinstance(saved, Mapping):
        first = base if isinstance(base, Mapping) else {}
        values = {}
        for key in {**mine, **saved}:
            one, other, old = (each.get(key, _ABSENT) for each in (mine, saved, first))
            values[key] = _choose(one, other, old, f"{name}.{key}", remarks)
        return {key: value for key, value in values.items() if value is not _ABSENT}
    if saved is not _ABSENT and saved is not None:
        remarks.append(f"In the other version: {name.lstrip('.')} = {format_inline(saved)}")
    return mine


def _settings(file: GameFile) -> dict[str, Any]:
    document = {plain_key(key): value for key, value in parse_toml(file.text, file.name).items()}
    return {
        key: {plain_key(k): v for k, v in value.items()} if isinstance(value, dict) else value
        for key, value in document.items()
        if key not in _NOT_SETTINGS
    }


def _with_settings(file: GameFile, saved: GameFile, base: GameFile) -> tuple[str, list[str]]:
    remarks: list[str] = []
    old = _settings(file)
    new = _choose(old, _settings(saved), _settings(base), "", remarks)
    editor = Editor(file.text)
    tables = [key for key, value in {**old, **new}.items() if isinstance(value, dict)]
    editor.set_top(*({k: v for k, v in each.items() if k not in tables} for each in (old, new)))
    for name in tables:
        if name not in new:
            editor.remove_table(name)
        elif old.get(name) != new[name]:
            editor.set_table(name, old.get(name, {}), new[name])
    return editor.text(), remarks


def _seats(
    file: GameFile, saved: GameFile, base: GameFile, ahead: GameFile, remarks: list[str]
) -> list[Seat]:
    if not len(file.seats) == len(saved.seats) == len(base.seats):
        return list((saved if saved.seats != base.seats else file).seats)
    seats = []
    for mine, other, first, holder in zip(
        file.seats, saved.seats, base.seats, ahead.seats, strict=True
    ):
        values = _choose(mine._asdict(), other._asdict(), first._asdict(), mine.name, remarks)
        seat = mine._replace(**values)
        # After a substitution in either history, nothing of the other holder may carry over.
        same_person = mine.name == other.name or not (file.history or saved.history)
        seats.append(seat if same_person else holder)
        if not same_person and (unused := other if holder is mine else mine) != first:
            kept = {key: value for key, value in unused._asdict().items() if value}
            remarks.append(f"In the other version: player = {format_inline(kept)}")
    return seats


def _orders(
    file: GameFile, saved: GameFile, base: GameFile, ahead: GameFile, both: bool, remarks: list[str]
) -> dict[str, str | list[str]]:
    """A line of the other version counts if it is for the open step, and no newer one came."""
    other = saved if ahead is file else file
    orders = dict(ahead.orders)
    keys = {fold(key): key for key in orders}
    same_step = _closed(file) == _closed(saved)
    for name, line in other.orders.items():
        key = keys.get(fold(name), name)
        theirs, ours = _last_heard(other, ahead, name), _last_heard(ahead, other, name)
        known = {*_ever_ordered(ahead, name), *texts_of(base.orders.get(name, ""))}
        was_known = theirs is None and set(texts_of(line)) <= known
        if was_known or line == orders.get(key):
            continue
        is_newer = ours is None if theirs is None else both and (ours is None or theirs > ours)
        if same_step and is_newer:
            line, orders[key] = orders.get(key, ""), line
        if texts_of(line):
            typed = f"{format_key(name)} = {format_inline(line)}"
            remarks.append(f"In the other version, and not in force: {typed}")
    return orders


def _closed(file: GameFile) -> list[object]:
    return [entry.moves for entry in file.history if not entry.open]


def _last_heard(file: GameFile, other: GameFile, name: str) -> float | None:
    """When the latest order came that only `file` has from this player."""
    records = records_missing_from(other.log, file.log)
    orders = (each for each in Log(records).of(Received) if each.player == name)
    return max((each.at.timestamp() if each.at else 0 for each in orders), default=None)


def _ever_ordered(file: GameFile, name: str) -> Iterator[str]:
    for form in (file.orders, *(entry.orders for entry in file.history)):
        yield from texts_of(form.get(name, ""))
    for record in file.log.of(Received):
        if record.player == name:
            yield from record.read
