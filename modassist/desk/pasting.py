"""Records a text that holds the messages of several players."""

from typing import NamedTuple

from modassist.game import Game
from modassist.orders.book import Receipt
from modassist.orders.paste import Block, split_paste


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
    """Each message stands or falls alone, so no good order is lost to a bad one."""
    return [
        Pasted(
            block, block.sender and game.receive(block.sender.name, block.text, public_only=thread)
        )
        for block in split_paste(text, game.table, game.aliases)
    ]
