"""Looser ways to read, whose results are only ever offered."""

from collections.abc import Iterable, Sequence

from modassist.orders.lattice import ME, PLAYER, UNKNOWN, Lattice
from modassist.orders.leftovers import Leftover
from modassist.orders.scanner import scan

NOT_AN_ORDER = (
    "hedge",
    "negation",
    "past",
    "unmeant",
    "condition",
    "because",
    "take-back",
    "holding",
)
"""A clause with a word of these kinds is never read loosely."""
_MOST_RESPELT = 20
_MOST_MOVES = 300


def loosen(lattice: Lattice, leftovers: Iterable[Leftover]) -> None:
    """In these leftovers let unknown words be passed over, and mend pronouns and misspellings."""
    phrasebook, respelt = lattice.phrasebook, 0
    for leftover in leftovers:
        for at, kinds in list(lattice.phrases(leftover.start, leftover.end)):
            readings: list[tuple[str, str]] = []
            if "him" in kinds or "it" in kinds:
                readings += _last_named(lattice, at, is_player="him" in kinds)
            if UNKNOWN in kinds and (respelt := respelt + 1) < _MOST_RESPELT:
                near = phrasebook.nearest(kinds[UNKNOWN], is_alone=len(lattice.tokens) < 3)
                readings += phrasebook.entries.get(near or "", ())
                if player := lattice.names.nearest(kinds[UNKNOWN]):
                    readings += [(PLAYER, player.token), ("{owner}", player.token)]
            if kinds.keys().isdisjoint((*phrasebook.telling, PLAYER, *NOT_AN_ORDER)):
                readings += [("lead", ""), ("glue", ""), ("tail", "")]
            for kind, value in readings:
                lattice.link(at, kind, at + 1, value)


def run_on(lattice: Lattice, leftovers: Iterable[Leftover]) -> None:
    """In these, let a new order begin with no punctuation before it: "jail cy bang bob end"."""
    for leftover in (each for each in leftovers if not each.unknown):
        for at, kinds in list(lattice.phrases(leftover.start, leftover.end))[1:]:
            if not lattice.phrasebook.order_words.isdisjoint(kinds):
                lattice.link(at, "follows", at + 1)


def _last_named(lattice: Lattice, before: int, *, is_player: bool) -> list[tuple[str, str]]:
    for _, kinds in reversed(list(lattice.phrases(max(before - 60, 0), before))):
        if is_player and PLAYER in kinds and ME not in kinds:
            return [(PLAYER, kinds[PLAYER]), ("{owner}", kinds[PLAYER])]
        if not is_player and any(kinds.get(kind) for kind in lattice.phrasebook.telling):
            return [(kind, value) for kind, value in kinds.items() if value]
    return []


def _mentions(lattice: Lattice) -> dict[str, int]:
    """Each card, other player and kind of order that is named, with its last place."""
    return {
        value or kind: at
        for at, kinds in lattice.phrases(0, len(lattice.tokens))
        for kind, value in kinds.items()
        if kind in lattice.phrasebook.order_words or (kind == PLAYER and ME not in kinds)
    }


def by_shared_words(lattice: Lattice, moves: Sequence[str]) -> list[tuple[str, set[int], bool]]:
    """The moves that share a word with the message, the likeliest first.

    Each comes with the places of those words, and whether all that it names is there.
    """
    said, verbs, ranked = _mentions(lattice), lattice.phrasebook.order_words, []
    for move in moves[:_MOST_MOVES]:
        names = lattice.names
        words = set(_mentions(Lattice(scan(move, names), lattice.phrasebook, names, None, 0)))
        needed = words - verbs or words
        if places := {said[word] for word in words if word in said}:
            latest = sorted((said.get(word, -1) for word in needed), reverse=True)
            is_whole = needed <= said.keys() or (words <= verbs and bool(places))
            ranked.append(((is_whole, latest, len(places)), (move, places, is_whole)))
    return [each for _, each in sorted(ranked, key=lambda each: each[0], reverse=True)]
