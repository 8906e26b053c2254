"""Before the first turn: the conference, the seats, and the check for who starts."""

from collections.abc import Sequence
from itertools import chain, permutations

from modassist.engine import Flow, Question, View, Viewer
from modassist.errors import IllegalError, listed
from modassist.rules.bang.moves import Move
from modassist.rules.bang.questions import wrong_step
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.units import RANKS, Card
from modassist.rules.rival_gangs.gangs import GangTable
from modassist.rules.rival_gangs.moves import READY, Seating

DEALT, GANGS, ZIGZAG = SEATINGS = ("dealt", "gangs", "zigzag")
_SUITS_UPWARDS = "CDHS"


def take_seats(table: GangTable, first: Sequence[Cowboy], second: Sequence[Cowboy]) -> None:
    """Seat the two gangs, each in the order given."""
    seating = table.deal.options["seating"]
    if seating == GANGS:
        table.arrange([*first, *second], [*first, *second])
    elif seating == ZIGZAG:
        table.arrange([*first, *reversed(second)], [*chain(*zip(first, second, strict=True))])


class Confer(Question[Cowboy, Move]):
    step = "confer"
    together = True

    def __init__(self, table: GangTable) -> None:
        self.table = table
        self.may_reorder: bool = table.deal.options["seating"] != DEALT

    def awaited(self) -> list[Cowboy]:
        gangs = map(self.table.members, self.table.teams)
        return [next(each for each in members if each.alive) for members in gangs]

    def moves(self, player: Cowboy) -> list[Move]:
        orders = permutations(self.table.members(player.team)) if self.may_reorder else ()
        return [READY, *map(Seating.of, orders)]

    def check(self, player: Cowboy, move: Move) -> Move:
        if move in self.moves(player):
            return move
        members = self.table.members(player.team)
        example = f'"{Seating.of(members[::-1])}"'
        if move.verb != "seat":
            raise wrong_step(move, f'"ready", or {example}' if self.may_reorder else '"ready"')
        if not self.may_reorder:
            raise IllegalError('In this game the seats stay as they were dealt. Send "ready".')
        names = listed(member.name for member in members)
        raise IllegalError(f"Name {names} once each, in the order that you want, as in {example}.")

    def details(self, viewer: Viewer) -> View:
        return {"player": None, "may_reorder": self.may_reorder}


def confer(table: GangTable) -> Flow[None]:
    answers = yield Confer(table)
    chosen = {each.team: move.members for each, move in answers.items() if move != READY}
    take_seats(table, *(chosen.get(gang) or table.members(gang) for gang in table.teams))
    table.tell(
        "seated",
        circle=[player.name for player in table.circle],
        order=[player.name for player in table.order],
    )


def check_for_first(table: GangTable) -> None:
    """The highest card starts. Only identical cards can tie, and their holders check again."""
    players = table.living
    while len(players) > 1:
        cards: dict[Cowboy, Card] = {}
        for player in players:
            for card in table.off_deck(1):
                cards[player] = card
                table.discards.append(card)
        best = max(map(_value, cards.values()), default=None)
        tied = [player for player, card in cards.items() if _value(card) == best]
        # A setup can leave so few cards that checking again would never break the tie.
        spare = {_value(card) for card in table.deck + table.discards}
        players = tied if len(spare) > 1 else players[:1]
        table.tell(
            "checked_for_first",
            cards={player.name: card.text for player, card in cards.items()},
            best=[player.name for player in players],
        )
    table.first = table.turn = players[0]


def _value(card: Card) -> tuple[int, int]:
    return RANKS.index(card.rank), _SUITS_UPWARDS.index(card.suit)
