"""Whether one version of a game file extends another: has all of its records and its steps."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from modassist.engine.notation import is_story
from modassist.errors import listed
from modassist.store.entries import Entry, texts_of
from modassist.store.game_file import GameFile
from modassist.store.records import (
    Amended,
    Announced,
    Answered,
    Change,
    Edited,
    Received,
    Record,
    Refused,
    Relayed,
    Reminded,
    Sent,
    TeamNote,
    Undone,
)
from modassist.store.seals import plain_moves


class Surplus(NamedTuple):
    """What one version has, and another lacks."""

    steps: dict[int, Entry]
    records: list[Record]
    typed_orders: list[str]
    """The names in `[orders]` whose lines no record explains."""

    def __bool__(self) -> bool:
        return bool(self.steps or self.records)

    def __str__(self) -> str:
        """In words that name no secret."""
        things = [_step_in_words(number, entry) for number, entry in self.steps.items()]
        senders = [each.player for each in self.records if isinstance(each, Received)]
        for name, count in Counter([*senders, *self.typed_orders]).items():
            things.append(f"{count} orders from {name}" if count > 1 else f"an order from {name}")
        others = Counter(map(_record_in_words, self.records))
        return listed([*things, *filter(None, others)]) or "some records"


def is_same_game(one: GameFile, other: GameFile) -> bool:
    """Two versions may differ in their seed, which can be changed until the first move."""
    return one.seed == other.seed or (bool(one.log.dealt_at()) and one.log[:1] == other.log[:1])


def surplus(one: GameFile, other: GameFile) -> Surplus:
    """What `one` has and `other` lacks. A step that `other` undid or amended does not count."""
    later = records_missing_from(one.log, other.log)
    steps = {
        number: entry
        for number, entry in enumerate(one.history, 1)
        if not _is_accounted_for(number, entry, other, later)
    }
    records = records_missing_from(other.log, one.log)
    explained = {each.player for each in records if isinstance(each, Received)}
    forms = [other.orders, *(entry.orders for entry in other.history[-1:])]
    typed = [
        name
        for name, line in one.orders.items()
        if name not in explained
        and not any(set(texts_of(line)) <= set(texts_of(form.get(name, ""))) for form in forms)
    ]
    return Surplus(steps, records, typed if one.history == other.history else [])


def records_missing_from(log: Sequence[Record], whole: Sequence[Record]) -> list[Record]:
    if whole[: len(log)] == log:
        return list(whole[len(log) :])
    unmatched = Counter(log)
    missing = []
    for record in whole:
        unmatched[record] -= 1
        if unmatched[record] < 0:
            missing.append(record)
    return missing


def _is_accounted_for(number: int, entry: Entry, file: GameFile, later: Sequence[Record]) -> bool:
    """`later` are the records that `file` has gained, which tell how it changed the entry."""
    moves = plain_moves(entry.moves)
    for record in (each for each in later if isinstance(each, Change) and each.number == number):
        changed = plain_moves(record.moves)
        if isinstance(record, Edited) or (
            isinstance(record, Undone) and _goes_on(moves, changed, entry)
        ):
            return True
        if isinstance(record, Amended) and len(changed) == 2 and changed[0] in moves:
            moves[moves.index(changed[0])] = changed[1]
    if number > len(file.history):
        return False
    there = file.history[number - 1]
    # An entry whose `check` was deleted was edited on purpose. If the check is still there,
    # the replay refuses the edit with a better message than ours.
    edited = not there.open and there.at == entry.at and there.check in ("", entry.check)
    return edited or (
        _goes_on(moves, plain_moves(there.moves), entry) and (entry.open or not there.open)
    )


def _goes_on(moves: list[str], longer: list[str], entry: Entry) -> bool:
    # Sorted, since a move that occurs twice may have been amended in either place.
    return sorted(moves) == sorted(longer[: len(moves)] if entry.open else longer)


def _step_in_words(number: int, entry: Entry) -> str:
    if not entry.open:
        return f"post {number}" if entry.check else f"post {number} as it was edited by hand"
    return "a line of story" if all(map(is_story, entry.moves)) else f"moves for post {number}"


def _record_in_words(record: Record) -> str:
    match record:
        case Received() | TeamNote():
            return ""
        case Refused():
            return f"a refused message from {record.player}"
        case Change():
            return f"that post {record.number} was {record.kind}"
        case Sent() | Relayed() | Announced() | Answered() | Reminded():
            return "the record of what was sent"
    return "other records"
