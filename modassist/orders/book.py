"""The orders on file, for every player."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from modassist import limits
from modassist.engine import Event, Move, Player, Question, Table
from modassist.errors import IllegalError, OrderError, SettingError, UnreadableError
from modassist.orders.filing import added, sent_together, vetted, without_refused
from modassist.orders.order import (
    MOD,
    NO_ORDER,
    SAY,
    SECRET,
    SIGNATURE,
    Cancel,
    DoubtError,
    Line,
    Note,
    Order,
    Rank,
    Reader,
)
from modassist.orders.receipt import Receipt

_INTERRUPTED = "A ruling has to be settled first. Send it again when you are asked."
_UNDER_A_NOTE = (
    "Your order stands directly under a note and may be a part of it, so it has to be confirmed. "
    "A blank line between the two spares you that."
)


class Notice(NamedTuple):
    """An order that was not followed, and why."""

    player: Player
    order: str
    reason: str


class Choice(NamedTuple):
    """What a player's orders say to a question."""

    move: Move | None
    order: Order | None
    failed: list[tuple[Order, str]]


class OrderBook:
    def __init__(self, table: Table[Any], reader: Reader) -> None:
        self.table = table
        self.reader = reader
        self.faults: list[Notice] = []
        """Texts typed into the file that cannot be used. They stay until mended or outdated."""
        self.on_hold: set[Player] = set()
        """Players with an unclear text on file: no other order is followed in its place."""
        self.typed_notes: list[tuple[Player, Note]] = []
        """Notes typed into the file. They stay there until somebody passes them on."""
        self.held_back: Collection[Order] = ()
        """Orders that may not be played yet. Nothing is played in their place."""
        self._period = table.period
        # The standing orders that the game's options give everyone.
        self._house = {player: self._read_house_orders(player) for player in table.players}
        self.orders = {player: list(orders) for player, orders in self._house.items()}

    def _read_house_orders(self, player: Player) -> list[Order]:
        orders: list[Order] = []
        for text in self.table.house_orders():
            lines = self.reader.read(player, text, orders)
            found = [order for line in lines for order in line.orders]
            unclear = not found or _notes_in(found) or any(line.problem for line in lines)
            if unclear or any(order.rank is not Rank.STANDING for order in found):
                message = f'"{text}" is not a standing order of this game.'
                raise SettingError(("options", "standing_orders"), message)
            for order in found:
                orders = added(orders, order)
        return orders

    # Taking orders in.

    def consider(self, player: Player, message: str, *, public_only: bool = False) -> Receipt:
        """What `record` would say, with nothing stored."""
        return self.weigh(player, message, public_only)[0]

    def record(self, player: Player, message: str, *, public_only: bool = False) -> Receipt:
        """Store all of a message's orders, or none of them.

        With `public_only`, a message may be mere talk: its receipt has no orders and no problem.
        """
        receipt, orders = self.weigh(player, message, public_only)
        self.accept(player, receipt, orders)
        return receipt

    def accept(self, player: Player, receipt: Receipt, orders: list[Order]) -> None:
        """Store what `weigh` has just given."""
        if len(receipt.orders) > len(receipt.notes):
            self.orders[player] = orders
            receipt.replaced.extend(each.order for each in self.faults if each.player is player)
            self._forget_faults(player)

    def load(self, player: Player, texts: Sequence[str]) -> None:
        """Take a player's line of `[orders]`. What cannot be used becomes a fault."""
        broken: set[str] = set()  # the slots in which an order has failed; "*" stands for all
        for text in filter(str.strip, texts):
            try:
                orders = _orders_in(self._read(player, text, self.orders[player]), text)
            except OrderError as error:
                self.faults.append(Notice(player, text, str(error)))
                if not isinstance(error, IllegalError):
                    self.on_hold.add(player)
                broken.add("*")
                continue
            self.typed_notes += [(player, note) for note in _notes_in(orders)]
            for order in orders:
                try:
                    if order.chained and broken & {order.slot, "*"}:
                        raise IllegalError("An order before it failed.")
                    self.orders[player] = vetted(self.orders[player], self._joined(player, order))
                except OrderError as error:
                    self.faults.append(Notice(player, order.written, str(error)))
                    broken.add(order.slot)

    def _joined(self, player: Player, order: Order) -> Order:
        """The order, merged with one of the player's own that it adds to."""
        own = (each for each in self.orders[player] if each not in self._house[player])
        return next(filter(None, (each.joined(order) for each in own)), order)

    def _read(
        self,
        player: Player,
        message: str,
        earlier: Sequence[Order],
        signature: Collection[str] = (),
    ) -> list[Line]:
        if self.table.over:
            raise IllegalError("The game is over.")
        if len(message) > limits.MESSAGE_LENGTH:
            most = limits.MESSAGE_LENGTH
            raise UnreadableError(f"A message can have at most {most:,} characters.")
        message, closing = _split_off(signature, message)
        team_word = self.table.team_word if player.team else ""
        labels = filter(None, (SAY, MOD, "team", team_word.casefold()))
        # This spares every command that loads `[orders]` the import of the scanner.
        if not any(label in message.casefold() for label in labels):
            return [*self.reader.read(player, message, earlier), *closing]
        from modassist.orders.notes import take_notes

        rest, notes, below = take_notes(message, team_word)
        lines = self.reader.read(player, rest, earlier) if rest else []
        return [
            *(each._replace(may_be_a_note=each.text in below) for each in lines),
            *notes,
            *closing,
        ]

    def weigh(
        self,
        player: Player,
        message: str,
        public_only: bool = False,
        *,
        signature: Collection[str] = (),
        replaceable: Collection[Order] = (),
        copied: bool = False,
        doubt: str = "",
    ) -> tuple[Receipt, list[Order]]:
        """The receipt for a message, and the orders that the player would then have.

        `signature` are lines that may close it. No order is queued behind the `replaceable` ones.
        With a `doubt` about whose words these are, they are only offered.
        """
        lines: list[Line] = []
        orders: list[Order] = []
        before = self.orders[player]
        kept = [each for each in before if each not in replaceable or each.rank is Rank.STANDING]
        try:
            lines = self._read(player, message, kept, signature)
            if public_only:
                lines = [_public_part(line) for line in lines]
                if not any(line.orders or line.problem for line in lines):
                    return Receipt(lines, [], []), before
            orders = _orders_in(lines, message)
            # An order for another matter, or a note, leaves them where they are.
            slots = {each.slot for each in orders}
            kept = [each for each in before if each in kept or each.slot not in slots]
            after = vetted(kept, *orders)
        except OrderError as error:
            offers = [
                offer
                for offer in getattr(error, "offers", [without_refused(kept, orders)])
                if offer and (not public_only or all(order.public for order in offer))
            ]
            return Receipt(lines, [], [], error, offers=offers), before
        read = [order.text for order in orders]
        replaced = [each.text for each in before if each not in after and each.text not in read]
        ahead = [e.text for e in after if e.queued and e.slot in slots and e in before]
        receipt = Receipt(lines, read, replaced, notes=_notes_in(orders), queued_behind=ahead)
        warnings = [each.warning(after[:at]) for at, each in enumerate(after) if each in orders]
        warnings += [_UNDER_A_NOTE for line in lines if line.may_be_a_note and line.orders]
        receipt = receipt._replace(warnings=list(dict.fromkeys(filter(None, warnings))))
        if public_only and not (receipt.sure or copied):
            doubt = doubt or "From the thread, an order is stored only if it stands by itself."
        if doubt and len(receipt.orders) > len(receipt.notes):
            return Receipt(lines, [], [], DoubtError(doubt), offers=[orders]), before
        return receipt._replace(is_copied=copied), after

    def _forget_faults(self, player: Player) -> None:
        self.faults = [fault for fault in self.faults if fault.player is not player]
        self.on_hold.discard(player)

    def clear(self, player: Player) -> None:
        """Leave the seat as a newcomer finds it."""
        self.orders[player] = list(self._house[player])
        self._forget_faults(player)

    # Giving them out.

    def written(self, player: Player) -> list[str]:
        """The player's line of `[orders]`, which `load` reads back."""
        house, orders = self._house[player], self.orders[player]
        own = [order for order in orders if order not in house]
        overridden = {(order.rank, order.slot) for order in own}
        gone = (each for each in house if each not in orders and not each.is_moot())
        if any((each.rank, each.slot) not in overridden for each in gone):
            own = [Cancel(), *orders]
        faults = [fault.order for fault in self.faults if fault.player is player]
        notes = [note.text for sender, note in self.typed_notes if sender is player]
        return [order.written for order in own] + faults + notes

    def choose(self, player: Player, question: Question[Any, Any]) -> Choice:
        """The move that the player's orders give, if any. Changes nothing."""
        failed: list[tuple[Order, str]] = []
        if player in self.on_hold:
            return Choice(None, None, failed)
        blocked: set[str] = set()  # queues whose head does not answer
        for order in sorted(self.orders[player], key=lambda each: (each.rank, bool(each.covers))):
            if order.queued and order.slot in blocked:
                continue
            try:
                move = order.answer(question)
                if move is not None and order in self.held_back:
                    return Choice(None, None, [])
                if move is not None:
                    return Choice(question.check(player, move), order, failed)
            except OrderError as error:
                if order.rank is not Rank.STANDING:
                    failed.append((order, str(error)))
                if not order.chained:
                    continue
            if order.queued:
                blocked.add(order.slot)
        return Choice(None, None, failed)

    def interjections(
        self, closing: Question[Any, Any] | None
    ) -> Iterator[tuple[Player, Order, Move]]:
        """The any-time moves that are due, in seat order."""
        for player, orders in self.orders.items():
            for order in () if player in self.on_hold else orders:
                if (move := order.interject(closing)) is not None and order not in self.held_back:
                    yield player, order, move

    # Keeping them up to date.

    def spend(self, player: Player, order: Order) -> None:
        order.mark_used()
        if order.rank is Rank.PLAIN:
            self.orders[player] = [each for each in self.orders[player] if each is not order]

    def drop(self, player: Player, order: Order, reason: str) -> list[Notice]:
        """Take out a failed order, with whatever is chained behind it."""
        orders = self.orders[player]
        if order not in orders:
            return []
        behind = orders[orders.index(order) + 1 :] if order.chained else []
        gone = [order, *(each for each in behind if each.queued and each.slot == order.slot)]
        self.orders[player] = [each for each in orders if each not in gone]
        return [Notice(player, "; ".join(each.text for each in gone), reason)]

    def review(self, events: Sequence[Event]) -> list[Notice]:
        """After a move: take out what has lapsed, and what these events stop."""
        notices: list[Notice] = []
        over = self.table.over
        lapsed = over or self._period != self.table.period
        if lapsed:
            self._period = self.table.period
            notices += self.faults
            self.faults, self.on_hold = [], set()
        for player, orders in self.orders.items():
            if lapsed:
                self.orders[player] = [e for e in orders if not over and e.carry_over(events)]
            for order in self.orders[player]:
                if order.is_moot():
                    self.orders[player] = [e for e in self.orders[player] if e is not order]
                    if self.table.is_interrupted and not self.table.is_out(player):
                        notices.append(Notice(player, order.text, _INTERRUPTED))
                elif reason := order.stopped_by(events):
                    notices += self.drop(player, order, reason)
        return notices

    def catch_up(self, told: int) -> list[Notice]:
        """After moves that no order gave. `told` is how many events there were before them."""
        return self.review(self.table.events[told:]) + self.weed()

    def weed(self) -> list[Notice]:
        """Take out what can no longer work, so that players hear of it before they are asked."""
        notices = [fault for fault in self.faults if fault.player not in self.on_hold]
        self.faults = [fault for fault in self.faults if fault.player in self.on_hold]
        for player in self.orders:
            sound: list[Order] = []
            for order in self.orders[player]:
                if order not in self.orders[player]:
                    continue
                try:
                    order.vet(sound)
                    sound.append(order)
                except OrderError as error:
                    notices += self.drop(player, order, str(error))
        return notices


def _split_off(signature: Collection[str], message: str) -> tuple[str, list[Line]]:
    """The message without the lines of the signature that close it, and those lines."""
    body = message.splitlines() if signature else []
    closing: list[Line] = []
    while body and body[-1].strip() in ("", *signature):
        if text := body.pop().strip():
            closing.insert(0, Line(text, passed_over=SIGNATURE))
    return "\n".join(body) if closing else message, closing


def _public_part(line: Line) -> Line:
    """A line of the thread, without the orders that count only in secret."""
    public = [order for order in line.orders if order.public]
    problem = line.problem if line.may_be_public else None
    if (line.orders or line.problem) and not (public or problem):
        return Line(line.text, passed_over=SECRET if line.orders else NO_ORDER)
    return line._replace(orders=public, problem=problem)


def _orders_in(lines: Sequence[Line], message: str) -> list[Order]:
    """A message's orders, if it has some, all are clear, and no two contradict each other."""
    for line in lines:
        if line.problem:
            raise line.problem
    orders = sent_together(order for line in lines for order in line.orders)
    if not orders:
        start = " ".join(message.split())
        advice = next((f" {line.advice}" for line in lines if line.advice), "")
        dots = "..." if len(start) > 60 else ""
        raise UnreadableError(f'"{start[:60]}{dots}" holds no order.{advice}')
    return orders


def _notes_in(orders: Sequence[Order]) -> list[Note]:
    return [order for order in orders if isinstance(order, Note)]
