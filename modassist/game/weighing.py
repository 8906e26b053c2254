"""What a player's message would do. Nothing here changes the game."""

from collections.abc import Sequence
from typing import NamedTuple

from modassist import limits
from modassist.engine import Player
from modassist.errors import AmbiguousError, IllegalError, OrderError
from modassist.game.allowance import over_allowance
from modassist.game.waiting import Waiting
from modassist.orders.order import MOD, SAY, Note, Order, Rank, in_notation
from modassist.orders.reader import PhraseReader
from modassist.orders.receipt import Receipt
from modassist.orders.resolver import speaks_to
from modassist.store.log import IDLE, UNSURE, moves_in
from modassist.store.records import Heard, Received


class Reading(NamedTuple):
    orders: list[str]
    """What `record` would store. Empty if it would refuse."""
    sure: bool
    offers: list[list[str]]
    """If it would refuse: what may be meant, the likeliest first."""
    unread: list[str]


class Source(NamedTuple):
    """What is known of where a text comes from."""

    public: bool = False
    copied: bool = False
    """It was copied off a screen, where a quote or a signature looks like the sender's words."""
    doubt: str = ""
    """Why its orders may not be the sender's, and so are only offered."""


class Weighed(NamedTuple):
    receipt: Receipt
    orders: list[Order]
    """Those that the player would then have on file."""
    confirms: Heard | None = None
    """The earlier message that this one says yes to."""


class Weighing(Waiting):
    def read(self, player: str, text: str) -> Reading:
        """How a message would be read. It changes nothing."""
        receipt = self.consider(self.player(player), storable(text))
        offers = [[order.text for order in offer] for offer in receipt.offers]
        return Reading(receipt.orders, receipt.sure, offers, receipt.unread)

    def consider(
        self, player: Player, text: str, *, public_only: bool = False, source: Source | None = None
    ) -> Receipt:
        """What `receive` would say, with nothing stored."""
        return self._weigh(player, text, text, source or Source(public_only)).receipt

    def likely_moves(self, player: Player, text: str) -> list[str]:
        reader = self.book.reader
        if not isinstance(reader, PhraseReader):
            reader = PhraseReader(self.ruleset.meanings(self.table), self.aliases)
        return reader.likely_moves(player, text)

    def choice_in(self, player: Player, text: str, receipt: Receipt) -> tuple[Heard, int] | None:
        """If the text answers their latest receipt: the message asked about, and their choice."""
        if not isinstance(asked := self.last_asked(player.name), Heard):
            return None
        from modassist.orders.answering import choice_in

        usual = [line.strip() for line in asked.text.splitlines()]
        choice = choice_in(receipt, lambda rest: self.book.consider(player, rest), usual)
        most = len(asked.offers) or (1 if asked.reason in (UNSURE, IDLE) else 0)
        if receipt.notes and not self.is_open(asked):
            return None  # the notes are passed on, though the answer is late
        return (asked, choice) if most and choice is not None and choice <= most else None

    def _weigh(self, player: Player, meant: str, written: str, source: Source) -> Weighed:
        """`meant` is read. `written` is what the log would keep, and counts against the limits."""
        weighed = Weighed(*self._weigh_words(player, meant, source))
        answer = None if source.public else self.choice_in(player, meant, weighed.receipt)
        if answer and answer[1] and self.is_open(answer[0]):
            notes, weighed = weighed.receipt.notes, self._weigh_choice(player, *answer)
            weighed = weighed._replace(receipt=_with_notes(weighed.receipt, notes))
        elif not source.public and (doubted := self._if_yes_and_more(player, weighed.receipt)):
            weighed = weighed._replace(receipt=doubted)
        elif weighed.receipt.notes and not source.public and self.question_to(player):
            weighed = weighed._replace(receipt=_with_warning_if_answered(weighed.receipt))
        receipt = weighed.receipt
        problem = self._if_too_late(player, receipt) or receipt.problem
        if not problem and len(written) > limits.MESSAGE_LENGTH:
            problem = self.book.consider(player, written).problem
        problem = problem or self._if_over_a_limit(player, written, receipt.notes)
        if problem and not receipt.problem:
            return weighed._replace(receipt=Receipt(receipt.lines, [], [], problem))
        return weighed

    def question_to(self, player: Player) -> Heard | None:
        """Their message whose receipt still waits for a yes or a number."""
        asked = self.last_asked(player.name)
        return asked if isinstance(asked, Heard) and self.is_open(asked) else None

    def offers_for_this_step(self, player: Player) -> list[Heard]:
        """Their open messages whose first offer answers the question that the game waits on."""
        question = self.question
        return [
            record
            for record in self.inbox().values()
            if question and record.player == player.name and record.offers and self.is_open(record)
            if any(
                speaks_to(order, question)
                for order in self.book.consider(player, record.offers[0]).moves
            )
        ]

    def _if_yes_and_more(self, player: Player, receipt: Receipt) -> Receipt | None:
        """An order beside a yes may repeat what was asked about, add to it or replace it."""
        if not moves_in(receipt.orders) or not (asked := self.question_to(player)):
            return None
        from modassist.orders.answering import says_yes

        old = moves_in(asked.read) if isinstance(asked, Received) else asked.offers[:1]
        if not old or not says_yes(receipt):
            return None
        confirmed, new = self._sure_moves(player, "; ".join(old)), receipt.moves
        had = [each.text for each in confirmed]
        more = [each for each in new if each.text not in had]
        both = self._sure_moves(player, in_notation([*confirmed, *more])) if had else []
        if not both or had == [each.text for each in new] or any(each.instead for each in new):
            return None
        offers = {in_notation(each): each for each in (both, confirmed, new)}
        problem = AmbiguousError('It has a "yes", and also words that are an order of their own.')
        return Receipt(receipt.lines, [], [], problem, offers=list(offers.values()))

    def _sure_moves(self, player: Player, text: str) -> list[Order]:
        receipt = self._weigh_words(player, text, Source())[0]
        return receipt.moves if receipt.sure else []

    def _weigh_words(
        self, player: Player, text: str, source: Source
    ) -> tuple[Receipt, list[Order]]:
        return self.book.weigh(
            player,
            text,
            source.public,
            signature=self.log.signature(player.name),
            replaceable=self.replaceable(player),
            copied=source.copied,
            doubt=source.doubt,
        )

    def _weigh_choice(self, player: Player, asked: Heard, choice: int) -> Weighed:
        if isinstance(asked, Received):
            read = [order.text for order in self.left_of(asked)] or list(moves_in(asked.read))
            return Weighed(Receipt([], read, []), self.book.orders[player], asked)
        receipt, orders = self._weigh_words(player, asked.offers[choice - 1], Source())
        return Weighed(self._with_notes_of(player, asked.text, receipt), orders, asked)

    def _with_notes_of(self, player: Player, text: str, receipt: Receipt) -> Receipt:
        """The notes in a refused message go out once its orders are settled."""
        return receipt if receipt.notes else _with_notes(receipt, self._notes_in(player, text))

    def note_to_moderator(self, player: Player, text: str) -> str:
        return "\n".join(note.words for note in self._notes_in(player, text) if note.word == MOD)

    def _notes_in(self, player: Player, text: str) -> list[Note]:
        lines = self.book.consider(player, text).lines
        return [each for line in lines for each in line.orders if isinstance(each, Note)]

    def _if_over_a_limit(
        self, player: Player, text: str, notes: Sequence[Note]
    ) -> OrderError | None:
        is_silenced = self.is_out(player) and not self.messages.dead_may_talk
        if is_silenced and any(note.word == SAY for note in notes):
            return IllegalError("In this game, those who are out may not talk to the table.")
        since = self.narrator.last_public(self.number)
        return over_allowance(self.file, since, player.name, text, notes)

    def _if_too_late(self, player: Player, receipt: Receipt) -> OrderError | None:
        """The refusal of an order for a step in which the player's move was made with `play`."""
        question = self.table.question
        if not question or player in self.match.waiting or player not in question.awaited():
            return None
        for order in (order for line in receipt.lines for order in line.orders):
            if order.rank is not Rank.STANDING and speaks_to(order, question):
                late = f'"{order.text}" is too late: your move for this step has been made.'
                return IllegalError(late)
        return None


def _with_notes(receipt: Receipt, notes: Sequence[Note]) -> Receipt:
    if receipt.problem:
        return receipt
    read = [*receipt.orders, *(note.text for note in notes)]
    return receipt._replace(orders=read, notes=[*receipt.notes, *notes])


def _with_warning_if_answered(receipt: Receipt) -> Receipt:
    from modassist.orders.answering import answer_under_a_note

    if not (answer := answer_under_a_note(receipt)):
        return receipt
    warning = (
        f'Your "{answer[:40]}" stands directly under a note and may be a part of it, so it does not'
        " count as your answer. Send it again by itself."
    )
    return receipt._replace(warnings=[*receipt.warnings, warning])


def storable(text: str) -> str:
    """With no half characters, and one kind of line end."""
    return text.encode(errors="replace").decode().replace("\r\n", "\n")
