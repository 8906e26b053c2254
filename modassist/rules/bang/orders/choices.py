"""Orders that choose: a character, a way to draw, a card on offer, a card of another player."""

from collections.abc import Sequence
from typing import Any

from modassist.engine import Question
from modassist.errors import IllegalError, listed
from modassist.orders.order import Order
from modassist.rules.bang import actions, plays
from modassist.rules.bang.moves import DRAW_DISCARD, DRAW_NONE, Move
from modassist.rules.bang.orders.base import MoveOrder, is_asked, looking_ahead, of_type
from modassist.rules.bang.orders.forecast import Forecast
from modassist.rules.bang.orders.turn import TurnOrder
from modassist.rules.bang.questions import ChooseCharacter, CopyAbility, HowToDraw, PickFrom, Take
from modassist.rules.bang.rules import BangRules
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.units import Card


class KeepCharacter(MoveOrder):
    slot = "character"
    public = False

    def check(self, earlier: Sequence[Order]) -> None:
        if not self.player.offered:
            raise IllegalError(f'"{self.text}" is too late: your character is settled.')
        ChooseCharacter(self.table).check(self.player, self.move)

    def answer(self, question: Question[Any, Any]) -> Move | None:
        return self.move if isinstance(question, ChooseCharacter) else None

    def has_passed(self) -> bool:
        return not self.player.offered


class CopyOrder(MoveOrder):
    slot = "character"

    def check(self, earlier: Sequence[Order]) -> None:
        if self.has_passed():
            raise IllegalError("You are not being asked whose ability to copy.")
        CopyAbility(self.table, self.player).check(self.player, self.move)

    def foresee(self, forecast: Forecast) -> None:
        if self.move.target:
            self.player.ability = self.move.target.character

    def has_passed(self) -> bool:
        return not is_asked(self.table.question, self.player, "character")


class DrawOrder(MoveOrder):
    slot = "draw"

    def check(self, earlier: Sequence[Order]) -> None:
        if self.has_passed():
            raise IllegalError(
                "You have no draw to decide now. Cards are drawn for you, unless your character "
                'gives a choice; "always draw deck" settles that for every turn.'
            )
        with looking_ahead(self.table, self.player, of_type(CopyOrder, earlier)):
            HowToDraw(self.table, self.player).check(self.player, self.move)

    def foresee(self, forecast: Forecast) -> None:
        if self.move.target and isinstance(self.move.pick, Card):
            forecast.take(self.move.target, self.move.pick, keep=True)
        elif self.move == DRAW_DISCARD:
            self.player.hand += self.table.discards[-1:]
        elif self.move == DRAW_NONE:
            self.player.life += self.table.healing(self.player, 1, self.player)

    def has_passed(self) -> bool:
        question = self.table.question
        return not any(is_asked(question, self.player, step) for step in ("character", "draw"))


def takes_left(table: BangRules, player: Cowboy) -> int:
    """How many of the cards on offer the player has yet to take."""
    question = table.question
    return [question.player, *question.later].count(player) if isinstance(question, Take) else 0


class TakeOrder(MoveOrder):
    slot = "take"
    queued = True

    def __init__(self, table: BangRules, player: Cowboy, move: Move) -> None:
        super().__init__(table, player, move)
        self.public = table.offer_seen_by is not player

    def check(self, earlier: Sequence[Order]) -> None:
        question, before = self.table.question, of_type(TakeOrder, earlier)
        if not isinstance(question, Take) or self.has_passed():
            raise IllegalError(
                'No cards are on offer to you now. For later offers, send "prefer CARD, CARD, any".'
            )
        question.check(self.player, self.move)
        if len(before) >= takes_left(self.table, self.player):
            raise IllegalError(
                f'You have sent "{before[-1].text}". To change it, send "instead {self.text}"; '
                'for a second choice, send "prefer CARD, CARD".'
            )
        offer = list(self.table.on_offer)
        for card in (order.move.card for order in (*before, self)):
            if not (found := card and card.among(offer)):
                raise IllegalError(f"There is no second {card} to take.")
            offer.remove(found)

    def foresee(self, forecast: Forecast) -> None:
        if card := self.move.card and self.move.card.among(self.table.on_offer):
            self.player.hand.append(card)

    def has_passed(self) -> bool:
        return not takes_left(self.table, self.player)


def to_pick_from(table: BangRules, player: Cowboy, earlier: Sequence[Order]) -> list[Cowboy]:
    """Whom the player's Brawl, in play or on file, or their share of a legacy has yet to reach."""
    question, others = table.question, table.after(player)
    if isinstance(question, PickFrom) and question.player is player:
        target = question.target
        return others[others.index(target) :] if target.alive else [target]
    cards = (order.move.card for order in of_type(TurnOrder, earlier) if order.move.verb == "play")
    brawls = any(card and isinstance(card.kind.action, actions.Brawl) for card in cards)
    return others if brawls else []


class PickOrder(MoveOrder):
    """It is tied to one player, so a pick that is made without asking cannot shift it."""

    def __init__(
        self, table: BangRules, player: Cowboy, move: Move, target: Cowboy, *, named: bool
    ) -> None:
        super().__init__(table, player, move)
        self.target = target
        self.named = named
        self.slot = f"pick {target.seat}"

    @property
    def written(self) -> str:
        return f"from {self.target} {self.text}"

    def check(self, earlier: Sequence[Order]) -> None:
        if self.target not in to_pick_from(self.table, self.player, earlier):
            raise IllegalError(f"You have no card of {self.target.name}'s to pick now.")
        if self.instead and not self.named and of_type(PickOrder, earlier):
            raise IllegalError(f'Say which pick to change: "from NAME {self.text}".')
        plays.check_pick(self.player, self.target, self.move.pick)

    def answer(self, question: Question[Any, Any]) -> Move | None:
        asked = isinstance(question, PickFrom) and question.target is self.target
        return self.move if asked and is_asked(question, self.player, "pick") else None

    def has_passed(self) -> bool:
        if len(plays.picks(self.player, self.target)) < 2:
            return True
        asked = is_asked(self.table.question, self.player, "pick")
        return asked and self.target not in to_pick_from(self.table, self.player, ())


def next_to_pick_from(table: BangRules, player: Cowboy, earlier: Sequence[Order]) -> Cowboy:
    settled = [order.target for order in of_type(PickOrder, earlier)]
    ahead = [e for e in to_pick_from(table, player, earlier) if len(plays.picks(player, e)) > 1]
    if not ahead:
        raise IllegalError("You have no card to pick now.")
    if not (left := [each for each in ahead if each not in settled]):
        names = listed(each.name for each in ahead)
        raise IllegalError(f'Your picks for {names} are on file. Change one with "from NAME pick".')
    return left[0]
