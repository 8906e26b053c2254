"""BANG!'s buttons, with a warning on each that would turn a hidden character up."""

from functools import cached_property

from modassist.rules.bang.actions import Bang, Drink, Indians, Shoot, ShootEveryone
from modassist.rules.bang.answers import Dying, Respond
from modassist.rules.bang.buttons import CowboyButtons
from modassist.rules.bang.characters import BartCassidy, ElGringo, SuzyLafayette
from modassist.rules.bang.expansions.dodge_city import MollyStark
from modassist.rules.bang.moves import DRAW_DECK, END, PASS, PLAY_VERBS, Move
from modassist.rules.bang.orders.base import action_of
from modassist.rules.bang.units import Card
from modassist.rules.buttons import Button
from modassist.rules.rival_gangs.masks import APPARENT_LIFE
from modassist.rules.rival_gangs.moves import UNMASK, Gift, Seating
from modassist.rules.rival_gangs.table import RivalGangsTable

UNMASKS = "unmasks you"


class GangButtons(CowboyButtons):
    table: RivalGangsTable

    def _is_investigated(self) -> bool:
        """The card may ask for a suit, or for a play that is of no other use."""
        case = self.table.investigation
        return case is not None and case.player is self.player

    def is_useful(self, move: Move) -> bool:
        return super().is_useful(move) or (self._is_investigated() and not move.target)

    def card_for_button(self, move: Move) -> Card:
        return move.card if move.card and self._is_investigated() else super().card_for_button(move)

    def in_words(self, move: Move) -> Button:
        button = super().in_words(move)
        if isinstance(move, Gift) and move.target:
            button = button._replace(row=f"{move.card} goes to", label=move.target.name)
        elif isinstance(move, Seating):
            names = ", ".join(member.name for member in move.members)
            button = button._replace(row="Or sit in this order", label=names)
        elif move.verb == "investigate" and move.target:
            button = button._replace(row="An investigation of", label=move.target.name)
        elif move == UNMASK:
            return button._replace(label="Turn my character up")
        is_hidden = self.player not in self.table.revealed
        return button._replace(warning=UNMASKS) if is_hidden and self._unmasks(move) else button

    @cached_property
    def _open_to_anyone(self) -> list[Move]:
        """The answers that need no ability."""
        with self.table.as_it_seems(self.player):
            question = self.asked(self.table.question) if self.table.question else None
            return list(question.moves(self.player)) if question else []

    def _unmasks(self, move: Move) -> bool:
        """By what the player knows. To try the move out would tell them of others' secrets."""
        table, player, ability = self.table, self.player, self.player.ability
        if move.verb == "draw":
            return move != DRAW_DECK
        if move == END:
            return bool(ability.hand_limit) and len(player.hand) > table.shown_life(player)
        if move == PASS:
            # Molly Stark draws as a Duel ends.
            return player.cards_to_draw > 0 or self._a_hit_unmasks()
        if move.verb not in PLAY_VERBS:
            return False
        if move.verb == "ability" or move not in self._open_to_anyone:
            return True
        from_hand = (move.verb == "play") + len(move.cost)
        if isinstance(ability, SuzyLafayette):
            return 0 < from_hand == len(player.hand)
        if isinstance(ability, MollyStark):
            return from_hand > 0 and table.turn is not player
        return not isinstance(table.question, Respond) and self._is_strengthened(move)

    def _a_hit_unmasks(self) -> bool:
        player, question = self.player, self.table.question
        if not isinstance(question, Respond | Dying) or not question.attack or player.life <= 0:
            return False
        if player.life == 1 and player.max_life < APPARENT_LIFE:
            return True
        if isinstance(player.ability, ElGringo):
            by = question.attack.player
            return bool(by and by is not player and by.hand)
        return isinstance(player.ability, BartCassidy)

    def _is_strengthened(self, move: Move) -> bool:
        """Whether the ability adds to a play that anyone could make."""
        table, player, ability = self.table, self.player, self.player.ability
        action = action_of(player, move)
        if isinstance(action, Drink):
            return table.beer_works() and table.healing(player, ability.beer_heals, player) > 1
        if isinstance(action, Bang) and ability.misses_needed > 1:
            return True
        if not isinstance(action, Bang | Shoot | ShootEveryone) or isinstance(action, Indians):
            return False
        victims = [move.target] if move.target else table.after(player)
        cover = (card.kind for victim in victims for card in victim.table)
        return ability.disarms and any(kind.barrel or kind.answers for kind in cover)
