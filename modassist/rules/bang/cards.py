"""The cards of the base game. The deck is shuffled from this order, which must never change."""

from modassist.rules.bang import actions
from modassist.rules.bang.actions import Draw, Rob
from modassist.rules.bang.equipment import Barrel, Cover, Dynamite, Jail, Repeater, Sight, Weapon
from modassist.rules.bang.rules import BangRules
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.units import A_BANG, A_MISSED, Kind


class _BangCard(Kind):
    def text_for(self, table: BangRules, player: Cowboy) -> str:
        perks = (player.ability, *(card.kind for card in table.working_cards(player)))
        if any(each.lifts_bang_limit for each in perks):
            return self.text.replace("One a turn", "Any number a turn")
        limit = table.modifier.bang_limit
        return self.text.replace("One a turn", f"Up to {limit} a turn") if limit > 1 else self.text


BANG = _BangCard(
    "BANG!", "Shoot a player within your reach. One a turn.", actions.Bang(), answers=A_BANG
)
MISSED = Kind("Missed!", "Stops a shot at you.", answers=A_MISSED)
BEER = Kind(
    "Beer",
    "Heal 1, even against a lethal hit. It does nothing with two players left.",
    actions.Drink(),
)
GENERAL_STORE = Kind(
    "General Store",
    "One card is shown for each player, and each takes one, you first.",
    actions.OpenStore(),
)
PANIC = Kind(
    "Panic!",
    "Take a card from a player at distance 1: blind from the hand, or one on the table.",
    Rob(1, keep=True),
)
CAT_BALOU = Kind(
    "Cat Balou",
    "Discard a card of any player: blind from the hand, or one on the table.",
    Rob(keep=False),
)
INDIANS = Kind("Indians!", "Everyone else gives up a BANG! card or 1 life.", actions.Indians())
DUEL = Kind(
    "Duel",
    "You and any player discard BANG! cards by turns, they first. Who stops loses 1 life.",
    actions.Duel(),
)
REMINGTON = Weapon("Remington", 3)
CARABINE = Weapon("Rev. Carabine", 4, also=["Carbine", "Carabine", "Rev. Carbine"])
MUSTANG = Cover("Mustang")
BARREL = Barrel("Barrel", "Each shot at you brings a check, and a heart counts as a Missed!.")
JAIL = Jail("Jail", "Goes on another player, who loses their next turn unless they check a heart.")
DYNAMITE = Dynamite(
    "Dynamite",
    "Checked before its holder's turn: 2 to 9 of spades costs 3 life, or else it moves on.",
)

BASE: dict[Kind, str] = {
    BANG: "AS QH KH AH 2D 3D 4D 5D 6D 7D 8D 9D 10D JD QD KD AD 2C 3C 4C 5C 6C 7C 8C 9C",
    MISSED: "2S 3S 4S 5S 6S 7S 8S 10C JC QC KC AC",
    BEER: "6H 7H 8H 9H 10H JH",
    Kind("Saloon", "Everyone heals 1.", actions.HealEveryone()): "5H",
    Kind("Stagecoach", "Draw 2 cards.", Draw(2)): "9S 9S",
    Kind("Wells Fargo", "Draw 3 cards.", Draw(3)): "3H",
    GENERAL_STORE: "QS 9C",
    PANIC: "JH QH AH 8D",
    CAT_BALOU: "KH 9D 10D JD",
    Kind("Gatling", "Shoot everyone else.", actions.ShootEveryone()): "10H",
    INDIANS: "KD AD",
    DUEL: "JS QD 8C",
    Repeater("Volcanic", 1): "10S 10C",
    Weapon("Schofield", 2): "KS JC QC",
    REMINGTON: "KC",
    CARABINE: "AC",
    Weapon("Winchester", 5): "8S",
    Sight("Scope", also=["Appaloosa"]): "AS",
    MUSTANG: "8H 9H",
    BARREL: "QS KS",
    JAIL: "10S JS 4H",
    DYNAMITE: "2H",
}
