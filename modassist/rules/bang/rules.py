"""The named rules. The flow asks the table each of these, so a variant overrides only them."""

from abc import ABC
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from types import MappingProxyType
from typing import ClassVar

from modassist.engine import Flow, Viewer, ask
from modassist.rules.bang import answers, death, opening, roles
from modassist.rules.bang.attack import Attack
from modassist.rules.bang.moves import DRAW_DECK, Move
from modassist.rules.bang.questions import HowToDraw, Play
from modassist.rules.bang.state import Cowboy, Town
from modassist.rules.bang.units import Character

OUTLAW_REWARD = 3


class BangRules(Town, ABC):
    goals: ClassVar[Mapping[str, str]] = MappingProxyType(roles.GOALS)
    """Each role, with what it must do to win."""

    # Before the first turn.

    def opening(self) -> Flow[None]:
        """It must leave `first` set."""
        yield from opening.choose_characters(self)
        opening.deal_hands(self)

    def announce_characters(self) -> None:
        characters = {player.name: player.character.name for player in self.players}
        self.tell("characters", characters=characters)

    def full_life(self, player: Cowboy, character: Character) -> int:
        return character.life + (player.role == roles.SHERIFF)

    def starting_hand_size(self, player: Cowboy) -> int:
        return self.shown_life(player)

    # What is known.

    def knows_role(self, viewer: Viewer, player: Cowboy) -> bool:
        return player.role == roles.SHERIFF or not player.alive or viewer.knows(player)

    def knows_character(self, viewer: Viewer, player: Cowboy) -> bool:
        """Distances, and so legal moves, count only the abilities that the mover knows of."""
        return True

    def as_it_seems(self, player: Cowboy) -> AbstractContextManager[None]:
        """Within this the player has only an ability that all know of, as a default must."""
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
        return bool(player.hand or answers.from_table(player, attack))

    def may_save(self, player: Cowboy) -> bool:
        """The same for a dying player."""
        action = player.ability.action
        if action and action.saves and len(player.hand) >= action.cost:
            return True
        return bool(player.hand) and self.beer_works()

    # The turn.

    def before_draw(self, player: Cowboy) -> Flow[None] | None:
        """After the checks and the character's own start of turn. Not in a turn that is lost."""
        return None

    def ask_how_to_draw(self, player: Cowboy) -> Flow[Move]:
        return (yield from ask(HowToDraw(self, player))) or DRAW_DECK

    def play_question(self, player: Cowboy) -> Play:
        """The one question that lasts for the whole play phase."""
        return Play(self, player)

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

    def heal_ceiling(self, player: Cowboy, by: Cowboy | None) -> int:
        """The most life that a card or an ability of `by` gives; None is the moderator."""
        return player.max_life

    def healing(self, player: Cowboy, amount: int, by: Cowboy) -> int:
        """How much of this amount the player would gain."""
        return max(0, min(amount, self.heal_ceiling(player, by) - player.life))

    def heal(self, player: Cowboy, amount: int, by: Cowboy, why: str) -> None:
        amount = self.healing(player, amount, by)
        player.life += amount
        self.tell(
            "healed", player=player.name, amount=amount, life=self.shown_life(player), why=why
        )

    def save_before_beer(self, player: Cowboy) -> None:
        """The player's life has just reached 0 or less. Raising it here spares them the rest."""

    def winners_among(self, living: Sequence[Cowboy]) -> list[Cowboy] | None:
        """Who has won if only these are alive; None if the game goes on. Changes nothing."""
        return roles.winners(self.players, living)

    def after_deaths(self, dead: Sequence[Cowboy]) -> None:
        """The dead have been announced, and the game is about to be judged."""

    def pass_on_cards(self, dead: Cowboy) -> Flow[None]:
        """Empty a dead player's hand and table."""
        yield from death.inherit(self, dead)
        self.discard_all(dead, "death")

    def reward(self, killer: Cowboy, dead: Cowboy) -> None:
        """For a killer who is still alive."""
        if dead.role == roles.OUTLAW:
            self.tell("rewarded", player=killer.name, victim=dead.name, role=dead.role)
            self.draw(killer, OUTLAW_REWARD, "reward")

    def punish(self, killer: Cowboy, dead: Cowboy) -> None:
        """After all the rewards."""
        if killer.role == roles.SHERIFF and dead.role == roles.DEPUTY:
            self.tell("punished", player=killer.name, victim=dead.name)
            self.discard_all(killer, "penalty")
            self.catch_up(killer)
