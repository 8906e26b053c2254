"""What a message may mean, when that is not clear enough to store."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby, takewhile

from modassist.errors import OrderError
from modassist.orders.guessing import NOT_AN_ORDER, by_shared_words, loosen, run_on
from modassist.orders.lattice import NUMBER, PLAYER, Clause
from modassist.orders.leftovers import Leftover
from modassist.orders.order import Order
from modassist.orders.parsing import ONLY, Found, Parse, Parser

MOST_OFFERS = 3
_MOST_SENTENCES = 12
_MOST_LEFTOVERS = 60


def offers(
    parser: Parser, parse: Parse, as_filed: Callable[[list[Order]], list[Order]]
) -> list[list[Order]]:
    """The likeliest first. `as_filed` gives orders as they would be stored, less any illegal."""
    found: dict[tuple[str, ...], list[Order]] = {}
    guesses = _Guesses(parser, parse)
    # No offer makes room for a refused step by leaving out a legal one.
    legal = as_filed(parse.orders) if parse.orders else []
    refused = set(parse.orders).difference(legal) if legal else set()
    for source in (guesses.from_the_forms(), guesses.from_the_legal_moves()):
        for guess in source:
            if guess and (orders := as_filed(guess)) and refused.isdisjoint(orders):
                found.setdefault(tuple(order.written for order in orders), orders)
            if len(found) == MOST_OFFERS:
                break
        if found:
            break
    return list(found.values())


class _Guesses:
    def __init__(self, parser: Parser, parse: Parse) -> None:
        self._parser, self._parse = parser, parse
        self._lattice = lattice = parser.lattice
        self._leftovers = [Leftover(lattice, each) for each in parse.left_over[-_MOST_LEFTOVERS:]]
        self._attempts = [each for each in self._leftovers if self._may_be_an_order(each)]

    def from_the_forms(self) -> Iterator[list[Order]]:
        steps = [each for each in self._leftovers if _is_an_unread_step(each, self._parse.found)]
        for chosen in self._selections():
            skips_a_step = not all(
                any(each.start < step.end and step.start < each.end for each in chosen)
                for step in steps
            )
            for orders in _each_reading(chosen):
                # With the turn left open, the player can still send the step that was not read.
                left_open = list(takewhile(lambda order: not order.closes, orders))
                if not skips_a_step:
                    yield orders
                elif left_open:
                    yield from (left_open, orders)

    def _selections(self) -> Iterator[list[Found]]:
        """The parts of the message that may be meant. The lattice is made looser along the way."""
        lattice, found = self._lattice, self._meant(self._parse)
        if not self._leftovers and any(each.rivals for each in found):
            yield found  # every word was read, so no part of the message is offered alone
            return
        yield [each for each in found if self._is_emphasised(each)] or [*self._in_bold()]
        alone = [*self._each_sentence_alone()]
        run_on(lattice, self._attempts)
        if not found and not (whole := self._parser.parse(lattice.clauses)).left_over:
            yield self._meant(whole)
        in_a_series = [each for each in self._attempts if _is_in_a_series(each, found)]
        loosen(lattice, in_a_series)
        if found:
            yield self._meant(self._parser.parse(lattice.clauses))
        yield from (found, [each for each in found if not each.is_bare], *alone)
        loosen(lattice, (each for each in self._attempts if each not in in_a_series))
        yield from self._each_sentence_alone()

    def _in_sentence(self, sentence: int) -> list[Leftover]:
        return [each for each in self._leftovers if each.sentence == sentence]

    def _may_be_an_order(self, leftover: Leftover) -> bool:
        """Not if it asks, supposes, denies or tells of something, or is said to somebody."""
        sentence = self._in_sentence(leftover.sentence)
        before = sentence[: sentence.index(leftover)]
        is_addressed = any(each.is_just_a_name for each in before)
        if leftover.is_question or is_addressed or leftover.has(*NOT_AN_ORDER):
            return False
        # What comes before a "so" or a "but" has no bearing on what follows it.
        turns = (at for at, e in enumerate([*before, leftover]) if e.joined_by in ("so", "but"))
        before = before[max(turns, default=0) :]
        if before and leftover.joined_by in ("and", "") and before[-1].has(*NOT_AN_ORDER):
            return False
        return not any(each.begins_with("condition") or each.has("unmeant") for each in before)

    def _meant(self, parse: Parse) -> list[Found]:
        return [e for e in parse.found if (e.orders or e.rivals) and self._is_meant(e)]

    def _is_meant(self, found: Found) -> bool:
        """Not if it is asked, told of, said to somebody else, or hangs on an unread condition."""
        beside = self._in_sentence(found.sentence)
        if any(_is_its_condition(each, found) for each in beside):
            return False
        later = (each for each in self._attempts if each.sentence > found.sentence)
        is_question = found.sentence in self._lattice.questions
        if is_question and (beside or any(each.game_words for each in later)):
            return False
        previous = next((each for each in reversed(beside) if each.start < found.start), None)
        if previous and found.joined_by == "and":
            is_listed = found.is_bare and previous.game_words
            return not (is_listed or previous.is_about_others or previous.is_just_a_name)
        return not (previous and previous.is_just_a_name)

    def _is_emphasised(self, found: Found) -> bool:
        lattice = self._lattice
        is_bold = any(token.is_bold for token in lattice.tokens[found.start : found.end])
        return is_bold or lattice.lines[lattice.line_of(found.start)].is_set_apart

    def _each_sentence_alone(self) -> Iterator[list[Found]]:
        """The last first. After each sentence comes each of its orders alone."""
        sentences = [list(run) for _, run in groupby(self._lattice.clauses, lambda c: c.sentence)]
        for clauses in reversed(sentences[-_MOST_SENTENCES:]):
            meant = self._meant(self._parser.parse(clauses))
            meant = meant or self._meant(self._parser.parse(clauses, ONLY))
            yield from (meant, *([each] for each in reversed(meant)))

    def _in_bold(self) -> Iterator[Found]:
        """Orders that are bold words in the middle of a clause."""
        parser, tokens = self._parser, self._lattice.tokens
        for leftover in self._leftovers:
            bold = [at for at in range(leftover.start, leftover.end) if tokens[at].is_bold]
            if bold and not leftover.is_question:
                clause = Clause(bold[0], bold[-1] + 1, leftover.sentence, "")
                found = parser.longest(clause, parser.on_file, [clause.end], [ONLY])
                if found and found.orders:
                    yield found

    def from_the_legal_moves(self) -> Iterator[list[Order]]:
        """Only one that a definite clause names in full, or nearly all talk would get an offer."""
        parser = self._parser
        hedges = (each.start for each in self._leftovers if each.has("hedge", "or", "unmeant"))
        last_hedge = max(hedges, default=-1)
        definite = {
            at for e in self._attempts if e.start > last_hedge for at in range(e.start, e.end)
        }
        moves = parser.meanings.legal_moves(parser.player)
        for move, places, is_whole in by_shared_words(self._lattice, moves):
            if is_whole and max(places) in definite:
                with suppress(OrderError):
                    orders = parser.orders_for([move], parser.on_file)
                    # For a move that nobody waits for, a name alone is too little.
                    if len(places) > 1 or orders[0].interject(None) is None:
                        yield orders


def _is_its_condition(leftover: Leftover, found: Found) -> bool:
    """As "if fewer than 2 guns" is after "hide". "If that's allowed" says nothing of the game."""
    is_next = 0 <= leftover.start - found.end <= 1  # there may be a comma between
    is_about_the_game = leftover.game_words or leftover.has(PLAYER, NUMBER, "me")
    return is_next and leftover.begins_with("if", "unless") and bool(is_about_the_game)


def _is_in_a_series(leftover: Leftover, found: Sequence[Found]) -> bool:
    """Whether it stands where one more order would, in a sentence that has some."""
    beside = [each for each in found if each.sentence == leftover.sentence]
    before = [each for each in beside if each.start < leftover.start]
    after = [each for each in beside if each not in before]
    if before:
        return bool(after) or leftover.joined_by in ("and", "then", "semicolon", "")
    links = ("and", "then", "comma", "semicolon") if leftover.game_words else ("and", "then")
    return bool(after) and after[0].joined_by in links


def _is_an_unread_step(leftover: Leftover, found: Sequence[Found]) -> bool:
    """Whether it looks like a play, and comes before the order that ends the turn."""
    ends = (each for each in found if any(order.closes for order in each.orders))
    if leftover.has("because", "past") or not any(leftover.start < each.start for each in ends):
        return False
    is_aimed = len(leftover.content) == 2 and bool(leftover.names) and not leftover.is_about_others
    return is_aimed or _is_in_a_series(leftover, found)


def _each_reading(found: Sequence[Found]) -> Iterator[list[Order]]:
    """All their orders, and then the same with each rival reading of one of them."""
    yield [order for each in found for order in each.orders]
    for unclear in found:
        for rival in unclear.rivals:
            yield [order for each in found for order in (rival if each is unclear else each.orders)]
