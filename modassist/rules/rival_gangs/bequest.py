"""A dead Thug hands out his cards."""

from modassist.engine import Flow, View, Viewer, ask
from modassist.errors import IllegalError, listed
from modassist.rules.bang import death
from modassist.rules.bang.moves import Move
from modassist.rules.bang.questions import AskOne, wrong_step
from modassist.rules.bang.rules import BangRules
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.units import Card, texts
from modassist.rules.rival_gangs.moves import Gift


class Give(AskOne):
    step = "give"

    def cards(self) -> list[Card]:
        return self.player.hand + self.player.table

    def mates(self) -> list[Cowboy]:
        thug = self.player
        return [each for each in death.onlookers(self.table, thug) if each.team is thug.team]

    def is_open(self) -> bool:
        return bool(self.cards()) and len(self.mates()) > 1

    @property
    def topic(self) -> object:
        return self

    def moves(self, player: Cowboy) -> list[Move]:
        return [
            Gift.of(card, mate) for card in dict.fromkeys(self.cards()) for mate in self.mates()
        ]

    def default(self, player: Cowboy) -> Move:
        """To the smallest hand, which is public. To favour the Leader would show who that is."""
        return Gift.of(self.cards()[0], min(self.mates(), key=lambda mate: len(mate.hand)))

    def check(self, player: Cowboy, move: Move) -> Move:
        if move.verb != "give" or move.card is None or move.target is None:
            raise wrong_step(move, f'"give CARD to NAME", as in "{self.default(player)}"')
        if move.target not in self.mates():
            names = listed((mate.name for mate in self.mates()), "or")
            raise IllegalError(f"Your cards go to your living gang mates: {names}.")
        if not (card := move.card.among(self.cards())):
            raise IllegalError(f"You have no {move.card}. You have {listed(self.cards())}.")
        return Gift.of(card, move.target)

    def details(self, viewer: Viewer) -> View:
        return {
            **super().details(viewer),
            "count": len(self.cards()),
            "mates": [mate.name for mate in self.mates()],
        }


def hand_out(table: BangRules, thug: Cowboy) -> Flow[None]:
    """Vulture Sam comes first, and the Thug then draws as many cards as Sam took."""
    question = Give(table, thug)
    before = len(question.cards())
    yield from death.inherit(table, thug)
    if taken := before - len(question.cards()):
        table.draw(thug, taken, "bequest")
    while move := (yield from ask(question)):
        assert move.card and move.target
        if move.card in thug.hand:
            _give(table, thug, move.target, hidden=[move.card], shown=[])
        else:
            _give(table, thug, move.target, hidden=[], shown=[move.card])
    if question.cards() and (mates := question.mates()):
        _give(table, thug, mates[0], hidden=list(thug.hand), shown=list(thug.table))
    table.discard_all(thug, "death")


def _give(
    table: BangRules, thug: Cowboy, mate: Cowboy, *, hidden: list[Card], shown: list[Card]
) -> None:
    for place, cards in ((thug.hand, hidden), (thug.table, shown)):
        for card in cards:
            place.remove(card)
    table.tell(
        "bequeathed", player=thug.name, target=mate.name, hand_count=len(hidden), cards=texts(shown)
    )
    table.gain(mate, hidden, "bequest")
    mate.hand += shown
