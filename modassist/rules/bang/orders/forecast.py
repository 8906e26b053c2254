"""A turn as its player can foresee it.

Only what is certain and known to the player is applied. No rule is run, no card is drawn and
nobody answers, so whatever is checked against a forecast gives away nothing.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Self

from modassist.errors import OrderError
from modassist.rules.bang import actions, plays
from modassist.rules.bang.attack import DUEL
from modassist.rules.bang.moves import END, HAND, Move
from modassist.rules.bang.rules import BangRules
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.units import SUIT_NAMED, Action, Card


class Forecast:
    """Inside its `with`, the players have scratch copies of their cards, for the rules to check."""

    def __init__(
        self, table: BangRules, player: Cowboy, steps: Sequence[Callable[["Forecast"], None]] = ()
    ) -> None:
        self.table = table
        self.player = player
        self._steps = steps
        step = table.question.step if table.question else ""
        self.ended = step == "discard" and table.turn is player
        self.sees_new_cards = False
        """A play brings cards that the player has not seen."""
        duelling = table.attack is not None and table.attack.kind == DUEL
        self.hand_is_known = (
            step in ("play", "discard", "respond", "suit", "ranch") and not duelling
        )
        """The size of the hand and its limit can be worked out."""

    def __enter__(self) -> Self:
        player = self.player
        self._tables = [(each, each.table) for each in self.table.living]
        self._lists = player.hand, player.fresh
        self._counts = player.life, player.bangs_played, player.ability_uses
        self._ability, self._modifier = player.ability, self.table.modifier
        self._demands = player.suit, player.shown
        for each, cards in self._tables:
            each.table = list(cards)
        player.hand, player.fresh = list(player.hand), list(player.fresh)
        for step in self._steps:
            with suppress(OrderError):  # an order that fails is reported by its own check
                step(self)
        return self

    def __exit__(self, *_: object) -> None:
        player = self.player
        for each, cards in self._tables:
            each.table = cards
        player.hand, player.fresh = self._lists
        player.life, player.bangs_played, player.ability_uses = self._counts
        player.ability, self.table.modifier = self._ability, self._modifier
        player.suit, player.shown = self._demands

    def begin_turn(self) -> None:
        """Go on to the player's next turn, whose draw is not known."""
        table, player = self.table, self.player
        old, table.modifier = table.modifier, table.modifier_at_next_turn(player)
        if old.abilities_work != table.modifier.abilities_work:
            player.ability = table.own_ability(player)
        player.suit, player.shown = "", None
        player.bangs_played = player.ability_uses = 0
        player.fresh.clear()
        self.ended = self.hand_is_known = self.sees_new_cards = False

    def excess(self) -> int:
        return len(self.player.hand) - self.table.hand_limit(self.player)

    def make(self, move: Move) -> None:
        """A play, `end`, a discard or a suit. Raises IllegalError for an illegal play."""
        player = self.player
        if move == END:
            self.ended = True
        elif move.verb == "suit":
            player.suit = SUIT_NAMED[move.word]
        elif move.verb == "discard" and move.card:
            player.hand.remove(plays.held(player, "discard", move.card))
        else:
            self._play(plays.check(self.table, player, move))

    def take(self, owner: Cowboy, card: Card, *, keep: bool) -> None:
        if found := card.among(owner.table):
            owner.table.remove(found)
            if keep:
                self.player.hand.append(found)

    def _play(self, move: Move) -> None:
        player, card = self.player, move.card
        action = plays.action_in(self.table, player, move)
        assert action
        if card:
            player.give_up(card, player.table if move.verb == "use" else player.hand)
        else:
            player.ability_uses += 1
        for each in move.cost:
            player.give_up(each, player.hand)
        if card and action.stays:
            self._put_down(card, move.target or player)
        elif isinstance(action, actions.Rob) and move.target and isinstance(move.pick, Card):
            self.take(move.target, move.pick, keep=action.keep)
        elif action.heals and move.target in (None, player):
            player.life += self.table.healing(player, self._healing(action), player)
        player.bangs_played += isinstance(action, actions.Bang)
        self.sees_new_cards |= _brings_new_cards(action, move)
        self.hand_is_known &= not (self.sees_new_cards or isinstance(action, actions.Duel))

    def _put_down(self, card: Card, holder: Cowboy) -> None:
        if card.kind.reach and holder.weapon:
            holder.table.remove(holder.weapon)
        holder.table.append(card)
        self.player.fresh.append(card)

    def _healing(self, action: Action) -> int:
        if isinstance(action, actions.Drink):
            return self.player.ability.beer_heals if self.table.beer_works() else 0
        return action.amount if isinstance(action, actions.Heal) else 1


def _brings_new_cards(action: Action, move: Move) -> bool:
    if isinstance(action, actions.Rob):
        return action.keep and move.pick == HAND
    if isinstance(action, actions.Shoot):
        return action.draws > 0
    return isinstance(action, actions.Draw | actions.OpenStore)
