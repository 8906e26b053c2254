"""What happened, and who may know it."""

from typing import Any, NamedTuple, TypeAlias

from modassist.engine.players import Player, Team

Audience: TypeAlias = tuple[Player | Team, ...] | None
"""Those who are told. `None` is everybody; the empty tuple is the moderator alone."""


class Event(NamedTuple):
    kind: str
    audience: Audience
    facts: dict[str, Any]
    """Plain values that never change afterwards: templates get them as they are."""


class Viewer(NamedTuple):
    """Whose eyes a view is for: the public, a player, a team or the moderator."""

    player: Player | None = None
    team: Team | None = None
    sees_all: bool = False

    @classmethod
    def of(cls, who: Player | Team) -> "Viewer":
        return cls(team=who) if isinstance(who, Team) else cls(who, who.team)

    def knows(self, owner: Player | Team | None) -> bool:
        """May this viewer know what is secret to `owner`?"""
        return self.sees_all or (owner is not None and owner in (self.player, self.team))

    def hears(self, event: Event) -> bool:
        return event.audience is None or self.sees_all or any(map(self.knows, event.audience))


PUBLIC = Viewer()
MODERATOR = Viewer(sees_all=True)
