"""A game's `orders.toml`, on top of the English that all games share."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

import tomli

from modassist.errors import ModassistError
from modassist.orders.meanings import Meanings
from modassist.orders.patterns import Pattern, needs_of, parse, plain_words

ENGLISH = Path(__file__).with_name("english.toml")
_WORD = re.compile(r"(?<!\S)-\d+|[^\W_]+|[^\w\s]")
_DRAWN_OUT = re.compile(r"([a-z])\1{2,}")
_RESPELT_LENGTHS = range(4, 14)
_LONG_WORD = 8


class Form(NamedTuple):
    key: str
    """What it means, such as "play BANG! at {player}". Empty for words that need no order."""
    pattern: Pattern
    situations: frozenset[str]
    needs: list[frozenset[str]]
    """It can match only where there is a word of each of these sets of kinds."""


def plain(word: str) -> str:
    return word.casefold().replace("'", "")


class Phrasebook:
    def __init__(self, documents: Iterable[dict[str, Any]], meanings: type[Meanings]) -> None:
        self.entries: dict[str, list[tuple[str, str]]] = {}
        """For each phrase, its kinds, each with a value if it is a slot."""
        self.forms: list[Form] = []
        self.telling: set[str] = set()
        """The kinds of word that are never small talk."""
        self.verbs: set[str] = set()
        """The kinds of verb that the game has."""
        self._beginnings: set[str] = set()
        names = {value: list(more) for value, more in meanings.spellings().items()}
        slots = {slot: list(values) for slot, values in meanings.slots().items()}
        named: dict[str, Pattern] = {}
        lists: set[str] = set()
        used: set[str] = set()  # the words in patterns that name no part

        def pattern(text: str) -> Pattern:
            used.update(plain_words(text) - named.keys())
            return parse(text, named)

        for place, document in enumerate(documents):
            self.verbs.update(document.get("verbs", ()) if place else ())
            self.telling.update(_phrases(document.get("telling", "")))
            for kind, phrases in document.get("words", {}).items():
                self._add(_phrases(phrases), kind)
            for kind, phrases in document.get("verbs", {}).items():
                self._add((form for each in _phrases(phrases) for form in _inflected(each)), kind)
            lists.update(document.get("words", ()), document.get("verbs", ()))
            for slot, values in document.get("slots", {}).items():
                for value, phrases in values.items():
                    self._add(_phrases(phrases), f"{{{slot}}}", value)
            for value, phrases in document.get("names", {}).items():
                names.setdefault(value, []).extend(_phrases(phrases))
            for name, text in document.get("parts", {}).items():
                named[name] = pattern(text)
            self.forms += _forms(document.get("forms", {}), pattern)
        for slot, values in slots.items():
            for value in values:
                self._add((value, *names.get(value, ())), f"{{{slot}}}", value)
        for word in used - lists:  # it stands for itself
            self._add([word], word)
        self.order_words = self.telling | self.verbs
        """The kinds of word that an order can be told by."""
        self.words = set(" ".join(self.entries).split())

    def _add(self, phrases: Iterable[str], kind: str, value: str = "") -> None:
        for phrase in phrases:
            words = _words_of(phrase)
            if (kind, value) not in (entry := self.entries.setdefault(" ".join(words), [])):
                entry.append((kind, value))
            for length in range(1, len(words)):
                self._beginnings.add(" ".join(words[:length]))

    def goes_on(self, words: str) -> bool:
        """Whether a longer phrase begins with these."""
        return words in self._beginnings

    def has(self, word: str, *kinds: str) -> bool:
        return any(kind in kinds for kind, _ in self.entries.get(word, ()))

    @cached_property
    def unsettled_stems(self) -> tuple[str, ...]:
        """The beginnings of words that suggest that the sender has not made up their mind."""
        return tuple(
            word for word, kinds in self.entries.items() if ("unsettled-stem", "") in kinds
        )

    def spelt(self, typed: str) -> str:
        """The word as it is listed, even if it is drawn out or has a slip: "baaang", "clcik"."""
        word = "we" if typed.lower() == "we're" else plain(typed)  # not "were"
        if word in self.words or not word.isalpha():
            return word
        if word.endswith("in") and f"{word}g" in self.words:
            return f"{word}g"
        if _DRAWN_OUT.search(word):
            shortened = (_DRAWN_OUT.sub(letters, word) for letters in (r"\1", r"\1\1"))
            return next((each for each in shortened if each in self.words), word)
        if len(word) not in _RESPELT_LENGTHS:
            return word
        inner = range(1, len(word) - 1)
        swapped = (word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in inner)
        if found := next((each for each in swapped if self.has(each, *self.telling)), None):
            return found
        clippings = _clippings(word) if len(word) >= _LONG_WORD else ()
        near = map(self._long_words.get, clippings)
        return next(filter(None, near), word)

    def nearest(self, word: str, *, is_alone: bool = False) -> str | None:
        """The game word that an unknown one may be a misspelling of."""
        from difflib import get_close_matches

        alike = [each for each in self._spellings if each[0] == word[0].lower()]
        shortest, likeness = (4, 0.75) if is_alone else (5, 0.8)
        if len(word) < shortest:
            return None
        return next(iter(get_close_matches(plain(word[:30]), alike, 1, likeness)), None)

    @cached_property
    def _spellings(self) -> list[str]:
        telling = [words for words in self.entries if self.has(words, *self.telling)]
        values = {v for words in telling for kind, v in self.entries[words] if kind in self.telling}
        parts = (part for value in values for part in _words_of(value))
        return sorted(each for each in {*parts, *self.telling} if each[3:] and each in self.words)

    @cached_property
    def _long_words(self) -> dict[str, str]:
        """The long game words, by each of their clippings."""
        long = (word for word in self.words if len(word) > _LONG_WORD and word[-3:] != "ing")
        telling = (word for word in sorted(long, reverse=True) if self.has(word, *self.telling))
        return {each: word for word in telling for each in _clippings(word)}


@cache
def phrasebook_of(meanings: type[Meanings]) -> Phrasebook:
    try:
        return Phrasebook(map(document, (ENGLISH, *meanings.files)), meanings)
    except (ValueError, OSError) as error:
        raise ModassistError(f"{meanings.files[-1]} cannot be used: {error}") from None


@cache
def document(path: Path) -> dict[str, Any]:
    return tomli.loads(path.read_text("utf-8-sig"))


def _forms(
    table: dict[str, Any], parsed: Callable[[str], Pattern], situations: str = ""
) -> Iterator[Form]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _forms(value, parsed, f"{situations} {key}")
            continue
        for text in [value] if isinstance(value, str) else value:
            pattern = parsed(text)
            yield Form(key, pattern, frozenset(situations.split()), needs_of(pattern))


def _phrases(listed: str | list[str]) -> list[str]:
    """A list, or one text with commas between the phrases."""
    phrases = listed.split(",") if isinstance(listed, str) else listed
    return [phrase.strip() for phrase in phrases if phrase.strip()]


def _words_of(phrase: str) -> list[str]:
    phrase = plain(phrase)
    if phrase.replace(" ", "").isalnum():
        return phrase.split()
    return _WORD.findall(re.sub(r"(?<=\w)-(?=\w)", " ", phrase))


def _inflected(phrase: str) -> list[str]:
    """With "grabs" and "grabbing" for "grab". Forms that are no English do no harm."""
    verb, space, rest = phrase.partition(" ")
    third = verb + ("es" if verb.endswith(("s", "h", "o")) else "s")
    stems = [verb[:-1]] if verb.endswith("e") else [verb, verb + verb[-1]]
    return [form + space + rest for form in (verb, third, *(stem + "ing" for stem in stems))]


def _clippings(word: str) -> list[str]:
    """Itself, and without one inner letter. The last letters stay, since they give the sense."""
    return [word, *(word[:at] + word[at + 1 :] for at in range(1, len(word) - 2))]
