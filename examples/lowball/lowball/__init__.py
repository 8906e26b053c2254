"""Lowball: everyone bids in secret, and the lowest bid that nobody shares wins a secret prize."""

from collections import Counter
from pathlib import Path
from types import MappingProxyType

from modassist.engine import Deal, Flow, Option, Player, Question, Section, Table, View, Viewer
from modassist.rules import Ruleset

BIDS = {f"bid {number}": number for number in range(1, 6)}


class Bidder(Player):
    gold = 0


class Bid(Question[Bidder, str]):
    step = "bid"
    together = True

    def __init__(self, players: list[Bidder]) -> None:
        self.players = players

    def awaited(self) -> list[Bidder]:
        return self.players

    def moves(self, player: Bidder) -> list[str]:
        return list(BIDS)


class Auction(Table[Bidder]):
    def __init__(self, deal: Deal) -> None:
        super().__init__(deal, (Bidder(seat, name) for seat, name in enumerate(deal.names)))
        Section(deal.setup, ("setup",), known=())
        self.prizes = deal.chance.stream("prizes")

    def play(self) -> Flow[None]:
        while True:
            answers = yield Bid(self.players)
            self.award({player: BIDS[answers[player]] for player in self.players})
            if self.round >= self.deal.options["rounds"]:
                most = max(player.gold for player in self.players)
                self.finish(player for player in self.players if player.gold == most)
            self.round += 1

    def award(self, bids: dict[Bidder, int]) -> None:
        counts = Counter(bids.values())
        alone = [player for player, bid in bids.items() if counts[bid] == 1]
        winner = min(alone, key=bids.__getitem__, default=None)
        shown = {player.name: bid for player, bid in bids.items()}
        self.tell("bids", bids=shown, winner=winner.name if winner else None)
        if winner:
            prize = 1 + self.prizes.below(10)
            winner.gold += prize
            self.tell("prize", (winner,), gold=prize)

    def player_view(self, player: Bidder, viewer: Viewer) -> View:
        return {"gold": player.gold if self.over or viewer.knows(player) else None}


class Lowball(Ruleset[Auction]):
    name = "lowball"
    title = "Lowball"
    player_counts = range(3, 9)
    options = MappingProxyType({"rounds": Option(3, "How many prizes there are.", most=20)})
    templates = (Path(__file__).parent / "lowball",)

    def table(self, deal: Deal) -> Auction:
        return Auction(deal)


RULESET = Lowball()
