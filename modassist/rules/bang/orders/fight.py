"""Answers to one attack, and rescues from one lethal hit. Neither outlives its fight."""

from collections.abc import Sequence
from typing import Any

from modassist.engine import Question
from modassist.errors import IllegalError
from modassist.orders.order import Order
from modassist.rules.bang.answers import Dying, Respond
from modassist.rules.bang.attack import DUEL
from modassist.rules.bang.moves import PASS, Move
from modassist.rules.bang.orders.base import MoveOrder, action_of, is_asked, of_type
from modassist.rules.bang.orders.forecast import Forecast
from modassist.rules.bang.rules import BangRules
from modassist.rules.bang.state import Cowboy

IF_DYING = "if dying "


def facing(question: Question[Any, Any] | None, player: Cowboy) -> Respond | None:
    """What the player is asked in this attack, or will be asked when it reaches them."""
    if isinstance(question, Respond) and question.player is player:
        return question
    if not isinstance(question, Respond | Dying) or (attack := question.attack) is None:
        return None
    duelling = isinstance(question, Respond) and player in attack.duellists
    if duelling or player in attack.later:
        return Respond(question.table, player, attack, attack.needed)
    return None


def is_threatened(table: BangRules, player: Cowboy) -> bool:
    return is_asked(table.question, player, "dying") or bool(facing(table.question, player))


def saves(player: Cowboy, move: Move) -> bool:
    return (action := action_of(player, move)) is not None and action.saves


def is_answered(question: Respond, earlier: Sequence[Order]) -> bool:
    """Whether the answers on file already settle the attack."""
    moves = [order.move for order in of_type(Answer, earlier)]
    goes_on = question.attack.kind == DUEL or question.attack.repeats
    return PASS in moves or (not goes_on and len(moves) >= question.needed)


class _FightOrder(MoveOrder):
    queued = True

    def __init__(self, table: BangRules, player: Cowboy, move: Move) -> None:
        super().__init__(table, player, move)
        self.attack = table.attack

    def takes_place_of(self, other: Order) -> bool:
        """A second "pass" only repeats the first, unless the attack itself repeats."""
        repeats = self.attack and self.attack.repeats
        is_alike = isinstance(other, _FightOrder) and other.move == self.move
        return is_alike and self.move == PASS and not repeats

    def _check_after(self, question: Respond | Dying, earlier: Sequence[Order]) -> None:
        """Check the move with the cards that the earlier ones leave."""
        player = self.player
        before = [order.move for order in of_type(_FightOrder, earlier)]
        is_last_word = not (question.step == "respond" and self.attack and self.attack.repeats)
        if is_last_word and PASS in (order.move for order in of_type(type(self), earlier)):
            raise IllegalError(f'You have sent "pass". To change it, send "instead {self.text}".')
        question.check(player, self.move)
        with Forecast(self.table, player):
            for move in before:
                pile = player.table if move.verb == "use" else player.hand
                for card in filter(None, (move.card, *move.cost)):
                    if found := card.among(pile):
                        pile.remove(found)
            try:
                question.check(player, self.move)
            except IllegalError:
                spent = "; ".join(map(str, before))
                raise IllegalError(
                    f'After "{spent}" you lack the cards for "{self.text}".'
                ) from None


class Answer(_FightOrder):
    slot = "respond"

    def check(self, earlier: Sequence[Order]) -> None:
        question = facing(self.table.question, self.player)
        if question is None:
            raise IllegalError(f'Nothing is aimed at you now, so "{self.text}" answers nothing.')
        if self.move == PASS and is_answered(question, earlier) and not question.attack.repeats:
            raise IllegalError('Your answer is on file. To change it, send "instead pass".')
        try:
            self._check_after(question, earlier)
        except IllegalError as error:
            if self.player.life == 1 and self._would_save():
                raise IllegalError(f'{error} To save yourself: "pass; {self.text}".') from None
            raise

    def _would_save(self) -> bool:
        try:
            Dying(self.table, self.player, self.attack).check(self.player, self.move)
        except IllegalError:
            return False
        return self.move != PASS

    def answer(self, question: Question[Any, Any]) -> Move | None:
        return self.move if facing(question, self.player) else None

    def has_passed(self) -> bool:
        return self.table.attack is not self.attack or not facing(self.table.question, self.player)


class Rescue(_FightOrder):
    slot = "dying"

    def __init__(
        self, table: BangRules, player: Cowboy, move: Move, *, is_lethal: bool = False
    ) -> None:
        super().__init__(table, player, move)
        self.is_lethal = is_lethal
        """The player takes the hit to be lethal, and did not say "if"."""

    @property
    def written(self) -> str:
        return IF_DYING + self.text

    def check(self, earlier: Sequence[Order]) -> None:
        if not is_threatened(self.table, self.player):
            raise IllegalError('Nothing threatens you now. For later hits, send "always beer".')
        if self.is_lethal and self.player.life > 1:
            raise IllegalError(f'Off turn, "{self.text}" is allowed only against a lethal hit.')
        self._check_after(Dying(self.table, self.player, self.attack), earlier)

    def has_passed(self) -> bool:
        return self.table.attack is not self.attack or not is_threatened(self.table, self.player)
