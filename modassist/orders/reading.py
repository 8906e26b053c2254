"""One message in a player's own words: its orders, what is left over, and what is in doubt."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise

from modassist.engine import Player
from modassist.errors import OrderError, UnreadableError, listed
from modassist.orders.doubts import Doubts
from modassist.orders.filing import sent_together, vetted, without_refused
from modassist.orders.lattice import ME, Lattice
from modassist.orders.leftovers import Leftover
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
from modassist.orders.refusing import is_talk, misspelling, quoted, refusal
from modassist.orders.scanner import scan

MOST_CLAUSES = 600
_AFTERTHOUGHT = ("take-back", "instead", "unmeant", "pause", "postscript", "hedge")


class MessageReading:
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
        phrasebook = meanings.phrasebook(player)
        self._lattice = Lattice(self._scanned, phrasebook, names, player, meanings.table.round)
        self._parser = Parser(self._lattice, meanings, player, earlier)
        self._parse = Parse([], [])
        self._leftovers: list[Leftover] = []
        self._footer: set[int] = set()
        """The numbers of the lines below the sign-off."""
        self._is_set_apart = False

    def lines(self) -> list[Line]:
        if fault := self._fault_of_the_whole():
            return self._as_lines(UnreadableError(f"{fault}. Send the order by itself."))
        parse = self._parsed()
        is_last_resort = not parse.orders and not any(each.fault for each in parse.found)
        if is_last_resort and (again := self._parsed(ONLY)).orders:
            parse = again
        self._parse = parse
        self._leftovers = [Leftover(self._lattice, clause) for clause in parse.left_over]
        body = [
            each
            for each in self._leftovers
            if each.line not in self._footer and not self._scanned[each.line].is_subject
        ]
        is_mere_talk = False
        try:
            if orders := self._orders(body, is_last_resort):
                return self._as_lines(None, orders)
            problem = refusal(self._lattice, self._meanings, self._player, body)
            question = self._meanings.table.question
            is_asked = question is not None and self._player in question.awaited()
            is_mere_talk = is_talk(self._lattice, body, self._earlier, is_asked=is_asked)
        except OrderError as error:
            problem = error
        problem = self._with_offers(problem, body)
        is_mere_talk &= not getattr(problem, "offers", ())
        return self._as_lines(None if is_mere_talk else problem)

    def lines_if_harmless(self) -> list[Line] | None:
        """Its lines, unless it holds an order, a question or a take-back."""
        lines = self.lines()
        if any(line.orders or line.problem for line in lines) or self._lattice.questions:
            return None
        doubts = Doubts(self._lattice, self._parse, self._leftovers)
        return None if any(map(doubts.takes_back, self._leftovers)) else lines

    def _fault_of_the_whole(self) -> str:
        if stray := next((line for line in self._scanned if line.stray_end), None):
            return f"{quoted(stray.text)} closes a quote or a strike-out that never opened"
        if len(self._lattice.clauses) > MOST_CLAUSES:
            return f"{quoted(self._scanned[self._lattice.line_of(0)].text)} begins too long a list"
        return ""

    def _orders(self, leftovers: Sequence[Leftover], is_last_resort: bool) -> list[Order]:
        """Raises OrderError unless they can be stored."""
        parse = self._parse
        for found in parse.found:
            if error := found.fault or self._if_ambiguous(found):
                raise error
        if not parse.orders:
            return []
        if any(self._scanned[n].may_be_quoted for f in parse.found for n in self._lines_of(f)):
            raise DoubtError(UNMARKED_QUOTE)
        doubts = Doubts(self._lattice, parse, leftovers)
        self._is_set_apart = self._is_marked(leftovers) and not any(
            map(doubts.takes_back, leftovers)
        )
        if not self._is_set_apart:
            if doubt := doubts.first():
                raise self._doubt_error(*doubt)
            if is_last_resort and leftovers and parse.found[-1].is_bare:
                raise self._doubt_error(leftovers[0].text, None)
        orders = self._meanings.arranged(self._player, parse.orders, self._earlier)
        together = sent_together(orders)
        if leftovers:  # an illegal order may be only talk, and something else be meant
            vetted(self._earlier, *together)
        return orders

    def _if_ambiguous(self, found: Found) -> OrderError | None:
        if not found.rivals:
            return None
        ways = [quoted(_in_words(each)) for each in (found.orders, *found.rivals[:3]) if each]
        text = quoted(self._lattice.text(found.start, found.end))
        if len(ways) == 1:
            return DoubtError(f"{text} may or may not mean {ways[0]}.")
        return DoubtError(f"{text} has more than one reading. Send {listed(ways, 'or')}.")

    def _doubt_error(self, words: str, leftover: Leftover | None) -> OrderError:
        if leftover and (slip := misspelling(self._lattice, leftover)):
            return slip
        advice = "Send the order that is meant, by itself."
        if leftover and leftover.has("condition"):
            kinds = self._lattice.kinds_in(self._parse.found[0].start, leftover.end)
            advice = self._meanings.advice(self._player, kinds)
        orders = quoted(_in_words(self._parse.orders[:9]))
        if leftover and leftover.begins_with("if", "unless"):
            return DoubtError(
                f"The condition {quoted(words)} cannot be followed. "
                f"Without it, {orders} is played whatever happens. {advice}"
            )
        return DoubtError(f"{quoted(words)} leaves {orders} in doubt. {advice}")

    def _is_marked(self, leftovers: Sequence[Leftover]) -> bool:
        """Whether the orders have lines of their own, marked as such, and nothing is asked."""
        lines = self._lines_with_orders()
        sentences = [each.sentence for each in leftovers] + [e.sentence for e in self._parse.found]
        return (
            lines.isdisjoint(each.line for each in leftovers)
            and all(self._scanned[line].is_set_apart for line in lines)
            and self._lattice.questions.isdisjoint(sentences)
        )

    def _lines_with_orders(self) -> set[int]:
        return {line for each in self._parse.found if each.orders for line in self._lines_of(each)}

    def _lines_of(self, found: Found) -> set[int]:
        tokens = self._lattice.tokens[found.start : found.end]
        return {token.line for token in tokens if not token.is_punctuation} or {tokens[0].line}

    def _parsed(self, *situations: str) -> Parse:
        """What stands in the footer is left over, even if it looks like an order."""
        clauses = self._lattice.clauses
        parse = self._parser.parse(clauses, *situations)
        self._footer = self._footer_of(parse)
        kept = [each for each in parse.found if self._footer.isdisjoint(self._lines_of(each))]
        dropped = (each for each in parse.found if each not in kept)
        more = [c for each in dropped for c in clauses if each.start <= c.start < each.end]
        return Parse(kept, sorted([*parse.left_over, *more]))

    def _footer_of(self, parse: Parse) -> set[int]:
        """The lines with unread words below a sign-off, the sender's name or a row of dashes."""
        lattice, footer, is_below = self._lattice, set[int](), False
        if (order := next((each for each in parse.found if each.orders), None)) is None:
            return footer
        unread = {lattice.line_of(clause.start) for clause in parse.left_over}
        for line, run in groupby(lattice.clauses, lambda clause: lattice.line_of(clause.start)):
            clauses = list(run)
            first, last = clauses[0].start, clauses[-1].start
            if (
                line
                and first >= order.end
                and re.fullmatch("[-_=]{2,}", self._scanned[line - 1].text)
            ):
                is_below = True
            if is_below and line in unread and not lattice.has(first, *_AFTERTHOUGHT):
                footer.add(line)
            elif last >= order.end and clauses[-1] not in parse.left_over:
                is_below |= lattice.has(last, "sign-off", ME)
            elif (
                first >= order.end and lattice.has(first, ME) and not self._scanned[line].tokens[3:]
            ):
                footer.add(line)  # the sender's name with a surname
                is_below = True
        return footer

    def _with_offers(
        self, error: OrderError | None, leftovers: Sequence[Leftover]
    ) -> OrderError | None:
        parse = self._parse
        has_others = any(each.fault for each in parse.found) and parse.orders
        if not leftovers and not has_others and not isinstance(error, DoubtError):
            return error
        found = offers(self._parser, parse, self._as_filed)
        if isinstance(error, UnknownNameError):
            error.offers = found
        elif found:
            why = error or f"{quoted(leftovers[0].text)} is unclear. Send the order by itself."
            return DoubtError(str(why), found)
        return error

    def _as_filed(self, orders: list[Order]) -> list[Order]:
        try:
            orders = sent_together(self._meanings.arranged(self._player, orders, self._earlier))
        except OrderError:
            return []
        return without_refused(self._earlier, orders)

    def _as_lines(self, problem: OrderError | None, orders: Sequence[Order] = ()) -> list[Line]:
        """What became of each line. The problem goes on the first line that has a part in it."""
        parse, by_line, read = self._parse, self._by_line(orders), self._lines_with_orders()
        sentences = {each.sentence for each in parse.found if each.orders}
        unread = {line: list(run) for line, run in groupby(self._leftovers, lambda e: e.line)}
        advice = "" if orders else self._meanings.advice(self._player, ())
        if any(each.is_question for each in self._leftovers):
            advice = "It is a question for the moderator."
        lines = []
        for at, scanned in enumerate(self._scanned):
            own = unread.get(at, [])
            if orders and (at in by_line or at in read):
                why = "" if at in by_line else CONTINUED
            else:
                why = FOOTER if at in self._footer else NO_ORDER if own else scanned.dropped
                why = why or COURTESY
            lines.append(
                Line(
                    scanned.text,
                    by_line.get(at, ()),
                    why,
                    advice=advice,
                    left_over=self._as_typed(own),
                    is_set_apart=self._is_set_apart and at in by_line,
                    is_idle=not any(
                        e.game_words or e.names or e.sentence in sentences for e in own
                    ),
                )
            )
        if problem:
            at = min(read or unread or [0])
            could_be = [o for each in getattr(problem, "offers", ()) for o in each] or parse.orders
            is_public = any(order.public for order in could_be)
            lines[at] = lines[at]._replace(problem=problem, passed_over="", may_be_public=is_public)
        return [line for line in lines if line.text or line.problem]

    def _by_line(self, orders: Sequence[Order]) -> dict[int, list[Order]]:
        """An order that the game moved forward or added goes on the line of the one after it."""
        lines = {o: min(self._lines_of(each)) for each in self._parse.found for o in each.orders}
        by_line: dict[int, list[Order]] = {}
        line = max(lines.values(), default=0)
        for order in reversed(orders):
            line = min(line, lines.get(order, line))
            by_line.setdefault(line, []).insert(0, order)
        return by_line

    def _as_typed(self, leftovers: Sequence[Leftover]) -> list[str]:
        """Leftovers that follow each other make one text."""
        pairs = pairwise(self._lattice.clauses if leftovers[1:] else ())
        next_start = {clause.end: following.start for clause, following in pairs}
        spans: list[list[int]] = []
        for leftover in leftovers:
            if spans and next_start.get(spans[-1][1]) == leftover.start:
                spans[-1][1] = leftover.end
            else:
                spans.append([leftover.start, leftover.end])
        return [self._lattice.text(*span) for span in spans]


def _in_words(orders: Sequence[Order]) -> str:
    """Orders for a later turn say so themselves, and need no heading."""
    return "; ".join(e.text for e in orders if not (isinstance(e, Heading) and e.is_for_later))
