"""A game with no `orders.toml` is read from the notation of its legal moves."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, permutations
from typing import Any

from modassist.engine import Move, Player, Question, Table, fold
from modassist.errors import IllegalError, listed
from modassist.orders.meanings import Meanings
from modassist.orders.order import Order
from modassist.orders.phrasebook import ENGLISH, Phrasebook, document, plain

_MOST_WORDS_TO_SHUFFLE = 4
_WHOLE = "whole"
"""A situation that always holds, so that a move in full beats a part of another."""


class NotationOrder(Order):
    """One move that was legal when it was sent."""

    def __init__(self, table: Table[Any], move: Move, question: Question[Any, Any] | None) -> None:
        """`question` is the one that it answers, or None for an any-time move."""
        self.table = table
        self.move = move
        self.question = question
        self.slot = "answer" if question else str(move)
        self.public = not (question and question.together)

    @property
    def text(self) -> str:
        return str(self.move)

    def answer(self, question: Question[Any, Any]) -> Move | None:
        return self.move if question is self.question else None

    def interject(self, closing: Question[Any, Any] | None) -> Move | None:
        return None if self.question else self.move

    def is_moot(self) -> bool:
        return self.question not in (None, self.table.question)


class LegalMoves(Meanings):
    def _legal(self, player: Player) -> list[NotationOrder]:
        table, question = self.table, self.table.question
        legal = [NotationOrder(table, move, None) for move in table.anytime_moves(player)]
        if question and player in question.awaited():
            legal += [NotationOrder(table, move, question) for move in question.moves(player)]
        return legal

    def orders(self, player: Player, text: str, earlier: Sequence[Order]) -> Sequence[Order]:
        legal = self._legal(player)
        if found := [order for order in legal if fold(order.text) == fold(text)]:
            return found[:1]
        if text[:1] == "#" and text[1:].isdecimal():
            return legal[int(text[1:]) :][:1]
        raise IllegalError(self.advice(player, ()))

    def phrasebook(self, player: Player) -> Phrasebook:
        names = tuple(each.token for each in self.table.players)
        return _phrasebook(tuple(order.text for order in self._legal(player)), names)

    def situations(self, player: Player, earlier: Sequence[Order]) -> Collection[str]:
        return [_WHOLE]

    def choices(
        self, player: Player, role: str, value: str, earlier: Sequence[Order]
    ) -> Sequence[str]:
        """A slot's role names the one value that fits it."""
        wanted = self.table.players[int(role[4:])].token if role.startswith("seat") else role[1:]
        return [value] if value == wanted else []

    def advice(self, player: Player, kinds: Collection[str]) -> str:
        if not (legal := self._legal(player)):
            return f"{player.name} has no move to make now."
        legal.sort(
            key=lambda order: -len({f"word_{w}" for w in order.text.lower().split()} & {*kinds})
        )
        examples = listed((f'"{order.text}"' for order in legal[:6]), "or")
        return f"Send {examples}{', or the like' if legal[6:] else ''}."


@lru_cache(maxsize=8)
def _phrasebook(moves: tuple[str, ...], names: tuple[str, ...]) -> Phrasebook:
    seats = {name: f"{{seat{seat}:player}}" for seat, name in enumerate(names)}
    parts = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    words: dict[str, list[str]] = {}
    forms: dict[str, list[str]] = {}
    whole: dict[str, str] = {}
    for at, move in enumerate(moves):
        terms = []
        for word in re.findall(rf"(?<!\w)(?:{parts})(?!\w)|[^\W_]+", move):
            if word in seats or word.isdecimal():
                terms.append(seats.get(word, f"{{n{word.lstrip('0') or 0}:number}}"))
            else:
                terms.append(kind := f"word_{plain(word)}")
                words[kind] = [word]
        whole[f"#{at}"], forms[f"#{at}"] = " ".join(terms), list(_wordings(terms))
    own = {"words": words, "forms": {**forms, _WHOLE: whole}, "telling": list(words)}
    return Phrasebook([document(ENGLISH), own], LegalMoves)


def _wordings(terms: Sequence[str]) -> Iterator[str]:
    """Some of its words, in any order. Names keep theirs, and so do numbers."""
    for size in range(1, len(terms) + 1) if len(terms) <= _MOST_WORDS_TO_SHUFFLE else ():
        for some in combinations(terms, size):
            for order in (
                permutations(some) if any(each[0] != "{" for each in some) or size == 1 else ()
            ):
                if all(
                    [t for t in order if t.startswith(k)] == [t for t in some if t.startswith(k)]
                    for k in ("{s", "{n")
                ):
                    yield " ".join(order)
