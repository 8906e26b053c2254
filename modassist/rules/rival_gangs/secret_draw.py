"""How a hidden Jesse, Pedro or Pat is asked for their draw without anybody noticing.

Two cards leave the deck as in any turn, and blanks stand for them in the hand. So all that the
other gang can see is as it would be for any character, and the player cannot peek.
"""

from collections.abc import Sequence

from modassist.errors import IllegalError
from modassist.rules.bang.moves import DRAW_DISCARD, Move
from modassist.rules.bang.questions import HowToDraw, Play, one_of
from modassist.rules.bang.rules import BangRules
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.units import Card, Kind

BLANK = Kind("Face-down card", "Not drawn yet.").copies("AS")[0]


class SecretDraw(Play):
    """The draw, and then the play phase. They are one question, and so share one deadline."""

    def __init__(self, table: BangRules, player: Cowboy) -> None:
        super().__init__(table, player)
        self.step = HowToDraw.step
        self.undecided = True
        self._how = HowToDraw(table, player)
        may_take_discard = DRAW_DISCARD in self._how.moves(player)
        top = table.discards[-1] if may_take_discard else None
        self.face_down = table.off_deck(2)
        self._shuffled_in = None if table.discards else top
        """The discard that Pedro could have taken, if the pretended draw forced a reshuffle."""
        player.hand += [BLANK] * len(self.face_down)
        table.announce_draw(player, len(self.face_down), "turn")

    def pick_up(self) -> Sequence[Card]:
        """Settle on the usual draw: the real cards replace the blanks in the hand."""
        cards, self.face_down, self.undecided = self.face_down, [], False
        for card in cards:
            self.player.hand[self.player.hand.index(BLANK)] = card
        return cards

    def put_back(self) -> None:
        """Undo the pretended draw, once the character is revealed and can choose openly."""
        table, cards = self.table, self.face_down
        self.face_down, self.undecided = [], False
        self.player.hand[:] = [card for card in self.player.hand if card is not BLANK]
        table.deck += reversed(cards)
        if (card := self._shuffled_in) and card in table.deck:
            table.deck.remove(card)
            table.discards.insert(0, card)
        self._shuffled_in = None
        table.tell("draw_taken_back", player=self.player.name, count=len(cards))

    def _draws(self) -> list[Move]:
        moves = self._how.moves(self.player)
        is_back_in_reach = self._shuffled_in in (*self.table.deck, *self.face_down)
        return [*moves, DRAW_DISCARD] if is_back_in_reach and DRAW_DISCARD not in moves else moves

    def is_open(self) -> bool:
        return super().is_open() and (self.step == Play.step or len(self._draws()) > 1)

    def moves(self, player: Cowboy) -> list[Move]:
        return super().moves(player) if self.step == Play.step else self._draws()

    def default(self, player: Cowboy) -> Move:
        return super().default(player) if self.step == Play.step else self._how.default(player)

    def check(self, player: Cowboy, move: Move) -> Move:
        if self.step == Play.step:
            return super().check(player, move)
        if move.verb != "draw":
            raise self.draw_first()
        return move if move in self._draws() else self._how.check(player, move)

    def draw_first(self) -> IllegalError:
        return IllegalError(
            f"You have yet to draw, whatever the post says: as {self.player.ability.name} you"
            f' have a choice. Send {one_of(self._draws())} in private. "draw deck" keeps you'
            ' hidden, and "always draw deck" saves this question in every turn.'
        )
