"""What a word means beside its neighbours: a card misspelt, or a game's word in small talk."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from modassist.orders.vocabulary import Token, Vocabulary
from modassist.rules.bang.cards import KINDS

_EVERYDAY_VERBS = frozenset({"play", "shoot", "take", "draw", "fight", "drink", "swap", "die"})
_EVERYDAY = _EVERYDAY_VERBS | {"hand", "deck", "again", "misspelt"}
_NO_CARDS = frozenset({"time", "times", "general", "iron", "express", "story", "score", "barely"})


class BangVocabulary(Vocabulary):
    def look_up(self, scanned: Sequence[Token]) -> Iterator[Token]:
        tokens = _with_misspellings(super().look_up(scanned))
        for _, piece in groupby(tokens, key=lambda token: token.kind == "break"):
            yield from _with_end_apart(self._unless_a_remark(list(piece)))

    def _unless_a_remark(self, piece: list[Token]) -> list[Token]:
        """In "tough call" and "what a rotten hand", the game's word is an everyday one."""
        kinds = [token.kind for token in piece if token.kind not in ("filler", "speaker")]
        meant = {kind for kind in kinds if kind in self.game_kinds or kind == "name"}
        if "unknown" not in kinds or not meant <= _EVERYDAY:
            return piece
        begins_an_order = kinds[0] in _EVERYDAY_VERBS - {"die"} or kinds[0] == "misspelt"
        if begins_an_order or ("misspelt" in meant and len(meant) > 1):
            return piece
        return [each._replace(kind="unknown") if each.kind in meant else each for each in piece]


def _with_end_apart(piece: list[Token]) -> list[Token]:
    """As in "bang Bob end turn"."""
    for at, token in enumerate(piece):
        if token.kind == "end" and token.text.lower() in ("end", "end of turn", "eot"):
            follows_play = any(each.kind in ("card", "shoot") for each in piece[:at])
            if follows_play and piece[at - 1].kind in ("card", "name", "corner", "hand"):
                return [*piece[:at], Token("break", "", "then", token.line), *piece[at:]]
    return piece


def _with_misspellings(tokens: Iterable[Token]) -> Iterator[Token]:
    """A misspelt card must not pass for small talk, or the turn would go on without it."""
    after_card = False
    for token in tokens:
        if token.text == "Ah" or (token.text in ("ah", "ad") and not after_card):
            yield token._replace(kind="filler")  # not an ace
            continue
        after_card = token.kind == "card" or (after_card and token.text in "!(")
        name = _misspelt(token.text.lower()) if token.kind == "unknown" else None
        yield token._replace(kind="misspelt", value=name) if name else token


@lru_cache(maxsize=1000)
def _misspelt(word: str) -> str | None:
    from difflib import get_close_matches

    if word in _NO_CARDS:
        return None
    names = {part.strip("!."): kind.name for kind in KINDS for part in kind.name.lower().split()}
    alike = [part for part in names if part[0] == word[0] and abs(len(part) - len(word)) < 3]
    jumbled = [part for part in alike if sorted(part) == sorted(word)]
    close = jumbled or (get_close_matches(word, alike, 1, 0.8) if len(word) > 4 else [])
    return names[close[0]] if close else None
