"""What to send at each step."""

HINTS = {
    "aim": '"aim NAME bang" or "aim NAME click"',
    "redirect": '"redirect NAME" or "pass"',
    "reaim": '"aim NAME"',
    "hide": '"hide" or "stand"',
    "loot": '"take CARD" or "prefer CARD, CARD, best"',
}
