"""Takes a message from any channel into a game: as orders, as a request, or to be held."""

import re
from collections.abc import Iterable
from datetime import timedelta
from typing import TypeVar

from modassist import limits
from modassist.channels import Channel, Incoming, Proof
from modassist.engine import Player
from modassist.exchange import edits
from modassist.exchange.answers import NO_ORDER, OFFERS, TO_MODERATOR, usual_answer
from modassist.exchange.buttons import without_buttons
from modassist.exchange.lateness import is_late
from modassist.exchange.lookups import LOOK_UP, look_ups
from modassist.exchange.messages import NEW_ADDRESS, RECEIPT, purpose_of
from modassist.exchange.outbox import STOP
from modassist.exchange.settling import drop
from modassist.exchange.tags import Tags
from modassist.game import Game
from modassist.orders.answering import choice_in
from modassist.orders.order import MOD, SAY
from modassist.orders.receipt import Receipt
from modassist.store import times
from modassist.store.log import ASIDE, AWAY, LATE, MAIL, NOTE, QUOTED, TALK, UNCLEAR, UNREADABLE
from modassist.store.message_settings import DIGEST, EVERY_POST
from modassist.store.records import (
    Answerable,
    Asked,
    Bounced,
    Chose,
    Fetched,
    Heard,
    Held,
    Passed,
    Received,
    Replied,
    Settled,
)

CHATTER, AUTOMATIC, GAME_OVER, TOO_MANY = "no order", "automatic", "game over", "too many"
REACTION, SEEMS_AUTOMATIC = "reaction", "seems automatic"
EDITED = "edited"
FAILED, DELAYED = "failed", "delayed"
MOST_HELD = 20
"""The most messages of one player that are held for the same reason."""

# The most answers of each kind that a player gets in a day, for each post. This ends a loop with an
# automatic responder.
_MOST_ANSWERS = {RECEIPT: 30, UNCLEAR: 10, OFFERS: 10, "unreadable": 3, TO_MODERATOR: 3}
_MOST_ANSWERS |= dict.fromkeys(("status", "help", "late", "chosen", "dropped"), 5) | {LOOK_UP: 20}
_MOST_ANSWERS |= dict.fromkeys(("withdrawn", "two-games"), 5)
_MOST_QUOTED_LINES = 300
_ALONE_ON_A_LINE = r"(?im)^[^\w\n]{{0,9}}(?:please )?{}(?:,? please)?[^\w\n]{{0,9}}$"
_REQUEST = _ALONE_ON_A_LINE.format("(status|help)")
_CHOICE = _ALONE_ON_A_LINE.format(r"e?-?mail:? +(?:me +)?(every[ -]post|digest|stop)")

_FOR_A_PERSON = re.compile(rf"(?im)\?|@{MOD}\b|^\W*(?:{MOD}|{SAY})\b")
"""After the game no orders are read, but a question or a note still reaches the moderator."""
_ASKING = re.compile(f"({RECEIPT}|{OFFERS})-")
H = TypeVar("H", bound=Heard)


def collect(game: Game, channel: Channel) -> tuple[Game, list[Heard]]:
    """Fetch what is new, and save it in one write. Returns the game as it then is."""
    saved = game.log.cursor(channel.name)
    messages, cursor = channel.fetch(saved)
    if not messages and cursor == saved:
        return game, []
    with game.editing_again() as game:
        records = take_in(game, channel.name, messages)
        game.keep(Fetched(via=channel.name, cursor=cursor))
    return game, records


def take_in(game: Game, via: str, messages: Iterable[Incoming]) -> list[Heard]:
    """Handle the messages that are new. Returns the log records of what became of them."""
    start = len(game.log)
    for message in messages:
        _take(game, via, message)
    return [record for record in game.log[start:] if isinstance(record, Heard)]


def _take(game: Game, via: str, message: Incoming) -> None:
    if message.withheld_as:
        game.keep(Settled(identity=message.withheld_as))
    if message.identity and game.log.has_handled(message.identity):
        return
    if message.seat is not None:
        _MessageHandler(game, via, game.players[message.seat], message).take()
    elif message.identity:
        game.keep(Fetched(via=via, identity=message.identity, problem=message.problem))


class _MessageHandler:
    """Decides what becomes of one fetched message, and how its sender is answered."""

    def __init__(self, game: Game, via: str, player: Player, message: Incoming) -> None:
        self._game, self._via, self._player, self._message = game, via, player, message
        self._proven = message.proof is Proof.PROVEN

    def take(self) -> None:
        game, message, text = self._game, self._message, self._message.text
        if report := message.undelivered:
            reason, answer = (FAILED, NEW_ADDRESS) if report.final else (DELAYED, "")
            self._keep(
                Bounced(reason=reason, address=message.address, problem=report.reason), answer
            )
        elif message.automatic:
            self._keep(Passed(reason=REACTION if message.automatic == REACTION else AUTOMATIC))
        elif message.proof is Proof.PERSONAL:
            if self._player.name in game.needed():
                self._hold(Held(reason=message.proof.value))  # it may be the order that we wait for
            else:
                self._keep(Passed(reason=message.proof.value))
        elif problem := message.problem or _length_problem(text):
            self._hold(
                Held(reason=UNREADABLE, problem=problem), "unreadable" if self._proven else ""
            )
        elif message.proof is Proof.TWO_GAMES and not game.over:
            self._hold(Held(reason=message.proof.value, text=self._words()), "two-games")
        elif message.edited and edits.is_unchanged(game, message):
            pass
        elif message.edited and (original := edits.original_of(game, message)):
            self._take_edit(original)
        elif self._seems_automatic():
            self._take_automatic_looking()
        elif (rest := self._take_requests(text)) is not None:
            self._take_words(rest)

    def _take_edit(self, original: Received) -> None:
        game, player, text = self._game, self._player, self._message.text
        if edits.is_spent(game, player, original):
            self._hold(Held(reason=EDITED, text=self._words()), EDITED)
            return
        # The forum gives the time of the first version, not of the edit.
        self._message = self._message._replace(at=None)
        with edits.withdrawing(game, player, original) as withdrawn:
            receipt = game.consider(player, text, public_only=self._message.public)
            if not receipt.orders:
                self._keep(Received(text=self._words(), replaced=withdrawn), "withdrawn")
            if _is_attempt(receipt):
                self._take_orders(text, withdrawn=withdrawn)

    def _take_requests(self, text: str) -> str | None:
        """Handle `status`, `help`, `mail ...` and look-ups. Returns any text that is left."""
        rest, taken = text, False
        if not self._message.public and (request := re.search(_REQUEST, rest)):
            rest = re.sub(_REQUEST, "", rest).strip()
            # An answer goes only to the address on file, so asking needs no proof.
            if taken := self._message.proof in (Proof.PROVEN, Proof.UNTAGGED):
                self._keep(Asked(), request[1].lower())
        if self._proven and self._via == MAIL and (choice := re.search(_CHOICE, rest)):
            rest, taken = re.sub(_CHOICE, "", rest).strip(), True
            how = {"d": DIGEST, "e": EVERY_POST, "s": STOP}[choice[1][0].lower()]
            if how == STOP and not self._game.is_out(self._player):
                self._keep(Asked(), "chosen")
            else:
                self._keep(Chose(reason=how, seat=self._player.seat + 1), "chosen")
        if self._message.proof in (Proof.PROVEN, Proof.UNTAGGED):
            words, rest = look_ups(self._game, self._player, rest, public=self._message.public)
            if words:
                self._keep(Asked(topics=tuple(words)), LOOK_UP)
                taken = not rest  # any other words go to the moderator
        if taken and (self._game.over or not self._says_more(rest)):
            if self._proven:
                self._game.log[-1] = self._game.log[-1].with_(text=self._words())
            return None
        return rest

    def _says_more(self, rest: str) -> bool:
        """Whether there is an order beside a request, or words for the moderator."""
        receipt = self._read(rest)
        return _is_attempt(receipt) or (self._proven and not {*receipt.unread} <= {*receipt.footer})

    def _take_words(self, text: str) -> None:
        game, message, player = self._game, self._message, self._player
        words, receipt = game.words_to_keep(player, text), self._read(text)
        note = game.note_to_moderator(player, text) if message.public else ""
        if note and not any(each.text == note[: limits.TALK_LENGTH] for each in self._waiting()):
            self._hold(Held(reason=NOTE, text=note[: limits.TALK_LENGTH]), part=ASIDE)
        if message.public and not _is_attempt(receipt):
            return
        answer = game.choice_in(player, text, receipt) if self._proven else None
        if game.over and self._proven and _FOR_A_PERSON.search(text):
            self._hold(Held(reason=TALK, text=self._words()), TO_MODERATOR)
        elif game.over:
            self._keep(Passed(reason=GAME_OVER, text=self._words() if self._proven else ""))
        elif answer and not message.public:
            self._take_answer(text, *answer)
        elif not _is_attempt(receipt):
            self._take_talk(receipt)
        elif not self._proven:
            reply = "" if message.proof is Proof.OLD_TAG else "unproven"
            self._hold(Held(reason=message.proof.value, text=words, address=message.address), reply)
        elif self._is_late(text):
            self._hold(Held(reason=LATE, text=words), "late")
        else:
            self._take_orders(text)

    def _take_orders(
        self, text: str, *, is_answer: bool = False, withdrawn: tuple[str, ...] = ()
    ) -> None:
        game, message, player = self._game, self._message, self._player
        receipt = game.consider(player, text, public_only=message.public)
        quoted = () if is_answer else self._quoted_orders(receipt.orders)
        if receipt.problem:
            held = game.refusal(Held(quoted=quoted), player, text, receipt)
            self._hold(held, usual_answer(game, held))
        else:
            gone = tuple(each for each in withdrawn if each not in receipt.orders)
            about = Received(quoted=quoted, text=message.text, replaced=gone)
            about = self._with_details(
                about, RECEIPT if receipt.is_risky or not message.public else ""
            )
            game.receive(player.name, text, public_only=message.public, about=about)

    def _take_answer(self, text: str, asked: Heard, choice: int) -> None:
        """Handle a yes, a no or a number. It counts only for the latest receipt, once sent."""
        game, code = self._game, self._message.code
        own = [each for each in game.log.of(Heard) if each.player == asked.player]
        since = map(purpose_of, own[own.index(asked) :])  # later receipts ask the same again
        is_for_another = code and _ASKING.match(code.purpose) and code.purpose not in since
        has_notes = bool(self._read(text).notes)
        if has_notes and (is_for_another or not game.log.answered_at(asked)):
            self._hold(Held(reason=LATE, text=self._words()), "late")
        elif choice and not is_for_another and game.was_played(asked):
            self._pass_over()  # it went as they wanted
        elif is_for_another or not game.is_open(asked):
            self._keep(Passed(reason=LATE, text=self._words()), "late")
        elif not game.log.answered_at(asked):
            self._keep(Passed(reason=CHATTER, text=self._words()))
        elif choice:
            self._take_orders(text, is_answer=True)
        else:
            drop(game, asked)
            self._keep(Asked(text=self._words()), "dropped")
            if has_notes:
                self._take_orders(text, is_answer=True)

    def _is_late(self, text: str) -> bool:
        game, message = self._game, self._message
        if message.withheld_as and message.at:
            overtaken = game.log.ordered_since(message.withheld_as, message.at)
            if self._player.name in overtaken:
                return True
        return is_late(game, self._player, text, message.code, message.at)

    def _take_talk(self, receipt: Receipt) -> None:
        game, message = self._game, self._message
        if message.proof is Proof.UNTAGGED:
            self._keep(Passed(reason=CHATTER))
        elif not self._proven:
            self._keep(Passed(reason=message.proof.value, address=message.address))
        elif quoted := self._quoted_orders([]):
            self._hold(Held(reason=QUOTED, quoted=quoted, text=self._words()), NO_ORDER)
        elif self._is_for_the_moderator(receipt):
            held = game.refusal(Held(), self._player, message.text, receipt)
            answer = usual_answer(game, held)
            self._hold(held, answer if self._may_answer(answer) else TO_MODERATOR)
        else:
            self._pass_over()

    def _pass_over(self) -> None:
        """Mere courtesy is answered only if something else is wanted of its sender."""
        awaited = self._player.name in self._game.needed() or self._game.question_to(self._player)
        self._keep(Passed(reason=CHATTER, text=self._words()), NO_ORDER if awaited else "")

    def _is_for_the_moderator(self, receipt: Receipt) -> bool:
        """A mere "thanks" is not, but a "yes" or "no" in answer to the moderator's reply is."""
        if any(each.text == self._words() for each in self._waiting()):
            return False
        is_a_reply = isinstance(self._game.log.last_from(self._player.name), Replied)
        return bool(receipt.unread) or (is_a_reply and choice_in(receipt, self._read) is not None)

    def _seems_automatic(self) -> bool:
        message = self._message
        if message.calls_itself_automatic or message.text_without_absence is None:
            return message.calls_itself_automatic
        # A player who is away may say so, and still play.
        lines = self._game.consider(self._player, message.text_without_absence).lines
        asks = re.search(_REQUEST, message.text) or re.search(_CHOICE, message.text)
        return not (asks or any(line.orders for line in lines))

    def _take_automatic_looking(self) -> None:
        """Such a message is never answered. If it may hold an order, the moderator decides."""
        message, quoted = self._message, self._quoted_orders([])
        has_no_order = (
            not _is_attempt(self._read(message.text_without_absence or "")) and not quoted
        )
        request = self._with_details(Held(reason=AWAY, text=self._words()), "")
        last, granted = (
            self._game.away_until(request),
            self._game.seats[self._player.seat].away_until,
        )
        is_out_of_office = "office" in message.text.lower()
        is_a_program = message.calls_itself_automatic or is_out_of_office
        if has_no_order and self._proven and not is_a_program and last and last != granted:
            self._hold(request)
        elif self._game.over or has_no_order:
            self._keep(Passed(reason=AUTOMATIC, text=self._words() if self._proven else ""))
        else:
            reason = SEEMS_AUTOMATIC if self._proven else message.proof.value
            self._hold(
                Held(reason=reason, text=self._words(), quoted=quoted, address=message.address)
            )

    def _words(self) -> str:
        return self._game.words_to_keep(self._player, self._message.text)

    def _read(self, text: str) -> Receipt:
        """Read the text as an order, and not as an answer to an earlier receipt."""
        book, signature = self._game.book, self._game.log.signature(self._player.name)
        return book.weigh(self._player, text, self._message.public, signature=signature)[0]

    def _quoted_orders(self, read: list[str]) -> tuple[str, ...]:
        """Quoted lines that look like orders, except our own and the player's earlier ones."""
        game, player, code = self._game, self._player, self._message.code
        if not self._message.quoted:
            return ()
        texts = [each.text for each in game.log.of(Heard) if each.player == player.name]
        # Ours are ruled out before any line is read, since reading takes far longer.
        if code and (number := Tags(game).post_of(code)) is not None:
            texts += [game.pm(player.name, number, "text"), game.post(number, "text")]
        known = {line.strip() for text in texts for line in text.splitlines()}
        lines = (line.lstrip("> \t").strip() for line in self._message.quoted.split("\n"))
        fresh = [
            line for line in dict.fromkeys(lines) if 0 < len(line) <= 200 and line not in known
        ]
        found = [
            line
            for line in fresh[:_MOST_QUOTED_LINES]
            if set(game.book.consider(player, line).orders) - set(read)
        ]
        return tuple(without_buttons(game, player, found)[:5])

    def _waiting(self) -> list[Held]:
        return [each for each in self._game.log.held().values() if each.player == self._player.name]

    def _hold(self, record: Held, answer: str = "", part: str = "") -> None:
        """`part` ends the identity if only a part of the message is held."""
        if sum(each.reason == record.reason for each in self._waiting()) < MOST_HELD:
            record = self._with_details(record, answer)
            self._game.keep(record.with_(identity=record.identity + part))
        else:
            self._keep(Passed(reason=TOO_MANY))

    def _keep(self, record: Heard, answer: str = "") -> None:
        self._game.keep(self._with_details(record, answer))

    def _with_details(self, record: H, answer: str) -> H:
        message, now = self._message, times.now()
        at = min(message.at or now, now)
        record = record.with_(player=self._player.name, via=self._via, at=at)
        if answer and self._may_answer(answer):
            record = record.with_(answer=answer, reference=message.reference)
        if self._via != MAIL:  # so that a later edit of the post can find this record
            record = record.with_(reference=message.reference)
        return record.with_(identity=message.identity)

    def _may_answer(self, answer: str) -> bool:
        game, now = self._game, times.now()
        at, since = min(self._message.at or now, now), game.narrator.last_public(game.number)
        given = sum(
            (each.player, each.answer) == (self._player.name, answer)
            and since <= each.number <= game.number
            and (each.at or at) > at - timedelta(days=1)
            for each in game.log.of(Answerable)
        )
        return game.route(self._player) == self._via and given < _MOST_ANSWERS.get(answer, 1)


def _is_attempt(receipt: Receipt) -> bool:
    """Whether the message tries to give an order or a note."""
    return any(line.orders or line.problem for line in receipt.lines)


def _length_problem(text: str) -> str:
    most = limits.MESSAGE_LENGTH
    return f"it has over {most:,} characters of new text" if len(text) > most else ""
