"""Answers each question, and writes a whole turn ahead."""

from collections.abc import Sequence
from random import Random
from typing import Any, ClassVar

from modassist.engine import Question
from modassist.orders.order import Order, Rank
from modassist.rules.bang import plays
from modassist.rules.bang.bot.events import LOW_LIFE, answer_event, orders_for_events
from modassist.rules.bang.bot.suspicion import Suspicion
from modassist.rules.bang.bot.tactics import FAVOURITES, Tactics, loot_from, worth
from modassist.rules.bang.moves import DRAW_DECK, DRAW_DISCARD, DRAW_NONE, END, Move
from modassist.rules.bang.orders.fight import facing
from modassist.rules.bang.orders.forecast import Forecast
from modassist.rules.bang.orders.plans import NEXT_TURN_SLOT, THIS_TURN_SLOT
from modassist.rules.bang.orders.turn import NEXT_TURN, REGARDLESS
from modassist.rules.bang.questions import EventQuestion, PickFrom
from modassist.rules.bang.rules import USUAL_DRAW, BangRules
from modassist.rules.bang.state import Cowboy
from modassist.rules.ruleset import Bot

_WISHES = ", ".join(FAVOURITES)


class CowboyBot(Bot):
    """A variant gives a `suspicion_type`, and answers its own steps in `move`."""

    player: Cowboy
    suspicion_type: ClassVar[type[Suspicion]] = Suspicion
    standing_orders: ClassVar[Sequence[str]] = (
        "always dodge",
        "always fight",
        "always beer",
        "always draw deck",
        "always pick hand",
        f"prefer {_WISHES}, any",
        f"always keep {_WISHES}",
    )

    def __init__(self, table: BangRules, player: Cowboy, random: Random) -> None:
        super().__init__(player, random)
        self.table = table
        self.suspicion = self.suspicion_type(table, player)
        self.tactics = Tactics(table, player, self.suspicion)

    def move(self, question: Question[Any, Any]) -> Move:
        player = self.player
        move: Move
        match question.step:
            case "play":
                move = self.tactics.next_play()
            case "respond" | "dying":
                move = question.default(player)
            case "discard":
                move = Move("discard", min(player.hand, key=worth))
            case "take":
                move = Move("take", max(self.table.on_offer, key=worth))
            case "draw":
                move = self._draw(question)
            case "pick" if isinstance(question, PickFrom):
                target = question.target
                move = Move("pick", pick=loot_from(target) or plays.picks(player, target)[0])
            case _ if isinstance(question, EventQuestion):
                move = answer_event(question, self.tactics)
            case _:
                move = super().move(question)
        return move

    def _draw(self, question: Question[Any, Any]) -> Move:
        moves: list[Move] = list(question.moves(self.player))
        if DRAW_NONE in moves and self.player.life <= LOW_LIFE:
            return DRAW_NONE
        if DRAW_DISCARD in moves and worth(self.table.discards[-1]):
            return DRAW_DISCARD
        foes = self.suspicion.foes()
        return next((each for each in moves if each.target in foes and not each.pick), DRAW_DECK)

    def message(self, question: Question[Any, Any], on_file: Sequence[Order]) -> str:
        """The first message also has the standing orders, which answer all but the turn."""
        moves = self.plan(question)
        if question.step == "suit" and any(order.slot == THIS_TURN_SLOT for order in on_file):
            del moves[1:]  # the plays were planned in its last turn
        texts = [str(move) for move in moves]
        standing = [order.text for order in on_file if order.rank is Rank.STANDING]
        wanted = (*self.standing_orders, *orders_for_events(self.table))
        texts += [text for text in wanted if text not in standing]
        if moves[-1] == END and not any(order.slot == NEXT_TURN_SLOT for order in on_file):
            texts += [NEXT_TURN + text for text in self.next_turn(moves)]
        return "; ".join(texts)

    def next_turn(self, this_turn: Sequence[Move]) -> list[str]:
        """A plan for the next turn, made of the cards that the bot already holds.

        If the draw will fit in the hand, the plan ends the turn without waiting to see it. That
        saves a wait, and the new cards are played a turn later.
        """
        moves: list[Move] = []
        with Forecast(self.table, self.player) as plan:
            for move in this_turn:
                plan.make(move)
            if not plan.hand_is_known or plan.excess() > 0:
                return []
            plan.begin_turn()
            while not plan.sees_new_cards and (move := self.tactics.next_play()) != END:
                moves.append(move)
                plan.make(move)
            may_end = not plan.sees_new_cards and plan.excess() + USUAL_DRAW <= 0
        return [*map(str, moves), *([f"{END}{REGARDLESS}"] if may_end else [])]

    def plan(self, question: Question[Any, Any]) -> list[Move]:
        """The answer, and as many more moves as can be decided with it."""
        moves = (
            []
            if question.step == "play"
            else [self.move(facing(question, self.player) or question)]
        )
        if question.step not in ("play", "suit"):
            return moves
        with Forecast(self.table, self.player) as plan:
            for move in moves:
                plan.make(move)
            while not (plan.ended or plan.sees_new_cards):
                moves.append(self.tactics.next_play())
                plan.make(moves[-1])
        return moves
