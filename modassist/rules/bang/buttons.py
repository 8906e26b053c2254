"""One tap for each answer, and on a turn for each useful play."""

from collections.abc import Hashable, Iterable
from itertools import groupby
from typing import Any

from modassist.engine import Question, Viewer
from modassist.errors import listed
from modassist.rules.bang.actions import Drink, Heal
from modassist.rules.bang.answers import Dying, Respond
from modassist.rules.bang.moves import DRAW_NONE, END, HAND, PASS, PLAY_VERBS, Move
from modassist.rules.bang.orders.base import action_of
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.table import BangTable
from modassist.rules.bang.units import Card
from modassist.rules.buttons import Button, Buttons

_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
_MOST_FOR_ONE_CARD = 10
"""With more, the choice of what to pay with is made for the player, who can still edit it."""
_DECLINING = {
    "identity": "Stay who I am",
    "brothers": "Give no life",
    "ranch": "Change no more cards",
}


class CowboyButtons(Buttons[BangTable]):
    player: Cowboy

    def asked(self, question: Question[Any, Any]) -> Question[Any, Any]:
        """While one victim is dying, those who are next are asked about the attack."""
        if isinstance(question, Dying) and question.attack and self.player is not question.player:
            return Respond(self.table, self.player, question.attack, 1)
        return question

    def moves(self, question: Question[Any, Any]) -> Iterable[Move]:
        moves: list[Move] = list(self.asked(question).moves(self.player))
        if question.step == "play":
            moves = [move for move in moves if move.verb not in PLAY_VERBS or self.is_useful(move)]
            alike: dict[Hashable, Move] = {}
            for move in moves:
                alike.setdefault(move._replace(card=move.card and self.card_for_button(move)), move)
            moves = list(alike.values())
        return self._with_few_payments(moves)

    def anytime_moves(self) -> Iterable[Move]:
        moves = self.table.anytime_moves(self.player)
        if self.table.turn is self.player:  # the ability is among the plays
            moves = [move for move in moves if move.verb not in PLAY_VERBS]
        return self._with_few_payments(moves)

    def is_useful(self, move: Move) -> bool:
        """Not a play that heals nobody, nor one that only harms the player's own side."""
        table, player, action, target = (
            self.table,
            self.player,
            action_of(self.player, move),
            move.target,
        )
        if move.verb == "play" and move.card is player.shown:
            return True  # the turn cannot end without it
        if isinstance(action, Drink) and not table.beer_works():
            return False
        if isinstance(action, Drink | Heal):
            if target in (None, player):
                return table.healing(player, 1, player) > 0
            return target is not None and table.shown_life(target) < table.shown_max_life(target)
        if target is player or (target and player.team and target.team is player.team):
            return isinstance(move.pick, Card) and move.pick.kind.turn_check > 0
        return True

    def card_for_button(self, move: Move) -> Card:
        """Copies of a card share a button, unless it matters which one is played."""
        assert move.card
        viewer, table = Viewer.of(self.player), self.table
        known = (each for each in table.living if table.knows_character(viewer, each))
        is_ignored = any(table.is_immune(each, [move.card]) for each in known)
        return move.card if is_ignored or move.card is self.player.shown else move.card.kind.bare

    def _with_few_payments(self, moves: Iterable[Move]) -> list[Move]:
        kept: list[Move] = []
        for _, run in groupby(moves, lambda move: (move.verb, move.card)):
            ways = list(run)
            if len(ways) > _MOST_FOR_ONE_CARD:
                cheapest: dict[Hashable, Move] = {}
                for move in sorted(ways, key=lambda move: sum(map(_is_a_defence, move.cost))):
                    cheapest.setdefault((move.target, move.pick, move.word), move)
                ways = list(cheapest.values())
            kept += ways
        return kept

    def button(self, move: Move) -> Button:
        """Suits are signs, as in the rest of a mail."""
        button = self.in_words(move)
        label, row = button.label, button.row
        for card in (move.card, move.pick, *move.cost):
            if isinstance(card, Card) and card.suit:
                shown = card.text[:-1] + _SIGNS[card.suit]
                label, row = label.replace(card.text, shown), row.replace(card.text, shown)
        return button._replace(label=label, row=row)

    def in_words(self, move: Move) -> Button:
        plain, question = super().button(move), self.table.question
        if move == END:
            return plain._replace(label="End my turn")
        if move == PASS and question and question.step in _DECLINING:
            return plain._replace(label=_DECLINING[question.step])
        if move == PASS and isinstance(question, Respond) and question.attack.stake:
            return plain._replace(label=f"Lose the {question.attack.stake.kind.name}")
        if move == DRAW_NONE:
            return plain._replace(label="Draw nothing, and heal 1")
        if move.verb == "switch" and self.player.spare:
            return plain._replace(label=f"Become {self.player.spare.name}")
        if move == PASS and isinstance(question, Respond | Dying):
            is_dying = isinstance(question, Dying) and question.player is self.player
            return plain._replace(label="Give up, and die" if is_dying else "Take the hit")
        if move.verb not in PLAY_VERBS or not (move.target or move.cost):
            return plain
        what = move.card.text if move.card else "Your ability"
        paying = f"paying {listed(move.cost)}" if move.cost else ""
        if not move.target:
            return plain._replace(row=what, label=paying)
        taken = "" if move.pick is None else ": hand" if move.pick == HAND else f": {move.pick}"
        row = f"{what}, {paying}, at" if paying else f"{what} at"
        return plain._replace(row=row, label=f"{move.target.name}{taken}")


def _is_a_defence(card: Card) -> bool:
    action = card.kind.action
    return action is None or action.saves
