"""Cards, characters and events by name, in any letter case and with any punctuation."""

from functools import cache, lru_cache
from unicodedata import normalize

from modassist.errors import UnreadableError, did_you_mean, listed
from modassist.rules.bang.catalogue import CHARACTERS, KINDS, MODIFIERS
from modassist.rules.bang.units import (
    NO_EVENT,
    NOBODY,
    RANKS,
    SUITS,
    Card,
    Character,
    Kind,
    Modifier,
)

_SUIT_SIGNS = str.maketrans("♠♥♦♣♤♡♢♧", "SHDCSHDC")
AS_WRITTEN = {card.text: card for kind in KINDS for card in (kind.bare, *kind.faces.values())}


@lru_cache(maxsize=1024)
def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, normalize("NFKD", text.translate(_SUIT_SIGNS)).casefold()))


@cache
def _kinds() -> dict[str, Kind]:
    return {_letters(name): kind for kind in KINDS for name in (kind.name, *kind.other_names)}


@cache
def _corners() -> dict[str, str]:
    """Each spelling of a rank and suit, such as "6h" and "6ofhearts"."""
    in_words = {"J": "jack", "Q": "queen", "K": "king", "A": "ace"}
    return {
        f"{rank_text}{suit_text}".lower(): rank + suit
        for rank in RANKS
        for rank_text in (rank, in_words.get(rank, rank))
        for suit, word in SUITS.items()
        for suit_text in (suit, word, f"of{word}")
    }


def card_named(text: str) -> Card:
    """`Beer 6H`, or a bare name."""
    if card := AS_WRITTEN.get(text):
        return card
    letters = _letters(text)
    if kind := _kinds().get(letters):
        return kind.bare
    for name, kind in _kinds().items():
        if letters.startswith(name) and (corner := _corners().get(letters[len(name) :])):
            if corner not in kind.faces:
                copies = listed(kind.faces)
                raise UnreadableError(f"There is no {kind.name} {corner}. There is {copies}.")
            return kind.faces[corner]
    hint = did_you_mean(text, (kind.name for kind in KINDS))
    raise UnreadableError(f'There is no card called "{text[:100]}".{hint}')


@cache
def _characters() -> dict[str, Character]:
    return {_letters(character.name): character for character in (*CHARACTERS, NOBODY)}


def find_character(text: str) -> Character | None:
    return _characters().get(_letters(text))


def no_such_character(text: str) -> str:
    names = [character.name for character in CHARACTERS]
    part = [name for name in names if _letters(text) in map(_letters, name.split())]
    hint = f" Did you mean {listed(part, 'or')}?" if part else did_you_mean(text, names)
    return f'There is no character called "{text[:100]}".{hint}'


def event_named(text: str) -> Modifier:
    """In full, or by words that only one event has, such as "Fistful". "none" is no event."""
    words = set(map(_letters, text.split())) - {"the", "a", "of"}
    events = (*MODIFIERS, NO_EVENT)
    found = [each for each in events if _letters(each.name) == _letters(text)] or [
        each for each in events if words and words <= set(map(_letters, each.name.split()))
    ]
    if len(found) == 1:
        return found[0]
    hint = did_you_mean(text, (each.name for each in MODIFIERS))
    raise UnreadableError(f'There is no event called "{text[:100]}".{hint}')
