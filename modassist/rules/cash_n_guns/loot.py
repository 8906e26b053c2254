"""The loot cards, and what they are worth."""

from collections.abc import Collection, Sequence

GODFATHER = "godfather"
PAINTING = "painting"
CLIP = "clip"
FIRST_AID = "first-aid"
BILLS = {"5k": 5_000, "10k": 10_000, "20k": 20_000}
DIAMONDS = {"diamond-1k": 1_000, "diamond-5k": 5_000, "diamond-10k": 10_000}
PAINTINGS_WORTH = tuple(1_000 * k for k in (0, 4, 12, 30, 60, 100, 150, 200, 300, 400, 500))

# The deck is shuffled from this order, so changing it would change every game.
COUNTS = {
    "5k": 15,
    "10k": 15,
    "20k": 10,
    "diamond-1k": 5,
    "diamond-5k": 3,
    "diamond-10k": 1,
    PAINTING: 10,
    CLIP: 3,
    FIRST_AID: 2,
}

# Among cards that add the same, `best` takes the earliest of these.
BY_PREFERENCE = (PAINTING, *reversed(BILLS), *reversed(DIAMONDS), FIRST_AID, CLIP, GODFATHER)

_FACE_VALUE = BILLS | DIAMONDS


def worth(cards: Sequence[str]) -> int:
    return sum(_FACE_VALUE.get(card, 0) for card in cards) + PAINTINGS_WORTH[cards.count(PAINTING)]


def best(on_offer: Collection[str], held: Sequence[str]) -> str:
    """The card that adds most to what is held."""
    return max(kinds(on_offer), key=lambda card: worth([*held, card]))


def kinds(cards: Collection[str]) -> list[str]:
    return [card for card in BY_PREFERENCE if card in cards]
