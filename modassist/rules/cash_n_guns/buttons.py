"""One tap for each answer, with loot in words."""

from modassist.rules.buttons import Button, Buttons
from modassist.rules.cash_n_guns import loot
from modassist.rules.cash_n_guns.moves import HEAL, PASS, Move
from modassist.rules.cash_n_guns.state import Warehouse

_LOOT = {
    **{card: f"${value:,} bill" for card, value in loot.BILLS.items()},
    **{card: f"${value:,} diamond" for card, value in loot.DIAMONDS.items()},
    loot.FIRST_AID: "first aid kit",
    loot.GODFATHER: "Godfather card",
}
_LABELS = {PASS: "Leave the aims", HEAL: "Use a first aid kit"}


class RobberButtons(Buttons[Warehouse]):
    def button(self, move: Move) -> Button:
        plain = super().button(move)
        if move.target:
            aim = f"{move.card.upper()} at" if move.card else "Your new target"
            row = "Who must aim elsewhere" if move.verb == "redirect" else aim
            return plain._replace(row=row, label=move.target.name)
        if move.card:
            return plain._replace(row="Your pick", label=_LOOT.get(move.card, move.card))
        return plain._replace(label=_LABELS.get(move, plain.label))
