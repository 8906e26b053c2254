"""Says why a message gave no order, and names the word that failed."""

from collections.abc import Sequence
from itertools import pairwise

from modassist.engine import Player
from modassist.errors import AmbiguousError, OrderError, UnreadableError, listed
from modassist.orders.lattice import NUMBER, PLAYER, UNKNOWN, Lattice
from modassist.orders.leftovers import Leftover
from modassist.orders.matching import matches
from modassist.orders.meanings import Meanings
from modassist.orders.order import Order, Rank, UnknownNameError

_TAKE_BACKS = ("unmeant", "take-back", "instead")
_INDEFINITE = ("negation", "hedge", "condition", "unmeant", "take-back")
_OBJECTS = ("article", "him", "it", NUMBER, PLAYER, UNKNOWN)
"""The kinds of word that follow the verb of an order."""
_LONGEST_NAME = 3
_FEWEST_WORDS_OF_PROSE = 8


def quoted(text: str) -> str:
    text = " ".join(text.split())
    return f'"{text[:80]}{"..." if len(text) > 80 else ""}"'


def refusal(
    lattice: Lattice, meanings: Meanings, player: Player, leftovers: Sequence[Leftover]
) -> OrderError | None:
    """None if it is mere talk."""
    attempts = [each for each in leftovers if _is_an_attempt(lattice, each)]
    if not attempts:
        return None
    verbs = lattice.phrasebook.verbs
    leftover = max(attempts, key=lambda e: (len(e.game_words), e.has(*verbs), len(e.names)))
    text, advice = (
        quoted(lattice.lines[leftover.line].text),
        meanings.advice(player, leftover.kinds),
    )
    for at, kinds in lattice.phrases(leftover.start, leftover.end):
        if not kinds.keys().isdisjoint(_INDEFINITE):
            word = quoted(lattice.text(at, max(lattice.ends(at, *_INDEFINITE))))
            return AmbiguousError(f"{text} is not definite, because of {word}. {advice}")
    if len(leftover.names) == 1:
        advice = advice.replace("NAME", min(leftover.names))
    if slip := misspelling(lattice, leftover, advice):
        return slip
    if not leftover.unknown:
        return UnreadableError(f"{text} is not one whole order. {advice}")
    words = listed(map(quoted, leftover.unknown[:3]))
    return UnreadableError(f"{text} is unclear because of {words}. {advice}")


def is_talk(
    lattice: Lattice, leftovers: Sequence[Leftover], on_file: Sequence[Order], *, is_asked: bool
) -> bool:
    """Whether the words of the game come up only in passing.

    Most of a game's verbs are everyday words, so one of them alone does not make an order. Nor is
    "wrong" or "wait" a take-back, unless there are orders `on_file` to take back. "I have a
    Missed!" may be an answer only while the player `is_asked` something.
    """
    attempts = [each for each in leftovers if _is_an_attempt(lattice, each)]
    attempts = [each for each in attempts if is_asked or not each.has("holding")]
    is_short = sum(len(each.text.split()) for each in leftovers) < _FEWEST_WORDS_OF_PROSE
    is_terse = is_short or len(attempts) == len(leftovers)
    if is_terse and any(map(_is_about_a_move, attempts)):
        return False
    may_take_back = any(is_terse or each.rank is not Rank.STANDING for each in on_file)
    if may_take_back and any(each.has(*_TAKE_BACKS, "negation") for each in attempts):
        return False
    about_others = {each.sentence for each in leftovers if each.is_about_others}
    return not any(_is_worded_as_an_order(lattice, each, about_others) for each in attempts)


def _is_about_a_move(leftover: Leftover) -> bool:
    """It names a card, a move or another player, or is a verb by itself: "I shoot"."""
    is_a_lone_verb = len(leftover.content) == 1 and not leftover.has(*_TAKE_BACKS)
    return bool(leftover.game_words or leftover.names) or is_a_lone_verb


def _is_worded_as_an_order(lattice: Lattice, leftover: Leftover, about_others: set[int]) -> bool:
    """As "I grab the shiny thing" is. "Take me out" and "Bob cheats, one BANG a turn" are not."""
    phrasebook = lattice.phrasebook
    is_a_remark = leftover.has("auxiliary") or leftover.sentence in about_others
    is_own_move = leftover.has("speaker", "my", "him")
    is_own_move |= leftover.content_begins_with(*phrasebook.order_words)
    if leftover.game_words and (is_own_move or not is_a_remark):
        return True
    phrases = (each for each in leftover.phrases if not _links_verb_and_object(each))
    has_object = not leftover.has("negation") and any(
        not verb.keys().isdisjoint(phrasebook.verbs) and _may_point_at_something(following)
        for verb, following in pairwise(phrases)
    )
    return has_object or misspelling(lattice, leftover) is not None


def _links_verb_and_object(kinds: dict[str, str]) -> bool:
    """As in "aim at Fatso" and "my pick is the vase", but not in "I want to talk"."""
    return "auxiliary" in kinds or ("glue" in kinds and "lead" not in kinds)


def _may_point_at_something(kinds: dict[str, str]) -> bool:
    """As "the vase" or "Fatso" may, at the table. "A refund" is nothing in particular."""
    return "a" not in kinds and not kinds.keys().isdisjoint(_OBJECTS)


def _is_an_attempt(lattice: Lattice, leftover: Leftover) -> bool:
    """Questions, and what is told of the past or of others, are talk."""
    if leftover.has(*_TAKE_BACKS) and not (lattice.questions and leftover.begins_with("speaker")):
        return True  # but not "Does it stack? I forget."
    if leftover.is_question or leftover.has("past") or leftover.is_about_others:
        return False
    is_short = len(leftover.content) < _LONGEST_NAME
    is_misspelt = is_short and any(map(lattice.phrasebook.nearest, leftover.unknown))
    return bool(leftover.game_words) or is_misspelt or leftover.has(*lattice.phrasebook.verbs)


def misspelling(lattice: Lattice, leftover: Leftover, advice: str = "") -> OrderError | None:
    """The error to give if its unknown words stand for a player or a card.

    Without `advice` to add, or after "a" or "the", an unknown word is taken for a name only if it
    is close to a player's.
    """
    phrasebook, text = lattice.phrasebook, quoted(lattice.lines[leftover.line].text)
    unknown = [
        at
        for at, kinds in lattice.phrases(leftover.start, leftover.end)
        # A character who is not in the game is known, but is nobody's name.
        if UNKNOWN in kinds or (_is_a_name(kinds) and phrasebook.telling.isdisjoint(kinds))
    ]
    if not unknown or unknown[-1] - unknown[0] >= _LONGEST_NAME:
        return None
    word = lattice.text(unknown[0], unknown[-1] + 1)
    if _fits_a_name(lattice, leftover, unknown):
        if len(players := lattice.names.beginning_with(word)) > 1:
            names = listed((each.name for each in players), "or")
            return AmbiguousError(f"{text} could mean {names}. Write the whole name.")
        is_a_thing = lattice.has(unknown[0] - 1, "article") and word.islower()
        if hint := lattice.names.suggest(word).strip() or ("" if is_a_thing else advice):
            return UnknownNameError(f"{text} names nobody in this game. {hint}", word)
    if (
        len(leftover.content) <= _LONGEST_NAME
        and not unknown[1:]
        and (near := phrasebook.nearest(word))
    ):
        cards = (
            value for kind, value in phrasebook.entries.get(near, ()) if kind in phrasebook.telling
        )
        meant = next(filter(None, cards), near)
        return UnreadableError(
            f"{text} is unclear because of {quoted(word)}. Did you mean {meant}?"
        )
    return None


def _is_a_name(kinds: dict[str, str]) -> bool:
    return PLAYER not in kinds and all(value[:1].isupper() for value in kinds.values())


def _fits_a_name(lattice: Lattice, leftover: Leftover, unknown: Sequence[int]) -> bool:
    """Whether it would be an order with a player in place of the unknown words."""
    edges = lattice.edges[unknown[0]]
    for kind in (PLAYER, "{owner}"):
        lattice.link(unknown[0], kind, unknown[-1] + 1)
    situations = {each for form in lattice.phrasebook.forms for each in form.situations}
    found = matches(lattice, leftover.start, situations)
    fits = any(each.end >= leftover.end and not each.is_bare for each in found)
    lattice.edges[unknown[0]] = {kind: edges[kind] for kind in edges.keys() - {PLAYER, "{owner}"}}
    return fits and not leftover.names
