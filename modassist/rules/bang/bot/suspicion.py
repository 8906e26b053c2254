"""Who is on which side, judged from whom they have harmed."""

from weakref import WeakKeyDictionary

from modassist.rules.bang import roles
from modassist.rules.bang.rules import BangRules
from modassist.rules.bang.state import Cowboy

_FRIENDLY_CARDS = ("Tequila",)
_COMINGS_AND_GOINGS = frozenset(("eliminated", "returned", "ghost_left"))


class Reputations:
    """What the public events say of each player. It is the same for every bot at a table."""

    def __init__(self, table: BangRules) -> None:
        self.lawlessness = dict.fromkeys(table.players, 0)
        """Above 0 for those who act against the Sheriff, and below for those who help."""
        self.sheriff = next((each for each in table.players if each.role == roles.SHERIFF), None)
        self.foes: dict[Cowboy, list[Cowboy]] = {}
        """Each bot's ranking, kept until a score changes or somebody dies or returns."""
        self._heard = 0

    def catch_up(self, table: BangRules) -> None:
        for kind, _, facts in table.events[self._heard :]:
            if kind == "played":
                if facts["target"] and facts["name"] not in _FRIENDLY_CARDS:
                    self._note(table.roster.get(facts["player"]), table.roster.get(facts["target"]))
            elif kind in _COMINGS_AND_GOINGS:
                self.foes.clear()
        self._heard = len(table.events)

    def _note(self, player: Cowboy | None, target: Cowboy | None) -> None:
        if not player or not target or player is target or player is self.sheriff:
            return
        if target is self.sheriff:
            self.lawlessness[player] += 3
        elif self.lawlessness[target] > 0:
            self.lawlessness[player] -= 1
        else:
            return
        self.foes.clear()


_REPUTATIONS: WeakKeyDictionary[BangRules, Reputations] = WeakKeyDictionary()


class Suspicion:
    """A variant with other sides overrides `foes` and `protege`."""

    def __init__(self, table: BangRules, player: Cowboy) -> None:
        self.table = table
        self.player = player
        if table not in _REPUTATIONS:
            _REPUTATIONS[table] = Reputations(table)
        self._known = _REPUTATIONS[table]
        self.sheriff = self._known.sheriff

    def foes(self) -> list[Cowboy]:
        """Whom the bot is willing to harm, worst first."""
        known = self._known
        known.catch_up(self.table)
        if self.player not in known.foes:
            known.foes[self.player] = self._rank_foes()
        return known.foes[self.player]

    def _rank_foes(self) -> list[Cowboy]:
        player, score = self.player, self._known.lawlessness
        if not self.sheriff:  # three play, and every role is open
            target = self.table.target_of(player)
            return [target] if target else self.table.after(player)
        others = [each for each in self.table.after(player) if each is not self.sheriff]
        others.sort(key=score.__getitem__, reverse=player.role != roles.OUTLAW)
        sheriff = [self.sheriff] if self.sheriff is not player else []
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
        dead = [each.role for each in players if not each.alive].count(role)
        return roles.for_players(len(players)).count(role) - dead

    def protege(self) -> Cowboy | None:
        """The other player whose death would lose the game, if there is one."""
        role = self.player.role
        guards = role == roles.DEPUTY or (role == roles.RENEGADE and len(self.table.living) > 2)
        return self.sheriff if guards else None
