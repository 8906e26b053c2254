"""Dodge City: forty cards, fifteen characters, and an eighth player."""

from modassist.engine import Flow, ask
from modassist.rules.bang import actions, cards, taking
from modassist.rules.bang.actions import Draw, Heal, Rob, Shoot
from modassist.rules.bang.characters import DrawsElsewhere
from modassist.rules.bang.equipment import Cover, Green, Sight
from modassist.rules.bang.expansion import Expansion
from modassist.rules.bang.moves import Move
from modassist.rules.bang.questions import CopyAbility
from modassist.rules.bang.rules import BangRules
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.units import (
    A_MISSED,
    ANY_DISTANCE,
    BLUE,
    WEAPON_REACH,
    Card,
    Character,
    Kind,
)

_PAY = "Pay one more card:"
_STOPS = "it counts as a Missed!."
_CARDS: dict[Kind, str] = {
    cards.BANG: "8S 5C 6C KC",
    cards.MISSED: "8D",
    cards.BEER: "6S 6H",
    cards.GENERAL_STORE: "AS",
    cards.PANIC: "JH",
    cards.CAT_BALOU: "8C",
    cards.INDIANS: "5D",
    Kind("Punch", "Shoot a player at distance 1.", Shoot(1)): "10S",
    Kind("Dodge", "Stops a shot at you, and you draw a card.", answers=A_MISSED, draws=1): "KH 7D",
    Kind("Springfield", f"{_PAY} shoot any player.", Shoot(ANY_DISTANCE, cost=1)): "KS",
    Kind("Whisky", f"{_PAY} heal 2.", Heal(2, cost=1), also=["Whiskey"]): "QH",
    Kind("Tequila", f"{_PAY} any one player heals 1.", Heal(1, cost=1, aimed=True)): "9C",
    Kind("Rag Time", f"{_PAY} take a card from any player.", Rob(keep=True, cost=1)): "9H",
    Kind("Brawl", f"{_PAY} discard a card of every other player.", actions.Brawl()): "JS",
    cards.REMINGTON: "6D",
    cards.CARABINE: "5S",
    Sight("Binocular", also=["Binoculars"]): "10D",
    cards.MUSTANG: "5H",
    Cover("Hideout"): "KD",
    cards.BARREL: "AC",
    cards.DYNAMITE: "10C",
    Green("Sombrero", _STOPS): "7C",
    Green("Ten Gallon Hat", _STOPS): "JD",
    Green("Iron Plate", _STOPS): "QS AD",
    Green("Bible", "it counts as a Missed!, and you draw a card.", draws=1): "10H",
    Green("Knife", "shoot a player at distance 1.", Shoot(1)): "8H",
    Green("Derringer", "shoot a player at distance 1, and draw a card.", Shoot(1, draws=1)): "7S",
    Green("Pepperbox", "shoot a player within your reach.", Shoot(WEAPON_REACH)): "AH",
    Green("Buffalo Rifle", "shoot any player.", Shoot(ANY_DISTANCE)): "QC",
    Green("Howitzer", "shoot everyone else.", actions.ShootEveryone()): "9S",
    Green("Canteen", "heal 1.", Heal(1)): "7H",
    Green("Can Can", "discard a card of any player.", Rob(keep=False)): "JC",
    Green("Conestoga", "take a card from any player.", Rob(keep=True)): "9D",
    Green("Pony Express", "draw 3 cards.", Draw(3)): "QD",
}


class ApacheKid(Character):
    name = "Apache Kid"
    text = "Diamonds that others play against him do nothing, except within a Duel."
    life = 3
    ignored_suit = "D"


class BelleStar(Character):
    name = "Belle Star"
    text = "On her turn, the other players' table cards do nothing."
    disarms = True


class BillNoface(Character):
    name = "Bill Noface"
    text = "His draw is one card, and one more for each life that he is missing."

    def draw_phase(self, table: BangRules, player: Cowboy, move: Move) -> None:
        count = 1 + max(0, player.max_life - player.life)
        if count != 2:
            table.ability_fired(player)
        table.draw_for_turn(player, table.draw_size(count))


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

    def cost_fault(self, player: Cowboy, card: Card) -> str | None:
        return None if card.kind.border == BLUE else f"{card.kind.name} is not a blue card."


class JoseDelgado(Character):
    name = "José Delgado"
    text = "Twice on his turn, may trade a blue hand card for two cards."
    action = _TradeBlue(2)


class MollyStark(Character):
    name = "Molly Stark"
    text = "Draws a card for each hand card that she chooses to spend off turn."

    def spent_card(self, table: BangRules, player: Cowboy) -> None:
        if not table.is_on_turn(player):
            player.cards_to_draw += 1

    def catch_up(self, table: BangRules, player: Cowboy) -> None:
        if count := player.cards_to_draw:
            player.cards_to_draw = 0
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

    def draw_phase(self, table: BangRules, player: Cowboy, move: Move) -> None:
        table.ability_fired(player)
        table.draw_for_turn(player, table.draw_size(3))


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


_CHARACTERS = (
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

EXPANSION = Expansion(
    "Dodge City",
    "dodge_city",
    "Add Dodge City: 40 cards, 15 characters, 8 players.",
    cards=_CARDS,
    characters=_CHARACTERS,
    most_players=8,
)
