"""A robber who looks only at the table and at their own hand."""

from collections.abc import Sequence
from random import Random
from typing import Any

from modassist.engine import Question
from modassist.orders.order import Order, Rank
from modassist.rules.cash_n_guns import loot, orders
from modassist.rules.cash_n_guns.flow import heal_fault
from modassist.rules.cash_n_guns.moves import HEAL, PASS, Move
from modassist.rules.cash_n_guns.orders import BEST
from modassist.rules.cash_n_guns.state import FATAL_WOUNDS, ROUNDS, Robber, Warehouse
from modassist.rules.ruleset import Bot


class RobberBot(Bot):
    player: Robber

    def __init__(self, table: Warehouse, player: Robber, random: Random) -> None:
        super().__init__(player, random)
        self.table = table

    def move(self, question: Question[Any, Any]) -> Move:
        match question.step:
            case "aim":
                card = self.random.choice(sorted(self.player.hand.elements()))
                return Move("aim", self._rival(), card)
            case "redirect":
                guns = self.table.guns_on(self.player)
                return Move("redirect", self.random.choice(guns)) if guns else PASS
            case "reaim":
                return Move("aim", self._rival(but=self.player.target))
            case "hide":
                return self._nerve().move()
        pick = self._wishes().move()
        assert pick  # the list ends in `best`
        return pick

    def interject(self) -> Move | None:
        return None if heal_fault(self.player) else HEAL

    def message(self, question: Question[Any, Any], on_file: Sequence[Order]) -> str:
        """With the aim goes the plan for the whole round. Only the redirect needs a fresh look."""
        table, player, move = self.table, self.player, self.move(question)
        if question.step == "aim":
            plan: list[Order] = [orders.AimOrder(table, player, move)]
            if len(table.living()) > 2 and player is not table.godfather:
                backup = orders.ReaimOrder(table, player, Move("aim", self._rival(but=move.target)))
                backup.rank = Rank.CONDITIONAL
                plan.append(backup)
            plan += [self._nerve(), self._wishes()]
        elif question.step == "loot":
            plan = [self._wishes()]
        else:
            plan = [orders.MoveOrder(table, player, move)]
        if loot.FIRST_AID in player.loot and not any(each.slot == "heal" for each in on_file):
            plan.append(orders.HealAt(table, player, 1))
            plan[-1].rank = Rank.STANDING
        return "; ".join(order.written for order in plan)

    def _rival(self, but: Robber | None = None) -> Robber:
        """The rich draw more guns."""
        rivals = [each for each in self.table.targets_for(self.player) if each is not but]
        return self.random.choices(rivals, [20_000 + each.worth for each in rivals])[0]

    def _nerve(self) -> orders.HideIf:
        """Hide from guns that could kill, though now and then risk one more."""
        fatal = FATAL_WOUNDS - self.player.wounds
        guns = min(fatal, 2) + (self.random.random() < 0.3)
        return orders.HideIf(self.table, self.player, guns, ())

    def _wishes(self) -> orders.Prefer:
        cards = [loot.FIRST_AID] if self.player.wounds == FATAL_WOUNDS - 1 else []
        if self.table.round <= ROUNDS // 2 and loot.PAINTING in self.player.loot:
            cards.append(loot.PAINTING)
        return orders.Prefer(self.table, self.player, [*cards, BEST])
