"""What a game gives the reader: its phrase book, its slots, and what its orders mean."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from modassist.engine import Table
from modassist.orders.order import Aliases, Cancel, Order

if TYPE_CHECKING:
    from modassist.orders.phrasebook import Phrasebook


class Meanings(ABC):
    """`earlier` is always the player's orders on file, with those before this in the message."""

    files: ClassVar[Sequence[Path]] = ()
    """The game's `orders.toml`, after that of any game which it builds on."""

    def __init__(self, table: Table[Any]) -> None:
        self.table = table

    @classmethod
    def slots(cls) -> Mapping[str, Iterable[str]]:
        """The values of each `{slot}`. The reader supplies `{player}` and `{number}`."""
        return {}

    @classmethod
    def spellings(cls) -> Mapping[str, Iterable[str]]:
        """Other ways to write a value, besides those under `[names]`."""
        return {}

    @abstractmethod
    def orders(self, player: Any, text: str, earlier: Sequence[Order]) -> Sequence[Order]:
        """The orders for a form's key, filled in, or for what `Order.written` gave.

        Raises OrderError if it is neither. What is merely illegal is for `Order.vet` to refuse.
        """

    def orders_or_cancel(self, player: Any, text: str, earlier: Sequence[Order]) -> Sequence[Order]:
        """As `orders`, with the plain "cancel" that every game has."""
        return [Cancel()] if text == "cancel" else self.orders(player, text, earlier)

    def phrasebook(self, player: Any) -> "Phrasebook":
        from modassist.orders.phrasebook import phrasebook_of

        return phrasebook_of(type(self))

    def legal_moves(self, player: Any) -> list[str]:
        """Those that the player could make now, as a player would write them."""
        question = self.table.question
        answers = question.moves(player) if question and player in question.awaited() else ()
        return [str(move) for move in (*answers, *self.table.anytime_moves(player))]

    def situations(self, player: Any, earlier: Sequence[Order]) -> Collection[str]:
        """The names of the `[forms.NAME]` tables that apply now."""
        return ()

    def choices(
        self, player: Any, role: str, value: str, earlier: Sequence[Order]
    ) -> Sequence[str]:
        """What a slot's value can stand for now, such as each kind of diamond on the table."""
        return [value]

    def arranged(self, player: Any, orders: list[Order], earlier: Sequence[Order]) -> list[Order]:
        """A whole message's orders as they are to be filed. May raise OrderError."""
        return orders

    def nicknames(self, player: Any) -> Aliases:
        """What else this player may call the others just now, such as "Sheriff"."""
        return {}

    @abstractmethod
    def advice(self, player: Any, kinds: Collection[str]) -> str:
        """A sentence with orders that would work, for words of these kinds that gave none."""
