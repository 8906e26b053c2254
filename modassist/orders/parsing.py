"""Goes through a message from left to right. Each clause is part of an order, or is left over."""

from collections.abc import Collection, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from modassist.engine import Player
from modassist.errors import OrderError
from modassist.orders.filing import added, are_legal
from modassist.orders.lattice import ME, PLAYER, Clause, Lattice
from modassist.orders.matching import FormMatch, filled_keys, matches
from modassist.orders.meanings import Meanings
from modassist.orders.order import Heading, Order

ONLY = "only"
"""The situation of a message in which no other order is found."""
HEADING = "heading"
"""The situation of forms that give a `Heading`. It always holds, and needs no comma after."""
AFTER_ORDER, NEW_SENTENCE = "after-order", "new-sentence"
"""The situations of words that follow an order of the message, and that begin a sentence."""
_MOST_ORDERS_IN_A_CLAUSE = 6
_MOST_ORDERS = 40
"""Each is checked after all those before it, so the rest of a longer list is left unread."""
_FULL_STOPS = frozenset(".;?。")  # not "!", which may be part of a name
_COURTESIES = ("lead", "speaker", ME, "anywhere", "courtesy", "sign-off", "label")
"""The kinds of word that may fill a clause by themselves, and need no order."""


class Found(NamedTuple):
    """Words that match a form."""

    start: int
    end: int
    sentence: int
    orders: Sequence[Order]
    rivals: Sequence[Sequence[Order]] = ()
    """Other readings that are just as good."""
    fault: OrderError | None = None
    """Why it gives no order at all."""
    is_bare: bool = False
    """It is one card or name, with no verb."""
    joined_by: str = ""
    """The kind of break before it."""

    @property
    def is_heading(self) -> bool:
        return bool(self.orders) and isinstance(self.orders[-1], Heading)


class Parse(NamedTuple):
    found: list[Found]
    left_over: list[Clause]

    @property
    def orders(self) -> list[Order]:
        return [order for each in self.found for order in each.orders]


class Parser:
    def __init__(
        self, lattice: Lattice, meanings: Meanings, player: Player, on_file: Sequence[Order]
    ) -> None:
        self.lattice, self.meanings, self.player, self.on_file = lattice, meanings, player, on_file
        self._boundaries = {at for clause in lattice.clauses for at in (clause.start, clause.end)}
        self._boundaries |= {at + 1 for at, edges in enumerate(lattice.edges) if "stop" in edges}

    def parse(self, clauses: Sequence[Clause], *situations: str) -> Parse:
        """The `situations` hold besides the game's own."""
        parse, lattice, earlier = Parse([], []), self.lattice, self.on_file
        places = range(clauses[0].start, clauses[-1].end + 1) if clauses else range(0)
        ends = self._boundaries.intersection([*places, places.stop])  # where an order may end
        ends.update(at for at in places if lattice.has(at, "flourish", "follows"))
        done = 0  # all words before this place are accounted for
        heading: Found | None = None
        for clause in (each for each in clauses for _ in range(_MOST_ORDERS_IN_A_CLAUSE)):
            if clause.end <= done:
                continue
            if heading and not self._still_applies(heading, done, clause.start):
                earlier, heading = _without_sentence_headings(earlier), None
            may_begin = clause.start >= done or lattice.has(done, "follows")
            may_begin |= heading is not None and heading.end == done
            if clause.start < done:
                clause = clause._replace(start=done, joined_by="")
            courtesy_end = self._end_of_courtesies(clause, not parse.orders) if may_begin else 0
            found = self._next(parse, clause, earlier, ends, situations) if may_begin else None
            if found and self._beats_courtesy(found, courtesy_end, earlier):
                if not parse.orders:
                    self._mark_if_correction(found, clauses[0].start)
                if found.is_heading:
                    earlier, heading = _without_sentence_headings(earlier), found
                else:
                    found = self._with_heading_behind(found, clause, earlier) or found
                parse.found.append(found)
                earlier, done = added(earlier, *found.orders), found.end
            elif courtesy_end:
                done = courtesy_end
            else:
                parse.left_over.append(clause)
                done = clause.end
        return parse

    def _next(
        self,
        parse: Parse,
        clause: Clause,
        earlier: Sequence[Order],
        ends: Collection[int],
        situations: Sequence[str],
    ) -> Found | None:
        """The order that begins with this clause, after what has been parsed so far."""
        lattice = self.lattice
        is_subject = lattice.lines[lattice.line_of(clause.start)].is_subject
        if is_subject or len(parse.found) >= _MOST_ORDERS:
            return None
        place = [AFTER_ORDER] if parse.orders else []
        place += [NEW_SENTENCE] if clause.joined_by == "stop" else []
        found = self.longest(clause, earlier, ends, [*situations, *place])
        if found and found.is_bare and self._goes_on_listing_a_hand(parse, clause):
            lattice.link(clause.start, "holding", clause.end)
            return None
        return found

    def _beats_courtesy(self, found: Found, courtesy_end: int, earlier: Sequence[Order]) -> bool:
        """Where the same words can be read as either, the longer reading wins."""
        may_be_own_name = courtesy_end and self.lattice.has(found.start, ME)  # "Player: Ann"
        if may_be_own_name and not are_legal(earlier, *found.orders):
            return False
        return found.end > courtesy_end or (found.end == courtesy_end and not found.is_bare)

    def _mark_if_correction(self, first: Found, start: int) -> None:
        """After words such as "actually" or "scratch that", it replaces the orders on file."""
        if self.lattice.kinds_in(start, first.end) & {"instead", "take-back"}:
            for orders in filter(None, (first.orders, *first.rivals)):
                orders[0].instead = True

    def _goes_on_listing_a_hand(self, parse: Parse, clause: Clause) -> bool:
        """Whether it comes straight after words such as "my hand:" or "I hold Beer"."""
        if not parse.left_over or clause.joined_by in ("then", "so", "but"):
            return False
        before, lattice = parse.left_over[-1], self.lattice
        if parse.found and parse.found[-1].start > before.start:
            return False
        if clause.joined_by == "stop" and lattice.tokens[before.end].text == ".":
            return False
        return lattice.has_between(before.start, before.end, "holding")

    def _still_applies(self, heading: Found, start: int, end: int) -> bool:
        """Past the punctuation in this stretch. One that ends its line is for the lines below."""
        tokens = self.lattice.tokens
        following = next((each for each in tokens[heading.end :] if not each.is_punctuation), None)
        ends_line = following is not None and following.line > tokens[heading.start].line
        return ends_line or _FULL_STOPS.isdisjoint(self.lattice.keys[start:end])

    def _with_heading_behind(
        self, found: Found, clause: Clause, earlier: Sequence[Order]
    ) -> Found | None:
        """ "Duel Bob if it misses", read as "if it misses, duel Bob"."""
        behind = next(
            (e for e in self.lattice.clauses if e.start == found.end and not e.joined_by), None
        )
        heading = behind and self.longest(behind, earlier, ())
        if not (behind and heading and heading.is_heading and heading.end >= behind.end):
            return None
        under = self.longest(clause, added(earlier, *heading.orders), {found.end})
        return under and under._replace(end=heading.end)

    def _end_of_courtesies(self, clause: Clause, may_correct: bool) -> int:
        """Where the courtesies that begin here end, if they fill whole clauses; or else 0."""
        lattice = self.lattice
        kinds = (*_COURTESIES, "instead") if may_correct else _COURTESIES
        ends = set(lattice.reach(clause.start, kinds))
        for at in list(ends):  # a name may follow: "Sorry Bob", "Thanks, Bob"
            commas = (
                end + 1 for end in lattice.ends(at, "addressing") if lattice.has(end, "comma")
            )
            for name_start in (*lattice.ends(at, "courtesy"), *commas):
                for name_end in lattice.ends(name_start, PLAYER, "title"):
                    ends.update(lattice.reach(name_end, kinds))
        return max((end for end in ends & self._boundaries if end > clause.start), default=0)

    def longest(
        self,
        clause: Clause,
        earlier: Sequence[Order],
        ends: Collection[int],
        more: Iterable[str] = (),
    ) -> Found | None:
        """What the most words from the start of this clause say, if they stop at one of `ends`."""
        lattice = self.lattice
        situations = {*self.meanings.situations(self.player, earlier), *more, HEADING}
        by_end: dict[int, list[FormMatch]] = {}
        for match in matches(lattice, clause.start, situations):
            may_end = match.end in ends or HEADING in match.form.situations
            may_end &= match.form.key != "cancel" or match.end in self._boundaries  # "cancel end"
            if match.is_bare and lattice.has_between(
                clause.start, match.end, "remarking", "holding"
            ):
                continue  # "I'm the Godfather", "I have a Beer"
            if may_end:
                by_end.setdefault(self._past_punctuation(match.end), []).append(match)
        options = (
            (option, by_end[end])
            for end in sorted(by_end, reverse=True)
            if (option := self._best_of(by_end[end], clause, earlier))
        )
        found, its_matches = next(options, (None, []))
        if not found or not all(match.weak_join for match in its_matches):
            return found
        # What follows the comma may belong to this order, or be the next.
        first, _ = next(options, (None, []))
        if first is None or first.fault:
            return found
        if not are_legal(earlier, *found.orders):
            return first
        after = added(earlier, *first.orders)
        rest = next((each for each in self.lattice.clauses if each.start >= first.end), clause)
        second = self.longest(rest, after, {match.end for match in its_matches}, more)
        if second and second.orders and are_legal(after, *second.orders):
            return found._replace(rivals=[*found.rivals, [*first.orders, *second.orders]])
        return found

    def _past_punctuation(self, at: int) -> int:
        """So that "BANG!" and "BANG" end at the same place."""
        while at < len(self.lattice.tokens) and self.lattice.tokens[at].is_punctuation:
            at += 1
        return at

    def _best_of(
        self, candidates: list[FormMatch], clause: Clause, earlier: Sequence[Order]
    ) -> Found | None:
        """The best legal reading, with its equals as rivals. If none is legal, the best of all."""
        choices = partial(self.meanings.choices, self.player, earlier=earlier)
        legal: dict[tuple[str, ...], tuple[tuple[int, ...], Found]] = {}
        failed: Found | None = None
        tried: set[tuple[str, ...]] = set()
        start, _, sentence, joined_by = clause
        for match in sorted(candidates, key=_rank):
            words = Found(
                start, match.end, sentence, [], is_bare=match.is_bare, joined_by=joined_by
            )
            for texts in map(tuple, filled_keys(match, choices)):
                if texts in tried:
                    continue
                tried.add(texts)
                try:
                    found = words._replace(orders=self.orders_for(texts, earlier))
                except OrderError as error:
                    found = words._replace(fault=error)
                if not found.fault and are_legal(earlier, *found.orders):
                    legal.setdefault(tuple(e.written for e in found.orders), (_rank(match), found))
                else:
                    failed = failed or found
        if not legal:
            return failed
        (best, found), *others = legal.values()
        return found._replace(rivals=[each.orders for rank, each in others if rank == best])

    def orders_for(self, texts: Sequence[str], earlier: Sequence[Order]) -> list[Order]:
        orders: list[Order] = []
        for text in texts:
            orders += self.meanings.orders_or_cancel(self.player, text, added(earlier, *orders))
        return orders


def _without_sentence_headings(orders: Sequence[Order]) -> list[Order]:
    """A heading such as "if it hits" ends with its sentence. One for a later turn does not."""
    return [each for each in orders if each.is_for_later or not isinstance(each, Heading)]


def _rank(match: FormMatch) -> tuple[int, ...]:
    """The form for the most situations comes first, and then the one with the longest phrases.

    If all else is equal, a word adds to its neighbour: "Missed! QC" is one card, and not two.
    """
    additions = sum("+" in (term.before, term.joined_by) for term, _ in match.values)
    return -len(match.form.situations), match.cost, -additions
