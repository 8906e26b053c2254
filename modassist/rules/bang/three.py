"""The game for three: open roles, and a target for each."""

from collections.abc import Sequence
from types import MappingProxyType

from modassist.engine import Viewer
from modassist.rules.bang.roles import DEPUTY, OUTLAW, RENEGADE
from modassist.rules.bang.setup import Dealer
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.table import BangTable

PLAYERS = 3
REWARD = 3
_TARGETS = {DEPUTY: RENEGADE, OUTLAW: DEPUTY, RENEGADE: OUTLAW}
"""For each role, the role that it must kill."""


class DealerForThree(Dealer):
    vital_role = DEPUTY

    def deal_roles(self) -> None:
        self.share_out(self.table.players, list(_TARGETS), "roles")


class TableForThree(BangTable):
    dealer_type = DealerForThree
    leading_role = DEPUTY
    goals = MappingProxyType(
        {
            role: f"Kill the {target.capitalize()} before anyone else dies, or be the last alive."
            for role, target in _TARGETS.items()
        }
    )
    _killer_of_target: Cowboy | None = None
    """The player who has won by killing their own target as the first death of the game."""

    def knows_role(self, viewer: Viewer, player: Cowboy) -> bool:
        return True

    def target_of(self, player: Cowboy) -> Cowboy | None:
        if self.first_out:
            return None
        return next(each for each in self.players if each.role == _TARGETS[player.role])

    def after_deaths(self, dead: Sequence[Cowboy]) -> None:
        if self.first_out:
            return
        for player in dead:
            if player.killer and _TARGETS[player.killer.role] == player.role:
                self._killer_of_target = player.killer

    def winners_among(self, living: Sequence[Cowboy]) -> list[Cowboy] | None:
        if self._killer_of_target:
            return [self._killer_of_target]
        return None if len(living) > 1 else list(living)

    def reward(self, killer: Cowboy, dead: Cowboy) -> None:
        self.tell("rewarded", player=killer.name, victim=dead.name, role=dead.role)
        self.draw(killer, REWARD, "reward")
