"""The patterns of a phrase book, such as `shoot {player} (with {card})?`."""

import re
from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

_PART = re.compile(r"\{[^{}]*\}|[()|?*+]|[^\s{}()|?*+]+")
_SLOT = re.compile(r"\{([+*]?)(?:(\w+):)?(\w+)([+*]?)\}")
JOINS = (",", ".", "~", "=")


class Term(NamedTuple):
    """A word, any phrase of a list, or a slot."""

    kind: str
    role: str = ""
    """For a slot: the name by which the form's key uses its value."""
    before: str = ""
    """ "+" if it adds to the value before it, and "*" if it says how many of that there are."""
    joined_by: str = ""
    """The same, for the value after it."""


class Join(NamedTuple):
    """A place where the order may go on past a comma or a full stop; or, for "=", no word."""

    sign: str


class Row(NamedTuple):
    parts: tuple["Pattern", ...]


class Either(NamedTuple):
    parts: tuple["Pattern", ...]


class Repeat(NamedTuple):
    part: "Pattern"
    sign: str


Pattern: TypeAlias = Term | Join | Row | Either | Repeat


def parse(text: str, named: Mapping[str, Pattern]) -> Pattern:
    """`named` are the patterns that a word in it may stand for. Raises ValueError."""
    words = _PART.findall(text)[::-1]

    def either() -> Pattern:
        rows = [row()]
        while words and words[-1] == "|":
            words.pop()
            rows.append(row())
        return Either(tuple(rows)) if rows[1:] else rows[0]

    def row() -> Pattern:
        parts: list[Pattern] = []
        while words and words[-1] not in "|)":
            if (word := words.pop()) in "?*+" and parts:
                parts.append(Repeat(parts.pop(), word))
            elif word == "(":
                parts.append(either())
                if not words or words.pop() != ")":
                    raise ValueError(f'"{text}" lacks a ")".')
            elif slot := _SLOT.fullmatch(word):
                parts.append(Term(f"{{{slot[3]}}}", slot[2] or slot[3], slot[1], slot[4]))
            else:
                parts.append(Join(word) if word in JOINS else named.get(word) or Term(word))
        return Row(tuple(parts)) if len(parts) != 1 else parts[0]

    pattern = either()
    if words:
        raise ValueError(f'"{text}" has a ")" too many.')
    return pattern


def plain_words(text: str) -> set[str]:
    """The words of a pattern that are neither slots nor signs of the pattern language."""
    words = set(_PART.findall(text)).difference(JOINS, "()|?*+")
    return {word for word in words if word[0] != "{"}


def needs_of(pattern: Pattern) -> list[frozenset[str]]:
    """A text can match only if it has one kind from each of these."""
    if isinstance(pattern, Term):
        return [frozenset([pattern.kind])]
    if isinstance(pattern, Row):
        return [need for part in pattern.parts for need in needs_of(part)]
    if isinstance(pattern, Either):
        needs = [needs_of(part) for part in pattern.parts]
        return [frozenset().union(*(each[0] for each in needs))] if all(needs) else []
    return needs_of(pattern.part) if isinstance(pattern, Repeat) and pattern.sign == "+" else []
