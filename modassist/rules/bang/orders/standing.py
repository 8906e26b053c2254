"""Orders that last until they are cancelled.

One that covers a question always answers it, if only with `pass`: to be asked after all would
show the others what the player holds.
"""

from collections.abc import Sequence
from typing import Any

from modassist.engine import Question
from modassist.errors import IllegalError
from modassist.orders.order import Order, Rank
from modassist.rules.bang.answers import Dying
from modassist.rules.bang.attack import DUEL, INDIANS, SHOT
from modassist.rules.bang.moves import DRAW_NONE, HAND, PASS, Move
from modassist.rules.bang.orders.base import CowboyOrder, cards_in, is_asked
from modassist.rules.bang.orders.choices import takes_left
from modassist.rules.bang.orders.fight import facing
from modassist.rules.bang.rules import BangRules
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.units import Card

DODGE, FIGHT, FIGHT_INDIANS, FIGHT_DUELS = "dodge", "fight", "fight indians", "fight duels"
_ATTACKS = {DODGE: (SHOT,), FIGHT: (INDIANS, DUEL), FIGHT_INDIANS: (INDIANS,), FIGHT_DUELS: (DUEL,)}
FOR_THIS_STORE = "for this store "
_STEPS = {"choose": "character", "draw": "draw", "pick": "pick"}


class Standing(CowboyOrder):
    rank = Rank.STANDING


class Defend(Standing):
    """Answer if that stops the attack. `up_to` is the most life at which to; None is any."""

    def __init__(self, table: BangRules, player: Cowboy, slot: str, up_to: int | None) -> None:
        super().__init__(table, player)
        self.slot = slot
        self.up_to = up_to
        self.covers = (FIGHT_INDIANS, FIGHT_DUELS) if slot == FIGHT else ()

    @property
    def text(self) -> str:
        if self.up_to:
            return f"{self.slot} at {self.up_to} life"
        return f"{'always' if self.up_to is None else 'never'} {self.slot}"

    def answer(self, question: Question[Any, Any]) -> Move | None:
        mine = facing(question, self.player)
        if mine is None or mine.attack.kind not in _ATTACKS[self.slot]:
            return None
        wanted = self.up_to is None or self.player.life <= self.up_to
        return mine.defence(self.player) if wanted and self.up_to != 0 else PASS


class DrinkToSurvive(Standing):
    slot = "beer"

    def __init__(self, table: BangRules, player: Cowboy, *, wanted: bool) -> None:
        super().__init__(table, player)
        self.wanted = wanted

    @property
    def text(self) -> str:
        return "always beer" if self.wanted else "never beer"

    def answer(self, question: Question[Any, Any]) -> Move | None:
        if not isinstance(question, Dying) or question.player is not self.player:
            return None
        return question.rescue(self.player) if self.wanted else PASS


class Prefer(Standing):
    slot = "prefer"

    def __init__(
        self, table: BangRules, player: Cowboy, cards: Sequence[Card], *, or_any: bool
    ) -> None:
        super().__init__(table, player)
        self.cards = list(dict.fromkeys(cards))
        self.or_any = or_any
        self.public = table.offer_seen_by is None and takes_left(table, player) > 0

    @property
    def text(self) -> str:
        wishes = [*self.cards, "any"] if self.or_any else self.cards
        return f"prefer {', '.join(map(str, wishes))}"

    def answer(self, question: Question[Any, Any]) -> Move | None:
        if not is_asked(question, self.player, "take"):
            return None
        offer = self.table.on_offer
        found = (card.among(offer) for card in self.cards + (offer[:1] if self.or_any else []))
        return next((Move("take", card) for card in found if card), None)


class PreferOnce(Prefer):
    """As in "take Beer, or else Barrel"."""

    rank = Rank.CONDITIONAL

    @property
    def written(self) -> str:
        return FOR_THIS_STORE + self.text

    def check(self, earlier: Sequence[Order]) -> None:
        if self.has_passed():
            raise IllegalError(f'No cards are on offer to you now. For later, send "{self.text}".')

    def has_passed(self) -> bool:
        return not takes_left(self.table, self.player)


class Keep(Standing):
    """Discard the longest-held cards first, and these last: the first named is the last to go."""

    slot = "discard"

    def __init__(self, table: BangRules, player: Cowboy, cards: Sequence[Card]) -> None:
        super().__init__(table, player)
        self.cards = list(dict.fromkeys(cards))

    @property
    def text(self) -> str:
        wording = f"keep {', '.join(map(str, self.cards))}" if self.cards else "discard oldest"
        return f"always {wording}" if self.rank is Rank.STANDING else wording

    def answer(self, question: Question[Any, Any]) -> Move | None:
        if not is_asked(question, self.player, "discard"):
            return None
        return Move("discard", max(self.player.hand, key=self._place))

    def _place(self, card: Card) -> int:
        places = (at for at, kept in enumerate(self.cards) if kept.among([card]))
        return next(places, len(self.cards))


class Always(Standing):
    """The same draw, pick or ability to copy each time. When it is impossible, they are asked."""

    def __init__(self, table: BangRules, player: Cowboy, move: Move) -> None:
        super().__init__(table, player)
        self.move = move
        self.slot = move.verb
        self.covers = (str(DRAW_NONE),) if move.verb == "draw" else ()

    @property
    def text(self) -> str:
        return f"always {self.move}"

    def answer(self, question: Question[Any, Any]) -> Move | None:
        if not is_asked(question, self.player, _STEPS[self.slot]):
            return None
        if self.slot == "pick" and self.move not in question.moves(self.player):
            first: Move = question.default(self.player)
            return first
        return self.move


def from_notation(table: BangRules, player: Cowboy, text: str) -> Standing | None:
    """None if the text is no order of this module."""
    verb, _, rest = text.partition(" ")
    slot, _, life = text.removesuffix(" life").partition(" at ")
    if verb in ("always", "never") and rest in _ATTACKS:
        return Defend(table, player, rest, None if verb == "always" else 0)
    if verb in ("always", "never") and rest == "beer":
        return DrinkToSurvive(table, player, wanted=verb == "always")
    if slot in _ATTACKS and life.removeprefix("-").isdecimal() and len(life) < 10:
        if int(life) < 1:
            raise IllegalError(f'Nobody is attacked at 0 life. Send "never {slot}".')
        return Defend(table, player, slot, int(life))
    if (wishes := text.removeprefix(FOR_THIS_STORE)).startswith("prefer "):
        cards = cards_in(wishes.removeprefix("prefer ").removesuffix("any"))
        kind = Prefer if wishes == text else PreferOnce
        return kind(table, player, cards, or_any=wishes.endswith("any"))
    if text == "discard oldest":
        order = Keep(table, player, ())
        order.rank, order.public = Rank.CONDITIONAL, True
        return order
    if verb != "always":
        return None
    if rest == "discard oldest":
        return Keep(table, player, ())
    if rest.startswith("keep "):
        return Keep(table, player, cards_in(rest.removeprefix("keep ")))
    move: Move = table.parse(rest)
    copies = move.verb == "choose" and move.target is not None
    if not (copies or move.verb == "draw" or (move.verb == "pick" and move.pick == HAND)):
        raise IllegalError(f'"{rest}" cannot be a standing order.')
    return Always(table, player, move)
