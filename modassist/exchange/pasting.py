"""Records a text that the moderator has copied, which may hold several players' messages."""

from collections.abc import Iterable
from typing import NamedTuple

from modassist.channels import Incoming
from modassist.channels.manual.paste import split_paste
from modassist.errors import UnreadableError
from modassist.exchange.handouts import earlier_texts, handouts, parts_of
from modassist.exchange.inbox import take
from modassist.game import Game
from modassist.orders.receipt import Receipt
from modassist.store.log import HAND

_FEWEST_LINES = 2
"""Of our own texts. Most orders are one line, and need no comparing."""


class Pasted(NamedTuple):
    """One player's message in a paste, or a stretch that is nobody's."""

    message: Incoming
    name: str
    receipt: Receipt | None

    @property
    def unclear(self) -> bool:
        """Whether the moderator must look at it. A message of mere chatter is passed over."""
        if self.receipt is None:
            return bool(self.message.problem)
        return self.receipt.problem is not None and not self.receipt.is_chatter


def messages_in(game: Game, text: str, *, thread: bool = False) -> list[Incoming]:
    return [
        Incoming(
            block.sender.seat if block.sender else None,
            block.text,
            public=thread,
            line=block.line,
            problem=block.why if block.unclear else "",
            automatic="" if block.unclear else block.why,
        )
        for block in split_paste(text, *game.names_in_use())
    ]


def record_pasted(game: Game, messages: Iterable[Incoming]) -> list[Pasted]:
    """Each message stands or falls alone, so no good order is lost to a bad one."""
    return [
        Pasted(
            each, "" if each.seat is None else game.players[each.seat].name, take(game, HAND, each)
        )
        for each in messages
    ]


def refuse_our_own(game: Game, copied: str) -> None:
    if is_our_own(game, copied):
        raise UnreadableError(
            "That text is one of this game's own posts or messages, so nothing was recorded."
            " Copy only what a player wrote."
        )


def is_our_own(game: Game, text: str) -> bool:
    """Whether this is a post or message of the game, whose examples could pass for orders.

    A deadline or the orders on file may have changed since it was copied, so some lines may
    differ. A reply that quotes it begins otherwise.
    """
    lines = _lines(text)
    if len(lines) < _FEWEST_LINES:
        return False
    latest = (part for handout in handouts(game) for part in parts_of(game, handout))
    return any(
        ours[:1] == lines[:1] and 2 * len(set(lines) - set(ours)) < len(lines)
        for ours in map(_lines, (*latest, game.post(dialect="text"), *earlier_texts(game)))
    )


def _lines(text: str) -> list[str]:
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]
