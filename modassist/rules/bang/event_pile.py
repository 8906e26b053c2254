"""The event cards of one game."""

from collections.abc import Sequence

from modassist.engine import Chance
from modassist.rules.bang.units import Modifier

MIXED_PILE = 12
"""How many ordinary cards are used, when several decks are shuffled together."""


class EventPile:
    def __init__(self, box: Sequence[Modifier], chance: Chance) -> None:
        self.box = box
        """Every card of the decks in use. The players know this list."""
        self.gone: list[Modifier] = []
        """Those that have been in force, and are over."""
        self.cards: list[Modifier] = []
        """Top first. Only the top one is public."""
        if box:
            self._shuffler = chance.stream("events")
            ordinary = [card for card in box if not card.is_last]
            last = [card for card in box if card.is_last]
            self._shuffler.shuffle(ordinary)
            self._bottom_card = [self._shuffler.choice(last)] if last else []
            self.cards = (ordinary[:MIXED_PILE] if len(last) > 1 else ordinary) + self._bottom_card

    @property
    def next(self) -> Modifier | None:
        return self.cards[0] if self.cards else None

    @property
    def needs_spares(self) -> bool:
        return any(card.needs_spares for card in self.box)

    def lay(self, cards: Sequence[Modifier], in_force: Modifier) -> None:
        """Make the pile from these cards, leaving out the one in force.

        A card that stays for the rest of the game ends the pile. If these have none, the one
        from the deal goes at the bottom.
        """
        self.cards = []
        for card in () if in_force.is_last else (*cards, *self._bottom_card):
            if card is not in_force and card not in self.cards:
                self.cards.append(card)
                if card.is_last:
                    break

    def shuffle_unseen(self) -> None:
        """The top card and the last one keep their places."""
        if unseen := self.cards[1:-1]:
            self._shuffler.shuffle(unseen)
            self.cards[1:-1] = unseen
