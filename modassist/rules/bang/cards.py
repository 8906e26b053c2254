"""Every card. The deck is shuffled from this order, so changing it would change every game."""

from modassist.rules.bang import actions
from modassist.rules.bang.actions import Draw, Heal, Rob, Shoot
from modassist.rules.bang.equipment import (
    Barrel,
    Cover,
    Dynamite,
    Green,
    Jail,
    Repeater,
    Sight,
    Weapon,
)
from modassist.rules.bang.units import A_BANG, A_MISSED, ANY_DISTANCE, WEAPON_REACH, Card, Kind

BANG = Kind(
    "BANG!",
    "Shoot a player within your reach. One a turn.",
    actions.Bang(),
    base="AS QH KH AH 2D 3D 4D 5D 6D 7D 8D 9D 10D JD QD KD AD 2C 3C 4C 5C 6C 7C 8C 9C",
    dodge_city="8S 5C 6C KC",
    answers=A_BANG,
)
MISSED = Kind(
    "Missed!",
    "Stops a shot at you.",
    base="2S 3S 4S 5S 6S 7S 8S 10C JC QC KC AC",
    dodge_city="8D",
    answers=A_MISSED,
)

_BROWN = (
    BANG,
    MISSED,
    Kind(
        "Beer",
        "Heal 1, even against a lethal hit. It does nothing with two players left.",
        actions.Drink(),
        base="6H 7H 8H 9H 10H JH",
        dodge_city="6S 6H",
    ),
    Kind("Saloon", "Everyone heals 1.", actions.HealEveryone(), base="5H"),
    Kind("Stagecoach", "Draw 2 cards.", Draw(2), base="9S 9S"),
    Kind("Wells Fargo", "Draw 3 cards.", Draw(3), base="3H"),
    Kind(
        "General Store",
        "One card is shown for each player, and each takes one, you first.",
        actions.OpenStore(),
        base="QS 9C",
        dodge_city="AS",
    ),
    Kind(
        "Panic!",
        "Take a card from a player at distance 1: blind from the hand, or one on the table.",
        Rob(1, keep=True),
        base="JH QH AH 8D",
        dodge_city="JH",
    ),
    Kind(
        "Cat Balou",
        "Discard a card of any player: blind from the hand, or one on the table.",
        Rob(keep=False),
        base="KH 9D 10D JD",
        dodge_city="8C",
    ),
    Kind("Gatling", "Shoot everyone else.", actions.ShootEveryone(), base="10H"),
    Kind(
        "Indians!",
        "Everyone else gives up a BANG! card or 1 life.",
        actions.Indians(),
        base="KD AD",
        dodge_city="5D",
    ),
    Kind(
        "Duel",
        "You and any player discard BANG! cards by turns, they first. Who stops loses 1 life.",
        actions.Duel(),
        base="JS QD 8C",
    ),
    Kind("Punch", "Shoot a player at distance 1.", Shoot(1), dodge_city="10S"),
    Kind(
        "Dodge",
        "Stops a shot at you, and you draw a card.",
        dodge_city="KH 7D",
        answers=A_MISSED,
        draws=1,
    ),
    Kind(
        "Springfield",
        "Pay one more card: shoot any player.",
        Shoot(ANY_DISTANCE, cost=1),
        dodge_city="KS",
    ),
    Kind(
        "Whisky", "Pay one more card: heal 2.", Heal(2, cost=1), dodge_city="QH", also=["Whiskey"]
    ),
    Kind(
        "Tequila",
        "Pay one more card: any one player heals 1.",
        Heal(1, cost=1, aimed=True),
        dodge_city="9C",
    ),
    Kind(
        "Rag Time",
        "Pay one more card: take a card from any player.",
        Rob(keep=True, cost=1),
        dodge_city="9H",
    ),
    Kind(
        "Brawl",
        "Pay one more card: discard a card of every other player.",
        actions.Brawl(),
        dodge_city="JS",
    ),
)

_NEARER = "Others are 1 nearer to you."
_FARTHER = "You are 1 farther from others."
_BLUE = (
    Repeater("Volcanic", 1, base="10S 10C"),
    Weapon("Schofield", 2, base="KS JC QC"),
    Weapon("Remington", 3, base="KC", dodge_city="6D"),
    Weapon(
        "Rev. Carabine", 4, base="AC", dodge_city="5S", also=["Carbine", "Carabine", "Rev. Carbine"]
    ),
    Weapon("Winchester", 5, base="8S"),
    Sight("Scope", _NEARER, base="AS", also=["Appaloosa"]),
    Sight("Binocular", _NEARER, dodge_city="10D", also=["Binoculars"]),
    Cover("Mustang", _FARTHER, base="8H 9H", dodge_city="5H"),
    Cover("Hideout", _FARTHER, dodge_city="KD"),
    Barrel(
        "Barrel",
        "Each shot at you brings a check, and a heart counts as a Missed!.",
        base="QS KS",
        dodge_city="AC",
    ),
    Jail(
        "Jail",
        "Goes on another player, who loses their next turn unless they check a heart.",
        base="10S JS 4H",
    ),
    Dynamite(
        "Dynamite",
        "Checked before its holder's turn: 2 to 9 of spades costs 3 life, or else it moves on.",
        base="2H",
        dodge_city="10C",
    ),
)

_STOPS = "it counts as a Missed!."
_GREEN = (
    Green("Sombrero", "7C", _STOPS),
    Green("Ten Gallon Hat", "JD", _STOPS),
    Green("Iron Plate", "QS AD", _STOPS),
    Green("Bible", "10H", "it counts as a Missed!, and you draw a card.", draws=1),
    Green("Knife", "8H", "shoot a player at distance 1.", Shoot(1)),
    Green("Derringer", "7S", "shoot a player at distance 1, and draw a card.", Shoot(1, draws=1)),
    Green("Pepperbox", "AH", "shoot a player within your reach.", Shoot(WEAPON_REACH)),
    Green("Buffalo Rifle", "QC", "shoot any player.", Shoot(ANY_DISTANCE)),
    Green("Howitzer", "9S", "shoot everyone else.", actions.ShootEveryone()),
    Green("Canteen", "7H", "heal 1.", Heal(1)),
    Green("Can Can", "JC", "discard a card of any player.", Rob(keep=False)),
    Green("Conestoga", "9D", "take a card from any player.", Rob(keep=True)),
    Green("Pony Express", "QD", "draw 3 cards.", Draw(3)),
)

KINDS: tuple[Kind, ...] = (*_BROWN, *_BLUE, *_GREEN)


def full_deck(*, dodge_city: bool) -> list[Card]:
    base = [card for kind in KINDS for card in kind.base]
    return base + [card for kind in KINDS for card in kind.dodge_city] if dodge_city else base
