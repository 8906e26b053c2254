"""Hashes that show whether published history has been changed.

An entry's `check` has two halves: a link to all that came before it, and a hash of that link and
its own moves. So an entry can be verified even when the one above it was edited and unsealed.
"""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache
from hashlib import sha256
from typing import Any

from modassist import limits
from modassist.engine import fold
from modassist.errors import SettingError
from modassist.store.entries import Entry

_HALF = 8


def commitment(
    game: str,
    revision: int,
    seed: str,
    names: Sequence[str],
    house_rules: Mapping[str, Any],
    setup: Mapping[str, Any],
) -> str:
    """A hash of all that decides a game but its moves. Letter case counts only in the seed."""
    settings = _folded([game, revision, list(names), dict(house_rules), dict(setup)])
    text = json.dumps([seed, settings], sort_keys=True, default=str)
    return sha256(text.encode()).hexdigest()


def _folded(value: Any) -> Any:
    if isinstance(value, dict):
        return {fold(key): _folded(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_folded(item) for item in value]
    return fold(value) if isinstance(value, str) else value


def plain_moves(moves: Sequence[str]) -> list[str]:
    """Without what an editor may change and still mean the same: letter case and spacing."""
    return [fold(move).replace(" ", "") for move in moves if move.strip()]


@lru_cache(maxsize=limits.HISTORY_ENTRIES)  # a command goes over the history several times
def _check(link: str, moves: tuple[str, ...]) -> str:
    text = "\n".join((link, *plain_moves(moves)))
    return link + sha256(text.encode()).hexdigest()[:_HALF]


def sealed(history: Sequence[Entry], start: str) -> list[Entry]:
    """The history with a right check on every closed entry."""
    link = start[:_HALF]
    entries: list[Entry] = []
    for entry in history:
        check = "" if entry.open else _check(link, tuple(entry.moves))
        entries.append(entry if entry.check == check else entry._replace(check=check))
        link = check[_HALF:]
    return entries


def fingerprint(history: Sequence[Entry], start: str) -> str:
    """A hash of the deal and all these moves, whatever checks the entries have."""
    return _check(start[:_HALF], tuple(move for entry in history for move in entry.moves))


def unsealed(history: Sequence[Entry]) -> list[int]:
    """The numbers of the closed entries that were typed in or edited by hand."""
    return [at for at, entry in enumerate(history, 1) if not (entry.open or entry.check.strip())]


def verify_seals(history: Sequence[Entry], start: str) -> None:
    link: str | None = start[:_HALF]
    for at, entry in enumerate(history):
        check = entry.check.strip().lower()
        mend = f"Put it back, or delete the `check` line of entry {at + 1} to accept the change."
        if check and check != _check(check[:_HALF], tuple(entry.moves)):
            fault = f"History entry {at + 1} has been changed since it was published."
        elif check and link and check[:_HALF] != link:
            fault = (
                f"An entry above history entry {at + 1} has been taken out, added or moved."
                if at
                else "The seed, options, setup or players are not those that history entry 1 was"
                " played with. (To respell a name, use `modassist rename`.)"
            )
        else:
            link = check[_HALF:] or None
            continue
        raise SettingError(("history", at, "check"), f"{fault} {mend}")
