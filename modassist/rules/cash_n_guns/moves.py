"""The moves, and their notation."""

from typing import NamedTuple

from modassist.engine import Words
from modassist.errors import UnreadableError, did_you_mean
from modassist.rules.cash_n_guns import loot
from modassist.rules.cash_n_guns.state import BANG, CLICK, Robber

VERBS = ("aim", "redirect", "pass", "hide", "stand", "take", "heal")


class Move(NamedTuple):
    verb: str
    target: Robber | None = None
    card: str | None = None

    def __str__(self) -> str:
        return " ".join(str(part) for part in self if part is not None)


PASS, HIDE, STAND, HEAL = Move("pass"), Move("hide"), Move("stand"), Move("heal")


def parse(words: Words[Robber]) -> Move:
    match verb := words.expect(*VERBS):
        case "aim":
            move = Move(verb, words.player(), words.take(BANG, CLICK))
        case "redirect":
            move = Move(verb, words.player())
        case "take":
            move = Move(verb, card=loot_card(words))
        case _:
            move = Move(verb)
    words.end()
    return move


def loot_card(words: Words[Robber]) -> str:
    if card := words.take(*loot.BY_PREFERENCE):
        return card
    hint = did_you_mean(words.peek(), loot.BY_PREFERENCE)
    raise UnreadableError(f"{words.lacks('a loot card')}{hint}")
