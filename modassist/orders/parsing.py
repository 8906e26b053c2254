"""Goes through a message from left to right. Each piece is part of an order, or is left over."""

from collections.abc import Collection, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from modassist.engine import Player
from modassist.errors import OrderError
from modassist.orders.filing import added, vetted
from modassist.orders.lattice import ME, PLAYER, Lattice, Piece
from modassist.orders.matching import BEFORE, Match, matches, readings
from modassist.orders.meanings import Meanings
from modassist.orders.order import Cancel, Heading, Order

ONLY = "only"
"""The situation of a message in which no other order is found."""
HEADING = "heading"
"""The situation of forms that give a `Heading`. It always holds, and no mark need follow them."""
AFTER_ORDER, NEW_SENTENCE = "after-order", "new-sentence"
"""The situations of words that follow an order of the message, and that begin a sentence."""
_MOST_ORDERS_IN_A_PIECE = 6
_MOST_ORDERS = 40
"""Each is checked after all those before it, so the rest of a longer list is left unread."""
_FULL_STOPS = frozenset(".;?。")  # not "!", which may be part of a name
_HARMLESS = (*BEFORE[:-1], "sign-off", "label")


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
    after: str = ""
    """The kind of break before it."""

    @property
    def is_heading(self) -> bool:
        return bool(self.orders) and isinstance(self.orders[-1], Heading)


class Parse(NamedTuple):
    found: list[Found]
    left: list[Piece]

    @property
    def orders(self) -> list[Order]:
        return [order for each in self.found for order in each.orders]


class Parser:
    def __init__(self, lattice: Lattice, meanings: Meanings, player: Player) -> None:
        self.lattice, self._meanings, self._player = lattice, meanings, player
        self._ends = {at for piece in lattice.pieces for at in piece[:2]}
        self._ends |= {at + 1 for at, edges in enumerate(lattice.edges) if "stop" in edges}

    def parse(self, pieces: Sequence[Piece], earlier: Sequence[Order], *more: str) -> Parse:
        """`more` are situations besides the game's own."""
        parse, done, lattice = Parse([], []), 0, self.lattice
        ends = {
            at
            for at in (range(pieces[0].start, pieces[-1].end + 2) if pieces else ())
            if at in self._ends
            or any("flourish" in e or "follows" in e for e in lattice.edges[at : at + 1])
        }
        heading: Found | None = None
        for piece in (each for each in pieces for _ in range(_MOST_ORDERS_IN_A_PIECE)):
            if piece.end <= done:
                continue
            if heading and not self._reaches(heading, done, piece.start):
                earlier, heading = _without_brief_headings(earlier), None
            if piece.start < done:
                piece = piece._replace(start=done, after="")
                if "follows" not in lattice.edges[done] and not (heading and heading.end == done):
                    parse.left.append(piece)
                    done = piece.end
                    continue
            is_first = not parse.orders
            found = None
            is_subject = lattice.lines[lattice.tokens[piece.start].line].is_subject
            if not is_subject and len(parse.found) < _MOST_ORDERS:
                place = [] if is_first else [AFTER_ORDER]
                place += [NEW_SENTENCE] if piece.after == "stop" else []
                found = self.longest(piece, earlier, ends, [*more, *place])
            if found and found.is_bare and self._goes_on_listing_a_hand(parse, piece):
                lattice.link(piece.start, "holding", piece.end)
                found = None
            harmless = self._harmless_to(piece, may_correct=is_first)
            if found and harmless and ME in lattice.edges[piece.start]:  # as in "Player: Ann"
                found = found if self._is_legal(found.orders, earlier) else None
            if found and (found.end > harmless or (found.end == harmless and not found.is_bare)):
                if is_first and self._corrects(pieces[0].start, found.end):
                    for orders in filter(None, (found.orders, *found.rivals)):
                        orders[0].instead = True
                if found.is_heading:
                    earlier, heading = _without_brief_headings(earlier), found
                else:
                    found = self._with_heading_behind(found, piece, earlier) or found
                parse.found.append(found)
                earlier, done = added(earlier, *found.orders), found.end
            elif harmless:
                done = harmless
            else:
                parse.left.append(piece)
                done = piece.end
        return parse

    def _goes_on_listing_a_hand(self, parse: Parse, piece: Piece) -> bool:
        """Whether it comes straight after words such as "my hand:" or "I hold Beer"."""
        if not parse.left or piece.after in ("then", "so", "but"):
            return False
        before, lattice = parse.left[-1], self.lattice
        if parse.found and parse.found[-1].start > before.start:
            return False
        if piece.after == "stop" and lattice.tokens[before.end].text == ".":
            return False
        return any("holding" in edges for edges in lattice.edges[before.start : before.end])

    def _reaches(self, heading: Found, start: int, end: int) -> bool:
        """Whether it goes on past these marks. One that ends its line is for the lines below."""
        tokens = self.lattice.tokens
        following = next((each for each in tokens[heading.end :] if not each.is_mark), None)
        ends_line = following is not None and following.line > tokens[heading.start].line
        return ends_line or _FULL_STOPS.isdisjoint(self.lattice.keys[start:end])

    def _with_heading_behind(
        self, found: Found, piece: Piece, earlier: Sequence[Order]
    ) -> Found | None:
        """ "Duel Bob if it misses", read as "if it misses, duel Bob"."""
        behind = next(
            (e for e in self.lattice.pieces if e.start == found.end and not e.after), None
        )
        heading = behind and self.longest(behind, earlier, ())
        if not (behind and heading and heading.is_heading and heading.end >= behind.end):
            return None
        under = self.longest(piece, added(earlier, *heading.orders), {found.end})
        return under and under._replace(end=heading.end)

    def _corrects(self, start: int, end: int) -> bool:
        words = self.lattice.phrases(start, end)
        return any("instead" in kinds or "take-back" in kinds for _, kinds in words)

    def _harmless_to(self, piece: Piece, *, may_correct: bool) -> int:
        """Where the courtesies that begin here end, if they fill whole pieces."""
        lattice = self.lattice
        kinds = (*_HARMLESS, "instead") if may_correct else _HARMLESS
        ends = set(lattice.reach(piece.start, kinds))
        for at in list(ends):  # "Sorry Bob"
            edges = lattice.edges[at]
            before_a_name = [end for end, _ in edges.get("courtesy", ())]
            before_a_name += [
                end + 1 for end, _ in edges.get("addressing", ()) if "comma" in lattice.edges[end]
            ]
            for end in before_a_name:
                for further, _ in (
                    *lattice.edges[end].get(PLAYER, ()),
                    *lattice.edges[end].get("title", ()),
                ):
                    ends.update(lattice.reach(further, kinds))
        return max((end for end in ends & self._ends if end > piece.start), default=0)

    def longest(
        self,
        piece: Piece,
        earlier: Sequence[Order],
        ends: Collection[int],
        more: Iterable[str] = (),
    ) -> Found | None:
        """What the most words from the start of this piece say, if they stop at one of `ends`."""
        situations = {*self._meanings.situations(self._player, earlier), *more, HEADING}
        by_end: dict[int, list[Match]] = {}
        for match in matches(self.lattice, piece.start, situations):
            words = self.lattice.edges[piece.start : match.end] if match.is_bare else ()
            may_end = match.end in ends or HEADING in match.form.situations
            may_end &= match.form.key != "cancel" or match.end in self._ends  # not "cancel end"
            if may_end and not any("remarking" in each or "holding" in each for each in words):
                by_end.setdefault(self._past_marks(match.end), []).append(match)
        options = (
            (option, by_end[end])
            for end in sorted(by_end, reverse=True)
            if (option := self._weighed(piece, by_end[end], earlier))
        )
        found, its_matches = next(options, (None, []))
        if not found or not all(match.weak_join for match in its_matches):
            return found
        # What follows the comma may belong to this order, or be the next.
        first, _ = next(options, (None, []))
        if first is None or first.fault:
            return found
        if not self._is_legal(found.orders, earlier):
            return first
        after = added(earlier, *first.orders)
        rest = next((each for each in self.lattice.pieces if each.start >= first.end), piece)
        second = self.longest(rest, after, {match.end for match in its_matches}, more)
        if second and second.orders and self._is_legal(second.orders, after):
            return found._replace(rivals=[*found.rivals, [*first.orders, *second.orders]])
        return found

    def _past_marks(self, at: int) -> int:
        """So that "BANG!" and "BANG" end at the same place."""
        while at < len(self.lattice.tokens) and self.lattice.tokens[at].is_mark:
            at += 1
        return at

    def _weighed(self, piece: Piece, found: list[Match], earlier: Sequence[Order]) -> Found | None:
        """The state rules readings out. Of the rest, a form for this very situation comes first."""
        choices = partial(self._meanings.choices, self._player, earlier=earlier)
        legal: dict[tuple[str, ...], tuple[tuple[int, ...], list[Order], Match]] = {}
        failed: Found | None = None
        tried: set[tuple[str, ...]] = set()
        for match in sorted(found, key=_rank):
            here = Found(
                piece.start, match.end, piece.sentence, [], (), None, match.is_bare, piece.after
            )
            for texts in map(tuple, readings(match, choices)):
                if texts in tried:
                    continue
                tried.add(texts)
                try:
                    orders = self.orders_for(texts, earlier)
                except OrderError as error:
                    failed = failed or here._replace(fault=error)
                    continue
                if self._is_legal(orders, earlier):
                    written = tuple(order.written for order in orders)
                    legal.setdefault(written, (_rank(match), orders, match))
                else:
                    failed = failed or here._replace(orders=orders)
        if not legal:
            return failed
        (best, orders, match), *others = legal.values()
        rivals = [each[1] for each in others if each[0] == best]
        return Found(
            piece.start, match.end, piece.sentence, orders, rivals, None, match.is_bare, piece.after
        )

    def legal_moves(self) -> list[str]:
        return self._meanings.legal_moves(self._player)

    def orders_for(self, texts: Sequence[str], earlier: Sequence[Order]) -> list[Order]:
        orders: list[Order] = []
        for text in texts:
            before = added(earlier, *orders)
            orders += (
                [Cancel()]
                if text == "cancel"
                else self._meanings.orders(self._player, text, before)
            )
        return orders

    def _is_legal(self, orders: Sequence[Order], earlier: Sequence[Order]) -> bool:
        try:
            vetted(earlier, *orders)
        except OrderError:
            return False
        return True


def _without_brief_headings(orders: Sequence[Order]) -> list[Order]:
    return [each for each in orders if each.is_for_later or not isinstance(each, Heading)]


def _rank(match: Match) -> tuple[int, ...]:
    """If all else is equal, a word adds to its neighbour: "Missed! QC" is one card, and not two."""
    additions = sum("+" in (term.before, term.after) for term, _ in match.values)
    return -len(match.form.situations), match.cost, -additions
