"""What a player asked for, and what reading a message gives."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import Any, NamedTuple, Protocol, TypeAlias

from modassist.engine import Event, Move, Player, Question
from modassist.errors import AmbiguousError, OrderError, UnreadableError

Aliases: TypeAlias = Mapping[Player, Sequence[str]]
"""Other names that players go by."""


class Rank(IntEnum):
    """When two orders answer one question, the lower rank is followed."""

    PLAIN = 0  # used once
    CONDITIONAL = 1  # lasts for the round or turn
    STANDING = 2  # lasts until it is cancelled


class Risk(str):
    """A warning so grave that, under `watch`, the order waits for the player to confirm it."""


class Order:  # not an ABC, since that makes `isinstance` several times slower
    """One order of one player at one table. No method changes the table.

    What an order says to its player must follow from what that player may know.
    """

    rank = Rank.PLAIN
    slot = ""
    """What it is about. It replaces an order of the same rank and slot, unless it is queued."""
    covers: Sequence[str] = ()
    """Narrower slots. It replaces their orders, and gives way to those that are sent after it."""
    queued = False
    """It joins the end of its slot's queue, and only the head of a queue is followed."""
    chained = False
    """If it fails, the rest of its queue is dropped too."""
    instead = False
    """The player said so: it empties its queue before it joins."""
    closes = False
    """It ends the turn, so a step of the message that was not read could never be made up."""
    public = False
    """It is made in the open, so it may be taken from the forum thread."""
    is_for_later = False
    """It is for a round or turn to come. In a message, so are the orders that follow it."""

    @property
    @abstractmethod
    def text(self) -> str:
        """The order as it was read, in the notation."""

    @property
    def written(self) -> str:
        """What `[orders]` keeps. It must read back as this order for as long as the order lasts."""
        return self.text

    def gist(self, text: str) -> str:
        """Such an order's text without the words that say when to play it, like "next turn:"."""
        return text.rpartition(": ")[2]

    def joined(self, other: "Order") -> "Order | None":
        """One order that says both, if `other` adds to this one when they are sent together."""
        return None

    def takes_place_of(self, other: "Order") -> bool:
        """Whether it replaces an order of its queue that it would otherwise stand behind."""
        return False

    def warning(self, earlier: Sequence["Order"]) -> str | None:
        """A sentence for its sender alone, if it may not do what they expect."""
        return None

    def vet(self, earlier: Sequence["Order"]) -> None:
        """Raise IllegalError if it is late, or cannot work after the player's `earlier` orders."""

    def answer(self, question: Question[Any, Any]) -> Move | None:
        """Its move, which the question then checks; None if it has nothing to say to this one."""
        return None

    def interject(self, closing: Question[Any, Any] | None) -> Move | None:
        """An any-time move to make now. `closing` is a question that is about to be answered."""
        return None

    def mark_used(self) -> None:
        """Its move is about to be made."""

    def carry_over(self, events: Sequence[Event]) -> bool:
        """These events have begun a new round or turn. Returns whether it lasts into that."""
        return self.rank is Rank.STANDING

    def is_still_ahead(self, unseen: Sequence[Event]) -> bool:
        """Whether it was sent for a time that has not come in the events that its sender missed."""
        return False

    def stopped_by(self, events: Sequence[Event]) -> str | None:
        """Why the player should think again after these events, if they should."""
        return None

    def is_moot(self) -> bool:
        """Whether its moment has passed in a way that needs no word to the player."""
        return False


class Cancel(Order):
    """Clears the player's orders: all of them, or those in the given slots."""

    def __init__(self, slots: Sequence[str] = (), text: str = "cancel") -> None:
        self.slots = slots
        self._text = text

    @property
    def text(self) -> str:
        return self._text

    def clears(self, order: Order) -> bool:
        return not self.slots or order.slot in self.slots


class Heading(Order):
    """Words such as "if it misses", which say when the orders after them are played.

    It is among the `earlier` orders for as long as it applies: to the end of the message if it
    `is_for_later`, and else of its sentence. `Meanings.arranged` takes it out again.
    """

    queued = True


MARKED = "Order: "
INSTEAD = "instead "
"""In front of the notation: the orders take the place of those that they would queue behind."""


def in_notation(orders: Sequence[Order]) -> str:
    """One text that is read as these orders, without the notes among them."""
    moves = [order for order in orders if not isinstance(order, Note)]
    text = "; ".join(order.text for order in moves)
    return INSTEAD + text if any(order.instead for order in moves) else text


SAY, MOD = "say", "mod"
"""Begin a note for the whole table, and one for the moderator. Any other is for the team."""


class Note(Order):
    """Words for other people. It is no move, is never kept on file, and is never late."""

    rank = Rank.STANDING

    def __init__(self, word: str, words: str) -> None:
        self.word = word
        self.words = words
        """As they were typed."""

    @property
    def text(self) -> str:
        return f"{self.word}: {self.words}"


QUOTED, STRUCK_OUT, COURTESY, SIGNATURE = "quoted", "struck out", "a courtesy", "a signature"
CONTINUED, SECRET = "read with the line before", "only counts when sent in private"
FOOTER, NO_ORDER = "a footer", "no order"
UNMARKED_QUOTE = "Nothing shows where the quote ends. Send the order by itself."
_ACCOUNTED_FOR = (QUOTED, STRUCK_OUT, COURTESY, SIGNATURE, CONTINUED, SECRET)


class Line(NamedTuple):
    """What became of one line of a message: read, passed over, or unclear."""

    text: str
    orders: Sequence[Order] = ()
    passed_over: str = ""
    """Why it is no order: "quoted", "struck out", "no order" and the like."""
    problem: OrderError | None = None
    may_be_public: bool = True
    """False if the problem is only with a secret order, and so is none in the forum thread."""
    advice: str = ""
    """What would work, if the whole message gave no order."""
    left_over: Sequence[str] = ()
    """The parts that were not read, in a line that was read in part."""
    is_set_apart: bool = False
    """Its orders are marked as the orders, and nothing else in the message puts them in doubt."""
    is_idle: bool = False
    """What was not read is sentences of their own, with no player, card or game word in them."""
    may_be_a_note: bool = False
    """It stands directly under a note, and may be the rest of it."""

    @property
    def unread(self) -> Sequence[str]:
        if self.left_over or self.orders or self.passed_over in _ACCOUNTED_FOR:
            return self.left_over
        return [self.text] if self.passed_over else []


class DoubtError(AmbiguousError):
    """An order can be found, but there is doubt, or more than one."""

    def __init__(self, message: str, offers: Sequence[Sequence[Order]] = ()) -> None:
        super().__init__(message)
        self.offers = offers
        """The likeliest first."""


class UnknownNameError(UnreadableError):
    def __init__(self, message: str, word: str, offers: Sequence[Sequence[Order]] = ()) -> None:
        super().__init__(message)
        self.word = word
        """What stands where a player's name should."""
        self.offers = offers


class Reader(Protocol):
    """Reads one player's message at one table. It never raises for bad text."""

    def read(self, player: Player, message: str, earlier: Sequence[Order]) -> list[Line]:
        """Account for every line that is not blank. `earlier` are the player's orders on file."""
        ...
