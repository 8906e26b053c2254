"""The reader that every game shares."""

import re
from collections.abc import Sequence
from contextlib import suppress

from modassist import limits
from modassist.engine import Player, fold
from modassist.errors import OrderError
from modassist.orders.filing import vetted
from modassist.orders.meanings import Meanings
from modassist.orders.names import Names
from modassist.orders.order import INSTEAD, MARKED, Aliases, Cancel, Line, Order

_WRITTEN_ORDER = r'(?:"(?:[^"\\]|\\.)*"|[^;])+'
_MOST_WRITTEN = 100


class PhraseReader:
    def __init__(self, meanings: Meanings, aliases: Aliases) -> None:
        self.meanings, self._aliases = meanings, aliases
        self._known: tuple[object, Names] | None = None

    def read(self, player: Player, message: str, earlier: Sequence[Order]) -> list[Line]:
        if orders := self._as_written(player, text := message.strip(), earlier):
            try:
                return [Line(text, self.meanings.arranged(player, orders, earlier))]
            except OrderError as error:
                return [Line(text, problem=error)]
        # Only here, since every command loads `[orders]`, and the phrase book takes time to load.
        from modassist.orders.reading import Reading

        def reading(words: str) -> Reading:
            return Reading(self.meanings, self._names(player), player, words, earlier)

        # A button fills in the notation, and the mail program adds a signature.
        first, _, below = text.partition("\n")
        if first.startswith(MARKED) and (
            orders := self._as_written(player, first.removeprefix(MARKED).strip(), earlier)
        ):
            rest = reading(below).as_asides() if below.strip() else []
            if rest is not None:
                with suppress(OrderError):
                    orders = self.meanings.arranged(player, orders, earlier)
                    return [Line(first.strip(), orders, is_set_apart=True), *rest]
        return reading(message).lines()

    def likely_moves(self, player: Player, message: str) -> list[str]:
        """The legal moves, those that share words with the message first. Any talk has some."""
        from modassist.orders.guessing import by_shared_words
        from modassist.orders.lattice import Lattice
        from modassist.orders.scanner import scan

        names, book = self._names(player), self.meanings.phrasebook(player)
        lattice = Lattice(scan(message, names), book, names, player, self.meanings.table.round)
        moves = self.meanings.legal_moves(player)
        return list(dict.fromkeys([*(each[0] for each in by_shared_words(lattice, moves)), *moves]))

    def _as_written(self, player: Player, text: str, earlier: Sequence[Order]) -> list[Order]:
        """The strict notation has one meaning, however odd the names, and whatever is listed."""
        if (
            "\n" in text
            or len(text) > limits.MESSAGE_LENGTH // 4
            or text.count(";") > _MOST_WRITTEN
        ):
            return []
        orders: list[Order] = []
        text, is_instead = text.removeprefix(INSTEAD), text.startswith(INSTEAD)
        with suppress(OrderError):
            for part in map(str.strip, re.findall(_WRITTEN_ORDER, text)):
                new = (
                    [Cancel()] if part == "cancel" else self.meanings.orders(player, part, earlier)
                )
                spellings = {_bare(each) for order in new for each in (order.written, order.text)}
                if len(new) != 1 or _bare(part) not in spellings:
                    return []
                if orders and orders[-1].is_for_later and not new[0].is_for_later:
                    return []  # the heading is meant for this one too
                new[0].instead = is_instead and not orders
                # One that cannot work may be meant loosely, as "discard BANG!" is against Indians!.
                earlier = vetted(earlier, *new)
                orders += new
            return orders
        return []

    def _names(self, player: Player) -> Names:
        players, nicknames = self.meanings.table.players, self.meanings.nicknames(player)
        called = [(each.name, *nicknames.get(each, ())) for each in players]
        if self._known is None or self._known[0] != called:
            self._known = called, Names.of(players, self._aliases, nicknames)
        return self._known[1]


def _bare(text: str) -> str:
    """The first release put more names in quotes."""
    return fold(re.sub(r'["\\]', "", text))
