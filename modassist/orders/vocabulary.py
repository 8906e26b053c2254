"""Words and phrases, and the kind of token that each stands for."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import takewhile
from operator import methodcaller
from typing import Any, NamedTuple, TypeAlias


class Token(NamedTuple):
    kind: str
    text: str
    """As it was typed."""
    value: Any = None
    """The player of a name, the int of a number, or whatever the vocabulary gives."""
    line: int = 0
    after: str = ""
    """What parts it from the token before: nothing, one of `, : ( . ;`, and, but, so or then."""
    lead: str = ""
    """The filler word just before it, in lower case, such as "at" or "with"."""


Term: TypeAlias = tuple[str, str, Any]
"""A phrase in plain words, its kind and its value."""
_DRAWN_OUT = re.compile(r"([a-z])\1{2,}")
_RESPELT_LENGTHS = range(4, 14)
_LONG_WORD = 9
_NO_TYPOS = ("bali", "bets", "brat", "busy", "cats", "fries", "garb", "garbs", "goal", "sang")


def terms(kind: str, phrases: str | Iterable[str], value: Any = None) -> list[Term]:
    """Phrases that all mean the same: `terms("card", "bang|real bullet", BANG)`.

    Put spaces between words and around any mark, and leave out hyphens.
    """
    text = plain_word(phrases if isinstance(phrases, str) else "|".join(phrases))
    tidy = " ".join(text.split()).replace(" |", "|").replace("| ", "|")
    return [(phrase, kind, value) for phrase in tidy.split("|") if phrase]


def plain_word(word: str) -> str:
    return word.casefold().replace("'", "")


def _clippings(word: str) -> list[str]:
    """Without one of its inner letters. The last ones tell "investigator" from "investigate"."""
    return [word[:at] + word[at + 1 :] for at in range(1, len(word) - 2)]


class Vocabulary:
    """A later term replaces an earlier one, so a game can give a common word its own meaning."""

    def __init__(self, known: Iterable[Term], game_kinds: Collection[str]) -> None:
        self.game_kinds = frozenset(game_kinds)
        """The kinds that are never small talk: words with one are an order, or are refused."""
        self._terms = {term[0]: term for term in known}
        self._words = set(" ".join(self._terms).split())
        self._longest = 1 + max(map(methodcaller("count", " "), self._terms), default=0)

    def has(self, word: str) -> bool:
        """Whether the word is a number, or a part of any phrase."""
        return plain_word(word) in self._words or word[:1].isdigit()

    def kind_of(self, word: str) -> str:
        term = self._terms.get(plain_word(word))
        return term[1] if term else "unknown"

    def _key(self, typed: str) -> str:
        """The word as it is listed, even if it is drawn out or jumbled: "baaang", "clcik"."""
        word = "we" if typed.lower() == "we're" else plain_word(typed)  # not "were"
        if word in self._words:
            return word
        if not _DRAWN_OUT.search(word):
            return self._respelt(word) if len(word) in _RESPELT_LENGTHS and word.isalpha() else word
        shortened = (_DRAWN_OUT.sub(letters, word) for letters in (r"\1", r"\1\1"))
        return next((each for each in shortened if each in self._words), word)

    def _respelt(self, word: str) -> str:
        """The game's word, if two letters are swapped, or one is wrong in a long word."""
        if word in _NO_TYPOS:
            return word
        for at in range(1, len(word) - 1):
            swapped = word[:at] + word[at + 1] + word[at] + word[at + 2 :]
            if self.kind_of(swapped) in self.game_kinds:
                return swapped
        if len(word) < _LONG_WORD - 1:
            return word
        near = (self._clipped.get(each) for each in (word, *_clippings(word)))
        return next(filter(None, near), word)

    @cached_property
    def _clipped(self) -> dict[str, str]:
        long = (word for word in self._words if len(word) >= _LONG_WORD and word[-3:] != "ing")
        return {
            each: word
            for word in sorted(long)
            if self.kind_of(word) in self.game_kinds
            for each in (word, *_clippings(word))
        }

    def look_up(self, scanned: Sequence[Token]) -> Iterator[Token]:
        """Give scanned words their meanings, the longest phrase first."""
        keys = [self._key(each.text) if each.kind in ("word", "mark") else "" for each in scanned]
        at = 0
        while at < len(scanned):
            token, length = scanned[at], 1
            known = list(takewhile(self._words.__contains__, keys[at : at + self._longest]))
            for size in range(len(known), 0, -1):
                if term := self._terms.get(" ".join(known[:size])):
                    text = " ".join(each.text for each in scanned[at : at + size])
                    token, length = Token(term[1], text, term[2], token.line), size
                    break
            if token.kind == "word":
                is_number = token.text.isdecimal() and len(token.text) < 10
                kind, value = ("number", int(token.text)) if is_number else ("unknown", None)
                token = token._replace(kind=kind, value=value)
            if token.kind != "mark":
                yield token
            at += length
