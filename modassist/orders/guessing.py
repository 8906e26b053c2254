"""Two looser ways to read, whose results are only ever offered."""

from collections.abc import Iterable, Iterator, Sequence

from modassist.orders.doubts import Remark
from modassist.orders.lattice import ME, PLAYER, UNKNOWN, Lattice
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
_MOST_RESPELT = 20
_MOST_MOVES = 300


def loosen(lattice: Lattice, remarks: Iterable[Remark]) -> None:
    """In these remarks let unknown words be passed over, and mend pronouns and misspellings."""
    book, respelt = lattice.book, 0
    for remark in remarks:
        for at, kinds in list(lattice.phrases(*remark.piece[:2])):
            if not kinds.keys().isdisjoint(("him", "it")):
                for kind, value in _last_named(lattice, at, is_player="him" in kinds):
                    lattice.link(at, kind, at + 1, value)
            if UNKNOWN in kinds and (respelt := respelt + 1) < _MOST_RESPELT:
                for kind, value in book.entries.get(
                    book.nearest(kinds[UNKNOWN], is_alone=len(lattice.tokens) < 3) or "", ()
                ):
                    lattice.link(at, kind, at + 1, value)
                if player := lattice.names.nearest(kinds[UNKNOWN]):
                    for kind in (PLAYER, "{owner}"):
                        lattice.link(at, kind, at + 1, player.token)
            if kinds.keys().isdisjoint((*book.telling, PLAYER, *NOT_AN_ORDER)):
                for kind in ("lead", "glue", "tail"):
                    lattice.link(at, kind, at + 1)


def run_on(lattice: Lattice, remarks: Iterable[Remark]) -> None:
    """In these remarks let a new order begin with no mark before it: "jail cy bang bob end"."""
    for remark in (each for each in remarks if not each.unknown):
        for at, kinds in list(lattice.phrases(*remark.piece[:2]))[1:]:
            if not kinds.keys().isdisjoint((*lattice.book.telling, *lattice.book.own)):
                lattice.link(at, "follows", at + 1)


def _last_named(lattice: Lattice, before: int, *, is_player: bool) -> list[tuple[str, str]]:
    for _, kinds in reversed(list(lattice.phrases(max(before - 60, 0), before))):
        if is_player and PLAYER in kinds and ME not in kinds:
            return [(PLAYER, kinds[PLAYER]), ("{owner}", kinds[PLAYER])]
        if not is_player and any(kinds.get(kind) for kind in lattice.book.telling):
            return [(kind, value) for kind, value in kinds.items() if value]
    return []


def mentions(lattice: Lattice, start: int, end: int) -> Iterator[tuple[int, str]]:
    """Each card, other player and kind of order that is named, with its place."""
    book = lattice.book
    for at, kinds in lattice.phrases(start, end):
        for kind, value in kinds.items():
            if kind in book.telling or kind in book.own or (kind == PLAYER and ME not in kinds):
                yield at, value or kind


def by_shared_words(lattice: Lattice, moves: Sequence[str]) -> list[tuple[str, set[int], bool]]:
    """The moves that share a word with the message, the likeliest first.

    Each comes with the places of those words, and whether all that it names is there.
    """
    said = {word: at for at, word in mentions(lattice, 0, len(lattice.tokens))}
    verbs = {*lattice.book.own, *lattice.book.telling}
    ranked = []
    for move in moves[:_MOST_MOVES]:
        own = Lattice(scan(move, lattice.names), lattice.book, lattice.names, None, 0)
        words = {word for _, word in mentions(own, 0, len(own.tokens))}
        needed = words - verbs or words
        if places := {said[word] for word in words if word in said}:
            latest = sorted((said.get(word, -1) for word in needed), reverse=True)
            is_whole = needed <= said.keys() or (words <= verbs and bool(places))
            ranked.append(((is_whole, latest, len(places)), (move, places, is_whole)))
    return [each for _, each in sorted(ranked, key=lambda each: each[0], reverse=True)]
