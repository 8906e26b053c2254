"""The fifteen characters of Dodge City."""

from collections.abc import Sequence

from modassist.engine import Flow, ask
from modassist.rules.bang import taking
from modassist.rules.bang.actions import Draw, Shoot
from modassist.rules.bang.characters.base import DrawsElsewhere
from modassist.rules.bang.moves import Move
from modassist.rules.bang.questions import CopyAbility
from modassist.rules.bang.rules import BangRules
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.units import A_MISSED, BLUE, WEAPON_REACH, Card, Character


class ApacheKid(Character):
    name = "Apache Kid"
    text = "Diamonds that others play against him do nothing, except within a Duel."
    life = 3

    def ignores(self, cards: Sequence[Card]) -> bool:
        return all(card.suit == "D" for card in cards)


class BelleStar(Character):
    name = "Belle Star"
    text = "On her turn, the other players' table cards do nothing."
    disarms = True


class BillNoface(Character):
    name = "Bill Noface"
    text = "His draw is one card, and one more for each life that he is missing."

    def draw_phase(self, table: BangRules, player: Cowboy) -> None:
        count = 1 + max(0, player.max_life - player.life)
        if count != 2:
            table.ability_fired(player)
        table.draw(player, count, "turn")


class _PayLife(Draw):
    def fault(self, table: BangRules, player: Cowboy, card: Card | None) -> str | None:
        return None if player.life > 1 else "You cannot pay with your last life."

    def resolve(self, table: BangRules, player: Cowboy, move: Move) -> None:
        player.life -= 1
        table.tell("paid_life", player=player.name, life=table.shown_life(player))
        super().resolve(table, player, move)


class ChuckWengam(Character):
    name = "Chuck Wengam"
    text = "On his turn, may pay 1 life for two cards, again and again, but never his last."
    action = _PayLife(2)


class _ShootOnce(Shoot):
    def fault(self, table: BangRules, player: Cowboy, card: Card | None) -> str | None:
        return "Your ability works once a turn." if player.ability_uses else None


class DocHolyday(Character):
    name = "Doc Holyday"
    text = "Once on his turn, may trade two hand cards for a shot within his reach."
    action = _ShootOnce(WEAPON_REACH, cost=2)


class ElenaFuente(Character):
    name = "Elena Fuente"
    text = "May play any hand card as a Missed!."
    life = 3

    def stand_in(self, card: Card, wanted: str) -> bool:
        return wanted == A_MISSED


class GregDigger(Character):
    name = "Greg Digger"
    text = "Heals 2 whenever another player is eliminated."

    def saw_death(self, table: BangRules, player: Cowboy) -> None:
        if table.healing(player, 2, player):
            table.ability_fired(player)
            table.heal(player, 2, player, self.name)


class HerbHunter(Character):
    name = "Herb Hunter"
    text = "Draws two cards whenever another player is eliminated."

    def saw_death(self, table: BangRules, player: Cowboy) -> None:
        table.ability_fired(player)
        table.draw(player, 2, self.name)


class _TradeBlue(Draw):
    cost = 1

    def fault(self, table: BangRules, player: Cowboy, card: Card | None) -> str | None:
        return "Your ability works twice a turn at most." if player.ability_uses > 1 else None

    def cost_fault(self, card: Card) -> str | None:
        return None if card.kind.border == BLUE else f"{card.kind.name} is not a blue card."


class JoseDelgado(Character):
    name = "José Delgado"
    text = "Twice on his turn, may trade a blue hand card for two cards."
    action = _TradeBlue(2)


class MollyStark(Character):
    name = "Molly Stark"
    text = "Draws a card for each hand card that she chooses to spend off turn."

    def spent_card(self, table: BangRules, player: Cowboy) -> None:
        player.owed += table.turn is not player

    def catch_up(self, table: BangRules, player: Cowboy) -> None:
        if count := player.owed:
            player.owed = 0
            table.ability_fired(player)
            table.draw(player, count, self.name)


class PatBrennan(DrawsElsewhere):
    name = "Pat Brennan"
    text = "In place of his draw, may take one card from the table of any player."

    def other_draws(self, table: BangRules, player: Cowboy) -> list[Move]:
        owners = (*table.after(player), player)
        return [Move("draw", target=owner, pick=card) for owner in owners for card in owner.table]

    def draw_elsewhere(self, table: BangRules, player: Cowboy, move: Move) -> None:
        assert move.target and move.pick
        taking.steal(table, player, move.target, move.pick, self.name)


class PixiePete(Character):
    name = "Pixie Pete"
    text = "His draw is three cards."
    life = 3

    def draw_phase(self, table: BangRules, player: Cowboy) -> None:
        table.ability_fired(player)
        table.draw(player, 3, "turn")


class SeanMallory(Character):
    name = "Sean Mallory"
    text = "May keep up to ten cards at the end of his turn."
    life = 3
    hand_limit = 10


class TequilaJoe(Character):
    name = "Tequila Joe"
    text = "Beer heals him 2."
    beer_heals = 2


class VeraCuster(Character):
    name = "Vera Custer"
    text = "Before her draw, copies the ability of another living character until her next turn."
    life = 3
    borrows = True

    def begin_turn(self, table: BangRules, player: Cowboy) -> Flow[None]:
        player.ability = self
        question = CopyAbility(table, player)
        if question.models():
            table.ability_fired(player)
        move = yield from ask(question)
        model = move.target if move else next(iter(question.models()), None)
        if model and player.alive:
            player.ability = model.character
            table.tell(
                "copied", player=player.name, target=model.name, character=model.character.name
            )
            table.catch_up(player)

    def miss_turn(self, player: Cowboy) -> None:
        if player.alive:
            player.ability = self


DODGE_CITY: tuple[Character, ...] = (
    ApacheKid(),
    BelleStar(),
    BillNoface(),
    ChuckWengam(),
    DocHolyday(),
    ElenaFuente(),
    GregDigger(),
    HerbHunter(),
    JoseDelgado(),
    MollyStark(),
    PatBrennan(),
    PixiePete(),
    SeanMallory(),
    TequilaJoe(),
    VeraCuster(),
)
