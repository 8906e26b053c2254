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
from modassist.orders.order import INSTEAD, MARKED, Aliases, Line, Order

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
        # Imported only here: every command reads `[orders]`, and notation needs no phrase book.
        from modassist.orders.reading import MessageReading

        def reading(words: str) -> MessageReading:
            return MessageReading(self.meanings, self._names(player), player, words, earlier)

        # A button fills in the notation, and the mail program adds a signature.
        first, _, below = text.partition("\n")
        if first.startswith(MARKED) and (
            orders := self._as_written(player, first.removeprefix(MARKED).strip(), earlier)
        ):
            rest = reading(below).lines_if_harmless() if below.strip() else []
            if rest is not None:
                with suppress(OrderError):
                    orders = self.meanings.arranged(player, orders, earlier)
                    return [Line(first.strip(), orders, is_set_apart=True), *rest]
        return reading(message).lines()

    def likely_moves(self, player: Player, message: str) -> list[str]:
        """All the legal moves. Those that share words with the message come first."""
        from modassist.orders.guessing import by_shared_words
        from modassist.orders.lattice import Lattice
        from modassist.orders.scanner import scan

        names, phrasebook = self._names(player), self.meanings.phrasebook(player)
        lattice = Lattice(
            scan(message, names), phrasebook, names, player, self.meanings.table.round
        )
        moves = self.meanings.legal_moves(player)
        return list(dict.fromkeys([*(each[0] for each in by_shared_words(lattice, moves)), *moves]))

    def _as_written(self, player: Player, text: str, earlier: Sequence[Order]) -> list[Order]:
        """The orders, if the text is strict notation. No phrase book can change what that means."""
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
                new = self.meanings.orders_or_cancel(player, part, earlier)
                spellings = {
                    _unquoted(each) for order in new for each in (order.written, order.text)
                }
                if len(new) != 1 or _unquoted(part) not in spellings:
                    return []
                if orders and orders[-1].is_for_later and not new[0].is_for_later:
                    return []  # the heading is meant for this one too
                new[0].instead = is_instead and not orders
                # If it is illegal the phrase book is tried: "discard BANG!" answers Indians!.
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


def _unquoted(text: str) -> str:
    """Names count with or without quotes, since the first release quoted more of them."""
    return fold(re.sub(r'["\\]', "", text))
