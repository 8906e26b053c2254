"""One message in a player's own words: its orders, what is left over, and what is in doubt."""

import re
from collections.abc import Sequence
from itertools import groupby

from modassist.engine import Player
from modassist.errors import OrderError, UnreadableError, listed
from modassist.orders.doubts import Doubts, Remark, questions
from modassist.orders.filing import sent_together, vetted
from modassist.orders.lattice import ME, Lattice
from modassist.orders.meanings import Meanings
from modassist.orders.names import Names
from modassist.orders.offers import offers
from modassist.orders.order import (
    CONTINUED,
    COURTESY,
    FOOTER,
    NO_ORDER,
    UNMARKED_QUOTE,
    DoubtError,
    Heading,
    Line,
    Order,
    UnknownNameError,
)
from modassist.orders.parsing import ONLY, Found, Parse, Parser
from modassist.orders.refusing import misspelling, quoted, refusal
from modassist.orders.scanner import scan

MOST_PIECES = 600
_AFTERTHOUGHT = ("take-back", "instead", "unmeant", "pause", "postscript", "hedge")


class Reading:
    def __init__(
        self,
        meanings: Meanings,
        names: Names,
        player: Player,
        message: str,
        earlier: Sequence[Order],
    ) -> None:
        self._meanings, self._player, self._earlier = meanings, player, earlier
        self._scanned = scan(message, names)
        book = meanings.phrasebook(player)
        self._lattice = Lattice(self._scanned, book, names, player, meanings.table.round)
        self._parser = Parser(self._lattice, meanings, player)
        self._footer: set[int] = set()
        self._is_set_apart = False

    def lines(self) -> list[Line]:
        lattice, parse = self._lattice, Parse([], [])
        stray = next((line for line in self._scanned if line.stray_end), None)
        if stray or len(lattice.pieces) > MOST_PIECES:
            fault = (
                "closes a quote or a strike-out that never opened"
                if stray
                else "begins too long a list"
            )
            text = quoted((stray or self._scanned[lattice.tokens[0].line]).text)
            return self._as_lines(
                parse, [], UnreadableError(f"{text} {fault}. Send the order by itself.")
            )
        parse = self._without_footer(self._parser.parse(lattice.pieces, self._earlier))
        is_last_resort = not parse.orders and not any(each.fault for each in parse.found)
        if is_last_resort:
            again = self._without_footer(self._parser.parse(lattice.pieces, self._earlier, ONLY))
            parse = again if again.orders else parse
        remarks = [Remark(lattice, piece) for piece in parse.left]
        body = [each for each in remarks if self._is_in_the_body(each.line)]
        try:
            orders = self._orders(parse, body, is_last_resort)
        except OrderError as error:
            return self._as_lines(parse, remarks, self._with_offers(error, parse, body))
        if not orders:
            refused = refusal(lattice, self._meanings, self._player, body)
            return self._as_lines(parse, remarks, self._with_offers(refused, parse, body))
        return self._as_lines(parse, remarks, None, orders)

    def as_asides(self) -> list[Line] | None:
        """Its lines, unless it holds an order, a question or a take-back."""
        lines, lattice = self.lines(), self._lattice
        if any(line.orders or line.problem for line in lines) or questions(lattice):
            return None
        parse = self._parser.parse(lattice.pieces, self._earlier)
        remarks = [Remark(lattice, piece) for piece in parse.left]
        doubts = Doubts(lattice, parse, remarks)
        return None if any(map(doubts.takes_back, remarks)) else lines

    def _is_in_the_body(self, line: int) -> bool:
        return line not in self._footer and not self._scanned[line].is_subject

    def _orders(self, parse: Parse, remarks: Sequence[Remark], is_last_resort: bool) -> list[Order]:
        """Raises OrderError unless they can be stored."""
        for found in parse.found:
            if found.fault:
                raise found.fault
            if found.rivals:
                readings = (found.orders, *found.rivals[:3])
                ways = [quoted(_in_words(each)) for each in readings if each]
                text = quoted(self._lattice.text(found.start, found.end))
                if not ways[1:]:
                    raise DoubtError(f"{text} may or may not mean {ways[0]}.")
                raise DoubtError(f"{text} has more than one reading. Send {listed(ways, 'or')}.")
        if not parse.orders:
            return []
        if any(self._scanned[n].may_be_quoted for f in parse.found for n in self._lines_of(f)):
            raise DoubtError(UNMARKED_QUOTE)
        doubts = Doubts(self._lattice, parse, remarks)
        self._is_set_apart = self._is_marked(parse, remarks) and not any(
            map(doubts.takes_back, remarks)
        )
        doubt = None if self._is_set_apart else doubts.first()
        if is_last_resort and remarks and parse.found[-1].is_bare and not self._is_set_apart:
            doubt = doubt or (remarks[0].text, None)
        if doubt:
            raise self._doubt_error(*doubt, parse)
        orders = self._meanings.arranged(self._player, parse.orders, self._earlier)
        sent_together(orders)
        if remarks:  # what cannot work may be only talk, and something else be meant
            vetted(self._earlier, *sent_together(orders))
        return orders

    def _doubt_error(self, words: str, remark: Remark | None, parse: Parse) -> OrderError:
        if remark and (slip := misspelling(self._lattice, remark)):
            return slip
        advice = "Send the order that is meant, by itself."
        if remark and remark.has("condition"):
            phrases = self._lattice.phrases(parse.found[0].start, remark.piece.end)
            advice = self._meanings.advice(self._player, {k for _, kinds in phrases for k in kinds})
        orders = quoted(_in_words(parse.orders[:9]))
        return DoubtError(f"{quoted(words)} leaves {orders} in doubt. {advice}")

    def _is_marked(self, parse: Parse, remarks: Sequence[Remark]) -> bool:
        """Whether the orders have lines of their own, marked as such, and nothing is asked."""
        lines = {line for each in parse.found if each.orders for line in self._lines_of(each)}
        is_alone = lines.isdisjoint(remark.line for remark in remarks)
        is_marked = is_alone and all(self._scanned[line].is_set_apart for line in lines)
        asks = questions(self._lattice) & {remark.sentence for remark in remarks}
        return (
            is_marked
            and not asks
            and not questions(self._lattice) & {f.sentence for f in parse.found}
        )

    def _lines_of(self, found: Found) -> set[int]:
        tokens = self._lattice.tokens[found.start : found.end]
        return {token.line for token in tokens if not token.is_mark} or {tokens[0].line}

    def _without_footer(self, parse: Parse) -> Parse:
        """What is left over below a sign-off is no order, and puts none in doubt."""
        lattice, first = self._lattice, next((f for f in parse.found if f.orders), None)
        left_over = {lattice.tokens[piece.start].line for piece in parse.left}
        self._footer, is_below = set(), False
        for line, run in groupby(lattice.pieces, lambda piece: lattice.tokens[piece.start].line):
            pieces = list(run)
            opening, closing = lattice.edges[pieces[0].start], lattice.edges[pieces[-1].start]
            above = self._scanned[line - 1].text if line else ""
            is_below = is_below or bool(
                first and pieces[0].start >= first.end and re.fullmatch("[-_=]{2,}", above)
            )
            if is_below and line in left_over and opening.keys().isdisjoint(_AFTERTHOUGHT):
                self._footer.add(line)
            elif first and pieces[-1].start >= first.end and pieces[-1] not in parse.left:
                is_below = is_below or "sign-off" in closing or ME in closing
            elif first and pieces[0].start >= first.end and ME in opening:  # with a surname
                self._footer.update([line] if len(self._scanned[line].tokens) < 4 else [])
                is_below = is_below or line in self._footer
        kept = [each for each in parse.found if self._footer.isdisjoint(self._lines_of(each))]
        dropped = (each for each in parse.found if each not in kept)
        more = [p for each in dropped for p in lattice.pieces if each.start <= p.start < each.end]
        return Parse(kept, sorted([*parse.left, *more]))

    def _with_offers(
        self, error: OrderError | None, parse: Parse, remarks: Sequence[Remark]
    ) -> OrderError | None:
        has_others = any(each.fault for each in parse.found) and parse.orders
        if not remarks and not has_others and not isinstance(error, DoubtError):
            return error
        found = offers(self._parser, parse, self._earlier, self._filed)
        if isinstance(error, UnknownNameError):
            error.offers = found
        if isinstance(error, UnknownNameError) or not found:
            return error
        if error is None:
            text = quoted(remarks[0].text)
            return DoubtError(f"{text} is unclear. Send the order by itself.", found)
        return DoubtError(str(error), found)

    def _filed(self, orders: list[Order]) -> list[Order]:
        try:
            orders = sent_together(self._meanings.arranged(self._player, orders, self._earlier))
            vetted(self._earlier, *orders)
        except OrderError:
            return []
        return orders

    def _as_lines(
        self,
        parse: Parse,
        remarks: Sequence[Remark],
        problem: OrderError | None,
        orders: Sequence[Order] = (),
    ) -> list[Line]:
        first_lines = {o: min(self._lines_of(each)) for each in parse.found for o in each.orders}
        by_line: dict[int, list[Order]] = {}
        line = max(first_lines.values(), default=0)
        for order in reversed(orders):  # the game may have moved one forward, or added one
            line = min(line, first_lines.get(order, line))
            by_line.setdefault(line, []).insert(0, order)
        read = {line for each in parse.found if each.orders for line in self._lines_of(each)}
        sentences = {each.sentence for each in parse.found if each.orders}
        left = {line: list(run) for line, run in groupby(remarks, lambda each: each.line)}
        could_be = [o for each in getattr(problem, "offers", ()) for o in each] or parse.orders
        advice = "" if orders else self._meanings.advice(self._player, ())
        if not questions(self._lattice).isdisjoint(each.sentence for each in remarks):
            advice = "It is a question for the moderator."
        lines = []
        for at, scanned in enumerate(self._scanned):
            own = left.get(at, [])
            why = FOOTER if at in self._footer else NO_ORDER if own else scanned.dropped or COURTESY
            why = "" if at in by_line else CONTINUED if at in read and orders else why
            lines.append(
                Line(
                    scanned.text,
                    by_line.get(at, ()),
                    why,
                    advice=advice,
                    remarks=self._stretches(own),
                    is_set_apart=self._is_set_apart and at in by_line,
                    is_idle=not any(e.things or e.names or e.sentence in sentences for e in own),
                )
            )
        if problem:
            at = min(read or left or [0])
            may_be_public = any(order.public for order in could_be)
            lines[at] = lines[at]._replace(
                problem=problem, passed_over="", may_be_public=may_be_public
            )
        return [line for line in lines if line.text or line.problem]

    def _stretches(self, remarks: Sequence[Remark]) -> list[str]:
        """Remarks that follow each other are one."""
        spans: list[list[int]] = []
        following = (
            {
                a.end: b.start
                for a, b in zip(self._lattice.pieces, self._lattice.pieces[1:], strict=False)
            }
            if remarks[1:]
            else {}
        )
        for remark in remarks:
            if spans and following.get(spans[-1][1]) == remark.piece.start:
                spans[-1][1] = remark.piece.end
            else:
                spans.append([*remark.piece[:2]])
        return [self._lattice.text(*span) for span in spans]


def _in_words(orders: Sequence[Order]) -> str:
    """Orders for a later turn say so themselves, and need no heading."""
    return "; ".join(e.text for e in orders if not (isinstance(e, Heading) and e.is_for_later))
