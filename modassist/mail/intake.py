"""Takes one mail into a game: as orders, as a request, or to be held. It all goes in the log."""

import re
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from modassist import limits
from modassist.desk.deliveries import MAIL, mail_players
from modassist.engine import Player
from modassist.game import Game
from modassist.mail.addresses import same_address
from modassist.mail.automatic import Suspicion, without_absence
from modassist.mail.held import LATE, QUOTED, UNCLEAR, UNREADABLE, held_mail
from modassist.mail.incoming import Incoming
from modassist.mail.lateness import is_late
from modassist.mail.sorting import Origin, Proof, Sorter
from modassist.mail.tags import Mark, without_tags
from modassist.store import times
from modassist.store.log import LogEntry

CHATTER, AUTOMATIC, GAME_OVER, TOO_MANY = "no order", "automatic", "game over", "too many"
REACTION, SEEMS_AUTOMATIC = "reaction", "seems automatic"
RECEIPT = "receipt"
FAILED, DELAYED = "failed", "delayed"
MOST_HELD = 20
"""Of one player's mails, for one reason."""

# Answers of one kind to one player in a day, for each post. A loop ends where we fall silent.
_MOST_ANSWERS = {RECEIPT: 30, "unclear": 10, "status": 5, "help": 5, "late": 5, "unreadable": 3}
_MOST_QUOTED_LINES = 300
_REQUEST = r"(?im)^[^\w\n]{0,9}(?:please )?(status|help)(?:,? please)?[^\w\n]{0,9}$"


class Arrival(NamedTuple):
    mail: Incoming
    at: datetime | None = None
    """By the server's clock. None for a saved file."""
    heard_since: frozenset[str] = frozenset()
    """For a mail that had been set aside: the players whose later orders were taken meanwhile."""


def take_in(game: Game, arrivals: list[Arrival]) -> list[LogEntry]:
    """Deal with each mail that is new and for this game. Returns the log entries that tell how."""
    sorter, start = Sorter(game), len(game.file.log)
    for arrival in arrivals:
        mail = arrival.mail
        if is_handled(game, mail):
            continue
        if mail.bounce:
            if player := sorter.bounced_player(mail.bounce):
                Intake(game, player, arrival).note_bounce()
        elif origin := sorter.origin(mail):
            Intake(game, origin.player, arrival).take(origin)
    return game.file.log[start:]


def is_handled(game: Game, mail: Incoming) -> bool:
    return any(entry.mail == mail.identity for entry in game.file.log)


class Intake:
    def __init__(self, game: Game, player: Player, arrival: Arrival) -> None:
        self._game = game
        self._player = player
        self._mail, self._arrived, self._heard_since = arrival

    def note_bounce(self) -> None:
        bounce = self._mail.bounce
        assert bounce is not None
        on_file = self._game.file.seats[self._player.seat].email
        mentioned = (to for to in on_file if any(same_address(to, x) for x in bounce.mentioned))
        self._log(
            "bounced",
            "new-address" * bounce.final,
            reason=FAILED if bounce.final else DELAYED,
            address=next(iter([*bounce.recipients, *mentioned, *on_file]), ""),
            problem=without_tags(bounce.reason),
        )

    def take(self, origin: Origin) -> None:
        mail = self._mail
        if mail.automatic:
            self._log("passed", reason=REACTION if mail.automatic == REACTION else AUTOMATIC)
            return
        if origin.proof is Proof.PERSONAL:
            if self._player.name in self._game.needed():
                self._hold(origin.proof.value, "")  # it may well be the order that we wait for
            else:
                self._log("passed", reason=origin.proof.value)
            return
        text = mail.typed or ("" if origin.mark else mail.subject)
        if problem := mail.problem or _length_fault(text):
            answer = "unreadable" if origin.proof is Proof.PROVEN else ""
            self._hold(UNREADABLE, answer, problem=problem)
            return
        if self._seems_automatic(text):
            self._take_suspect(origin, text)
            return
        # An answer goes only to the address on file, so asking needs no proof.
        if request := re.search(_REQUEST, text):
            text = re.sub(_REQUEST, "", text).strip()
            if origin.proof in (Proof.PROVEN, Proof.UNTAGGED):
                self._log("asked", request[1].lower())
                if self._game.table.over or self._is_chatter(text):
                    return
        if self._game.table.over:
            self._log("passed", reason=GAME_OVER)
        elif self._is_chatter(text):
            self._take_chatter(origin, text)
        elif origin.proof is not Proof.PROVEN:
            answer = "" if origin.proof is Proof.OLD_TAG else "unproven"
            self._hold(origin.proof.value, answer, text=text, address=mail.sender)
        elif self._player.name in self._heard_since or is_late(
            self._game, self._player, text, origin.mark, self._arrived
        ):
            self._hold(LATE, "late", text=text)
        else:
            self._take_orders(origin, text)

    def _take_orders(self, origin: Origin, text: str) -> None:
        receipt = self._game.book.consider(self._player, text)
        quoted = self._quoted_orders(origin.mark, receipt.orders)
        if receipt.problem:
            self._hold(UNCLEAR, "unclear", text=text, problem=str(receipt.problem), quoted=quoted)
        else:
            fields, replaced = self._fields(RECEIPT), tuple(receipt.replaced)
            name = self._player.name
            self._game.receive(name, text, via=MAIL, replaced=replaced, quoted=quoted, **fields)

    def _take_chatter(self, origin: Origin, text: str) -> None:
        if origin.proof is Proof.UNTAGGED:
            self._log("passed", reason=CHATTER)
        elif origin.proof is not Proof.PROVEN:
            self._log("passed", reason=origin.proof.value, address=self._mail.sender)
        elif quoted := self._quoted_orders(origin.mark, []):
            self._hold(QUOTED, "no-order", quoted=quoted)
        else:
            awaited = self._player.name in self._game.needed()
            self._log("passed", "no-order" * awaited, reason=CHATTER, text=text[:500])

    def _seems_automatic(self, text: str) -> bool:
        if self._mail.suspicion is not Suspicion.AWAY:
            return self._mail.suspicion is Suspicion.AUTOMATIC
        # A player who is away may say so, and still play.
        lines = self._game.book.consider(self._player, without_absence(text)).lines
        return not (re.search(_REQUEST, text) or any(line.orders for line in lines))

    def _take_suspect(self, origin: Origin, text: str) -> None:
        """It gets no answer. Whether it holds an order is for the moderator to say."""
        quoted = self._quoted_orders(origin.mark, [])
        if self._game.table.over or (self._is_chatter(without_absence(text)) and not quoted):
            self._log("passed", reason=AUTOMATIC, text=text[:500])
        else:
            reason = SEEMS_AUTOMATIC if origin.proof is Proof.PROVEN else origin.proof.value
            self._hold(reason, "", text=text, quoted=quoted, address=self._mail.sender)

    def _is_chatter(self, text: str) -> bool:
        lines = self._game.book.consider(self._player, text).lines
        return not any(line.orders or line.problem for line in lines)

    def _quoted_orders(self, mark: Mark | None, read: list[str]) -> tuple[str, ...]:
        """Order-like lines in the discarded part, less ours and those that came before."""
        game, player = self._game, self._player
        earlier = [each for each in game.file.log if each.player == player.name and each.text]
        known = {line.strip() for each in earlier for line in each.text.splitlines()}
        lines = dict.fromkeys(
            line.lstrip("> \t").strip() for line in self._mail.discarded.split("\n")
        )
        fresh = [line for line in lines if 0 < len(line) <= 200 and line not in known]
        found = [
            line
            for line in fresh[:_MOST_QUOTED_LINES]
            if set(game.book.consider(player, line).orders) - set(read)
        ]
        if found and mark and mark.number <= game.number:
            ours = game.pm(player.name, mark.number, "text") + game.post(mark.number, "text")
            found = [line for line in found if line not in map(str.strip, ours.splitlines())]
        return tuple(found[:5])

    def _hold(self, reason: str, answer: str, **fields: Any) -> None:
        held = held_mail(self._game).values()
        if (
            sum((each.player, each.reason) == (self._player.name, reason) for each in held)
            < MOST_HELD
        ):
            self._log("held", answer, reason=reason, **fields)
        else:
            self._log("passed", reason=TOO_MANY)

    def _log(self, kind: str, answer: str = "", **fields: Any) -> None:
        self._game.log(kind, player=self._player.name, **self._fields(answer), **fields)

    def _fields(self, answer: str) -> dict[str, Any]:
        now = times.now()
        fields = {"at": min(self._arrived or now, now), "mail": self._mail.identity}
        if answer and self._may_answer(answer, now):
            return fields | {"answer": answer, "message_id": self._mail.message_id or ""}
        return fields

    def _may_answer(self, answer: str, now: datetime) -> bool:
        game, name = self._game, self._player.name
        day = timedelta(days=1)
        given = sum(
            (each.kind != "answered" and (each.player, each.answer) == (name, answer))
            and each.number == game.number
            and (each.at or now) > min(self._arrived or now, now) - day
            for each in game.file.log
        )
        return self._player in mail_players(game) and given < _MOST_ANSWERS.get(answer, 1)


def _length_fault(text: str) -> str:
    most = limits.MESSAGE_LENGTH
    return f"it has over {most:,} characters of new text" if len(text) > most else ""
