"""BANG!'s bot, which here knows its friends, names rivals, and sometimes bluffs."""

from collections.abc import Sequence
from typing import Any

from modassist.engine import Question
from modassist.orders.order import Order
from modassist.rules.bang.answers import Dying, Respond
from modassist.rules.bang.bot import CowboyBot
from modassist.rules.bang.bot.suspicion import Suspicion
from modassist.rules.bang.moves import DRAW_DECK, END, Move
from modassist.rules.bang.state import Cowboy
from modassist.rules.rival_gangs.bequest import Give
from modassist.rules.rival_gangs.conference import Confer
from modassist.rules.rival_gangs.investigations.rules import AUTOMATIC, Forced
from modassist.rules.rival_gangs.moves import Gift, investigate
from modassist.rules.rival_gangs.orders import NEXT_ROUND, NextSuspect
from modassist.rules.rival_gangs.roles import LEADER
from modassist.rules.rival_gangs.table import RivalGangsTable

_BLUFFING = 0.5


class GangSuspicion(Suspicion):
    table: RivalGangsTable

    def foes(self) -> list[Cowboy]:
        """The likeliest Leader first, and among equals the weakest."""
        table = self.table
        return sorted(
            table.rivals(self.player), key=lambda each: (-self._clues(each), table.shown_life(each))
        )

    def _clues(self, rival: Cowboy) -> int:
        table = self.table
        clues = (rival in table.used_reserve) + 5 * (rival in table.seen_above_max_life)
        for case in table.findings:
            if case.player is rival and case.report == AUTOMATIC:
                clues += 1 if LEADER in case.card.roles else -5
        return clues

    def protege(self) -> Cowboy | None:
        mates = (each for each in self.table.after(self.player) if each.team is self.player.team)
        return next((mate for mate in mates if mate.role == LEADER), None)


class GangBot(CowboyBot):
    suspicion_type = GangSuspicion
    table: RivalGangsTable

    def interject(self) -> Move | None:
        table, gang = self.table, self.player.team
        if not self.player.alive or table.namings[gang].pending:
            return None
        suspects = table.suspects(gang)
        return investigate(self.random.choice(suspects)) if suspects else None

    def move(self, question: Question[Any, Any]) -> Move:
        player = self.player
        if isinstance(question, Respond):
            return question.defence(player)
        if isinstance(question, Dying):
            return question.rescue(player)
        if isinstance(question, Confer | Give | Forced):
            return question.default(player)
        if question.step == "draw" and not self.table.discards:
            return DRAW_DECK
        move = super().move(question)
        return self._play_for_investigation() if move == END else move

    def _play_for_investigation(self) -> Move:
        """A last play that does what the investigation card asks, or else `end`."""
        case = self.table.investigation
        if not case or not (case.bound or self.random.random() < _BLUFFING):
            return END
        question = Forced(self.table, case)
        harmless = (each for each in question.choices() if not question.hurts_own_gang(each))
        return next(harmless, END)

    def message(self, question: Question[Any, Any], on_file: Sequence[Order]) -> str:
        if isinstance(question, Give):
            mates = question.mates()
            gifts = (Gift.of(card, self.random.choice(mates)) for card in question.cards())
            return "; ".join(map(str, gifts))
        naming = self.interject() or self._next_suspect(on_file)
        message = super().message(question, on_file)
        return f"{naming}; {message}" if naming else message

    def _next_suspect(self, on_file: Sequence[Order]) -> str:
        """A naming for the next round. Only the Leader sends one, so that mates do not clash."""
        table, player = self.table, self.player
        naming = table.namings[player.team]
        rivals = [
            each for each in table.rivals(player) if each not in (naming.pending, naming.last)
        ]
        is_sent = any(order.slot == NextSuspect.slot for order in on_file)
        if is_sent or player.role != LEADER or not (rivals and table.investigation_deck):
            return ""
        return f"{NEXT_ROUND}{investigate(self.random.choice(rivals))}"
