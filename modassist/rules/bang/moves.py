"""A move, and how it is written."""

from typing import NamedTuple

from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.units import Card

HAND = "hand"
Pick = Card | str
"""A card on the table, or HAND."""

PLAY_VERBS = ("play", "use", "ability")


class Move(NamedTuple):
    verb: str
    card: Card | None = None
    target: Cowboy | None = None
    pick: Pick | None = None
    cost: tuple[Card, ...] = ()
    word: str = ""
    """The last word of `draw deck` or `guess red`, or the character in `choose NAME`."""

    def __str__(self) -> str:
        verb, card, target, pick, cost, word = self
        text = f"{verb} {card.text}" if card else verb
        if target:
            text += f" at {target.token}" if verb in PLAY_VERBS else f" {target.token}"
        elif word:
            text += f" {word}"
        if pick:
            text += f" {pick}" if verb == "pick" else f" pick {pick}"
        if cost:
            text += f" with {', '.join([each.text for each in cost])}"
        return text


END, PASS = Move("end"), Move("pass")
DRAW_DECK, DRAW_DISCARD = Move("draw", word="deck"), Move("draw", word="discard")
DRAW_NONE = Move("draw", word="none")
