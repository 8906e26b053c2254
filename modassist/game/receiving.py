"""Stores a message's orders, passes on its notes, and keeps its words in the log."""

from collections.abc import Sequence
from typing import TypeVar

from modassist import limits
from modassist.engine import Player
from modassist.game import order_form
from modassist.game.allowance import over_allowance
from modassist.game.weighing import Source, Weighing, storable
from modassist.orders.order import MOD, SAY, in_notation
from modassist.orders.receipt import Receipt
from modassist.store.log import ASIDE, AWAY, CONFIRMED, IDLE, NOTE, TALK, UNCLEAR, UNSURE, moves_in
from modassist.store.records import Heard, Held, Passed, Received, Refused, Said, Settled, TeamNote

H = TypeVar("H", bound=Heard)
_MOST_UNREAD = 9


class Receiving(Weighing):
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
        if meaning:  # the moderator's reading is not in doubt
            receipt = receipt._replace(is_copied=False)
        self.book.accept(player, receipt, orders)
        self._write_orders(player)
        is_vouched_for = meaning or confirms or not moves_in(receipt.orders)
        doubt = "" if receipt.sure or is_vouched_for else IDLE if receipt.is_idle else UNSURE
        if receipt.is_risky and about.answer and not (doubt or is_vouched_for):
            doubt = IDLE  # so that the warning in the receipt comes in time
        # An order for a later step does not settle what they meant for this one.
        still_open = self.offers_for_this_step(player) if player.name in self.missing() else []
        unread = [] if meaning else receipt.unread[:_MOST_UNREAD]
        taken = about.with_(
            player=player.name,
            text=(about.text or text).strip(),
            read=tuple(receipt.orders),
            meaning=meaning.strip(),
            replaced=(*about.replaced, *receipt.replaced),
            behind=tuple(receipt.queued_behind),
            warnings=tuple(receipt.warnings),
            unread=tuple(each[: limits.TALK_LENGTH] for each in unread),
            footer=tuple(receipt.footer),
            leaves_open=tuple(each.identity for each in still_open),
            reason=doubt,
        )
        self._pass_on(self.keep(self._identified(taken) if doubt else taken), receipt, source)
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
        """A message that the moderator typed or pasted has no identity yet, so it is given one."""
        return record.with_(identity=record.identity or f"hand-{self.log.serial(record.player)}")

    def _aside(self, record: Heard) -> Held:
        """An inbox entry for the part of a message that is meant for the moderator."""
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

    def _pass_on(self, taken: Received, receipt: Receipt, source: Source) -> None:
        """Log its notes for their readers, and any unread words that the moderator should see."""
        aside = self._aside(taken)
        for note in receipt.notes:
            if note.word != MOD:
                kind = Said if note.word == SAY else TeamNote
                self.keep(kind(player=taken.player, text=note.words))
        notes = "\n".join(note.words for note in receipt.notes if note.word == MOD)
        request = aside.with_(text="\n".join([notes, *taken.unread]).strip(), reason=AWAY)
        if request.text and self.away_until(request):
            self.keep(request)
        elif not source.public and self._has_talk(taken, receipt):
            self.keep(request.with_(reason=NOTE))
        elif notes:
            self.keep(aside.with_(text=notes, reason=NOTE))

    def _has_talk(self, taken: Received, receipt: Receipt) -> bool:
        """Whether a message with no move says more than its notes, a signature or a yes or no."""
        if moves_in(taken.read) or {*taken.unread} <= {*taken.footer}:
            return False
        from modassist.orders.answering import choice_in

        player = self.player(taken.player)
        return choice_in(receipt, lambda rest: self.book.consider(player, rest)) is None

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
        """As much of a refused message as the log can keep, and still have room for orders."""
        since = self.narrator.last_public(self.number)
        if len(self.log.words_after(since, player.name)) >= limits.MESSAGES_PER_POST // 2:
            return ""
        for words in (text[: limits.MESSAGE_LENGTH], text[: limits.SHORT_MESSAGE_LENGTH]):
            if not over_allowance(self.file, since, player.name, words):
                return words.strip()
        return ""
