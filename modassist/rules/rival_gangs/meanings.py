"""What the variant adds to the meanings of BANG!'s orders."""

from collections.abc import Collection, Sequence
from pathlib import Path

from modassist.engine import Words
from modassist.errors import IllegalError
from modassist.orders.filing import added
from modassist.orders.order import Aliases, Cancel, Order
from modassist.rules.bang.moves import END, PLAY_VERBS, Move
from modassist.rules.bang.orders.base import is_asked, of_type
from modassist.rules.bang.orders.fight import is_threatened
from modassist.rules.bang.orders.meanings import CowboyMeanings
from modassist.rules.bang.orders.plans import ConditionHeading, NextTurnHeading
from modassist.rules.bang.orders.turn import TurnOrder
from modassist.rules.bang.state import Cowboy
from modassist.rules.rival_gangs.investigations.rules import Forced
from modassist.rules.rival_gangs.moves import Gift
from modassist.rules.rival_gangs.orders import (
    NEXT_ROUND,
    ORDER_FOR_VERB,
    WHEN_WE_MAY,
    ForcedOrder,
    GangTurnOrder,
    InvestigateOrder,
    NextSuspect,
    left_to_give,
)
from modassist.rules.rival_gangs.table import RivalGangsTable

_THE_REST = "give the rest to "


class GangMeanings(CowboyMeanings):
    files = (*CowboyMeanings.files, Path(__file__).with_name("orders.toml"))
    turn_type = GangTurnOrder
    table: RivalGangsTable

    def nicknames(self, player: Cowboy) -> Aliases:
        """A player speaks for the gang: "Red investigates Bob"."""
        called, gang = dict(super().nicknames(player)), player.team
        assert gang
        own = (form.format(gang.name) for form in ("{}", "{} gang", "{} team", "team {}"))
        return called | {player: [*called.get(player, ()), *own]}

    def situations(self, player: Cowboy, earlier: Sequence[Order]) -> Collection[str]:
        return [
            *super().situations(player, earlier),
            "seated" if self.table.first_is_known else "conferring",
        ]

    def moves(self, player: Cowboy, text: str, earlier: Sequence[Order]) -> list[Move]:
        if not text.startswith(_THE_REST):
            return super().moves(player, text, earlier)
        mate = Words(text.removeprefix(_THE_REST), self.table.roster).player()
        return [Gift.of(card, mate) for card in left_to_give(player, earlier)]

    def orders(self, player: Cowboy, text: str, earlier: Sequence[Order]) -> Sequence[Order]:
        is_due = text.startswith(WHEN_WE_MAY)
        naming = text.removeprefix(WHEN_WE_MAY if is_due else NEXT_ROUND)
        if naming.startswith("investigate ") and (
            naming != text or of_type(NextTurnHeading, earlier)
        ):
            if of_type(ConditionHeading, earlier):
                raise IllegalError("A naming cannot hang on an attack. Send it by itself.")
            return [NextSuspect(self.table, player, self.table.parse(naming), is_due=is_due)]
        if text == "cancel investigate":
            return [Cancel((InvestigateOrder.slot, NextSuspect.slot), text)]
        return super().orders(player, text, earlier)

    def order_for(self, player: Cowboy, move: Move, earlier: Sequence[Order]) -> Order:
        table = self.table
        if move.verb in ORDER_FOR_VERB:
            return ORDER_FOR_VERB[move.verb](table, player, move)
        is_a_play = move.verb in PLAY_VERBS and (move.target or not is_threatened(table, player))
        if is_a_play and table.compelled(player):
            return ForcedOrder(table, player, move)
        return super().order_for(player, move, earlier)

    def arranged(
        self, player: Cowboy, orders: list[Order], earlier: Sequence[Order]
    ) -> list[Order]:
        """Say at once why a turn cannot go on, where the post makes it look as if it could."""
        orders = super().arranged(player, orders, earlier)
        in_force, turn = added(earlier, *orders), of_type(TurnOrder, orders)
        draw, case = self.table.undecided_draw(player), self.table.compelled(player)
        if draw and turn and not any(order.slot == "draw" for order in in_force):
            raise draw.draw_first()
        ends = [order for order in turn if order.move == END]
        if case and of_type(ForcedOrder, in_force):
            return [order for order in orders if order not in ends]
        if case and ends and is_asked(self.table.question, player, Forced.step):
            raise Forced(self.table, case).demand()
        return orders

    def advice(self, player: Cowboy, kinds: Collection[str]) -> str:
        if "investigate" in kinds:
            return 'Send "investigate NAME", or "next round: investigate NAME".'
        if "unmask" in kinds:
            return 'Send "unmask" by itself: it turns up only your own character.'
        if is_asked(self.table.question, player, "give"):
            return 'Send "give CARD to NAME" for each card, or "give everything to NAME".'
        if (case := self.table.compelled(player)) and not is_threatened(self.table, player):
            return str(Forced(self.table, case).demand())
        return super().advice(player, kinds)
