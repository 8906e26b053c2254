"""Decides what a move is meant for: "play Beer" may be a play, an answer or a rescue."""

from collections.abc import Sequence
from typing import ClassVar

from modassist.errors import IllegalError
from modassist.orders.order import Order
from modassist.rules.bang import answers
from modassist.rules.bang.moves import END, PASS, PLAY_VERBS, Move
from modassist.rules.bang.orders import choices, fight
from modassist.rules.bang.orders.base import has_turn, is_asked
from modassist.rules.bang.orders.turn import AnyTimeOrder, TurnOrder
from modassist.rules.bang.rules import BangRules
from modassist.rules.bang.state import Cowboy


class Clerk:
    turn_type: ClassVar[type[TurnOrder]] = TurnOrder

    def __init__(self, table: BangRules) -> None:
        self.table = table

    def order_for(self, player: Cowboy, move: Move, earlier: Sequence[Order]) -> Order:
        """A variant files its own verbs here, and leaves the rest to this."""
        table = self.table
        match move.verb:
            case "choose" if player.offered or not move.target:
                return choices.KeepCharacter(table, player, Move("choose", word=move.word))
            case "choose":
                return choices.CopyOrder(table, player, Move("choose", target=move.target))
            case "draw":
                return choices.DrawOrder(table, player, move)
            case "take":
                return choices.TakeOrder(table, player, move)
            case "pick":
                target = choices.next_to_pick_from(table, player, earlier)
                return choices.PickOrder(table, player, move, target, named=False)
            case "pass":
                return self._pass(player)
            case verb if verb in PLAY_VERBS:
                return self._play(player, move, earlier)
            case "end" | "discard":
                return self.turn_type(table, player, move)
        raise IllegalError(f'"{move}" is not possible now.')

    def _pass(self, player: Cowboy) -> Order:
        table = self.table
        if is_asked(table.question, player, "dying"):
            return fight.Rescue(table, player, PASS)
        if is_asked(table.question, player, "play"):
            return self.turn_type(table, player, END)
        return fight.Answer(table, player, PASS)

    def _play(self, player: Cowboy, move: Move, earlier: Sequence[Order]) -> Order:
        table = self.table
        on_turn, saves = has_turn(table, player), fight.saves(player, move)
        if is_asked(table.question, player, "dying") and (saves or not on_turn):
            return fight.Rescue(table, player, move)
        any_time = move.verb == "ability" and player.ability.any_time
        if question := fight.facing(table.question, player):
            lethal = player.life <= 1
            if saves and fight.is_answered(question, earlier):
                if lethal or not (on_turn or any_time):
                    return fight.Rescue(table, player, move, sure=True)
            elif not any_time and (not on_turn or self._could_answer(player, move, question)):
                return fight.Answer(table, player, move)
        if any_time and (not on_turn or is_asked(table.question, player, "discard")):
            return AnyTimeOrder(table, player, move)
        return self.turn_type(table, player, move)

    @staticmethod
    def _could_answer(player: Cowboy, move: Move, question: answers.Respond) -> bool:
        if move.card is None or move.target:
            return False
        stands_in = player.ability.stand_in(move.card, question.attack.calls_for)
        return (
            stands_in
            or bool(move.card.kind.answers and not move.card.kind.action)
            or (answers.answers_by_itself(move.card, question.attack))
        )
