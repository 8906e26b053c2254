"""Cuts a message's tokens into sentences, and those into comma-sized pieces."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from modassist.engine import Player
from modassist.orders.english import (
    AUXILIARIES,
    DANGLING,
    FLOURISHES,
    LATE_FLOURISHES,
    NOT_VERBS,
    QUESTION_WORDS,
    REQUESTS,
    TITLES,
    UNSETTLED,
)
from modassist.orders.names import Names
from modassist.orders.vocabulary import Token, Vocabulary, plain_word

_UNSAID = ("filler", "speaker", "greeting")
_SUBJECTS = ("he", "hes", "she", "shes", "they", "theyre", "theyll")
_LONGEST_LATE_FLOURISH = 10
_WEAKEST_FIRST = ("", ",", "(", "and", "but", "so", ":", ".", ";", "then")


class Piece:
    """The words between two marks or joining words."""

    def __init__(self, typed: Sequence[Token], after: str, sentence: int) -> None:
        self.typed = typed
        self.after = after
        self.sentence = sentence
        self.tokens = [
            token._replace(lead=before.text.lower()) if before.kind == "filler" else token
            for before, token in pairwise([Token("", ""), *typed])
            if token.kind not in _UNSAID
        ]
        """Those that carry meaning."""
        self.kinds = {token.kind for token in typed}
        self.line = typed[0].line
        self.is_label = False
        """A colon follows it."""

    def has(self, *kinds: str) -> bool:
        return not self.kinds.isdisjoint(kinds)

    @property
    def opening(self) -> str:
        return self.tokens[0].kind if self.tokens else ""

    @property
    def named(self) -> set[Player]:
        return {token.value for token in self.tokens if token.kind == "name"}


def stronger(one: str, other: str) -> str:
    return max(one, other, key=_WEAKEST_FIRST.index)


def _begins_flourish(words: Sequence[Token], at: int) -> bool:
    word, following = words[at].text.lower(), words[at + 1].text
    if word in FLOURISHES:
        return True
    if len(words) - at > _LONGEST_LATE_FLOURISH:
        return False
    if word not in LATE_FLOURISHES and f"{word} {following.lower()}" not in LATE_FLOURISHES:
        return False
    if following.lower() == "the" and (word == "to" or len(words) > at + 3):
        return False  # "to the left" and "in the event of a tie" say where and when
    ending = [each.text for each in words[at:] if each.kind == "unknown"]
    parts = sum(each.kind not in _UNSAID for each in words[:at])
    # A word with a capital may be a misspelt name.
    is_plain = all(text.islower() and not text.startswith(UNSETTLED) for text in ending)
    is_plain |= any(each.text in ("him", "her") for each in words[at:])
    return parts > 1 and bool(ending) and is_plain


def _is_inverted(words: Sequence[Token]) -> bool:
    """A question with no mark: "will Bob hide", "do we investigate", "are paintings worth it"."""
    first = words[0].text.lower()
    if words[0].kind != "filler" or len(words) == 1 or first not in (*AUXILIARIES, "do"):
        return False
    has_subject = words[1].kind == "name" or words[1].text.lower() in ("i", "we")
    return has_subject or first in QUESTION_WORDS


def _without_request(words: list[Token]) -> list[Token]:
    """A polite order is no question: "can I duel Bob please"."""
    texts = [each.text.lower() for each in words]
    is_request = " ".join(texts[:2]) in REQUESTS and {"please", "pls", "plz"} & {*texts}
    return [words[1]._replace(kind="speaker"), *words[2:]] if is_request else words


class Cutter:
    def __init__(self, sender: Player, round_now: int, vocabulary: Vocabulary, names: Names):
        self.sender = sender
        self.round_now = round_now
        self.vocabulary = vocabulary
        self.names = names

    def cut(self, lines: Iterable[Sequence[Token]]) -> list[Piece]:
        pieces: list[Piece] = []
        words: list[Token] = []
        after, sentence = ".", 0
        for token in self._with_breaks(lines):
            if token.kind != "break":
                words.append(token)
                continue
            if words:
                pieces.append(Piece(self._in_context(words), after, sentence))
                pieces[-1].is_label = token.value == ":"
                words, after = [], ""
            after = stronger(after, token.value)
            sentence += token.value in (".", ";")
        return pieces

    def _with_breaks(self, lines: Iterable[Sequence[Token]]) -> Iterator[Token]:
        for line in filter(None, lines):
            if len(line) == 2 and f"{line[0].text}{line[1].text}".lower() == "best,":
                continue  # the end of a letter
            for token in self.vocabulary.look_up(line):
                is_subject = token.kind == "other" and plain_word(token.text) in _SUBJECTS
                if token.kind in ("if", "because") or is_subject:
                    yield Token("break", "", ",")
                yield token
                if token.kind == "question":
                    yield Token("break", "", ".")
            last = plain_word(line[-1].text)
            if line[-1].kind == "name" or not (last in DANGLING or last == ":"):
                yield Token("break", "", ".")
        yield Token("break", "", ".")

    def _in_context(self, words: list[Token]) -> list[Token]:
        """Settle what depends on a word's neighbours."""
        words = [self._round(token) for token in _without_request(words)]
        words = [
            each
            for pair in zip([None, *words], words, strict=False)
            for each in self._short_name(*pair)
        ]
        for at, (token, following) in enumerate(pairwise(words)):
            if token.kind == "round" and following.kind == "number":
                kind = "filler" if following.value == self.round_now else "doubt"
                words[at] = token._replace(kind=kind, text=f"{token.text} {following.text}")
                words[at + 1] = following._replace(kind="filler", text="")
        if _is_inverted(words):
            words[0] = words[0]._replace(kind="question")
        words = self._without_flourish(self._without_own_name(words))
        settled = words[:1]
        for before, token in pairwise(words):
            if before.kind == "name" and self._acts(token, is_first=len(settled) == 1):
                settled.append(Token("does", "", token.text.lower(), token.line))
            settled.append(token)
        return settled

    def _round(self, token: Token) -> Token:
        if token.kind == "unknown" and (found := re.fullmatch(r"[Rr](\d\d?)", token.text)):
            return token._replace(kind="filler" if int(found[1]) == self.round_now else "doubt")
        return token

    def _acts(self, token: Token, is_first: bool) -> bool:
        """Whether this word, after a name, makes that player its subject."""
        word = plain_word(token.text.partition(" ")[0])
        is_verb = token.kind not in (
            "speaker",
            "greeting",
            "possessive",
            "name",
            "unless",
            "always",
        )
        is_verb &= word not in NOT_VERBS
        endings = ("s", "ed", "ing") if is_first else ("s", "ed")  # not "at Bob using"
        return word in AUXILIARIES or (is_verb and word.endswith(endings))

    def _without_flourish(self, words: list[Token]) -> list[Token]:
        start = len(words)
        for at in range(len(words) - 1, 0, -1):
            if words[at].kind not in ("unknown", "filler", "past"):
                break
            is_remark = words[at - 1].text.lower() in AUXILIARIES  # "hiding is for cowards"
            if at < len(words) - 1 and not is_remark and _begins_flourish(words, at):
                start = at
        if not any(each.kind in self.vocabulary.game_kinds for each in words[:start]):
            return words
        return words[:start] + [each._replace(kind="filler") for each in words[start:]]

    def _short_name(self, before: Token | None, token: Token) -> list[Token]:
        word = token.text.removesuffix("'s")
        if token.kind != "unknown" or len(word) < (2 if word[:1].isupper() else 3):
            return [token]
        if before and before.text.lower() in ("a", "an", "the", "my", "that", "this"):
            return [token]
        if word[-1] == "s" and (owner := self.names.players.get(word[:-1].casefold())):
            word, players = word[:-1], [owner]  # "bobs barrel"
        else:
            players = self.names.beginning_with(word)
        if len(players) != 1 or word.lower() in TITLES:
            return [token]
        name = token._replace(kind="name", text=word, value=players[0])
        return [name] if word == token.text else [name, Token("possessive", "'s", None, token.line)]

    def _without_own_name(self, words: list[Token]) -> list[Token]:
        """The sender's name as a subject ("Ann hides") or a signature ("thanks Ann") means "I"."""
        kept: list[Token] = []
        opening = True
        for token in words:
            previous = kept[-1].kind if kept else ""
            if token.kind == "name" and token.value is self.sender:
                if opening or previous == "greeting":
                    token = token._replace(kind="speaker")
            elif token.kind == "possessive" and previous == "speaker":
                token = token._replace(kind="filler")
            opening &= token.kind in _UNSAID
            kept.append(token)
        return kept
