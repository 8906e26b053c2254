"""Says why a message gave no order, and names the word that failed."""

from collections.abc import Sequence

from modassist.engine import Player
from modassist.errors import AmbiguousError, OrderError, UnreadableError, listed
from modassist.orders.doubts import Remark, questions
from modassist.orders.lattice import PLAYER, UNKNOWN, Lattice
from modassist.orders.matching import matches
from modassist.orders.meanings import Meanings
from modassist.orders.order import UnknownNameError

_TAKE_BACKS = ("unmeant", "take-back", "instead")
_DANGERS = ("negation", "hedge", "condition", "unmeant", "take-back")
_LONGEST_NAME = 3


def quoted(text: str) -> str:
    text = " ".join(text.split())
    return f'"{text[:80]}{"..." * (len(text) > 80)}"'


def refusal(
    lattice: Lattice, meanings: Meanings, player: Player, remarks: Sequence[Remark]
) -> OrderError | None:
    """None if it is mere talk."""
    own, asking = lattice.book.own, questions(lattice)
    attempts = [each for each in remarks if _is_an_attempt(lattice, each, asking)]
    if not attempts:
        return None
    remark = max(attempts, key=lambda each: (len(each.things), each.has(*own), len(each.names)))
    text, advice = quoted(lattice.lines[remark.line].text), meanings.advice(player, remark.kinds)
    for at, kinds in lattice.phrases(*remark.piece[:2]):
        if not kinds.keys().isdisjoint(_DANGERS):
            ends = (end for kind in _DANGERS for end, _ in lattice.edges[at].get(kind, ()))
            word = quoted(lattice.text(at, max(ends)))
            return AmbiguousError(f"{text} is not definite, because of {word}. {advice}")
    if len(remark.names) == 1:
        advice = advice.replace("NAME", min(remark.names))
    if slip := misspelling(lattice, remark, advice):
        return slip
    if not remark.unknown:
        return UnreadableError(f"{text} is not one whole order. {advice}")
    words = listed(map(quoted, remark.unknown[:3]))
    return UnreadableError(f"{text} is unclear because of {words}. {advice}")


def _is_an_attempt(lattice: Lattice, remark: Remark, asking: set[int]) -> bool:
    """Questions, and what is told of the past or of others, are talk."""
    if remark.has(*_TAKE_BACKS) and not (asking and remark.opens("speaker")):
        return True  # but not "Does it stack? I forget."
    if remark.sentence in asking or remark.has("past") or remark.is_about_others:
        return False
    is_short = len(remark.said) < _LONGEST_NAME
    is_misspelt = is_short and any(map(lattice.book.nearest, remark.unknown))
    return bool(remark.things) or is_misspelt or remark.has(*lattice.book.own)


def misspelling(lattice: Lattice, remark: Remark, advice: str = "") -> OrderError | None:
    """If its unknown words stand for a player or a card. With no `advice`, only a near miss."""
    book, text = lattice.book, quoted(lattice.lines[remark.line].text)
    unknown = [
        at
        for at, kinds in lattice.phrases(*remark.piece[:2])
        # A character who is not in the game is known, but is nobody's name.
        if UNKNOWN in kinds or (_is_a_name(kinds) and book.telling.isdisjoint(kinds))
    ]
    if not unknown or unknown[-1] - unknown[0] >= _LONGEST_NAME:
        return None
    word = lattice.text(unknown[0], unknown[-1] + 1)
    if _fits_a_name(lattice, remark, unknown):
        if len(players := lattice.names.beginning_with(word)) > 1:
            names = listed((each.name for each in players), "or")
            return AmbiguousError(f"{text} could mean {names}. Write the whole name.")
        if hint := lattice.names.suggest(word).strip() or advice:
            return UnknownNameError(f"{text} names nobody in this game. {hint}", word)
    if len(remark.said) <= _LONGEST_NAME and not unknown[1:] and (near := book.nearest(word)):
        cards = (value for kind, value in book.entries.get(near, ()) if kind in book.telling)
        meant = next(filter(None, cards), near)
        return UnreadableError(
            f"{text} is unclear because of {quoted(word)}. Did you mean {meant}?"
        )
    return None


def _is_a_name(kinds: dict[str, str]) -> bool:
    return PLAYER not in kinds and all(value[:1].isupper() for value in kinds.values())


def _fits_a_name(lattice: Lattice, remark: Remark, unknown: Sequence[int]) -> bool:
    """Whether it would be an order with a player in place of the unknown words."""
    edges = lattice.edges[unknown[0]]
    for kind in (PLAYER, "{owner}"):
        lattice.link(unknown[0], kind, unknown[-1] + 1)
    situations = {each for form in lattice.book.forms for each in form.situations}
    found = matches(lattice, remark.piece.start, situations)
    fits = any(each.end >= remark.piece.end and not each.is_bare for each in found)
    lattice.edges[unknown[0]] = {kind: edges[kind] for kind in edges.keys() - {PLAYER, "{owner}"}}
    return fits and not remark.names
