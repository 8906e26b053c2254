"""Decides what a move is meant for: "play Beer" may be a play, an answer or a rescue."""

from collections.abc import Sequence

from modassist.errors import IllegalError
from modassist.orders.order import Order
from modassist.rules.bang import answers
from modassist.rules.bang.moves import PASS, PLAY_VERBS, Move
from modassist.rules.bang.orders import choices, fight
from modassist.rules.bang.orders.base import is_asked
from modassist.rules.bang.orders.turn import AnyTimeOrder
from modassist.rules.bang.rules import BangRules
from modassist.rules.bang.state import Cowboy


def order_unless_a_step(
    table: BangRules, player: Cowboy, move: Move, earlier: Sequence[Order]
) -> Order | None:
    """The order for a choice or a fight. None if the move is a step of the player's own turn."""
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
        case "pass" if is_asked(table.question, player, "dying"):
            return fight.Rescue(table, player, PASS)
        case "pass" if not is_asked(table.question, player, "play"):
            return fight.Answer(table, player, PASS)
        case "pass" | "end" | "discard":
            return None
        case verb if verb in PLAY_VERBS:
            return _for_a_play(table, player, move, earlier)
    raise IllegalError(f'"{move}" is not possible now.')


def _for_a_play(
    table: BangRules, player: Cowboy, move: Move, earlier: Sequence[Order]
) -> Order | None:
    on_turn, saves = table.is_on_turn(player), fight.saves(player, move)
    if is_asked(table.question, player, "dying") and (saves or not on_turn):
        return fight.Rescue(table, player, move)
    any_time = move.verb == "ability" and player.ability.any_time
    if question := fight.facing(table.question, player):
        if saves and fight.is_answered(question, earlier):
            if player.life <= 1 or not (on_turn or any_time):
                return fight.Rescue(table, player, move, is_lethal=True)
        elif not any_time and (not on_turn or _could_answer(player, move, question)):
            return fight.Answer(table, player, move)
    if any_time and (not on_turn or is_asked(table.question, player, "discard")):
        return AnyTimeOrder(table, player, move)
    return None


def _could_answer(player: Cowboy, move: Move, question: answers.Respond) -> bool:
    if move.card is None or move.target:
        return False
    return (
        player.ability.stand_in(move.card, question.attack.calls_for)
        or bool(move.card.kind.answers and not move.card.kind.action)
        or answers.answers_by_itself(move.card, question.attack)
    )
