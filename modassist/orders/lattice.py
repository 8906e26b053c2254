"""A message as its words, with every listed phrase and name that begins at each.

Phrases overlap: "take the hit" is one, and so is "take". All are kept, and the forms choose. A
place in the message is the index of a word. A kind is a list of a phrase book, or a `{slot}`.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple, TypeAlias

from modassist.engine import Player
from modassist.orders.names import Names, tidy
from modassist.orders.phrasebook import Phrasebook, plain
from modassist.orders.scanner import ScannedLine, Token

PLAYER, NUMBER, UNKNOWN, ME = "{player}", "{number}", "unknown", "sender"
BREAKS = ("then", "semicolon", "question", "stop", "so", "but", "and", "comma", "dash")
"""The kinds of punctuation and joining word that part two clauses, the strongest first."""
_MOST_PASSED_OVER = 40
_SET_PHRASES = ("because", "anywhere", "unmeant", "negation", "pause", "opener", "sign-off")
_END_A_SENTENCE = ("semicolon", "question", "stop")

Edges: TypeAlias = dict[str, list[tuple[int, str]]]
"""For each kind: where such a phrase ends, and its value."""


class Clause(NamedTuple):
    """The words between two breaks. An order is one or more whole clauses."""

    start: int
    end: int
    sentence: int
    joined_by: str
    """The kind of break before it. Empty if it is only set off by its first word, such as "if"."""


class Lattice:
    def __init__(
        self,
        lines: Sequence[ScannedLine],
        phrasebook: Phrasebook,
        names: Names,
        sender: Player | None,
        round_now: int,
    ) -> None:
        self.lines, self.phrasebook, self.names = lines, phrasebook, names
        self._sender, self._round = sender, round_now
        self.tokens: list[Token] = []
        self.keys: list[str] = []
        """Each word as it is listed. Empty for one that can only be a name."""
        self.edges: list[Edges] = []
        self._reached: dict[tuple[int, Collection[str]], dict[int, int]] = {}
        self._texts: dict[int, str] = {}
        for line in lines:
            self._add_line(line.tokens)
        self.edges.append({})
        for at in range(len(self.tokens)):
            self._add_phrases(at)
        for at in reversed(range(len(self.tokens))):
            self._keep_longest_values(at)
            self._add_numbers_and_owners(at)
        for at in range(len(self.tokens)):
            for end in self.ends(at, "idiom"):
                self._keep_only_whole(at, end)
        self.clauses = list(self._cut())

    def _add_line(self, tokens: Sequence[Token]) -> None:
        first = len(self.tokens)
        for before, token in zip([None, *tokens], tokens, strict=False):
            if token.player:
                key, previous = plain(token.text), plain(before.text) if before else ""
                is_verb = (
                    previous == "i" and token.text.islower() and self.phrasebook.has(key, "lead")
                )
                if is_verb or (not before and self.phrasebook.has(key, "negation")):
                    self._push(token, key)  # "I will", "no bang"
                else:
                    is_subject = token.text.istitle() and self.phrasebook.has(
                        key, "lead", "speaker"
                    )
                    self._add_name(token, token.player, is_sure=previous == "@" or is_subject)
            elif not token.is_punctuation:
                self._add_word(token)
            elif token.text in self.phrasebook.words:
                self._push(token, token.text)
        # A line that ends in a word like "to" was wrapped, and goes on in the next.
        if len(self.tokens) > first and not self.phrasebook.has(self.keys[-1], "dangling"):
            last = self.tokens[-1]
            self._push(
                last._replace(text="", start=last.end, is_punctuation=True, player=None), "."
            )

    def _push(self, token: Token, key: str) -> None:
        self.tokens.append(token)
        self.keys.append(key)
        self.edges.append({})

    def _add_name(self, token: Token, player: Player, *, is_sure: bool = False) -> None:
        """A name such as Will may be plain words too. The forms decide."""
        words, start = plain(token.text).split(), len(self.tokens)
        are_listed_words = not is_sure and all(
            w in self.phrasebook.words or w.isdecimal() for w in words
        )
        for word in words if are_listed_words and token.text[0].isalnum() else [""]:
            self._push(token, word)
        self.link(start, PLAYER, len(self.tokens), player.token)
        if player is self._sender:
            self.link(start, ME, len(self.tokens))

    def _add_word(self, token: Token) -> None:
        key = self.phrasebook.spelt(token.text)
        owner = token.text.removesuffix("'s")
        is_unknown = key not in self.phrasebook.words and key[-1:] == "s" and "'" not in token.text
        named = self.names.players.get(key[:-1]) if key[-1:] == "s" else None  # "bobs barrel"
        if is_unknown and not self._short_for(owner):
            named = named or self._short_for(key[:-1])
        if token.text.lower() == "'s":
            self._push(token, "'s")
        elif key in self.phrasebook.entries or named or not (player := self._short_for(owner)):
            self._push(token, key)
            if named:
                self.link(len(self.tokens) - 1, "possessive", len(self.tokens), named.token)
        else:
            self._add_name(token, player)
            if owner != token.text:
                self._push(token, "'s")

    def _short_for(self, word: str) -> Player | None:
        """The one player whose name begins with this word, or has it as a part."""
        follows_article = bool(self.keys) and self.phrasebook.has(self.keys[-1], "article")
        if follows_article or len(word) < (2 if word[:1].isupper() else 3):
            return None
        players = self.names.beginning_with(word)
        return players[0] if len(players) == 1 else None

    def link(self, start: int, kind: str, end: int, value: str = "") -> None:
        self.edges[start].setdefault(kind, []).append((end, value))
        self._reached.clear()

    def _add_phrases(self, start: int) -> None:
        words, end = self.keys[start], start + 1
        while words:
            for kind, value in self.phrasebook.entries.get(words, ()):
                self.link(start, kind, end, value)
            goes_on = end < len(self.keys) and self.phrasebook.goes_on(words)
            words, end = f"{words} {self.keys[end]}" if goes_on else "", end + 1

    def _keep_longest_values(self, at: int) -> None:
        """A "1k diamond" is one card and never two, but "10k diamond 5k" can be cut in two ways."""
        for kind, ends in self.edges[at].items():
            if kind[0] == "{" and kind != PLAYER and ends[1:]:
                longest = ends[-1][0]
                ends[:] = [
                    (end, value)
                    for end, value in ends
                    if end == longest or any(e > longest for e, _ in self.edges[end].get(kind, ()))
                ]

    def _keep_only_whole(self, start: int, end: int) -> None:
        """The words of an idiom mean nothing by themselves."""
        edges = self.edges[start].items()
        whole = {kind: [each for each in ends if each[0] == end] for kind, ends in edges}
        whole = {kind: ends for kind, ends in whole.items() if ends and kind != "idiom"}
        self.edges[start:end] = [whole, *({} for _ in range(start + 1, end))]

    def _add_numbers_and_owners(self, at: int) -> None:
        """Phrases that no list can hold. Those further on have been added already."""
        key, edges = self.keys[at], self.edges[at]
        if key.isdecimal() and len(key) < 10:
            self.link(at, NUMBER, at + 1, str(int(key)))
        if key == "'s":
            self.link(at, "s", at + 1)
        for end, value in edges.pop("possessive", ()):
            self.link(at, "{owner}", end, value)
        # "Round 3" may be passed over in round 3. In another round it puts the order in doubt.
        rounds = [n for end in self.ends(at, "round") for n in self.edges[end].get(NUMBER, ())]
        for end, number in [(at + 1, key[1:])] if re.fullmatch(r"r\d\d?", key) else rounds:
            self.link(at, "anywhere" if int(number) == self._round else "hedge", end)
        for word, slot in (("me", "{self}"), ("my", "{mine}")):
            for end in self.ends(at, word) if self._sender else ():
                self.link(at, slot, end, str(self._sender))
        for end, value in list(edges.get(PLAYER, ())):
            self.link(at, "{owner}", end + ("s" in self.edges[end]), value)
            # As in "Sheriff Ann" and "Di (El Gringo)".
            second = end + (self.keys[end : end + 1] == ["("])
            for further, same in self.edges[second].get(PLAYER, ()):
                if same == value and further - at < 8:
                    self.link(at, PLAYER, further, value)

    def _cut(self) -> Iterator[Clause]:
        start = at = sentence = 0
        after = "stop"
        while at < len(self.tokens):
            edges = self.edges[at]
            breaks = [(edges[kind][-1][0], kind) for kind in BREAKS if kind in edges]
            if at > start and (breaks or "opener" in edges):
                yield Clause(start, at, sentence, after)
                start, after = at, ""
            # No clause begins inside a set phrase, such as "to see if" or "anyone but".
            ends = self.ends(at, *_SET_PHRASES)
            ends += [  # nor inside the name of a card, such as "Rev. Carabine"
                end
                for kind in self.phrasebook.telling
                for end, value in edges.get(kind, ())
                if value and not self.tokens[end - 1].is_punctuation
            ]
            if breaks and max(breaks)[0] >= max(ends, default=0):
                at, kind = max(breaks, key=lambda each: each[0])
                after = min(filter(None, (after, kind)), key=BREAKS.index)
                start, sentence = at, sentence + (kind in _END_A_SENTENCE)
            else:
                at = max(ends, default=at + 1)
        if at > start:
            yield Clause(start, at, sentence, after)

    @cached_property
    def questions(self) -> set[int]:
        """The sentences that ask something, with or without a question mark."""
        asking, requests = set(), set()
        for start, end, sentence, joined_by in self.clauses:
            if self.keys[start + 1 : start + 2] == [":"]:
                continue  # a label, as in "Who: Bob"
            is_inverted = self.has(start, "auxiliary") and self.has(start + 1, PLAYER, "subject")
            asks = (is_inverted or self.has(start, "asks")) and not self.has(start, PLAYER)
            if self.has(start, "request"):
                requests.add(sentence)
            elif asks and joined_by in _END_A_SENTENCE:
                if self.keys[start] == "what" and self.has(start + 1, "a"):
                    continue  # an exclamation
                asking.add(sentence)
            if self.has(end, "question"):
                asking.add(sentence)
        # "Can I have the clip please" is an order. Without the "please" it is a question.
        polite = {c.sentence for c in self.clauses if self.has_between(c.start, c.end, "polite")}
        return asking | (requests - polite)

    def has(self, at: int, *kinds: str) -> bool:
        """Whether a phrase of one of these kinds begins here."""
        return not self.edges[at].keys().isdisjoint(kinds)

    def has_between(self, start: int, end: int, *kinds: str) -> bool:
        return any(self.has(at, *kinds) for at in range(start, end))

    def ends(self, at: int, *kinds: str) -> list[int]:
        """Where the phrases of these kinds that begin here end."""
        return [end for kind in kinds for end, _ in self.edges[at].get(kind, ())]

    def line_of(self, at: int) -> int:
        return self.tokens[at].line

    def reach(self, start: int, kinds: Collection[str]) -> dict[int, int]:
        """Where one can get by passing over words of these kinds, and over how few."""
        if (reached := self._reached.get((start, kinds))) is None:
            reached = self._reached[start, kinds] = {start: 0}
            at = furthest = start
            while at <= furthest < start + _MOST_PASSED_OVER:
                for kind in kinds if at in reached else ():
                    for end, _ in self.edges[at].get(kind, ()):
                        reached[end] = min(reached.get(end, _MOST_PASSED_OVER), reached[at] + 1)
                        furthest = max(furthest, end)
                at += 1
        return reached

    def phrases(self, start: int, end: int) -> Iterator[tuple[int, dict[str, str]]]:
        """The longest phrase at each place in turn: where it begins, and its kinds and values."""
        while start < end:
            edges = self.edges[start]
            stop = max((each[0] for ends in edges.values() for each in ends), default=start + 1)
            kinds = {
                kind: value for kind, ends in edges.items() for at, value in ends if at == stop
            }
            if PLAYER in edges and "{owner}" in kinds:
                kinds[PLAYER] = kinds["{owner}"]
                kinds |= {ME: ""} if ME in edges else {}
            if kinds or not self.tokens[start].is_punctuation:
                yield start, kinds or {UNKNOWN: self.tokens[start].text}
            start = stop

    def kinds_in(self, start: int, end: int) -> set[str]:
        return {kind for _, kinds in self.phrases(start, end) for kind in kinds}

    def game_words(self, start: int, end: int) -> set[str]:
        """The cards and the like that are named, and the kinds of order."""
        return {
            value or kind
            for _, kinds in self.phrases(start, end)
            for kind, value in kinds.items()
            if kind in self.phrasebook.telling
        }

    def text(self, start: int, end: int) -> str:
        """As it was typed, on one line."""
        tokens = self.tokens[start:end]
        lines = {token.line: token.end for token in tokens}
        begins = {token.line: token.start for token in reversed(tokens)}
        return " / ".join(self._tidied(line)[begins[line] : stop] for line, stop in lines.items())

    def _tidied(self, line: int) -> str:
        if line not in self._texts:
            self._texts[line] = tidy(self.lines[line].text)
        return self._texts[line]
