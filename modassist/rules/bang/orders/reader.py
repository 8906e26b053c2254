"""Reads the notation as it is, whatever the players are called, and other words as phrases."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from typing import cast

from modassist import limits
from modassist.engine import Player, fold
from modassist.errors import OrderError
from modassist.orders.order import Aliases, Line, Order
from modassist.orders.reader import PhraseReader
from modassist.rules.bang.moves import END, PLAY_VERBS, Move
from modassist.rules.bang.orders.base import is_asked, only, planned
from modassist.rules.bang.orders.choices import PickOrder
from modassist.rules.bang.orders.clerk import in_force
from modassist.rules.bang.orders.fight import IF_DYING, Rescue
from modassist.rules.bang.orders.phrases import Phrases
from modassist.rules.bang.orders.standing import Always, as_written
from modassist.rules.bang.orders.turn import ON_MY_TURN, TurnOrder
from modassist.rules.bang.state import Cowboy

_PART = r'(?:"(?:[^"\\]|\\.)*"|[^;])+'
_MOST_PARTS = 100


class BangReader(PhraseReader):
    def __init__(self, phrases: Phrases, aliases: Aliases) -> None:
        super().__init__(phrases.table, aliases, phrases)
        self.phrases = phrases

    def read(self, player: Player, message: str, earlier: Sequence[Order]) -> list[Line]:
        sender = self.phrases.sender = cast(Cowboy, player)
        if orders := self._all_as_written(sender, message.strip(), earlier):
            lines = [Line(message.strip(), orders)]
        else:
            lines = super().read(player, message, earlier)
            lines = self._with_end_implied(sender, lines, earlier)
        return self._with_end_in_place(sender, lines)

    def _all_as_written(self, player: Cowboy, text: str, earlier: Sequence[Order]) -> list[Order]:
        """The orders of one line, if each is in the form in which `[orders]` keeps it."""
        if "\n" in text or len(text) > limits.MOVE_LENGTH or text.count(";") > _MOST_PARTS:
            return []
        orders: list[Order] = []
        parts = [part.strip() for part in re.findall(_PART, text)]
        for part in parts:
            before = in_force([*earlier, *orders])
            order = self._from_notation(player, part, before)
            if order is None and len(parts) > 1:
                order = self._from_set_phrase(player, part, before)
            if order is None:
                return []
            orders.append(order)
        return orders

    def _from_notation(self, player: Cowboy, text: str, earlier: Sequence[Order]) -> Order | None:
        table = self.phrases.table
        with suppress(OrderError):
            if lasting := as_written(table, player, text):
                return lasting
            if text.startswith(IF_DYING):
                return Rescue(table, player, self._move(player, text.removeprefix(IF_DYING)))
            if text.startswith(ON_MY_TURN):
                return TurnOrder(table, player, self._move(player, text.removeprefix(ON_MY_TURN)))
            if text.startswith("always "):
                move = self._move(player, text.removeprefix("always "))
                return Always(table, player, move) if Always.can_stand(move) else None
            for target in table.players:
                if text.startswith(f"from {target} pick "):
                    move = self._move(player, text.removeprefix(f"from {target} "))
                    return PickOrder(table, player, move, target, named=True)
            order = self.phrases.clerk.order_for(player, self._move(player, text), earlier)
            # One that cannot work may be meant loosely: "use Beer", "discard BANG!" for Indians!.
            order.vet([each for each in earlier if each.queued or each.slot != order.slot])
            return order
        return None

    def _move(self, player: Cowboy, text: str) -> Move:
        """The move whose notation is just this text. The rules alone would let a "?" through."""
        move: Move = self.table.parse(text)
        if move.verb == "choose" and player.offered:
            move = move._replace(target=None)
        if fold(str(move)) != fold(text):
            raise OrderError(text)
        return move

    def _from_set_phrase(self, player: Cowboy, text: str, earlier: Sequence[Order]) -> Order | None:
        lines = super().read(player, text, earlier)
        orders = [order for line in lines if not line.problem for order in line.orders]
        return orders[0] if [order.written for order in orders] == [text] else None

    def _with_end_implied(
        self, player: Cowboy, lines: list[Line], earlier: Sequence[Order]
    ) -> list[Line]:
        """Plays, and then discards down to just the limit, make a whole turn."""
        orders = [order for line in lines for order in line.orders]
        turn = only(TurnOrder, orders)
        plays = list(takewhile(lambda order: order.move.verb in PLAY_VERBS, turn))
        verbs = [order.move.verb for order in turn[len(plays) :]]
        if not plays or set(verbs) != {"discard"}:
            return lines
        table, last = self.phrases.table, turn[-1]
        with planned(
            table, player, in_force([*earlier, *orders[: orders.index(plays[-1]) + 1]])
        ) as plan:
            if plan.ended or plan.excess() != len(verbs):
                return lines
        end = TurnOrder(table, player, END)
        return [
            line._replace(orders=[*line.orders, end]) if last in line.orders else line
            for line in lines
        ]

    def _with_end_in_place(self, player: Cowboy, lines: list[Line]) -> list[Line]:
        """Players write "discard Duel, end turn", but the rules have `end` before the discards."""
        turn = [order for line in lines for order in line.orders if isinstance(order, TurnOrder)]
        ends = [order for order in turn if order.move == END]
        discards = [order for order in turn if order.move.verb == "discard"]
        if not (ends and discards) or set(turn[-len(ends + discards) :]) != {*ends, *discards}:
            return lines
        lead = [] if is_asked(self.table.question, player, "discard") else ends[:1]
        if any(order.instead for order in (ends[0], discards[0])):
            ends[0].instead = discards[0].instead = False
            [*lead, *discards][0].instead = True
        stand_ins: dict[Order, list[Order]] = {order: [] for order in ends}
        stand_ins[discards[0]] = [*lead, discards[0]]
        placed = (
            (line, [each for order in line.orders for each in stand_ins.get(order, [order])])
            for line in lines
        )
        return [
            line._replace(orders=orders)
            if orders or not line.orders
            else line._replace(orders=(), passed_over="read with the discards")
            for line, orders in placed
        ]
