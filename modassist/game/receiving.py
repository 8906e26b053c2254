"""Reads a player's message, stores its orders, and keeps its words in the log."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from typing import NamedTuple, TypeVar

from modassist import limits
from modassist.engine import Player
from modassist.errors import AmbiguousError, IllegalError, OrderError
from modassist.game import order_form
from modassist.game.allowance import over_allowance
from modassist.game.posts import Posts
from modassist.orders.order import MOD, SAY, Cancel, Note, Order, Rank, in_notation
from modassist.orders.reader import PhraseReader
from modassist.orders.receipt import Receipt
from modassist.orders.resolver import speaks_to
from modassist.store import times
from modassist.store.log import (
    ASIDE,
    AWAY,
    CONFIRMED,
    IDLE,
    NOTE,
    TALK,
    UNCLEAR,
    UNSURE,
    moves_in,
)
from modassist.store.records import (
    Heard,
    Held,
    Passed,
    Received,
    Refused,
    Said,
    Settled,
    TeamNote,
)

H = TypeVar("H", bound=Heard)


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


class _Weighed(NamedTuple):
    receipt: Receipt
    orders: list[Order]
    """Those that the player would then have on file."""
    confirms: Heard | None = None


class Receiving(Posts):
    # What waits for the moderator.

    def inbox(self) -> dict[int, Heard]:
        """By a number that never changes. An unsure message is here while its orders are."""
        waiting = self.log.waiting().items()
        return {
            number: each
            for number, each in waiting
            if not isinstance(each, Received) or self.left_of(each) or self._only_cancels(each)
        }

    def _only_cancels(self, record: Received) -> bool:
        """It left no order on file, and can be taken back until the next order or post."""
        cancels = all(each.startswith(Cancel().text) for each in moves_in(record.read))
        is_fresh = record.number == self.number and self.log.last_from(record.player) is record
        return cancels and is_fresh and bool(record.replaced)

    def unsure(self) -> list[Received]:
        return [each for each in self.inbox().values() if isinstance(each, Received)]

    def left_of(self, record: Received) -> list[Order]:
        """Its orders that are still on file. One that a later message gave too is that one's."""
        sender = next((each for each in self.players if each.name == record.player), None)
        orders = list(self.book.orders[sender]) if sender else []
        for message in reversed(self.log.of(Received) if orders else ()):
            if message.player == record.player:
                own = _given_by(message, orders)
                if message is record:
                    return [order for order in orders if order in own]
                orders = [order for order in orders if order not in own]
        return []

    def not_understood(self) -> list[Heard]:
        """Each player's latest attempt at an order since the open question, if it was not taken."""
        seated = set() if self.over else {each.name for each in self.players}
        return [each for each in self.log.not_understood(self.asked_in) if each.player in seated]

    def is_open(self, record: Heard) -> bool:
        """Whether the question that its receipt asked can still be answered."""
        is_asked = isinstance(record, Received) or self._offers_stand(record)
        return is_asked and any(each is record for each in self.inbox().values())

    def _offers_stand(self, record: Heard) -> bool:
        """Other players' moves do not close them, least of all a move that no post tells of."""
        sender = next((each for each in self.players if each.name == record.player), None)
        if not sender or not record.offers or record.number > self.number:
            return False
        if record.number >= self.asked_in:
            return True
        then = self.narrator.as_it_stood(record.number).table
        unseen = self.table.events[len(then.events) :]
        lines = (line for each in record.offers for line in self.book.consider(sender, each).lines)
        orders = [order for line in lines for order in line.orders]
        if orders and all(e.rank is Rank.STANDING or e.is_still_ahead(unseen) for e in orders):
            return True
        moves = (move for entry in self.history[record.number :] for move in entry.moves)
        if then.period != self.period or any(e.startswith(f"{sender.name}: ") for e in moves):
            return False
        mark = self.replay.marks[record.number]
        old, new = mark.question, self.question
        return sender.seat not in mark.asked or bool(old and new and old.topic == new.topic)

    def away_until(self, record: Heard) -> date | None:
        """The last day of the absence that the message asks for."""
        from modassist.game.absence import away_until

        written = (record.at or times.now()).astimezone(self.deadlines.timezone)
        return away_until(record.text, written.date())

    @contextmanager
    def holding_back(self, orders: Collection[Order]) -> Iterator[None]:
        """Meanwhile play stops where one of these is needed, and its player counts as missing."""
        book = self.book
        book.held_back = orders
        try:
            yield
        finally:
            book.held_back = ()

    # Reading.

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
        """If the text only answers their latest receipt: what that was for, and their choice."""
        if not isinstance(asked := self.log.last_from(player.name), Heard):
            return None
        from modassist.orders.answering import choice_in

        usual = [line.strip() for line in asked.text.splitlines()]
        choice = choice_in(receipt, lambda rest: self.book.consider(player, rest), usual)
        most = len(asked.offers) or asked.reason in (UNSURE, IDLE)
        return (asked, choice) if most and choice is not None and choice <= most else None

    def _weigh(self, player: Player, meant: str, written: str, source: Source) -> _Weighed:
        weighed = _Weighed(*self._weigh_words(player, meant, source))
        answer = None if source.public else self.choice_in(player, meant, weighed.receipt)
        if answer and answer[1] and self.is_open(answer[0]):
            weighed = self._weigh_choice(player, *answer)
        elif not source.public and (doubted := self._if_yes_and_more(player, weighed.receipt)):
            weighed = weighed._replace(receipt=doubted)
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
        asked = self.log.last_from(player.name)
        return asked if isinstance(asked, Heard) and self.is_open(asked) else None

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
        unsure = (each for each in self.unsure() if each.player == player.name)
        return self.book.weigh(
            player,
            text,
            source.public,
            signature=self.log.signature(player.name),
            weak=[order for each in unsure for order in self.left_of(each)],
            copied=source.copied,
            doubt=source.doubt,
        )

    def _weigh_choice(self, player: Player, asked: Heard, choice: int) -> _Weighed:
        if isinstance(asked, Received):
            read = [order.text for order in self.left_of(asked)] or list(moves_in(asked.read))
            return _Weighed(Receipt([], read, []), self.book.orders[player], asked)
        receipt, orders = self._weigh_words(player, asked.offers[choice - 1], Source())
        return _Weighed(self._with_notes_of(player, asked.text, receipt), orders, asked)

    def _with_notes_of(self, player: Player, text: str, receipt: Receipt) -> Receipt:
        """The notes in a refused message go out once its orders are settled."""
        notes = [] if receipt.problem or receipt.notes else self._notes_in(player, text)
        read = [*receipt.orders, *(note.text for note in notes)]
        return receipt._replace(orders=read, notes=notes) if notes else receipt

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

    # Storing.

    def record(self, player: str, text: str) -> list[str]:
        """Store a player's message, and return its orders as they were read."""
        receipt = self.receive(player, text, keep_refused=False)
        if receipt.problem:
            raise receipt.problem
        return receipt.orders

    def receive(
        self,
        name: str,
        text: str,
        *,
        meaning: str = "",
        public_only: bool = False,
        keep_refused: bool = True,
        about: Received | None = None,
        source: Source | None = None,
    ) -> Receipt:
        """As `record`, but a refusal comes back in the receipt, and its words wait in the inbox.

        The moderator's `meaning` is read in place of the player's text. `about` says how it came,
        and has the whole message if `text` is only a part of it.
        """
        player, source = self.player(name), source or Source(public_only)
        text, meaning = storable(text), storable(meaning)
        receipt, orders, confirms = self._weigh(player, meaning or text, text, source)
        if receipt.problem:
            if keep_refused and not meaning and self.words_to_keep(player, text):
                is_courtesy = receipt.is_chatter and not receipt.unread
                self.keep(
                    self.refusal(Passed() if is_courtesy else Refused(), player, text, receipt)
                )
            return receipt
        about = about or Received()
        attempts = [each for each in self.log.waiting().values() if each.player == player.name]
        if meaning and not any(text.strip() == each.text for each in self.unsure()):
            receipt = self._with_notes_of(player, text, receipt)
        if confirms:
            self.keep(Settled(identity=confirms.identity, reason=CONFIRMED))
        if meaning:
            receipt = receipt._replace(is_copied=False)
        self.book.accept(player, receipt, orders)
        self._write_orders(player)
        is_vouched_for = meaning or confirms or not moves_in(receipt.orders)
        doubt = "" if receipt.sure or is_vouched_for else IDLE if receipt.is_idle else UNSURE
        taken = about.with_(
            player=player.name,
            text=(about.text or text).strip(),
            read=tuple(receipt.orders),
            meaning=meaning.strip(),
            replaced=(*about.replaced, *receipt.replaced),
            behind=tuple(receipt.queued_behind),
            warnings=tuple(receipt.warnings),
            unread=()
            if meaning
            else tuple(each[: limits.TALK_LENGTH] for each in receipt.unread[:9]),
            footer=tuple(receipt.footer),
            reason=doubt,
        )
        self._pass_on(self.keep(self._identified(taken) if doubt else taken), receipt)
        self._save_notes(player, attempts, receipt)
        return receipt

    def refusal(self, record: H, player: Player, text: str, receipt: Receipt) -> H:
        """The record of a message that was not taken, with all that it takes to settle it."""
        record = self._identified(record.with_(player=player.name)).with_(
            text=self.words_to_keep(player, text),
            reason=TALK if receipt.is_chatter else UNCLEAR,
            problem=str(receipt.problem or "")[:1000],
            offers=tuple(map(in_notation, receipt.offers)),
            word=getattr(receipt.problem, "word", ""),
            footer=tuple(receipt.footer),
        )
        return (
            record.with_(reason=AWAY) if receipt.is_chatter and self.away_until(record) else record
        )

    def _identified(self, record: H) -> H:
        """What the moderator brings has no identity of its own."""
        return record.with_(identity=record.identity or f"hand-{self.log.serial(record.player)}")

    def _aside(self, record: Heard) -> Held:
        aside = Held(player=record.player, via=record.via, reference=record.reference, at=record.at)
        return aside.with_(identity=self._identified(record).identity + ASIDE)

    def _save_notes(self, player: Player, attempts: Sequence[Heard], receipt: Receipt) -> None:
        """An order settles earlier attempts, but not what they had to say to the moderator."""
        waiting = self.log.waiting().values() if attempts else ()
        told = {note.words for note in receipt.notes}
        for attempt in attempts:
            if isinstance(attempt, Received) or any(each is attempt for each in waiting):
                continue
            notes = self._notes_in(player, attempt.text)
            if words := [e.words for e in notes if e.word == MOD and e.words not in told]:
                self.keep(self._aside(attempt).with_(text="\n".join(words), reason=NOTE))
                told.update(words)

    def _pass_on(self, taken: Received, receipt: Receipt) -> None:
        """Its notes, and a request among its unread words."""
        aside = self._aside(taken)
        for note in receipt.notes:
            if note.word != MOD:
                kind = Said if note.word == SAY else TeamNote
                self.keep(kind(player=taken.player, text=note.words))
        notes = "\n".join(note.words for note in receipt.notes if note.word == MOD)
        request = aside.with_(text="\n".join([notes, *taken.unread]).strip(), reason=AWAY)
        if request.text and self.away_until(request):
            self.keep(request)
        elif notes:
            self.keep(aside.with_(text=notes, reason=NOTE))

    def withdraw(self, record: Received) -> None:
        """Take its orders off the file, and put back those that they replaced."""
        player, gone = self.player(record.player), self.left_of(record)
        self.book.orders[player] = [each for each in self.book.orders[player] if each not in gone]
        if record.replaced and record.number == self.number:
            self.book.record(player, "; ".join(record.replaced))
        self._write_orders(player)

    def _write_orders(self, player: Player) -> None:
        key = order_form.keys_of(self.file.orders, self.aliases).get(player, player.name)
        line = order_form.line_for(self.book, player, player.name in self.needed())
        self.file.orders[key] = line or ""

    def words_to_keep(self, player: Player, text: str) -> str:
        """A message that is not taken, as far as that leaves room for the player's orders."""
        since = self.narrator.last_public(self.number)
        if len(self.log.words_after(since, player.name)) >= limits.MESSAGES_PER_POST // 2:
            return ""
        for words in (text[: limits.MESSAGE_LENGTH], text[: limits.SHORT_MESSAGE_LENGTH]):
            if not over_allowance(self.file, since, player.name, words):
                return words.strip()
        return ""


def _given_by(message: Received, orders: Sequence[Order]) -> list[Order]:
    """One for each that it read, the newest first. A plan's words change as its time comes."""
    own: list[Order] = []
    for text in moves_in(message.read):
        free = [each for each in reversed(orders) if each not in own]
        same = [each for each in free if each.text == text]
        changed = [e for e in free if not e.is_for_later and e.gist(e.text) == e.gist(text)]
        own += (same or changed)[:1]
    return own


def storable(text: str) -> str:
    """With no half characters, and one kind of line end."""
    return text.encode(errors="replace").decode().replace("\r\n", "\n")
