"""The messages that wait for the moderator, or for their sender's answer."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import date

from modassist.engine import Player
from modassist.game.posts import Posts
from modassist.orders.order import Cancel, Order, Rank
from modassist.store import times
from modassist.store.entries import texts_of
from modassist.store.log import is_attempt, is_unsure, moves_in
from modassist.store.records import Heard, Held, Received, Replied


class Waiting(Posts):
    def inbox(self) -> dict[int, Heard]:
        """By a number that never changes. An unsure message is here while its orders are."""
        return {n: each for n, each in self.log.waiting().items() if self._still_matters(each)}

    def held(self) -> dict[int, Held]:
        return {number: each for number, each in self.inbox().items() if isinstance(each, Held)}

    def _still_matters(self, record: Heard) -> bool:
        if isinstance(record, Received):
            return bool(self.left_of(record)) or self._only_cancels(record)
        if self.over and is_attempt(record):  # no order can be played any more
            from modassist.orders.notes import has_note_to_moderator

            return has_note_to_moderator(record.text)
        return True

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
                own = given_by(message, orders)
                if message is record:
                    return [order for order in orders if order in own]
                orders = [order for order in orders if order not in own]
        return []

    def awaits_orders_after_undo(self) -> bool:
        """An undo puts the orders back, and resolving at once would make the same post again."""
        undone = self.log.undo_awaiting_orders()
        return undone is not None and undone.number > self.number

    def replaceable(self, player: Player) -> list[Order]:
        """Their orders that a new one replaces, where it would usually be queued behind them.

        Those are the unsure ones, or all of them once a correction asks for their move again.
        """
        if self.is_connected and player in self.match.waiting and self.awaits_orders_after_undo():
            return self.book.orders[player]
        unsure = (each for each in self.unsure() if each.player == player.name)
        return [order for each in unsure for order in self.left_of(each)]

    def not_understood(self) -> list[Heard]:
        """Each player's latest attempt at an order since the open question, if it was not taken."""
        seated = set() if self.over else {each.name for each in self.players}
        return [each for each in self.log.not_understood(self.asked_in) if each.player in seated]

    def last_asked(self, name: str, *, once_sent: bool = True) -> Heard | Replied | None:
        """What the player's latest receipt asks about, and so what a "yes" would answer.

        The receipt of a sure order asks nothing new, but repeats a question that is still open.
        """
        last = self.log.last_from(name)
        is_sure = isinstance(last, Received) and not is_unsure(last)
        if last and is_sure and (not once_sent or self.log.answered_at(last)):
            own = (each for each in reversed(self.inbox().values()) if each.player == name)
            return next((e for e in own if self.is_open(e) and self.log.answered_at(e)), last)
        return last

    def is_open(self, record: Heard) -> bool:
        """Whether the question that its receipt asked can still be answered."""
        is_asked = isinstance(record, Received) or self._offers_stand(record)
        waiting = (each.identity for each in self.inbox().values() if each.identity)
        return is_asked and record.identity in waiting

    def was_played(self, record: Heard) -> bool:
        """Whether its orders were on file when the game went on, and it asks nothing any more."""
        if not isinstance(record, Received) or record.number >= self.number or self.is_open(record):
            return False
        on_file = texts_of(self.history[record.number].orders.get(record.player, ""))
        return {*moves_in(record.read)} <= {*on_file}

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
        checkpoint = self.replay.checkpoints[record.number]
        old, new = checkpoint.question, self.question
        return sender.seat not in checkpoint.asked or bool(old and new and old.topic == new.topic)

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


def given_by(message: Received, orders: Sequence[Order]) -> list[Order]:
    """One for each that it read, the newest first. A plan's words change as its time comes."""
    own: list[Order] = []
    for text in moves_in(message.read):
        free = [each for each in reversed(orders) if each not in own]
        same = [each for each in free if each.text == text]
        changed = [e for e in free if not e.is_for_later and e.gist(e.text) == e.gist(text)]
        own += (same or changed)[:1]
    return own
