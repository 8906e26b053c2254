"""The orders that the variant adds."""

from collections.abc import Sequence
from typing import Any

from modassist.engine import Event, Question
from modassist.errors import IllegalError
from modassist.orders.order import Order, Risk
from modassist.rules.bang.moves import END, PLAY_VERBS, Move
from modassist.rules.bang.orders.base import MoveOrder, action_of, looking_ahead, of_type
from modassist.rules.bang.orders.forecast import Forecast
from modassist.rules.bang.orders.turn import TurnOrder
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.units import Card
from modassist.rules.rival_gangs.bequest import Give
from modassist.rules.rival_gangs.conference import Confer
from modassist.rules.rival_gangs.investigations.deeds import Conduct
from modassist.rules.rival_gangs.investigations.rules import AUTOMATIC, Forced
from modassist.rules.rival_gangs.moves import READY
from modassist.rules.rival_gangs.table import RivalGangsTable

NEXT_ROUND, WHEN_WE_MAY = "next round: ", "when we may: "


class _AnyTime(MoveOrder):
    def check(self, earlier: Sequence[Order]) -> None:
        self.table.anytime(self.player, self.move)

    def interject(self, closing: Question[Any, Any] | None) -> Move | None:
        return self.move


class UnmaskOrder(_AnyTime):
    slot = "unmask"


class InvestigateOrder(_AnyTime):
    slot = "investigate"
    table: RivalGangsTable

    def check(self, earlier: Sequence[Order]) -> None:
        try:
            super().check(earlier)
        except IllegalError as error:
            if self.table.investigation_deck and self.table.naming_fault(self.player.team):
                ahead = f'To name a rival ahead, send "{NEXT_ROUND}investigate NAME".'
                raise IllegalError(f"{error} {ahead}") from None
            raise

    def stopped_by(self, events: Sequence[Event]) -> str | None:
        assert self.player.team
        for kind, _, facts in events:
            if kind == "named" and facts["gang"] == self.player.team.name:
                return f"A gang mate has named {facts['target']}."
        return None


class NextSuspect(InvestigateOrder):
    """A naming that is made in the next round, as soon as the gang is free to make it."""

    slot = "next suspect"
    public = False

    def __init__(self, table: RivalGangsTable, player: Cowboy, move: Move, *, is_due: bool) -> None:
        super().__init__(table, player, move)
        self._round = table.round if is_due else table.round + 1

    @property
    def _is_due(self) -> bool:
        return self.table.round >= self._round

    @property
    def text(self) -> str:
        return f"{WHEN_WE_MAY if self._is_due else NEXT_ROUND}{self.move}"

    def check(self, earlier: Sequence[Order]) -> None:
        table, gang, rival = self.table, self.player.team, self.move.target
        assert rival
        if table.investigation_deck is None:
            raise IllegalError(table.naming_fault(gang))
        if rival.team is gang or not rival.alive:
            raise IllegalError(f"{rival.name} is {'in your own gang' if rival.alive else 'dead'}.")
        naming = table.namings[gang]
        may_name_first = table.suspects(gang) and not self._is_due
        is_repeated = rival is (naming.pending or naming.last) and not may_name_first
        if is_repeated and table.rivals(self.player)[1:]:
            raise IllegalError(f"Your gang named {rival.name} last, and may not twice running.")

    def interject(self, closing: Question[Any, Any] | None) -> Move | None:
        is_free = not self.table.namings[self.player.team].pending
        return self.move if self._is_due and is_free else None

    def carry_over(self, events: Sequence[Event]) -> bool:
        return True

    def is_still_ahead(self, unseen: Sequence[Event]) -> bool:
        """If a round has begun unseen, that may be the one that was meant."""
        before = self.table.events[: len(self.table.events) - len(unseen)]
        rounds = (facts["round"] for kind, _, facts in reversed(before) if kind == "turn_began")
        return next(rounds, 1) == self.table.round

    def stopped_by(self, events: Sequence[Event]) -> str | None:
        return super().stopped_by(events) if self._is_due else None


class ConferOrder(MoveOrder):
    slot = "confer"
    public = False
    table: RivalGangsTable

    def check(self, earlier: Sequence[Order]) -> None:
        if self.has_passed():
            raise IllegalError(f'"{self.text}" is too late: the conference is over.')
        question = Confer(self.table)
        speaker = next(each for each in question.awaited() if each.team is self.player.team)
        if speaker is not self.player:
            raise IllegalError(
                f'{speaker.name} answers for your gang. To tell them, begin a line with "gang:".'
            )
        question.check(self.player, self.move)

    def answer(self, question: Question[Any, Any]) -> Move | None:
        return self.move if isinstance(question, Confer) else None

    def joined(self, other: Order) -> Order | None:
        """Beside a new order of seats, "ready" adds nothing."""
        if not isinstance(other, ConferOrder) or READY not in (self.move, other.move):
            return None
        return other if self.move == READY else self

    def has_passed(self) -> bool:
        return self.table.first_is_known


class GiveOrder(MoveOrder):
    """A Thug who has just died hands a card to a mate. It is the only order of the dead."""

    slot = "give"
    queued = True
    public = False

    def vet(self, earlier: Sequence[Order]) -> None:
        if self.is_moot():
            raise IllegalError("Only a Thug who has just died hands out cards.")
        Give(self.table, self.player).check(self.player, self.move)
        if self.move.card and not self.move.card.among(left_to_give(self.player, earlier)):
            raise IllegalError(
                f"You have given your {self.move.card} already. To change your gifts, send all of"
                ' them again, beginning with "instead".'
            )

    def is_moot(self) -> bool:
        return self.player.alive or not left_to_give(self.player, ())


def left_to_give(thug: Cowboy, earlier: Sequence[Order]) -> list[Card]:
    cards = thug.hand + thug.table
    for order in of_type(GiveOrder, earlier):
        if card := order.move.card and order.move.card.among(cards):
            cards.remove(card)
    return cards


class ForcedOrder(MoveOrder):
    slot = "forced"
    queued = chained = True
    table: RivalGangsTable

    def check(self, earlier: Sequence[Order]) -> None:
        if case := self.table.compelled(self.player):
            with looking_ahead(self.table, self.player, of_type(ForcedOrder, earlier)):
                Forced(self.table, case).check(self.player, self.move)

    def foresee(self, forecast: Forecast) -> None:
        forecast.make(self.move)

    def has_passed(self) -> bool:
        return not self.table.compelled(self.player)


class GangTurnOrder(TurnOrder):
    """A queued turn, which can meet a hidden character or an investigation card."""

    table: RivalGangsTable

    def check(self, earlier: Sequence[Order]) -> None:
        case = self.table.investigation
        has_ended = case and case.player is self.player and case.report == AUTOMATIC
        if has_ended and self.move.verb == "discard":
            # How many cards must go is known only after the plays that the card demands.
            with looking_ahead(self.table, self.player, earlier) as forecast:
                forecast.make(self.move)
        else:
            super().check(earlier)

    def stopped_by(self, events: Sequence[Event]) -> str | None:
        for kind, _, facts in events:
            if kind == "sent_back":
                return f"{facts['target']} proved out of reach, so you may want to think again."
            # Even if the card does not bind them: to stop only then would give their role away.
            if kind == "investigated" and facts["player"] == self.player.name:
                return "You have an investigation card to look at, so you may want to think again."
        return super().stopped_by(events)

    def warning(self, earlier: Sequence[Order]) -> str | None:
        case, player = self.table.investigation, self.player
        if self.move != END or not case or case.player is not player or not case.bound:
            return None
        conduct, life = Conduct(), player.life
        moves = [e.move for e in of_type(TurnOrder, earlier) if e.move.verb in PLAY_VERBS]
        actions = ((move.verb, move.card, action_of(player, move)) for move in moves)
        with looking_ahead(self.table, player, earlier):
            conduct.life_gained = case.conduct.life_gained + player.life - life
        # A card that is named without its suit is the first of its kind in the hand.
        conduct.plays = self.table.conduct_so_far(case).plays + [
            (verb, card and (card.among(player.hand) or card), action)
            for verb, card, action in actions
            if action
        ]
        if case.card.deed.is_done(conduct):
            return None
        return Risk(
            f"Your investigation card binds you to {case.card.deed.text}, and this turn can end "
            "without that. It would then happen anyway, and show everyone that the card names your "
            'role. To change your turn, send all of it again, beginning with "instead".'
        )


ORDER_FOR_VERB: dict[str, type[MoveOrder]] = {
    "unmask": UnmaskOrder,
    "investigate": InvestigateOrder,
    "ready": ConferOrder,
    "seat": ConferOrder,
    "give": GiveOrder,
}
