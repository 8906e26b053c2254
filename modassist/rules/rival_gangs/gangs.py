"""The gangs and their roles: the life in reserve, the Thug's death, and who wins."""

from collections.abc import Sequence

from modassist.engine import Deal, Flow, Team, Viewer
from modassist.rules.bang.state import Cowboy
from modassist.rules.rival_gangs import bequest
from modassist.rules.rival_gangs.masks import MaskedTable
from modassist.rules.rival_gangs.roles import GOALS, LEADER, THUG

THUG_REWARD = 3


class GangTable(MaskedTable):
    goals = GOALS

    def __init__(self, deal: Deal) -> None:
        self.reserves: set[Cowboy] = set()
        """Who still has a life in reserve: the Leader's hidden life, or the Lackie's Beer."""
        self.used_reserve: set[Cowboy] = set()
        """Whom that life has saved, which everybody knows."""
        self.seen_above_max_life: set[Cowboy] = set()
        """Who has been seen to heal above their character's life, as only a Leader can."""
        super().__init__(deal)

    def members(self, gang: Team | None) -> list[Cowboy]:
        """In the order of `[[players]]`, the dead included."""
        return [player for player in self.players if player.team is gang]

    def rivals(self, player: Cowboy) -> list[Cowboy]:
        return [other for other in self.living if other.team is not player.team]

    def knows_role(self, viewer: Viewer, player: Cowboy) -> bool:
        return not player.alive or viewer.knows(player.team)

    def note_evidence(self, player: Cowboy) -> None:
        """Make sure that the other gang gets a message, since it knows more about this player."""
        rivals = tuple(gang for gang in self.teams if gang is not player.team)
        self.tell("evidence", rivals, player=player.name)

    # The life in reserve. It is kept out of `life` and `max_life`, so those cannot give it away.

    def save_before_beer(self, player: Cowboy) -> None:
        super().save_before_beer(player)
        if player in self.reserves:
            self.reserves.remove(player)
            self.used_reserve.add(player)
            player.life += 1
            self.tell("spared", player=player.name, life=self.shown_life(player))
            self.note_evidence(player)

    def heal_ceiling(self, player: Cowboy, by: Cowboy | None) -> int:
        """A Leader who has used the hidden life may heal to one more, though not by others."""
        has_grown = player.role == LEADER and player in self.used_reserve and by in (player, None)
        return player.max_life + 1 if has_grown else player.max_life

    def heal(self, player: Cowboy, amount: int, by: Cowboy, why: str) -> None:
        super().heal(player, amount, by, why)
        if player.life > player.max_life and player not in self.seen_above_max_life:
            self.seen_above_max_life.add(player)
            self.note_evidence(player)

    # Deaths.

    def winners_among(self, living: Sequence[Cowboy]) -> list[Cowboy] | None:
        leading = (LEADER, THUG) if self.deal.options["thug_succeeds"] else (LEADER,)
        standing = {player.team for player in living if player.role in leading}
        if len(standing) == len(self.teams):
            return None
        return [player for player in self.players if player.team in standing]

    def after_deaths(self, dead: Sequence[Cowboy]) -> None:
        super().after_deaths(dead)
        if self.winners_among(self.living) is None:
            for player in dead:
                if player.role == LEADER:
                    self._promote_thug(player.team)

    def _promote_thug(self, gang: Team | None) -> None:
        """The other gang learns that there is a new Leader, but not who it is."""
        assert gang
        thug = next(each for each in self.members(gang) if each.role == THUG)
        thug.role = LEADER
        self.tell("succession", gang=gang.name)
        self.tell("promoted", (gang,), player=thug.name)

    def pass_on_cards(self, dead: Cowboy) -> Flow[None]:
        return bequest.hand_out(self, dead) if dead.role == THUG else super().pass_on_cards(dead)

    def reward(self, killer: Cowboy, dead: Cowboy) -> None:
        if dead.role == THUG and killer.team is not dead.team:
            self.tell("rewarded", player=killer.name, victim=dead.name, role=dead.role)
            self.draw(killer, THUG_REWARD, "reward")
