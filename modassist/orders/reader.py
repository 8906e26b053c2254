"""The reader that every game shares. A game gives it an `Interpreter`."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product
from typing import Any

from modassist.engine import Player, Table
from modassist.errors import AmbiguousError, OrderError, UnreadableError, listed
from modassist.orders.clause import Interpreter
from modassist.orders.english import AUXILIARIES
from modassist.orders.names import Names, is_plain
from modassist.orders.order import Aliases, Line, Order
from modassist.orders.pieces import Cutter
from modassist.orders.reading import Reading, quoted
from modassist.orders.scanner import Scanned, scan
from modassist.orders.vocabulary import Token, plain_word

MOST_DOUBLE_MEANINGS = 5
MOST_TOKENS_TRIED = 40_000
_BEFORE_A_NAME = ("at", "on", "to", "for", "if", "unless", "or", "and", ":")


class PhraseReader:
    def __init__(self, table: Table[Any], aliases: Aliases, interpreter: Interpreter) -> None:
        self.table = table
        self.aliases = aliases
        self.interpreter = interpreter
        self._known: tuple[object, Names] | None = None

    def read(self, player: Player, message: str, earlier: Sequence[Order]) -> list[Line]:
        names = self._names()
        scanned = scan(message, names)
        settled = self._whole_lines(player, scanned)
        scanned = [
            line._replace(tokens=[]) if at in settled else line for at, line in enumerate(scanned)
        ]
        reading = None if settled else self._as_written(player, message, earlier, names)
        try:
            reading = reading or self._only_reading(player, scanned, earlier, names)
        except OrderError as error:
            return [Line(line.text, problem=error) for line in scanned if line.text]
        return [settled.get(at) or reading.line(at) for at, line in enumerate(scanned) if line.text]

    def _names(self) -> Names:
        nicknames = self.interpreter.nicknames()
        called = [(each.name, *nicknames.get(each, ())) for each in self.table.players]
        if self._known is None or self._known[0] != called:
            self._known = called, Names.of(self.table.players, self.aliases, nicknames)
        return self._known[1]

    def _whole_lines(self, player: Player, scanned: Sequence[Scanned]) -> dict[int, Line]:
        """The lines that are not read word by word."""
        lines: dict[int, Line] = {}
        for at, line in enumerate(scanned):
            try:
                if line.tokens and (note := self.interpreter.free_text(player, line.text)):
                    lines[at] = Line(line.text, [note])
                elif line.stray_end:
                    raise UnreadableError(
                        f"{quoted(line.text)} closes a quote or a strike-out that never opened. "
                        "Send the order by itself."
                    )
            except OrderError as error:
                lines[at] = Line(line.text, problem=error, may_be_public=line.stray_end)
        return lines

    def _as_written(
        self, player: Player, message: str, earlier: Sequence[Order], names: Names
    ) -> Reading | None:
        """An order in its written form has one meaning, however odd the players' names are."""
        vocabulary = self.interpreter.vocabulary
        aliases = (alias for each in self.aliases.values() for alias in each)
        called = (*(each.name for each in self.table.players), *aliases)
        if all(is_plain(name, vocabulary) for name in called) or len(message.splitlines()) != 1:
            return None
        scanned = scan(message, Names.as_written(self.table.players, vocabulary))
        cutter = Cutter(player, self.table.round, vocabulary, names)
        pieces = cutter.cut(line.tokens for line in scanned)
        reading = Reading(self.interpreter, names, player, earlier, scanned, pieces)
        written = "; ".join(order.written for order in reading.orders)
        return reading if reading.is_clear and written == message else None

    def _only_reading(
        self, player: Player, scanned: Sequence[Scanned], earlier: Sequence[Order], names: Names
    ) -> Reading:
        """Try each name that is also a word both ways. One way at most may make sense."""
        cutter = Cutter(player, self.table.round, self.interpreter.vocabulary, names)
        readings = [
            Reading(self.interpreter, names, player, earlier, scanned, cutter.cut(lines))
            for lines in self._ways(scanned)
        ]
        clear = {
            "; ".join(order.written for order in each.orders): each
            for each in readings
            if each.is_clear
        }
        if len(clear) > 1:
            ways = listed(list(clear)[:4], "or")
            raise AmbiguousError(f"A name here is also a word, so it could mean {ways}. Send one.")
        return next(iter(clear.values()), readings[0])

    def _ways(self, scanned: Sequence[Scanned]) -> Iterator[list[list[Token]]]:
        senses = [
            [self._senses(line.tokens, at) for at in range(len(line.tokens))] for line in scanned
        ]
        doubles = [each for line in senses for each in line if len(each) > 1]
        work = sum(map(len, senses)) << len(doubles)
        if len(doubles) > MOST_DOUBLE_MEANINGS or (doubles and work > MOST_TOKENS_TRIED):
            name = doubles[0][0][0].text
            raise AmbiguousError(f'"{name}" is both a name and a word. Write @{name} for the name.')
        for choice in product(*doubles):
            chosen = iter(choice)
            yield [
                [token for each in line for token in (next(chosen) if each[1:] else each[0])]
                for line in senses
            ]

    def _senses(self, tokens: Sequence[Token], at: int) -> list[list[Token]]:
        """What a scanned token may stand for: itself, or for a name like Will, plain words."""
        token, vocabulary = tokens[at], self.interpreter.vocabulary
        before = plain_word(tokens[at - 1].text) if at else "."
        if token.kind != "name" or before == "@" or token.text.startswith('"'):
            return [[token]]
        words = [
            each._replace(line=token.line) for each in scan(token.text, self._nobody)[0].tokens
        ]
        is_marked_up = "".join(each.text for each in words) != token.text.replace(" ", "")
        if is_marked_up or not all(
            each.kind == "mark" or vocabulary.has(each.text) for each in words
        ):
            return [[token]]
        following = tokens[at + 1].text.lower() if at + 1 < len(tokens) else "."
        kind = vocabulary.kind_of(token.text)
        if following in AUXILIARIES or re.fullmatch(r"'s|(?!th|pl)\w{3,}s", following):
            return [[token]] if token.text[0].isupper() else [[token], words]
        if kind in vocabulary.game_kinds or kind in ("unknown", "greeting", "number"):
            return [[token], words]
        # A common word: its place and its capital letter tell the most.
        placed = before in _BEFORE_A_NAME or vocabulary.kind_of(before) in vocabulary.game_kinds
        if not token.text[0].isupper() or before == "i":
            return [[token], words] if placed else [words]
        if before not in ".!?;" and token.text.istitle() and len(token.text) > 1:
            return [[token]]
        if kind == "filler":
            return [[token]] if following in ",:" else [[token], words]
        return [[token], words] if placed or not following[0].isalpha() else [words]

    @cached_property
    def _nobody(self) -> Names:
        return Names()
