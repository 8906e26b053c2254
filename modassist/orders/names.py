"""Finds players in a text, by name, alias or unique prefix."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from unicodedata import combining, normalize

from modassist.engine import Player, fold
from modassist.engine.notation import quote
from modassist.errors import did_you_mean
from modassist.orders.order import Aliases

# Scripts that are written without spaces have no word edges to look for.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_TIDY = str.maketrans("‘’‚“”„«»", '\'\'\'"""""', "\u2060\ufeff\u200b\u200e\u200f\u00ad\ufe0f")


def tidy(text: str) -> str:
    """One line with plain quotation marks, single spaces and no invisible characters."""
    if "&" in text:
        from html import unescape

        text = re.sub(r"&#?\w{2,6};", lambda found: unescape(found[0]), text)
    if not text.isascii():
        text = text.translate(_TIDY)
        # Word by word, since a long run of accents takes quadratic time.
        text = re.sub(r"\S{1,500}", lambda word: normalize("NFKC", word[0]), text)
    return " ".join(text.split())


def letter_in(text: str) -> str:
    """A pattern for one letter of a word. That for all scripts is slow to compile."""
    return r"[^\W_]" if text.isascii() else rf"(?-i:[^\W_{_UNSPACED}])"


def likeness(name: str) -> str:
    """Equal for two names that the reader cannot tell apart. To it, a Turkish i is an i."""
    return fold(tidy(name).replace("ı", "i").replace("İ", "i"))


class Names:
    """Every spelling that stands for exactly one player."""

    def __init__(self, *tiers: Iterable[tuple[str, Player]]) -> None:
        """Where two spellings are the same, the earlier tier wins."""
        self.players: dict[str, Player] = {}
        self.spelt: dict[str, str] = {}
        for tier in tiers:
            claims: dict[str, set[Player]] = {}
            for spelling, player in tier:
                text = tidy(spelling)
                claims.setdefault(fold(text), set()).add(player)
                self.spelt.setdefault(fold(text), text)
            for key, (player, *rivals) in claims.items():
                if key and not rivals:
                    self.players.setdefault(key, player)
        # A pattern for each initial, since compiling one for all costs more than a message needs.
        self._by_initial: dict[str, tuple[str, ...]] = {}
        for key in sorted(self.players, key=len, reverse=True):
            initial = _initial(self.spelt[key][0])
            self._by_initial[initial] = (*self._by_initial.get(initial, ()), self.spelt[key])

    @classmethod
    def of(cls, players: Sequence[Player], *aliases: Aliases) -> "Names":
        exact = [(player.name, player) for player in players]
        others = [
            [(name, who) for who, names in each.items() for name in names] for each in aliases
        ]
        every = [*exact, *(pair for tier in others for pair in tier)]
        quoted = [(quote(name), player) for name, player in every]
        loose = [(variant, player) for name, player in every for variant in _variants(name)]
        return cls(exact, quoted[: len(exact)], *others, quoted, loose)

    def match(self, text: str, at: int) -> tuple[Player, int] | None:
        """The player whose name begins here, and where it ends."""
        spellings = self._by_initial.get(_initial(text[at : at + 1]))
        if spellings and (found := _any_of(spellings, letter_in(text)).match(text, at)):
            return self.players[fold(spellings[(found.lastindex or 1) - 1])], found.end()
        return None

    def beginning_with(self, word: str) -> list[Player]:
        """Those whose name begins with this word, or has it as one of its parts."""
        start = fold(word)
        found = (
            player
            for key, player in self.players.items()
            if start in key and (key.startswith(start) or start in _parts(self.spelt[key]))
        )
        return sorted(set(found), key=lambda player: player.seat)

    def nearest(self, word: str) -> Player | None:
        from difflib import get_close_matches

        found = get_close_matches(fold(word[:100]), self.players, n=1, cutoff=0.7)
        return self.players[found[0]] if found and len(word) > 2 else None

    def suggest(self, word: str) -> str:
        """A "Did you mean" sentence with a space in front, or nothing."""
        return did_you_mean(word, dict.fromkeys(each.name for each in self.players.values()))


def _parts(name: str) -> list[str]:
    """Its words, also where only a capital or a digit parts them: DarkOrionFox, BigAl77."""
    return re.split(r"[\W_]+", fold(re.sub(r"(?<=[a-z])(?=[A-Z\d])", " ", name)))


def _variants(name: str) -> list[str]:
    """Without accents, and with other spacing: Zoe, Mr X, OldTom, Big Al 77."""
    bare = "".join(letter for letter in normalize("NFKD", name) if not combining(letter))
    parts = re.split(r"[ ._-]+", tidy(name).strip("."))
    joined = [joint.join(parts) for joint in (" ", "", "_", "-")] if all(parts) else []
    if (apart := re.sub(r"(?<=[a-z])(?=[A-Z\d])", " ", name)) != name:
        joined.append(apart)
    return [bare, *joined]


@lru_cache(maxsize=5_000)
def _initial(character: str) -> str:
    """The same for a name and for any text that its pattern matches."""
    return "_" if character and character in "\\_*[]~`" else likeness(character)


@lru_cache(maxsize=500)
def _any_of(spellings: tuple[str, ...], letter: str) -> re.Pattern[str]:
    choices = "|".join(f"({_pattern(each)})" for each in spellings)
    ends_here = rf"(?!(?<={letter})(?:'(?!s\b|ll\b))?{letter})"
    return re.compile(f"(?:{choices}){ends_here}", re.IGNORECASE)


def _pattern(spelling: str) -> str:
    # Markdown editors put a backslash before a mark.
    marks = (rf"\\?{re.escape(each)}" if each in "_*[]~`" else re.escape(each) for each in spelling)
    return "".join(marks)
