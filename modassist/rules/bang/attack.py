"""An attack in progress."""

from collections.abc import Sequence

from modassist.rules.bang.moves import Move
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.units import A_BANG, A_MISSED, Card

SHOT, INDIANS, DUEL = "shot", "indians", "duel"


class Attack:
    def __init__(self, kind: str, player: Cowboy, move: Move, needed: int = 1) -> None:
        self.kind = kind
        self.player = player
        self.name = source_name(player, move)
        self.cards = cards_of(move)
        self.calls_for = A_MISSED if kind == SHOT else A_BANG
        self.needed = needed
        """How many answers it takes to stop it."""
        self.later: list[Cowboy] = []
        """Those whom it has yet to reach."""
        self.duellists: Sequence[Cowboy] = ()

    def is_on(self) -> bool:
        """A Duel is off once the moderator has dropped either side."""
        return all(player.alive for player in self.duellists)


def source_name(player: Cowboy, move: Move) -> str:
    """The name of the card, or of the character whose ability it is."""
    return move.card.kind.name if move.card else player.ability.name


def cards_of(move: Move) -> Sequence[Card]:
    """The cards whose suits the move has."""
    return (move.card,) if move.card else move.cost
