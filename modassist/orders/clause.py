"""What a game supplies to have its orders read: a vocabulary, and an interpreter of clauses."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import Enum, auto
from functools import cache
from itertools import count
from typing import Any

from modassist.engine import Player
from modassist.orders.order import Aliases, Order
from modassist.orders.vocabulary import Token, Vocabulary

_KIND = re.compile("[a-z_]+")
_UNUSED_CHARACTERS = count(0x80)


class Company(Enum):
    """What else the message holds. A bare name or card is an order only in little company."""

    NONE = auto()
    TALK = auto()
    ORDERS = auto()


class Clause:
    """Words that may be one order, without filler or punctuation (see `Token.after`).

    Besides the game's kinds of token there are `name`, `number`, `possessive`, `does` (the player
    just named is the one who acts: "Bob *will* hide") and those in `english.COMMON`.
    """

    def __init__(
        self,
        player: Player,
        tokens: Sequence[Token],
        text: str,
        earlier: Sequence[Order] = (),
        company: Company = Company.ORDERS,
    ) -> None:
        self.player = player
        self.tokens = tokens
        self.text = text
        """In quotation marks, to begin a refusal with."""
        self.earlier = earlier
        """The player's orders on file, then those before this one in the message."""
        self.company = company
        self._kinds = {token.kind for token in tokens}
        self._shape = "".join([_symbol(token.kind) for token in tokens])

    @property
    def alone(self) -> bool:
        return self.company is Company.NONE

    def fits(self, pattern: str) -> bool:
        """Whether the kinds, in order, match a regular expression: `"aim? name (card|number)+"`."""
        # Compiling is most of the cost of a command, and most patterns need never be tried.
        if "." not in pattern and not self._kinds <= _kinds_in(pattern):
            return False
        return _compiled(pattern).fullmatch(self._shape) is not None

    def has(self, *kinds: str) -> bool:
        return not self._kinds.isdisjoint(kinds)

    def values(self, kind: str) -> list[Any]:
        """The different values of the tokens of one kind, in order."""
        return list(dict.fromkeys(token.value for token in self.tokens if token.kind == kind))

    def without(self, *kinds: str) -> "Clause":
        kept: list[Token] = []
        after = ""
        for token in self.tokens:
            if token.kind in kinds:
                after = after or token.after
            else:
                kept.append(token._replace(after=after or token.after))
                after = ""
        return Clause(self.player, kept, self.text, self.earlier, self.company)


@cache
def _symbol(kind: str) -> str:
    """One character that stands for the kind, and means nothing to `re`."""
    return chr(next(_UNUSED_CHARACTERS))


@cache
def _kinds_in(pattern: str) -> frozenset[str]:
    return frozenset(_KIND.findall(pattern))


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(_KIND.sub(lambda kind: _symbol(kind[0]), pattern).replace(" ", ""))


class Interpreter(ABC):
    """One game's side of the reader."""

    @property
    @abstractmethod
    def vocabulary(self) -> Vocabulary: ...

    @abstractmethod
    def interpret(self, clause: Clause) -> Sequence[Order] | None:
        """The orders that the whole clause gives, as new objects; every token must be used.

        The reader offers the longest run of a message's comma-sized pieces first. Return None to
        be offered a shorter one, or no orders to call it small talk, or raise OrderError to
        refuse all of it. Leave what is merely illegal to `Order.vet`.
        """

    @abstractmethod
    def advice(self, clause: Clause) -> str:
        """A sentence with the nearest orders that would work, for words that gave none."""

    def wants_name(self, clause: Clause) -> bool:
        """Whether an unknown word in this clause probably stands where a player's name should."""
        return True

    def is_idle(self, clause: Clause) -> bool:
        """Whether words that were not understood could be no order of this player's just now."""
        return False

    def is_garbled(self, clause: Clause) -> bool:
        """Whether words with none of the game's kinds look like an order gone wrong."""
        return False

    def may_be_public(self, clause: Clause) -> bool:
        """Whether unclear words in the forum thread might be a move that is made in the open."""
        return True

    def nicknames(self) -> Aliases:
        """What else players are publicly called just now, such as a character or "Sheriff"."""
        return {}

    def free_text(self, player: Player, line: str) -> Order | None:
        """The order for a line that is not to be read word by word, such as a note to a team."""
        return None
