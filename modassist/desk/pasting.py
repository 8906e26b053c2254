"""Records a text that holds the messages of several players."""

from collections.abc import Iterable
from typing import NamedTuple

from modassist.desk.handouts import earlier_texts, handouts, parts_of
from modassist.errors import UnreadableError
from modassist.game import Game
from modassist.orders.book import Receipt
from modassist.orders.paste import Block, split_paste

_FEWEST_LINES = 2
"""Of our own texts. Most orders are one line, and need no comparing."""


class Pasted(NamedTuple):
    """One player's message in a paste, or a stretch that is nobody's."""

    block: Block
    receipt: Receipt | None

    @property
    def unclear(self) -> bool:
        """Whether the moderator must look at it. A message of mere chatter is passed over."""
        if self.receipt is None:
            return self.block.unclear
        lines = self.receipt.lines
        chatter = bool(lines) and all(line.passed_over for line in lines)
        return self.receipt.problem is not None and not chatter


def record_paste(game: Game, text: str, *, thread: bool = False) -> list[Pasted]:
    return record_blocks(game, split_paste(text, game.table, game.aliases), thread=thread)


def record_blocks(game: Game, blocks: Iterable[Block], *, thread: bool = False) -> list[Pasted]:
    """Each message stands or falls alone, so no good order is lost to a bad one."""
    return [
        Pasted(block, game.receive(block.sender.name, block.text, public_only=thread))
        if block.sender
        else Pasted(block, None)
        for block in blocks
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
