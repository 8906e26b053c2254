"""Taking orders in from the menu. No lock is held while the moderator is asked something."""

from collections.abc import Sequence
from pathlib import Path

from modassist.channels import Incoming
from modassist.channels.manual.clipboard import ClipboardError, read_clipboard, wipe_clipboard
from modassist.cli import keys
from modassist.cli.handing_out import put_on_clipboard
from modassist.cli.menu.inbox import settle_new
from modassist.cli.receipts import answers_to_paste, pasted_lines, receipt_lines
from modassist.engine import Player
from modassist.errors import ModassistError, listed
from modassist.exchange.lookups import look_ups
from modassist.exchange.pasting import (
    message_from,
    messages_in,
    record_pasted,
    refuse_our_own,
    source_of,
)
from modassist.game import Game
from modassist.store.records import Received
from modassist.text import one_line


def paste(path: Path, *, thread: bool = False) -> None:
    """Read the clipboard, and ask whose it is if it does not say."""
    game = Game.load(path)
    text = _copied_text(game)
    messages = messages_in(game, text, thread=thread)
    senders, question = {each.seat for each in messages} - {None}, ""
    if not senders:
        keys.tell(f'Copied: "{one_line(text)}"')
        question = "It names no player as its sender. Whose is it?"
    elif len(senders) > 1 and not _senders_agreed(game, messages):
        question = "Whose message is all of it?"
    if question:
        if not (player := choose_player(game, question)):
            return
        messages = [message_from(game, player, text, thread=thread)]
    _record_copied(game, text, messages)


def _senders_agreed(game: Game, messages: Sequence[Incoming]) -> bool:
    """Ask, since a player can put another's name or quote tag into their own message."""
    for each in messages:
        if each.seat is not None:
            own = " ".join(line for line in each.text.splitlines() if line[:1] != ">")
            keys.tell(f'{game.players[each.seat].name}: "{one_line(own, 70)}"')
    return keys.confirm("This names several senders. Did each of them send their part?")


def paste_from(path: Path, name: str) -> None:
    """Read the clipboard as one player's private message."""
    game = Game.load(path)
    text, player = _copied_text(game), game.player(name)
    messages = messages_in(game, text)
    seats = dict.fromkeys(each.seat for each in messages if each.seat is not None)
    if list(seats) != [player.seat]:
        senders = listed(game.players[seat].name for seat in seats)
        if seats and not keys.confirm(
            f"This seems to be from {senders}. Read it as {name}'s alone?"
        ):
            return
        messages = [message_from(game, player, text)]
    _record_copied(game, text, messages)


def type_order(path: Path) -> None:
    """Record an order that the moderator types. The log marks it as the moderator's."""
    draft = Game.load(path)
    player = choose_player(draft, "Whose order?")
    if not player:
        return
    typed = keys.type_line(f"{player.name}'s order")
    if not typed or not _agreed(draft, Incoming(player.seat, typed)):
        return
    with Game.editing(path) as game:
        _refuse_if_moved_on(game, draft)
        receipt = game.receive(player.name, "", meaning=typed)
    keys.tell("\n".join(receipt_lines(player.name, receipt)), "red" if receipt.problem else "green")


def show_orders(path: Path) -> None:
    """What came since the last post and how it was read, and all that is on file."""
    game = Game.load(path)
    keys.heading("Orders (secret)", "magenta")
    since = [*game.log.orders_after(game.number), *game.not_understood()]
    for player in game.players:
        on_file = "; ".join(game.orders_of(player))
        keys.tell(f"{player.name}: {on_file or 'nothing on file'}", "bold" if on_file else "dim")
        for record in (each for each in since if each.player == player.name):
            sent = f'sent "{one_line(record.text)}"' if record.text else "typed in by you"
            if isinstance(record, Received):
                keys.tell(f"    {sent}, read as {'; '.join(record.read) or 'no order'}")
            else:
                keys.tell(f"    {sent}, which was not recorded", "red")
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
    seat = keys.choose(question, [player.name for player in game.players])
    return None if seat is None else game.players[seat]


def _record_copied(draft: Game, text: str, messages: Sequence[Incoming]) -> None:
    """Record the messages. Questions are asked on `draft`, a copy of the game that is not saved."""
    before = draft.inbox()
    agreed = [each for each in messages if _agreed(draft, each)]
    with Game.editing(draft.path) as game:
        _refuse_if_moved_on(game, draft)
        results = record_pasted(game, agreed)
    for result in results:
        stored = result.receipt is not None and bool(result.receipt.orders)
        style = "red" if result.unclear else "green" if stored else "dim"
        keys.tell("\n".join(pasted_lines(result)), style)
    some_stored = any(each.receipt and each.receipt.orders for each in results)
    # Left there, one player's secret would be read again as the next one's order.
    if some_stored and not any(each.unclear for each in results) and not wipe_clipboard(text):
        keys.tell("The clipboard is busy, and still holds that message. Copy the next.", "red")
    for what, answer in answers_to_paste(game, results):
        keys.tell(f"\n{answer}")
        put_on_clipboard(answer, what)
    settle_new(draft.path, before)


def _refuse_if_moved_on(game: Game, draft: Game) -> None:
    if game.history != draft.history:
        raise ModassistError("The game has moved on meanwhile, so nothing was recorded.")


def _agreed(draft: Game, message: Incoming) -> bool:
    """Ask before one order replaces another."""
    if message.seat is None:
        return True
    player = draft.players[message.seat]
    text = look_ups(draft, player, message.text, public=message.public).rest
    receipt = draft.consider(player, text, source=source_of(message))
    old, new = "; ".join(receipt.replaced), "; ".join(receipt.orders)
    if old and not keys.confirm(f'Replace {player.name}\'s "{old}" with "{new}"?'):
        keys.tell(f"{player.name}: kept {old}")
        return False
    draft.receive(player.name, text, source=source_of(message))
    return True
