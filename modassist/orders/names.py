"""Finds players in a text, by name, alias or unique prefix."""

import html
import re
from collections.abc import Iterable, Sequence
from unicodedata import combining, normalize

from modassist.engine import Player, fold
from modassist.engine.notation import quote
from modassist.errors import did_you_mean
from modassist.orders.order import Aliases
from modassist.orders.vocabulary import Vocabulary

# Scripts that are written without spaces have no word edges to look for.
UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
LETTER = rf"(?-i:[^\W_{UNSPACED}])"  # slow to compile, so each pattern uses it sparingly
_NAME_END = rf"(?!(?<={LETTER})(?:'(?!s\b|ll\b))?{LETTER})"
_TIDY = str.maketrans("‘’‚“”„«»", '\'\'\'"""""', "\u2060\ufeff\u200b\u200e\u200f\u00ad\ufe0f")


def tidy(text: str) -> str:
    """One line with plain quotation marks, single spaces and no invisible characters."""
    text = re.sub(r"&#?\w{2,6};", lambda found: html.unescape(found[0]), text)
    text = text.translate(_TIDY)
    if not text.isascii():
        # Word by word, since a long run of accents takes quadratic time.
        text = re.sub(r"\S{1,500}", lambda word: normalize("NFKC", word[0]), text)
    return " ".join(text.split())


def likeness(name: str) -> str:
    """Equal for two names that the reader cannot tell apart. To it, a Turkish i is an i."""
    return fold(tidy(name).replace("ı", "i").replace("İ", "i"))


def is_plain(name: str, vocabulary: Vocabulary) -> bool:
    """Whether a name cannot be taken for anything else."""
    return all(word.isalpha() and not vocabulary.has(word) for word in tidy(name).split(" "))


def safely(player: Player, vocabulary: Vocabulary) -> str:
    """The name as `Order.written` must give it."""
    return player.name if is_plain(player.name, vocabulary) else quote(player.name)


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
        self._keys = sorted(self.players, key=len, reverse=True)
        choices = "|".join(f"({_pattern(self.spelt[key])})" for key in self._keys)
        self._pattern = re.compile(
            f"(?:{choices}){_NAME_END}" if choices else "(?!)", re.IGNORECASE
        )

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

    @classmethod
    def as_written(cls, players: Sequence[Player], vocabulary: Vocabulary) -> "Names":
        return cls([(safely(player, vocabulary), player) for player in players])

    def match(self, text: str, at: int) -> tuple[Player, int] | None:
        """The player whose name begins here, and where it ends."""
        if found := self._pattern.match(text, at):
            return self.players[self._keys[(found.lastindex or 1) - 1]], found.end()
        return None

    def beginning_with(self, word: str) -> list[Player]:
        """Those whose name begins with this word, or has it as one of its parts."""
        start = fold(word)
        found = (
            player
            for key, player in self.players.items()
            if start in key and (key.startswith(start) or start in re.split(r"[\W_]+", key))
        )
        return sorted(set(found), key=lambda player: player.seat)

    def suggest(self, word: str) -> str:
        """A "Did you mean" sentence with a space in front, or nothing."""
        return did_you_mean(word, dict.fromkeys(each.name for each in self.players.values()))


def _variants(name: str) -> list[str]:
    """Without accents, and with other spacing: Zoe, Mr X, OldTom."""
    bare = "".join(letter for letter in normalize("NFKD", name) if not combining(letter))
    parts = re.split(r"[ ._-]+", tidy(name).strip("."))
    joined = [joint.join(parts) for joint in (" ", "", "_", "-")] if all(parts) else []
    return [bare, *joined]


def _pattern(spelling: str) -> str:
    # Markdown editors put a backslash before a mark.
    marks = (rf"\\?{re.escape(each)}" if each in "_*[]~`" else re.escape(each) for each in spelling)
    return "".join(marks)
