"""Every character. They are dealt from this order, so changing it would change every game."""

from modassist.rules.bang.characters.base import BASE
from modassist.rules.bang.characters.dodge_city import DODGE_CITY

__all__ = ["BASE", "CHARACTERS", "DODGE_CITY"]

CHARACTERS = (*BASE, *DODGE_CITY)
