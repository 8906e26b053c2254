"""The moves that the variant adds, and their notation."""

from collections.abc import Sequence
from typing import Self

from modassist.engine import Words
from modassist.rules.bang.moves import Move
from modassist.rules.bang.notation import read_card
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.units import Card

VERBS = ("ready", "seat", "investigate", "unmask", "give")
READY, UNMASK = Move("ready"), Move("unmask")


def investigate(rival: Cowboy) -> Move:
    return Move("investigate", target=rival)


class Gift(Move):
    @classmethod
    def of(cls, card: Card, mate: Cowboy) -> Self:
        return cls("give", card, mate)

    def __str__(self) -> str:
        return f"give {self.card} to {self.target}"


class Seating(Move):
    members: Sequence[Cowboy]

    @classmethod
    def of(cls, members: Sequence[Cowboy]) -> Self:
        # Moves are compared as tuples, so the order has to be among the fields.
        move = cls("seat", word=" ".join(str(member.seat) for member in members))
        move.members = members
        return move

    def __str__(self) -> str:
        return f"seat {', '.join(member.token for member in self.members)}"


def read_move(words: Words[Cowboy]) -> Move | None:
    """None if the move is one of BANG!'s."""
    match verb := words.take(*VERBS):
        case "investigate":
            return investigate(words.player())
        case "give":
            card = read_card(words, "to")
            words.expect("to")
            return Gift.of(card, words.player())
        case "seat":
            members = [words.player()]
            while words.take(","):
                members.append(words.player())
            return Seating.of(members)
    return Move(verb) if verb else None
