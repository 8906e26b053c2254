"""Takes a message from any channel into a game: as orders, as a request, or to be held."""

import re
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import TypeVar

from modassist import limits
from modassist.channels import Channel, Incoming, Proof
from modassist.engine import Player
from modassist.exchange.lateness import is_late
from modassist.exchange.messages import NEW_ADDRESS, RECEIPT
from modassist.exchange.outbox import STOP
from modassist.exchange.tags import Tags
from modassist.game import Game
from modassist.orders.receipt import Receipt
from modassist.store import times
from modassist.store.log import HAND, LATE, QUOTED, UNCLEAR, UNREADABLE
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
    Settled,
)

CHATTER, AUTOMATIC, GAME_OVER, TOO_MANY = "no order", "automatic", "game over", "too many"
REACTION, SEEMS_AUTOMATIC = "reaction", "seems automatic"
FAILED, DELAYED = "failed", "delayed"
MOST_HELD = 20
"""Of one player's messages, for one reason."""

# Answers of one kind to one player in a day, for each post. A loop ends where we fall silent.
_MOST_ANSWERS = {RECEIPT: 30, "unclear": 10, "unreadable": 3} | dict.fromkeys(
    ("status", "help", "late", "chosen"), 5
)
_MOST_QUOTED_LINES = 300
_ALONE_ON_A_LINE = r"(?im)^[^\w\n]{{0,9}}(?:please )?{}(?:,? please)?[^\w\n]{{0,9}}$"
_REQUEST = _ALONE_ON_A_LINE.format("(status|help)")
_CHOICE = _ALONE_ON_A_LINE.format(r"e?-?mail:? +(?:me +)?(every[ -]post|digest|stop)")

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
    """Returns the records that tell what became of those that are new."""
    start = len(game.log)
    for message in messages:
        take(game, via, message)
    return [record for record in game.log[start:] if isinstance(record, Heard)]


def take(game: Game, via: str, message: Incoming) -> Receipt | None:
    """What the moderator brings is stored or refused on the spot, and has a receipt to show."""
    if message.withheld_as:
        game.keep(Settled(identity=message.withheld_as))
    if message.identity and game.log.has_handled(message.identity):
        return None
    if message.seat is None:
        if message.identity:
            game.keep(Fetched(via=via, identity=message.identity, problem=message.problem))
    elif via == HAND:
        name = game.players[message.seat].name
        return game.receive(name, message.text, public_only=message.public)
    else:
        _Unattended(game, via, game.players[message.seat], message).take()
    return None


class _Unattended:
    """One message, with no moderator there to ask."""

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
        elif problem := message.problem or _length_fault(text):
            self._hold(
                Held(reason=UNREADABLE, problem=problem), "unreadable" if self._proven else ""
            )
        elif self._seems_automatic():
            self._take_suspect()
        elif (rest := self._take_requests(text)) is not None:
            self._take_words(rest)

    def _take_requests(self, text: str) -> str | None:
        """Returns the rest of the text, unless nothing is left to be read."""
        rest, taken = text, False
        if request := re.search(_REQUEST, rest):
            rest = re.sub(_REQUEST, "", rest).strip()
            # An answer goes only to the address on file, so asking needs no proof.
            if taken := self._message.proof in (Proof.PROVEN, Proof.UNTAGGED):
                self._keep(Asked(), request[1].lower())
        if self._proven and (choice := re.search(_CHOICE, rest)):
            rest, taken = re.sub(_CHOICE, "", rest).strip(), True
            how = {"d": DIGEST, "e": EVERY_POST, "s": STOP}[choice[1][0].lower()]
            if how == STOP and not self._game.is_out(self._player):
                self._keep(Asked(), "chosen")
            else:
                self._keep(Chose(reason=how, seat=self._player.seat + 1), "chosen")
        if taken and (self._game.over or self._is_chatter(rest)):
            if self._proven:
                self._game.log[-1] = self._game.log[-1].with_(text=self._words())
            return None
        return rest

    def _take_words(self, text: str) -> None:
        game, message, player = self._game, self._message, self._player
        words = game.words_to_keep(player, text)
        if game.over:
            self._keep(Passed(reason=GAME_OVER, text=self._words() if self._proven else ""))
        elif self._is_chatter(text):
            self._take_chatter()
        elif not self._proven:
            answer = "" if message.proof is Proof.OLD_TAG else "unproven"
            self._hold(
                Held(reason=message.proof.value, text=words, address=message.address), answer
            )
        elif self._is_late(text):
            self._hold(Held(reason=LATE, text=words), "late")
        else:
            receipt = game.consider(player, text, public_only=message.public)
            quoted = self._quoted_orders(receipt.orders)
            if receipt.problem:
                held = Held(reason=UNCLEAR, text=words, problem=str(receipt.problem), quoted=quoted)
                self._hold(held, "unclear")
            else:
                about = self._completed(Received(quoted=quoted, text=message.text), RECEIPT)
                game.receive(player.name, text, public_only=message.public, about=about)

    def _is_late(self, text: str) -> bool:
        game, message = self._game, self._message
        if message.withheld_as and message.at:
            overtaken = game.log.ordered_since(message.withheld_as, message.at)
            if self._player.name in overtaken:
                return True
        return is_late(game, self._player, text, message.mark, message.at)

    def _take_chatter(self) -> None:
        message = self._message
        if message.proof is Proof.UNTAGGED:
            self._keep(Passed(reason=CHATTER))
        elif not self._proven:
            self._keep(Passed(reason=message.proof.value, address=message.address))
        elif quoted := self._quoted_orders([]):
            self._hold(Held(reason=QUOTED, quoted=quoted, text=self._words()), "no-order")
        else:
            awaited = self._player.name in self._game.needed()
            self._keep(Passed(reason=CHATTER, text=self._words()), "no-order" if awaited else "")

    def _seems_automatic(self) -> bool:
        message = self._message
        if message.suspect or message.without_absence is None:
            return message.suspect
        # A player who is away may say so, and still play.
        lines = self._game.consider(self._player, message.without_absence).lines
        asks = re.search(_REQUEST, message.text) or re.search(_CHOICE, message.text)
        return not (asks or any(line.orders for line in lines))

    def _take_suspect(self) -> None:
        """It gets no answer. Whether it holds an order is for the moderator to say."""
        message, quoted = self._message, self._quoted_orders([])
        if self._game.over or (self._is_chatter(message.without_absence or "") and not quoted):
            self._keep(Passed(reason=AUTOMATIC, text=self._words() if self._proven else ""))
        else:
            reason = SEEMS_AUTOMATIC if self._proven else message.proof.value
            self._hold(
                Held(reason=reason, text=self._words(), quoted=quoted, address=message.address)
            )

    def _words(self) -> str:
        return self._game.words_to_keep(self._player, self._message.text)

    def _is_chatter(self, text: str) -> bool:
        lines = self._game.consider(self._player, text).lines
        return not any(line.orders or line.problem for line in lines)

    def _quoted_orders(self, read: list[str]) -> tuple[str, ...]:
        """Order-like lines in the discarded part, less ours and those that came before."""
        game, player, mark = self._game, self._player, self._message.mark
        earlier = [each for each in game.log.of(Heard) if each.player == player.name]
        known = {line.strip() for each in earlier for line in each.text.splitlines()}
        lines = dict.fromkeys(
            line.lstrip("> \t").strip() for line in self._message.quoted.split("\n")
        )
        fresh = [line for line in lines if 0 < len(line) <= 200 and line not in known]
        found = [
            line
            for line in fresh[:_MOST_QUOTED_LINES]
            if set(game.book.consider(player, line).orders) - set(read)
        ]
        if found and mark and (number := Tags(game).post_of(mark)) is not None:
            ours = game.pm(player.name, number, "text") + game.post(number, "text")
            found = [line for line in found if line not in map(str.strip, ours.splitlines())]
        return tuple(found[:5])

    def _hold(self, record: Held, answer: str = "") -> None:
        held = self._game.log.held().values()
        alike = sum((e.player, e.reason) == (self._player.name, record.reason) for e in held)
        if alike < MOST_HELD:
            self._keep(record, answer)
        else:
            self._keep(Passed(reason=TOO_MANY))

    def _keep(self, record: Heard, answer: str = "") -> None:
        self._game.keep(self._completed(record, answer))

    def _completed(self, record: H, answer: str) -> H:
        message, now = self._message, times.now()
        at = min(message.at or now, now)
        record = record.with_(player=self._player.name, via=self._via, at=at)
        if answer and self._may_answer(answer, at):
            record = record.with_(answer=answer, reference=message.reference)
        return record.with_(identity=message.identity)

    def _may_answer(self, answer: str, at: datetime) -> bool:
        game, wanted = self._game, (self._player.name, answer, self._game.number)
        given = sum(
            (each.player, each.answer, each.number) == wanted
            and (each.at or at) > at - timedelta(days=1)
            for each in game.log.of(Answerable)
        )
        return game.route(self._player) == self._via and given < _MOST_ANSWERS.get(answer, 1)


def _length_fault(text: str) -> str:
    most = limits.MESSAGE_LENGTH
    return f"it has over {most:,} characters of new text" if len(text) > most else ""
