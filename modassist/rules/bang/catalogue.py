"""All that is in the base game and its expansions."""

from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from typing import Any

from modassist.rules.bang import cards, characters, expansions
from modassist.rules.bang.expansion import Expansion
from modassist.rules.bang.units import Card, Character, Modifier

BASE = Expansion("BANG!", "", "", cards=cards.BASE, characters=characters.BASE, most_players=7)

# By name, so that a new one changes neither the order of the others nor a game without it.
EXPANSIONS: tuple[Expansion, ...] = tuple(
    import_module(f"{expansions.__name__}.{path.stem}").EXPANSION
    for path in sorted(Path(expansions.__file__).parent.glob("[a-z]*.py"))
)

_BOXES = (BASE, *EXPANSIONS)
KINDS = tuple(dict.fromkeys(card.kind for box in _BOXES for card in box.cards))
CHARACTERS = tuple(character for box in _BOXES for character in box.characters)
MODIFIERS = tuple(modifier for box in _BOXES for modifier in box.modifiers)


def boxes_for(options: Mapping[str, Any]) -> list[Expansion]:
    """The base game, and the expansions that are switched on."""
    return [BASE, *(box for box in EXPANSIONS if options.get(box.option))]


def full_deck(options: Mapping[str, Any]) -> list[Card]:
    return [card for box in boxes_for(options) for card in box.cards]


def box_of(unit: Card | Character | Modifier) -> Expansion:
    """The first that has it. A card may be a bare name."""
    return next(
        box
        for box in _BOXES
        if unit in (*box.characters, *box.modifiers, *box.cards)
        or any(unit is card.kind.bare for card in box.cards)
    )
