"""What a word means beside its neighbours: a card misspelt, or a game's word in small talk."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from modassist.orders.vocabulary import Token, Vocabulary, plain_word
from modassist.rules.bang.cards import KINDS

_EVERYDAY_VERBS = frozenset({"play", "shoot", "take", "draw", "fight", "drink", "swap", "die"})
_EVERYDAY = _EVERYDAY_VERBS | {"hand", "deck", "again", "misspelt"}
_NO_CARDS = frozenset({"time", "times", "general", "iron", "express", "story", "score", "barely"})
_EXCLAMATIONS = frozenset(
    {"ooh", "oo", "oh", "wow", "whoa", "yay", "nice", "cool", "great", "sweet", "eek", "yikes"}
    | {"ugh", "argh", "grr", "gah", "bah", "damn", "darn", "dang", "thats"}
)
_ARTICLES = ("a", "an", "the")
_THANKS = ("than", "many thanks", "thx", "ty", "cheers")
_PASSED_ON = ("it", "this", "that", "my", "our", "along")


class BangVocabulary(Vocabulary):
    def look_up(self, scanned: Sequence[Token]) -> Iterator[Token]:
        tokens = _with_exclamations(list(_with_misspellings(super().look_up(scanned))))
        for _, piece in groupby(tokens, key=lambda token: token.kind == "break"):
            yield from _with_end_apart(self._unless_a_remark(_with_idioms(list(piece))))

    def _unless_a_remark(self, piece: list[Token]) -> list[Token]:
        """In "tough call" and "what a rotten hand", the game's word is an everyday one."""
        kinds = [token.kind for token in piece if token.kind not in ("filler", "speaker")]
        meant = {kind for kind in kinds if kind in self.game_kinds or kind == "name"}
        if _tells_a_result(piece):
            return [piece[0]._replace(kind="because"), *piece[1:]]
        if "unknown" not in kinds or not meant <= _EVERYDAY:
            return piece
        begins_an_order = kinds[0] in _EVERYDAY_VERBS - {"die"} or kinds[0] == "misspelt"
        if begins_an_order or ("misspelt" in meant and len(meant) > 1):
            return piece
        return [each._replace(kind="unknown") if each.kind in meant else each for each in piece]


def _tells_a_result(piece: Sequence[Token]) -> bool:
    """As in "that puts Di in range"."""
    if len(piece) < 3 or piece[0].text.lower() not in ("that", "which"):
        return False
    has_card = any(token.kind == "card" for token in piece)
    return piece[1].kind in ("play", "take", "have", "put_back") and not has_card


def _with_idioms(piece: list[Token]) -> list[Token]:
    """Neither "thanks for the Beer" nor "pass my thanks to Bob" is a move."""
    words = [token.text.lower() for token in piece]
    for at, token in enumerate(piece):
        following = words[at + 1 : at + 3]
        if token.kind == "pass" and following:
            if following[0] in _PASSED_ON or following == ["on", "my"]:
                piece[at] = token._replace(kind="unknown")
        elif words[at:] == ["out"] and at and _stays(piece[at - 1]):
            piece[at] = token._replace(kind="filler")  # "Schofield out"
        elif token.kind == "end" and words[at] == "done" and "".join(following[:1]).endswith("ing"):
            piece[at] = token._replace(kind="unknown")  # "done talking"
        elif token.kind == "misspelt" and following and _is_card(piece[at + 1], token.value):
            piece[at] = token._replace(kind="filler")  # "genral store"
        elif words[at] == "missed" and _follows_its_subject(words[:at]):
            piece[at] = token._replace(kind="past")
        elif words[at] == "both" and following and _is_one_card(piece[at + 1 : at + 3]):
            piece[at] = token._replace(kind="filler")  # "both Mustang and Barrel"
        elif token.kind == "greeting" and (card := _card_spoken_of(piece, at)):
            if words[at].startswith(_THANKS):
                piece[card] = piece[card]._replace(kind="unknown")
            else:  # "Sorry for the Gatling" and "enjoy the Dynamite" may be how it is played
                piece[at] = token._replace(kind="doubt")
    return piece


def _follows_its_subject(before: Sequence[str]) -> bool:
    """As in "I've totally missed the thread"."""
    words = [word for word in before if word != "just" and not word.endswith("ly")]
    return bool(words) and plain_word(words[-1]) in ("i", "ive", "we", "weve")


def _is_card(token: Token, name: str) -> bool:
    return token.kind == "card" and token.value.kind.name == name


def _stays(token: Token) -> bool:
    return token.kind == "card" and bool(token.value.kind.action and token.value.kind.action.stays)


def _is_one_card(tokens: Sequence[Token]) -> bool:
    cards = [token for token in tokens if token.kind == "card"]
    return bool(cards) and not cards[0].text.lower().endswith("s")


def _card_spoken_of(piece: Sequence[Token], greeting: int) -> int | None:
    """Where the card is in "thanks for the Beer" or "enjoy your Beer"."""
    words = [token.text.lower() for token in piece] + [""]
    at = greeting + 1
    if words[at] in ("for", "about", "with"):
        at += 1
    elif words[greeting] != "enjoy":
        return None
    at += words[at] in (*_ARTICLES, "that", "my", "your")
    return at if at < len(piece) and piece[at].kind == "card" else None


def _with_exclamations(tokens: list[Token]) -> list[Token]:
    """In "Ooh, a Winchester!" the card may be played, taken or only admired."""
    for at, token in enumerate(tokens):
        if plain_word(token.text) in _EXCLAMATIONS and _is_lone_card(tokens[at + 1 : at + 6]):
            tokens[at] = token._replace(kind="doubt")
    return tokens


def _is_lone_card(following: Sequence[Token]) -> bool:
    """Whether a card makes up the rest of the sentence. "Ugh, Missed!" is still an answer."""
    rest = list(following[1:] if following and following[0].text == "," else following)
    has_article = bool(rest) and rest[0].text.lower() in _ARTICLES
    rest = [token for token in rest[has_article:] if token.kind != "again"]
    if not rest or rest[0].kind != "card":
        return False
    kind = rest[0].value.kind
    goes_on = bool(rest[1:]) and (rest[1].text != "." and rest[1].text != "!")
    is_named = kind.name.endswith("!") and any(token.kind == "name" for token in rest)
    return not (goes_on or is_named) and (has_article or not kind.answers)


def _with_end_apart(piece: list[Token]) -> list[Token]:
    """As in "bang Bob end turn" and "end turn discarding Jail"."""
    for at, token in enumerate(piece):
        if token.kind == "end" and token.text.lower() in ("end", "end of turn", "eot"):
            if [each.kind for each in piece[at + 1 :] if each.kind != "filler"][:1] == ["discard"]:
                return [*piece[: at + 1], Token("break", "", "then", token.line), *piece[at + 1 :]]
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
