"""What the moderator is shown: what to send at each step, and the rows of `status`."""

from modassist.engine import View
from modassist.rules.cash_n_guns.loot import BY_PREFERENCE

HINTS = {
    "aim": '"aim NAME bang" or "aim NAME click"',
    "redirect": '"redirect NAME" or "pass"',
    "reaim": '"aim NAME"',
    "hide": '"hide" or "stand"',
    "loot": '"take CARD" or "prefer CARD, CARD, best"',
}


def row_of(player: View, step: str) -> View:
    """A column that is None for everyone is not shown."""
    alive, splitting = player["alive"], step == "loot"
    aiming = alive and step in ("aim", "redirect", "reaim", "hide")
    shows_hand = alive and player["bang"] is not None
    wounds = f"{player['wounds']} of 3" if alive else "dead"
    return {
        "wounds": "left" if player["dropped"] else wounds,
        "worth": f"${player['worth']:,}",
        "target": player["target"] if aiming else None,
        "card": player["card"] if aiming else None,
        "picking": player["standing"] if alive and splitting else None,
        "hand": f"{player['bang']} BANG, {player['click']} CLICK" if shows_hand else None,
        "loot": sorted(player["loot"], key=BY_PREFERENCE.index),
    }
