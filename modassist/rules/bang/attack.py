"""An attack in progress."""

from collections.abc import Sequence

from modassist.rules.bang.moves import Move
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.units import A_BANG, A_MISSED, Card

SHOT, INDIANS, DUEL = "shot", "indians", "duel"


class Attack:
    def __init__(
        self,
        kind: str,
        player: Cowboy | None,
        name: str,
        cards: Sequence[Card] = (),
        needed: int = 1,
    ) -> None:
        self.kind = kind
        self.player = player
        """None if it comes from an event."""
        self.name = name
        self.cards = cards
        """Those whose suits it has."""
        self.calls_for = A_MISSED if kind == SHOT else A_BANG
        self.needed = needed
        """How many answers it takes to stop it."""
        self.later: list[Cowboy] = []
        """Those whom it has yet to reach."""
        self.duellists: Sequence[Cowboy] = ()
        self.repeats = False
        """It may come at one player again and again."""
        self.stake: Card | None = None
        """The table card that it would cost, in place of a life."""

    @classmethod
    def by(cls, kind: str, player: Cowboy, move: Move, needed: int = 1) -> "Attack":
        return cls(kind, player, source_name(player, move), cards_of(move), needed)

    def is_on(self) -> bool:
        """A Duel is off once the moderator has dropped either side."""
        return not self.duellists or all(player.alive for player in self.duellists)


def source_name(player: Cowboy, move: Move) -> str:
    """The name of the card, or of the character whose ability it is."""
    return move.card.kind.name if move.card else player.ability.name


def cards_of(move: Move) -> Sequence[Card]:
    """The cards whose suits the move has."""
    return (move.card,) if move.card else move.cost
