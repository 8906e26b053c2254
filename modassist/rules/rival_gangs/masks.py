"""Hidden characters: apparent life, and what reveals a character."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from modassist.engine import Deal, Flow, Interruption, Viewer, ask
from modassist.errors import IllegalError
from modassist.rules.bang.attack import Attack
from modassist.rules.bang.moves import DRAW_DECK, Move
from modassist.rules.bang.questions import Play
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.table import BangTable
from modassist.rules.bang.units import NOBODY, Card, Perks, texts
from modassist.rules.rival_gangs.moves import UNMASK
from modassist.rules.rival_gangs.secret_draw import SecretDraw

APPARENT_LIFE = 4
_SID_KETCHUMS_PRICE = 2


class MaskedTable(BangTable):
    def __init__(self, deal: Deal) -> None:
        self.revealed: set[Cowboy] = set()
        self.secret_draw: SecretDraw | None = None
        """This turn's draw, if it is by a hidden character who has a choice of draws."""
        super().__init__(deal)

    # What is known.

    def knows_character(self, viewer: Viewer, player: Cowboy) -> bool:
        return player in self.revealed or viewer.knows(player.team)

    def announce_characters(self) -> None:
        for gang in self.teams:
            characters = {
                each.name: each.character.name for each in self.players if each.team is gang
            }
            self.tell("characters", (gang,), characters=characters)

    def shown_life(self, player: Cowboy) -> int:
        if player in self.revealed or player.life <= 0:
            return player.life
        return player.life + APPARENT_LIFE - player.max_life

    def shown_max_life(self, player: Cowboy) -> int:
        usual = player.max_life if player in self.revealed else APPARENT_LIFE
        return max(usual, self.shown_life(player))

    def starting_hand_size(self, player: Cowboy) -> int:
        return APPARENT_LIFE

    def may_answer(self, player: Cowboy, attack: Attack) -> bool:
        assert attack.player, "only an event has no author"
        with self.as_it_seems(attack.player):
            return super().may_answer(player, attack)

    def cover(self, player: Cowboy, attack: Attack) -> list[Perks]:
        """A real Barrel comes first, so that a built-in one is shown only if it is needed."""
        built_in, *cards = usual = super().cover(player, attack)
        return [*cards, built_in] if self.deal.revision > 1 else usual

    def may_save(self, player: Cowboy) -> bool:
        might_be_sid = player not in self.revealed and len(player.hand) >= _SID_KETCHUMS_PRICE
        return might_be_sid or super().may_save(player)

    def may_copy(self, player: Cowboy, model: Cowboy) -> bool:
        return model in self.revealed and super().may_copy(player, model)

    @contextmanager
    def as_it_seems(self, player: Cowboy) -> Iterator[None]:
        ability = player.ability
        if player not in self.revealed:
            player.ability = NOBODY
        try:
            yield
        finally:
            player.ability = ability

    # Being revealed.

    def reveal(self, player: Cowboy, why: str) -> None:
        if player in self.revealed:
            return
        seemed = self.shown_life(player)
        self.revealed.add(player)
        self.tell(
            "revealed",
            player=player.name,
            character=player.character.name,
            text=player.character.text,
            life=player.life,
            max_life=player.max_life,
            corrected=player.life != seemed,
            why=why,
        )
        if draw := self.undecided_draw(player):
            draw.put_back()

    def ability_fired(self, player: Cowboy) -> None:
        self.reveal(player, "ability")
        super().ability_fired(player)

    def save_before_beer(self, player: Cowboy) -> None:
        if player.max_life < APPARENT_LIFE:
            self.reveal(player, "life")

    def unmask_fault(self, player: Cowboy) -> str | None:
        if not player.alive:
            return "You are out of the game."
        if player.offered:
            return "You can unmask once everyone has chosen a character."
        return "Your character is face up already." if player in self.revealed else None

    def anytime_moves(self, player: Cowboy) -> list[Move]:
        moves = super().anytime_moves(player)
        return moves if self.unmask_fault(player) else [*moves, UNMASK]

    def anytime(self, player: Cowboy, move: Move) -> Interruption | None:
        if move != UNMASK:
            return super().anytime(player, move)
        if problem := self.unmask_fault(player):
            raise IllegalError(problem)
        return Interruption(str(move), lambda: self.reveal(player, "unmask"))

    # The draw of a hidden character who has a choice.

    def undecided_draw(self, player: Cowboy) -> SecretDraw | None:
        """The draw that the player seems to have made, and has not."""
        draw = self.secret_draw
        return draw if draw and draw.player is player and draw.undecided else None

    def ask_how_to_draw(self, player: Cowboy) -> Flow[Move]:
        if player in self.revealed or not player.ability.chooses_draw:
            return (yield from super().ask_how_to_draw(player))
        self.secret_draw = question = SecretDraw(self, player)
        move = yield from ask(question)
        question.step = Play.step
        return move or DRAW_DECK

    def draw(self, player: Cowboy, count: int, why: str) -> list[Card]:
        if not (draw := self.undecided_draw(player)):
            return super().draw(player, count, why)
        cards = list(draw.pick_up())
        self.tell("gained", (player,), player=player.name, cards=texts(cards), why=why)
        return cards

    def play_question(self, player: Cowboy) -> Play:
        question, self.secret_draw = self.secret_draw, None
        if question and question.player is player and player not in self.revealed:
            return question
        return super().play_question(player)

    def step_for(self, viewer: Viewer) -> str:
        draw = self.secret_draw
        if draw and not self.knows_character(viewer, draw.player) and self.question is draw:
            return Play.step
        return super().step_for(viewer)

    def after_deaths(self, dead: Sequence[Cowboy]) -> None:
        if (draw := self.secret_draw) and draw.player in dead:
            draw.pick_up()
