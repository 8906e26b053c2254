"""The four roles: how many there are of each, and who wins."""

from collections.abc import Sequence

from modassist.rules.bang.state import Cowboy

SHERIFF, DEPUTY, OUTLAW, RENEGADE = "sheriff", "deputy", "outlaw", "renegade"

# A game of N players has the first N.
_IN_ORDER = (SHERIFF, OUTLAW, OUTLAW, RENEGADE, DEPUTY, OUTLAW, DEPUTY, RENEGADE)

GOALS = {
    SHERIFF: "Stay alive until every Outlaw and Renegade is dead.",
    DEPUTY: "Keep the Sheriff alive until every Outlaw and Renegade is dead.",
    OUTLAW: "Kill the Sheriff.",
    RENEGADE: "Be the last one alive, so the Sheriff must die last.",
}


def for_players(count: int) -> list[str]:
    return list(_IN_ORDER[:count])


def winners(players: Sequence[Cowboy], living: Sequence[Cowboy]) -> list[Cowboy] | None:
    """Who has won if only these are alive; None if the game goes on."""
    left = [player.role for player in living]
    if SHERIFF in left:
        if OUTLAW in left or RENEGADE in left:
            return None
        return [player for player in players if player.role in (SHERIFF, DEPUTY)]
    if left == [RENEGADE]:
        return list(living)
    return [player for player in players if player.role == OUTLAW]
