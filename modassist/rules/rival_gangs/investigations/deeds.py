"""What a card can demand. A player who is not bound may do the same thing as a bluff."""

from collections.abc import Callable, Sequence
from itertools import combinations

from modassist.rules.bang import actions, plays
from modassist.rules.bang.moves import Move
from modassist.rules.bang.rules import BangRules
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.units import BLUE, GREEN, SUITS, Action, Card

Fits = Callable[[str, Card | None, Action], bool]
"""Whether a play counts: by its verb, its card, and what it does."""
Allows = Callable[[Move], bool]


class Conduct:
    """What a player has done since drawing the card."""

    def __init__(self) -> None:
        self.plays: list[tuple[str, Card | None, Action]] = []
        self.life_gained = 0


class Deed:
    about_green = False

    def __init__(self, text: str) -> None:
        self.text = text

    def is_done(self, conduct: Conduct) -> bool:
        raise NotImplementedError

    def is_possible(self, table: BangRules, player: Cowboy) -> bool:
        """Whether the player could do all of it now, with what they have."""
        raise NotImplementedError

    def moves(self, table: BangRules, player: Cowboy, conduct: Conduct, may: Allows) -> list[Move]:
        """The legal moves that help to do it, and that pass the test `may`."""
        return []

    def happen(self, table: BangRules, player: Cowboy) -> None:
        """Make it happen, if it is something that needs no move, such as gaining life."""


class GainLife(Deed):
    def is_done(self, conduct: Conduct) -> bool:
        return conduct.life_gained > 0

    def is_possible(self, table: BangRules, player: Cowboy) -> bool:
        return player.life < player.max_life

    def happen(self, table: BangRules, player: Cowboy) -> None:
        # Never above the character's life, which would tell a Leader from a Lackie.
        if self.is_possible(table, player):
            table.heal(player, 1, player, "investigation")


class Plays(Deed):
    """Some number of plays of one sort."""

    def __init__(self, text: str, fits: Fits, times: int = 1, *, about_green: bool = False) -> None:
        super().__init__(text)
        self._fits, self._times = fits, times
        self.about_green = about_green

    def _left(self, conduct: Conduct) -> int:
        return self._times - sum(self._fits(*play) for play in conduct.plays)

    def is_done(self, conduct: Conduct) -> bool:
        return self._left(conduct) <= 0

    def _sources(self, table: BangRules, player: Cowboy) -> list[tuple[str, Card | None, Action]]:
        return [
            (verb, card, action)
            for verb, card in plays.sources(player)
            if (action := plays.action_of(player, verb, card))
            and self._fits(verb, card, action)
            and plays.moves_with(table, player, verb, card)
        ]

    def is_possible(self, table: BangRules, player: Cowboy) -> bool:
        copies = [
            (verb, card, action)
            for verb, card, action in self._sources(table, player)
            for _ in range(player.hand.count(card) if card and verb == "play" else 1)
        ]
        return any(_go_together(player, some) for some in combinations(copies, self._times))

    def moves(self, table: BangRules, player: Cowboy, conduct: Conduct, may: Allows) -> list[Move]:
        ways = {
            source: list(filter(may, plays.moves_with(table, player, *source[:2])))
            for source in self._sources(table, player)
        }
        sources = [source for source, moves in ways.items() if moves]
        moves = [move for source in sources for move in ways[source]]
        # The first of two plays may not be paid for with the only card that could be the second.
        left = self._left(conduct)
        return [move for move in moves if _remaining(sources, move) >= left] or moves


def _remaining(sources: Sequence[tuple[str, Card | None, Action]], move: Move) -> int:
    return sum(card not in move.cost for _, card, _ in sources)


def _go_together(player: Cowboy, some: Sequence[tuple[str, Card | None, Action]]) -> bool:
    """Whether plays that are each legal now can all be made: cards must last, and limits hold."""
    bangs = sum(isinstance(action, actions.Bang) for _, _, action in some)
    perks = (player.ability, *(card.kind for card in player.table))
    put_down = [
        card.kind for _, card, action in some if card and isinstance(action, actions.PutDown)
    ]
    return (
        sum((verb == "play") + action.cost for verb, _, action in some) <= len(player.hand)
        and (bangs < 2 or any(each.lifts_bang_limit for each in perks))
        and len(set(put_down)) == len(put_down)
    )


def _attacks(verb: str, card: Card | None, action: Action) -> bool:
    return action.attacks


def _from_hand(verb: str, card: Card | None, action: Action) -> bool:
    return verb == "play"


def _doing(*sorts: type[Action]) -> Fits:
    return lambda verb, card, action: isinstance(action, sorts)


def _with_border(border: str) -> Fits:
    return lambda verb, card, action: verb == "play" and bool(card and card.kind.border == border)


def _of_suit(suit: str) -> Fits:
    return lambda verb, card, action: verb == "play" and bool(card and card.suit == suit)


DEEDS: dict[str, Deed] = {
    "gain life": GainLife("gain 1 life"),
    "attack": Plays("attack", _attacks),
    "attack twice": Plays("attack twice", _attacks, 2),
    "bang": Plays("fire a BANG! card", _doing(actions.Bang)),
    "rob": Plays("take or discard a player's card", _doing(actions.Rob, actions.Brawl)),
    "draw more": Plays("play for more cards", _doing(actions.Draw, actions.OpenStore)),
    "play two": Plays("play two cards", _from_hand, 2),
    "play three": Plays("play three cards", _from_hand, 3),
    "play blue": Plays("play a blue card", _with_border(BLUE)),
    "play green": Plays("put down a green card", _with_border(GREEN), about_green=True),
    "use green": Plays(
        "use a green card that you have in play",
        lambda verb, card, action: verb == "use",
        about_green=True,
    ),
    **{
        f"play {name}": Plays(f"play a {name[:-1]}", _of_suit(suit)) for suit, name in SUITS.items()
    },
}
