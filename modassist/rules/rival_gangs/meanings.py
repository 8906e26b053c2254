"""What the variant adds to the meanings of BANG!'s orders."""

from collections.abc import Collection, Sequence
from pathlib import Path

from modassist.engine import Words
from modassist.orders.filing import added
from modassist.orders.order import Aliases, Order
from modassist.rules.bang.moves import END, Move
from modassist.rules.bang.orders.base import is_asked, only
from modassist.rules.bang.orders.meanings import CowboyMeanings
from modassist.rules.bang.orders.turn import TurnOrder
from modassist.rules.bang.state import Cowboy
from modassist.rules.rival_gangs.investigations.rules import Forced
from modassist.rules.rival_gangs.moves import Gift
from modassist.rules.rival_gangs.orders import ForcedOrder, GangClerk, GangTurnOrder, left_to_give
from modassist.rules.rival_gangs.table import RivalGangsTable

_THE_REST = "give the rest to "


class GangMeanings(CowboyMeanings):
    files = (*CowboyMeanings.files, Path(__file__).with_name("orders.toml"))
    clerk_type = GangClerk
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
        return _as_gang_orders(super().orders(player, text, earlier))

    def arranged(
        self, player: Cowboy, orders: list[Order], earlier: Sequence[Order]
    ) -> list[Order]:
        """Say at once why a turn cannot go on, where the post makes it look as if it could."""
        orders = _as_gang_orders(super().arranged(player, orders, earlier))
        in_force, turn = added(earlier, *orders), only(TurnOrder, orders)
        draw, case = self.table.undecided_draw(player), self.table.compelled(player)
        if draw and turn and not any(order.slot == "draw" for order in in_force):
            raise draw.draw_first()
        ends = [order for order in turn if order.move == END]
        if case and only(ForcedOrder, in_force):
            return [order for order in orders if order not in ends]
        if case and ends and is_asked(self.table.question, player, Forced.step):
            raise Forced(self.table, case).demand()
        return orders

    def advice(self, player: Cowboy, kinds: Collection[str]) -> str:
        if "investigate" in kinds:
            return 'Send "investigate NAME".'
        if "unmask" in kinds:
            return 'Send "unmask" by itself: it turns up only your own character.'
        if is_asked(self.table.question, player, "give"):
            return 'Send "give CARD to NAME" for each card, or "give everything to NAME".'
        return super().advice(player, kinds)


def _as_gang_orders(orders: Sequence[Order]) -> list[Order]:
    return [GangTurnOrder.of(each) if type(each) is TurnOrder else each for each in orders]
