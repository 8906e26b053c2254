"""What a message may mean, when that is not clear enough to store."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby, takewhile

from modassist.errors import OrderError
from modassist.orders.doubts import Remark, questions
from modassist.orders.guessing import NOT_AN_ORDER, by_shared_words, loosen, run_on
from modassist.orders.lattice import PLAYER, Piece
from modassist.orders.order import Order
from modassist.orders.parsing import ONLY, Found, Parse, Parser

MOST_OFFERS = 3
_MOST_SENTENCES = 12


def offers(
    parser: Parser,
    parse: Parse,
    earlier: Sequence[Order],
    filed: Callable[[list[Order]], list[Order]],
) -> list[list[Order]]:
    """The likeliest first. `filed` gives orders as they would be stored, or none if they cannot."""
    found: dict[tuple[str, ...], list[Order]] = {}
    guesses = _Guesses(parser, parse, earlier)
    for source in (guesses, guesses.legal_moves()):
        for guess in () if found else source:
            if guess and (orders := filed(guess)):
                found.setdefault(tuple(order.written for order in orders), orders)
            if len(found) == MOST_OFFERS:
                break
    return list(found.values())


class _Guesses:
    def __init__(self, parser: Parser, parse: Parse, earlier: Sequence[Order]) -> None:
        self._parser, self._parse, self._earlier = parser, parse, earlier
        self._lattice = lattice = parser.lattice
        self._remarks = [Remark(lattice, piece) for piece in parse.left[-5 * _MOST_SENTENCES :]]
        self._asking = questions(lattice)
        self._statements = [each for each in self._remarks if self._may_be_an_order(each)]
        self._sentences = [list(run) for _, run in groupby(lattice.pieces, lambda p: p.sentence)]

    def __iter__(self) -> Iterator[list[Order]]:
        steps = [each for each in self._remarks if _is_a_step(each, self._parse.found)]
        for chosen in self._selections():
            skips_a_step = any(
                not any(
                    each.start < step.piece.end and step.piece.start < each.end for each in chosen
                )
                for step in steps
            )
            for orders in _variants(chosen):
                # With the turn left open, the player can still send the step that was not read.
                if skips_a_step and any(order.closes for order in orders):
                    yield list(takewhile(lambda order: not order.closes, orders))
                yield orders

    def _selections(self) -> Iterator[list[Found]]:
        lattice, found = self._lattice, self._meant(self._parse)
        if not self._remarks and any(each.rivals for each in found):
            yield found  # every word was read, so no part of the message is offered alone
            return
        marked = [
            each
            for each in found
            if any(token.is_bold for token in lattice.tokens[each.start : each.end])
            or lattice.lines[lattice.tokens[each.start].line].is_set_apart
        ]
        yield marked or [*self._in_bold()]
        alone = [*self._each_sentence_alone()]
        run_on(lattice, self._statements)
        if not found and not (whole := self._parser.parse(lattice.pieces, self._earlier)).left:
            yield self._meant(whole)
        linked = [each for each in self._statements if _is_in_a_series(each, found)]
        loosen(lattice, linked)
        if found:
            yield self._meant(self._parser.parse(lattice.pieces, self._earlier))
        yield from (found, [each for each in found if not each.is_bare], *alone)
        loosen(lattice, (each for each in self._statements if each not in linked))
        yield from self._each_sentence_alone()

    def _may_be_an_order(self, remark: Remark) -> bool:
        """Not if it asks, supposes, denies or tells of something."""
        sentence = [each for each in self._remarks if each.sentence == remark.sentence]
        before = sentence[: sentence.index(remark)]
        since_so = before[
            max(
                (at for at, e in enumerate([*before, remark]) if e.piece.after in ("so", "but")),
                default=0,
            ) :
        ]
        is_addressed = any(len(each.phrases) == 1 and each.names for each in before)
        if remark.sentence in self._asking or is_addressed or remark.has(*NOT_AN_ORDER):
            return False
        if since_so and remark.piece.after in ("and", "") and since_so[-1].has(*NOT_AN_ORDER):
            return False
        return not any(each.opens("condition") or each.has("unmeant") for each in since_so)

    def _meant(self, parse: Parse) -> list[Found]:
        return [
            each for each in parse.found if (each.orders or each.rivals) and self._is_meant(each)
        ]

    def _is_meant(self, found: Found) -> bool:
        """Not if it is asked, told of, or said to somebody else."""
        beside = [each for each in self._remarks if each.sentence == found.sentence]
        before = [each for each in beside if each.piece.start < found.start]
        later = (each for each in self._statements if each.sentence > found.sentence)
        if found.sentence in self._asking and (beside or any(each.things for each in later)):
            return False
        if before and len(before[-1].phrases) == 1 and before[-1].names:
            return False
        if before and found.after == "and" and (before[-1].things or before[-1].is_about_others):
            return not found.is_bare and not before[-1].is_about_others
        return True

    def _each_sentence_alone(self) -> Iterator[list[Found]]:
        """The last first."""
        for pieces in self._sentences[: -_MOST_SENTENCES - 1 : -1]:
            meant = self._meant(self._parser.parse(pieces, self._earlier))
            meant = meant or self._meant(self._parser.parse(pieces, self._earlier, ONLY))
            yield from (meant, *([each] for each in reversed(meant)))

    def _in_bold(self) -> Iterator[Found]:
        """Orders in the middle of a sentence."""
        tokens = self._lattice.tokens
        for remark in self._remarks:
            start, end, sentence, _ = remark.piece
            bold = [at for at in range(start, end) if tokens[at].is_bold]
            if bold and sentence not in self._asking:
                piece = Piece(bold[0], bold[-1] + 1, sentence, "")
                found = self._parser.longest(piece, self._earlier, [piece.end], [ONLY])
                yield from [found] if found and found.orders else []

    def legal_moves(self) -> Iterator[list[Order]]:
        """Only one that a plain statement names in full, or nearly every remark would get one."""
        wavering = [
            each.piece.start for each in self._remarks if each.has("hedge", "or", "unmeant")
        ]
        last_word = (
            each for each in self._statements if each.piece.start > max(wavering, default=-1)
        )
        plain = {at for each in last_word for at in range(*each.piece[:2])}
        for move, places, is_whole in by_shared_words(self._lattice, self._parser.legal_moves()):
            if is_whole and max(places) in plain:
                with suppress(OrderError):
                    orders = self._parser.orders_for([move], self._earlier)
                    # For a move that nobody waits for, a name alone is too little.
                    if len(places) > 1 or orders[0].interject(None) is None:
                        yield orders


def _is_in_a_series(remark: Remark, found: Sequence[Found]) -> bool:
    """Whether it stands where one more order would."""
    beside = [each for each in found if each.sentence == remark.sentence]
    before = [each for each in beside if each.start < remark.piece.start]
    after = [each for each in beside if each not in before]
    is_next = bool(before) and remark.piece.after in ("and", "then", "semicolon", "")
    links = ("and", "then", "comma", "semicolon") if remark.things else ("and", "then")
    return is_next or any(before or each.after in links for each in after[:1])


def _is_a_step(remark: Remark, found: Sequence[Found]) -> bool:
    """Whether it looks like a play that could not be read, before the order that ends the turn."""
    ends = (each for each in found if any(order.closes for order in each.orders))
    if remark.has("because", "past") or not any(remark.piece.start < each.start for each in ends):
        return False
    is_aimed = len(remark.said) == 2 and PLAYER in remark.said[1]  # "zap Bob"
    return is_aimed or _is_in_a_series(remark, found)


def _variants(found: Sequence[Found]) -> Iterator[list[Order]]:
    """All their orders, and then with each other reading of one of them."""
    yield [order for each in found for order in each.orders]
    for unclear in found:
        for rival in unclear.rivals:
            yield [order for each in found for order in (rival if each is unclear else each.orders)]
