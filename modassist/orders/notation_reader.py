"""The reader for a game that has no vocabulary: it learns its words from the legal moves."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from modassist.engine import Move, Player, Question, Table, fold
from modassist.errors import AmbiguousError, IllegalError, listed
from modassist.orders.clause import Clause, Interpreter
from modassist.orders.english import COMMON
from modassist.orders.names import Names
from modassist.orders.order import Aliases, Line, Order
from modassist.orders.reader import PhraseReader
from modassist.orders.scanner import scan
from modassist.orders.vocabulary import Token, Vocabulary, plain_word, terms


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


class NotationReader:
    def __init__(self, table: Table[Any], aliases: Aliases) -> None:
        self.table = table
        self.aliases = aliases

    def read(self, player: Player, message: str, earlier: Sequence[Order]) -> list[Line]:
        table, question = self.table, self.table.question
        legal = [NotationOrder(table, move, None) for move in table.anytime_moves(player)]
        if question and player in question.awaited():
            legal += [NotationOrder(table, move, question) for move in question.moves(player)]
        if exact := [order for order in legal if fold(order.text) == fold(message)]:
            return [Line(message.strip(), exact[:1])]
        interpreter = _LegalMoves(legal, Names.of(table.players, self.aliases))
        lines = PhraseReader(table, self.aliases, interpreter).read(player, message, earlier)
        if legal or any(line.orders for line in lines):
            return lines
        problem = IllegalError(f"{player.name} has no move to make now.")
        return [Line(line.text, problem=problem, may_be_public=False) for line in lines]


class _LegalMoves(Interpreter):
    def __init__(self, legal: Sequence[NotationOrder], names: Names) -> None:
        spelt = {
            order: [t for line in scan(order.text, names) for t in line.tokens] for order in legal
        }
        self._learn(spelt, with_filler=False)
        if len(set(self._keys.values())) < len(legal):  # as with "go up" and "go in"
            self._learn(spelt, with_filler=True)

    def _learn(self, spelt: dict[NotationOrder, list[Token]], with_filler: bool) -> None:
        common = Vocabulary(COMMON, ())
        words = {
            plain_word(token.text)
            for tokens in spelt.values()
            for at, token in enumerate(tokens)
            if token.kind == "word" and not token.text.isdecimal()
            if with_filler or not at or common.kind_of(token.text) != "filler"
        }
        own = [term for word in words for term in terms("term", [word], word)]
        # A stock phrase such as "hold on" must not swallow the move "hold".
        stock = [term for term in COMMON if words.isdisjoint(term[0].split())]
        self._vocabulary = Vocabulary([*stock, *own], ("term",))
        self._keys = {
            order: tuple(
                token.value
                for token in self._vocabulary.look_up(tokens)
                if token.kind in ("term", "name", "number")
            )
            for order, tokens in spelt.items()
        }

    @property
    def vocabulary(self) -> Vocabulary:
        return self._vocabulary

    def interpret(self, clause: Clause) -> Sequence[Order] | None:
        if not clause.fits("(term|name|number)+") or not (clause.has("term") or clause.alone):
            return None
        said = tuple(token.value for token in clause.tokens)
        near = [order for order, key in self._keys.items() if _is_part(said, key)]
        whole = [order for order in near if len(self._keys[order]) == len(said)]
        found = [order for order in whole if self._keys[order] == said] or whole or near
        if len(found) > 1:
            raise AmbiguousError(f"{clause.text} could be more than one move. {_send(found)}")
        return found

    def advice(self, clause: Clause) -> str:
        said = {token.value for token in clause.tokens}
        return _send(sorted(self._keys, key=lambda each: -len(said & set(self._keys[each]))))

    def wants_name(self, clause: Clause) -> bool:
        return any(isinstance(part, Player) for key in self._keys.values() for part in key)

    def may_be_public(self, clause: Clause) -> bool:
        return any(order.public for order in self._keys)


def _is_part(said: Sequence[object], move: Sequence[object]) -> bool:
    """Words may come in any order, but names keep theirs, and so do numbers."""
    if Counter(said) - Counter(move):
        return False
    return all(
        [part for part in said if isinstance(part, kind)]
        == [part for part in move if isinstance(part, kind) and part in said]
        for kind in (Player, int)
    )


def _send(orders: Sequence[Order]) -> str:
    examples = listed((f'"{order.text}"' for order in orders[:6]), "or")
    return f"Send {examples}{', or the like' * (len(orders) > 6)}."
