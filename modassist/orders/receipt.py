"""How a message was read, and what it changed."""

from collections.abc import Sequence
from typing import NamedTuple

from modassist.errors import OrderError
from modassist.orders.order import FOOTER, Line, Note, Order, Risk


class Receipt(NamedTuple):
    lines: list[Line]
    orders: list[str]
    replaced: list[str]
    problem: OrderError | None = None
    """If there is one, nothing was stored."""
    notes: Sequence[Note] = ()
    """They are among `orders`, and the book does not keep them."""
    offers: Sequence[Sequence[Order]] = ()
    """If there is a problem: what may be meant, the likeliest first."""
    is_copied: bool = False
    """It was copied off a screen, where a quote or a signature looks like the sender's words."""
    queued_behind: Sequence[str] = ()
    """The orders on file that are played before these."""
    warnings: Sequence[str] = ()
    """Sentences on orders that were stored, but may surprise. For the sender alone."""
    looked_up: Sequence[str] = ()
    """What else the message asks about the rules."""

    @property
    def unread(self) -> list[str]:
        return [words for line in self.lines for words in line.unread]

    @property
    def moves(self) -> list[Order]:
        """The orders that were read, less the notes."""
        return [each for line in self.lines for each in line.orders if not isinstance(each, Note)]

    @property
    def sure(self) -> bool:
        if self.problem or not self.orders or self.is_copied:
            return False
        if any(line.may_be_a_note and line.orders for line in self.lines):
            return False
        return not self.unread or any(line.is_set_apart for line in self.lines)

    @property
    def is_idle(self) -> bool:
        """Whether all that is unread is sentences with no player, card or game word in them."""
        is_doubtful = self.is_copied or any(
            line.may_be_a_note for line in self.lines if line.orders
        )
        return not is_doubtful and all(line.is_idle for line in self.lines if line.unread)

    @property
    def is_risky(self) -> bool:
        return any(isinstance(warning, Risk) for warning in self.warnings)

    @property
    def footer(self) -> list[str]:
        return [line.text for line in self.lines if line.passed_over == FOOTER]

    @property
    def is_chatter(self) -> bool:
        """It is no attempt at an order."""
        return bool(self.lines) and all(
            line.passed_over and not line.problem for line in self.lines
        )
