"""Who is on which side, judged from whom they have harmed."""

from modassist.engine import Viewer
from modassist.rules.bang import roles
from modassist.rules.bang.rules import BangRules
from modassist.rules.bang.state import Cowboy

_KIND_CARDS = ("Tequila",)
_NOTED = frozenset(("played", "eliminated", "returned", "ghost_left"))


class Suspicion:
    """A variant with other sides overrides `rank_foes` and `protege`."""

    def __init__(self, table: BangRules, player: Cowboy) -> None:
        self.table = table
        self.player = player
        self.lawlessness = dict.fromkeys(table.players, 0)
        """Above 0 for those who act against the Sheriff, and below for those who help."""
        self._heard = 0
        self._foes: list[Cowboy] | None = None
        viewer = Viewer.of(player)
        known = (each for each in table.players if table.knows_role(viewer, each))
        self.sheriff = next((each for each in known if each.role == roles.SHERIFF), None)

    def foes(self) -> list[Cowboy]:
        """Whom the bot is willing to harm, worst first."""
        events = self.table.events
        for kind, audience, facts in [each for each in events[self._heard :] if each[0] in _NOTED]:
            if kind != "played":
                self._foes = None
            elif facts["target"] and audience is None and facts["name"] not in _KIND_CARDS:
                self._note(facts["player"], facts["target"])
        self._heard = len(events)
        if self._foes is None:
            self._foes = self.rank_foes()
        return self._foes

    def _note(self, name: str, target_name: str) -> None:
        player, target = self.table.roster.get(name), self.table.roster.get(target_name)
        if not player or not target or player is target or player is self.sheriff:
            return
        if target is self.sheriff:
            self.lawlessness[player] += 3
        elif self.lawlessness[target] > 0:
            self.lawlessness[player] -= 1
        else:
            return
        self._foes = None

    def rank_foes(self) -> list[Cowboy]:
        player, score = self.player, self.lawlessness
        if not self.sheriff:  # three play, and every role is open
            target = self.table.target_of(player)
            return [target] if target else self.table.after(player)
        others = [each for each in self.table.after(player) if each is not self.sheriff]
        others.sort(key=score.__getitem__, reverse=player.role != roles.OUTLAW)
        sheriff = [self.sheriff] if self.sheriff and self.sheriff is not player else []
        if player.role == roles.RENEGADE:
            return others or sheriff
        side = roles.OUTLAW if player.role == roles.OUTLAW else roles.DEPUTY
        sign = 1 if side == roles.OUTLAW else -1
        for _ in range(self._still_alive(side) - (player.role == side)):
            if others and score[others[-1]] * sign > 0:
                others.pop()  # a likely friend
        return sheriff + others if side == roles.OUTLAW else others

    def _still_alive(self, role: str) -> int:
        """The roles in the game are known from its size, and those of the dead are shown."""
        players = self.table.players
        dead = sum(not each.alive and each.role == role for each in players)
        return roles.for_players(len(players)).count(role) - dead

    def protege(self) -> Cowboy | None:
        """The other player whose death would lose the game, if there is one."""
        role = self.player.role
        guards = role == roles.DEPUTY or (role == roles.RENEGADE and len(self.table.living) > 2)
        return self.sheriff if guards else None
