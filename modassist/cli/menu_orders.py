"""Taking orders in from the menu. No lock is held while the moderator is asked something."""

from collections.abc import Sequence
from pathlib import Path

from modassist.cli import keys
from modassist.cli.clipboard import ClipboardError, read_clipboard, wipe_clipboard
from modassist.cli.receipts import pasted_lines
from modassist.desk.pasting import record_blocks, refuse_our_own
from modassist.engine import Player
from modassist.errors import ModassistError, listed
from modassist.game import Game
from modassist.orders.paste import Block, split_paste
from modassist.store.log import still_standing


def paste(path: Path, *, thread: bool = False) -> None:
    """Read the clipboard, and ask whose it is if it does not say."""
    game = Game.load(path)
    text = _copied_text(game)
    blocks = split_paste(text, game.table, game.aliases)
    if not any(block.sender for block in blocks):
        keys.tell(f'Copied: "{" ".join(text.split())[:200]}"')
        if not (player := choose_player(game, "It names no player as its sender. Whose is it?")):
            return
        blocks = [Block(player, text, 1)]
    _record_copied(game, text, blocks, thread)


def paste_from(path: Path, name: str) -> None:
    """Read the clipboard as one player's private message."""
    game = Game.load(path)
    text, player = _copied_text(game), game.player(name)
    blocks = split_paste(text, game.table, game.aliases)
    senders = list(dict.fromkeys(block.sender.name for block in blocks if block.sender))
    if senders != [player.name]:
        doubt = f"This seems to be from {listed(senders)}. Read all of it as {name}'s?"
        if senders and not keys.confirm(doubt):
            return
        blocks = [Block(player, text, 1)]
    _record_copied(game, text, blocks, thread=False)


def type_order(path: Path) -> None:
    game = Game.load(path)
    player = choose_player(game, "Whose order?")
    if player and (text := keys.type_line(f"{player.name}'s order")):
        _record(game, [Block(player, text, 1)], thread=False)


def show_orders(path: Path) -> None:
    """What came since the last post and how it was read, and all that is on file."""
    game = Game.load(path)
    keys.heading("Orders (secret)", "magenta")
    received = [
        each for each in still_standing(game.file.log, "received") if each.number == game.number
    ]
    for player in game.table.players:
        on_file = "; ".join(order.text for order in game.book.orders[player])
        keys.tell(f"{player.name}: {on_file or 'nothing on file'}", "bold" if on_file else "dim")
        for entry in received:
            if entry.player == player.name:
                words = " ".join(entry.text.split())[:200]
                keys.tell(f'    sent "{words}", read as {"; ".join(entry.read) or "no order"}')
    for fault in game.faults():
        keys.tell(str(fault), "red")


def _copied_text(game: Game) -> str:
    try:
        text = read_clipboard()
    except ClipboardError as error:
        raise ModassistError(f"{error} Try again, or press o to type the order.") from None
    if not text.strip():
        raise ModassistError("The clipboard has no text. Copy a player's message first.")
    refuse_our_own(game, text)
    return text


def choose_player(game: Game, question: str) -> Player | None:
    seat = keys.choose(question, [player.name for player in game.table.players])
    return None if seat is None else game.table.players[seat]


def _record_copied(game: Game, text: str, blocks: Sequence[Block], thread: bool) -> None:
    # Left there, one player's secret would be read again as the next one's order.
    if _record(game, blocks, thread) and not wipe_clipboard(text):
        keys.tell("The clipboard is busy, and still holds that message. Copy the next.", "red")


def _record(draft: Game, blocks: Sequence[Block], thread: bool) -> bool:
    """Settle the questions on `draft`, then store. True if all was clear, and some of it stored."""
    assert draft.disk is not None
    agreed = [block for block in blocks if _agreed(draft, block, thread)]
    with Game.editing(draft.disk.path) as game:
        if game.file.history != draft.file.history:
            raise ModassistError("The game has moved on meanwhile, so nothing was recorded.")
        results = record_blocks(game, agreed, thread=thread)
    for result in results:
        stored = result.receipt is not None and bool(result.receipt.orders)
        style = "red" if result.unclear else "green" if stored else "dim"
        keys.tell("\n".join(pasted_lines(result)), style)
    some_stored = any(each.receipt and each.receipt.orders for each in results)
    return some_stored and not any(each.unclear for each in results)


def _agreed(draft: Game, block: Block, thread: bool) -> bool:
    """Ask before one order replaces another."""
    if block.sender is None:
        return True
    name = block.sender.name
    receipt = draft.book.consider(block.sender, block.text, public_only=thread)
    old, new = "; ".join(receipt.replaced), "; ".join(receipt.orders)
    if old and not keys.confirm(f'Replace {name}\'s "{old}" with "{new}"?'):
        keys.tell(f"{name}: kept {old}")
        return False
    draft.receive(name, block.text, public_only=thread)
    return True
