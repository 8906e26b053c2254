"""The named rules. The flow asks the table each of these, so a variant overrides only them.

The rules that ask a question are abstract here and written in `table.py`, because the questions
import this module.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from types import MappingProxyType
from typing import ClassVar

from modassist.engine import Ask, Deal, Flow, Viewer
from modassist.rules.bang import roles
from modassist.rules.bang.attack import Attack
from modassist.rules.bang.moves import Move
from modassist.rules.bang.state import Cowboy, Town
from modassist.rules.bang.units import NOBODY, SUITS, Card, Character, Modifier, Perks

OUTLAW_REWARD = 3
USUAL_DRAW = 2


class BangRules(Town, ABC):
    goals: ClassVar[Mapping[str, str]] = MappingProxyType(roles.GOALS)
    """Each role, with what it must do to win."""
    leading_role: ClassVar[str] = roles.SHERIFF
    """This role has the first turn, and each new event begins when the turns reach its seat."""

    def __init__(self, deal: Deal, players: Sequence[Cowboy]) -> None:
        super().__init__(deal, players)
        self.attack: Attack | None = None

    # Before the first turn.

    @abstractmethod
    def opening(self) -> Flow[None]:
        """Everything before the first turn. Afterwards `first` must be the player who starts."""

    def announce_characters(self) -> None:
        characters = {player.name: player.character.name for player in self.players}
        self.tell("characters", characters=characters)

    def full_life(self, player: Cowboy, character: Character) -> int:
        return character.life + (player.role == roles.SHERIFF)

    def starting_hand_size(self, player: Cowboy) -> int:
        return self.shown_life(player)

    # What is known.

    def knows_role(self, viewer: Viewer, player: Cowboy) -> bool:
        return player.role == roles.SHERIFF or player.has_died or viewer.knows(player)

    def knows_character(self, viewer: Viewer, player: Cowboy) -> bool:
        """Distances, and so legal moves, count only the abilities that the mover knows of."""
        return True

    def as_it_seems(self, player: Cowboy) -> AbstractContextManager[None]:
        """Switches off a hidden ability for the block, so that a default cannot reveal it."""
        return nullcontext()

    def shown_life(self, player: Cowboy) -> int:
        """The life that public events carry."""
        return player.life

    def shown_max_life(self, player: Cowboy) -> int:
        return player.max_life

    def ability_fired(self, player: Cowboy) -> None:
        """Called just before an ability changes an outcome."""
        ability = player.ability
        copied = ability is not player.character
        self.tell("ability", player=player.name, character=ability.name, copied=copied)

    def may_answer(self, player: Cowboy, attack: Attack) -> bool:
        """Whether, for all that the others know, the player might answer. If so they are asked."""
        if self.modifier.answer_fault(self, player, attack.calls_for):
            return False
        return bool(player.hand or self.table_answers(player, attack))

    def may_save(self, player: Cowboy) -> bool:
        """Whether, for all that the others know, a dying player might save themselves."""
        action = player.ability.action
        if action and action.saves and len(player.hand) >= action.cost:
            return True
        return bool(player.hand) and self.may_drink(player)

    def target_of(self, player: Cowboy) -> Cowboy | None:
        """In the game for three, the player whom this one must kill to win."""
        return None

    # The event in force.

    def put_in_force(self, modifier: Modifier) -> None:
        """Replace the event in force. The caller runs the new one's `arrive`, if that is due."""
        old, self.modifier = self.modifier, modifier
        self.event_pile.gone = [
            each for each in (*self.event_pile.gone, old) if each is not modifier
        ]
        self.turn.suit, self.turn.shown = "", None
        if old.abilities_work != modifier.abilities_work:
            for player in self.living:
                player.ability = self.own_ability(player)

    def modifier_at_next_turn(self, player: Cowboy) -> Modifier:
        """The event that will be in force when the turns next reach this player."""
        seat = self.turn
        if not (self.turns and self.event_pile.cards) or (self.event_arrives and seat is player):
            return self.modifier
        while (seat := self.next_seat(seat)).role != self.leading_role:
            if seat is player:
                return self.modifier
        return self.event_pile.next or self.modifier

    def own_ability(self, player: Cowboy) -> Character:
        """Their character, unless abilities are off."""
        return player.character if self.modifier.abilities_work else NOBODY

    def may_return(self, player: Cowboy) -> bool:
        """Whether, for all that the players know, an event could bring this dead one back."""
        pile = self.event_pile
        events = [self.modifier_at_next_turn(player), *pile.cards[:1]]
        if pile.next and not pile.next.is_last:
            events += [each for each in pile.box if each not in (*pile.gone, self.modifier)]
        return not player.dropped and any(each.brings_back(self, player) for each in events)

    def suit_of(self, card: Card) -> str:
        return self.modifier.suit or card.suit

    def changed_suit(self, card: Card | None) -> str | None:
        """The suit that the card counts as, in a word, if that is not the printed one."""
        return SUITS[self.suit_of(card)] if card and self.suit_of(card) != card.suit else None

    def working_cards(self, player: Cowboy, against: Cowboy | None = None) -> Sequence[Card]:
        """Their table cards, unless an event or this opponent switches them off."""
        is_off = not self.modifier.table_cards_work or (against and against.ability.disarms)
        return () if is_off else player.table

    def reach(self, player: Cowboy) -> int:
        return player.reach if self.modifier.table_cards_work else 1

    # Defence.

    def table_answers(self, player: Cowboy, attack: Attack) -> list[Card]:
        cards = self.working_cards(player, attack.player)
        return [card for card in cards if card.kind.answers == attack.calls_for]

    def cover(self, player: Cowboy, attack: Attack) -> list[Perks]:
        """What may be a Barrel against this shot, in the order of the checks."""
        return [player.ability, *(card.kind for card in self.working_cards(player, attack.player))]

    def is_immune(self, player: Cowboy, cards: Sequence[Card]) -> bool:
        suit = player.ability.ignored_suit
        return bool(suit) and set(map(self.suit_of, cards)) == {suit}

    # The turn.

    def before_draw(self, player: Cowboy) -> Flow[None] | None:
        """After the checks and the character's own start of turn. Not in a turn that is lost."""
        return None

    @abstractmethod
    def ask_how_to_draw(self, player: Cowboy) -> Flow[Move]:
        """The player's choice of draw. One who has no choice is not asked, and draws the deck."""

    def draw_size(self, usual: int = USUAL_DRAW) -> int:
        fewer = self.modifier.fewer_cards
        return max(1, usual - fewer) if fewer else usual

    def draw_for_turn(self, player: Cowboy, count: int, why: str = "turn") -> list[Card]:
        cards = self.modifier.draw_cards(self, player, count, why)
        player.drawn += cards
        return cards

    @abstractmethod
    def play_question(self, player: Cowboy) -> Ask[Cowboy, Move]:
        """The one question that lasts for the whole play phase."""

    def before_play(self, player: Cowboy) -> None:
        """Each time that the player is about to be asked for a play."""

    def after_play(self, player: Cowboy, move: Move) -> None:
        """After a card or an ability, on turn or off, has had its effect. Deaths come next."""

    def after_play_phase(self, player: Cowboy) -> Flow[None] | None:
        """When a living player has said `end`, before the discards."""
        return None

    def after_turn(self, player: Cowboy) -> None:
        """Also for a turn that was lost, or cut short by a death that did not end the game."""

    def hand_limit(self, player: Cowboy) -> int:
        if player.ghost:
            return len(player.hand)
        return player.ability.hand_limit or self.shown_life(player)

    def jail_fault(self, player: Cowboy) -> str | None:
        """Why this player can never be jailed."""
        return "The Sheriff cannot be jailed." if player.role == roles.SHERIFF else None

    def may_copy(self, player: Cowboy, model: Cowboy) -> bool:
        return model.character.name != Character.name

    def catch_up(self, player: Cowboy) -> None:
        """Let an ability refill the player's hand, unless it has to wait."""
        if not self.draws_held_back:
            player.ability.catch_up(self, player)

    # Life and death.

    def beer_works(self) -> bool:
        return len(self.living) > 2

    def is_rescue(self, player: Cowboy, card: Card) -> bool:
        """Whether this card, if they held it, could be played against a lethal hit."""
        action = card.kind.action
        return bool(action and action.saves and not self.modifier.play_fault(player, card, action))

    def may_drink(self, player: Cowboy) -> bool:
        """Whether some Beer could save them."""
        return self.beer_works() and any(self.is_rescue(player, card) for card in self.box)

    def heal_ceiling(self, player: Cowboy, by: Cowboy | None) -> int:
        """The most life that a card or an ability of `by` gives; None is the moderator."""
        return player.max_life

    def healing(self, player: Cowboy, amount: int, by: Cowboy) -> int:
        """How much of this amount the player would gain."""
        if player.ghost:
            return 0
        room = self.heal_ceiling(player, by) - player.life
        return min(amount, room) if room > 0 else 0

    def heal(self, player: Cowboy, amount: int, by: Cowboy, why: str) -> None:
        amount = self.healing(player, amount, by)
        player.life += amount
        self.tell(
            "healed", player=player.name, amount=amount, life=self.shown_life(player), why=why
        )

    def save_before_beer(self, player: Cowboy) -> None:
        """Called when life reaches 0 or less. A player whose life is raised here is not dying."""

    def winners_among(self, living: Sequence[Cowboy]) -> list[Cowboy] | None:
        """Who has won if only these are alive; None if the game goes on. Changes nothing."""
        return roles.winners(self.players, living)

    def after_deaths(self, dead: Sequence[Cowboy]) -> None:
        """The dead have been announced, and the game is about to be judged."""

    @abstractmethod
    def pass_on_cards(self, dead: Cowboy) -> Flow[None]:
        """Empty a dead player's hand and table."""

    def reward(self, killer: Cowboy, dead: Cowboy) -> None:
        """Pay a living killer whatever the dead player's role is worth."""
        if dead.role == roles.OUTLAW:
            self.tell("rewarded", player=killer.name, victim=dead.name, role=dead.role)
            self.draw(killer, OUTLAW_REWARD, "reward")

    def punish(self, killer: Cowboy, dead: Cowboy) -> None:
        """Apply any penalty for the kill. It is called after all the rewards."""
        if killer.role == roles.SHERIFF and dead.role == roles.DEPUTY:
            self.tell("punished", player=killer.name, victim=dead.name)
            self.discard_all(killer, "penalty")
            self.catch_up(killer)
