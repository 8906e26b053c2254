"""The robbers and the loot: what there is, and who may see it."""

from abc import ABC
from collections import Counter

from modassist.engine import Deal, Player, Table, View, Viewer
from modassist.rules.cash_n_guns import loot

ROUNDS = 8
LOOT_PER_ROUND = 8
FATAL_WOUNDS = 3
BANG, CLICK = "bang", "click"


class Robber(Player):
    def __init__(self, seat: int, name: str) -> None:
        super().__init__(seat, name)
        self.wounds = 0
        self.alive = True
        self.hand = Counter({BANG: 0, CLICK: 0})
        self.shown = Counter({BANG: 0, CLICK: 0})
        """The cards that everyone has seen them use."""
        self.loot: list[str] = []
        self.bonus = 0
        self.target: Robber | None = None
        self.card: str | None = None
        """What this round's gun is loaded with."""
        self.standing = False
        """Has come through this round's shoot-out unhurt, and shares the loot."""

    @property
    def playing(self) -> bool:
        return self.alive and not self.dropped

    @property
    def worth(self) -> int:
        return loot.worth(self.loot) + self.bonus


class Warehouse(Table[Robber], ABC):
    """The state of a game."""

    godfather: Robber

    def __init__(self, deal: Deal) -> None:
        super().__init__(deal, (Robber(seat, name) for seat, name in enumerate(deal.names)))
        self.shuffler = deal.chance.stream("loot")
        self.deck: list[str] = []
        """Top first."""
        self.on_offer: list[str] = []
        self.discards: list[str] = []
        self.heir: Robber | None = None
        """Who has taken the Godfather card, and is Godfather from the next round on."""
        self.pickers: list[Robber] = []
        """The picking order, from whoever is next."""

    def living(self) -> list[Robber]:
        return [player for player in self.players if player.alive]

    def clockwise_from(self, first: Robber) -> list[Robber]:
        return self.players[first.seat :] + self.players[: first.seat]

    def targets_for(self, player: Robber) -> list[Robber]:
        """The other living players, clockwise."""
        return [other for other in self.clockwise_from(player)[1:] if other.alive]

    def guns_on(self, player: Robber) -> list[Robber]:
        return [other for other in self.players if other.playing and other.target is player]

    def view(self, viewer: Viewer) -> View:
        return {"godfather": self.godfather.name, "table": list(self.on_offer)}

    def player_view(self, player: Robber, viewer: Viewer) -> View:
        known = viewer.knows(player)
        return {
            "alive": player.alive,
            "wounds": player.wounds,
            "loot": list(player.loot),
            "worth": player.worth,
            "bang": player.hand[BANG] if known else None,
            "click": player.hand[CLICK] if known else None,
            "target": player.target.name if player.target else None,
            "card": player.card if known else None,
            "standing": player.standing,
            "dropped": player.dropped,
        }

    def details(self, viewer: Viewer) -> View:
        return {
            "rounds": ROUNDS,
            "heir": self.heir.name if self.heir else None,
            "pickers": [player.name for player in self.pickers if player.playing],
            "guns": {each.name: [gun.name for gun in self.guns_on(each)] for each in self.players},
            "shown": {each.name: dict(each.shown) for each in self.players},
            "paintings_worth": list(loot.PAINTINGS_WORTH),
        }
