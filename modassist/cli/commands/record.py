"""`modassist record`."""

import os
import re
import sys
from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from modassist import limits
from modassist.cli.arguments import complete_players, split_file
from modassist.cli.console import command_line, next_step, say, show
from modassist.errors import UnreadableError

if TYPE_CHECKING:
    from modassist.exchange.pasting import Pasted
    from modassist.game import Game
    from modassist.store.records import Heard

_STANDARD_INPUT = "-"


def command(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[FILE] [PLAYER [ORDER]]", autocompletion=complete_players, show_default=False
        ),
    ] = None,
    text_file: Annotated[
        Path | None,
        typer.Option("--file", metavar="PATH", help="Read a text file, whatever its name ends in."),
    ] = None,
    paste: Annotated[bool, typer.Option("--paste", help="Read the clipboard.")] = False,
    thread: Annotated[
        bool,
        typer.Option(
            "--thread", help="The text is from the public thread: take no secret orders from it."
        ),
    ] = False,
    meaning: Annotated[
        str,
        typer.Option(
            metavar="ORDER",
            help="What the player's words mean. Both are kept, and this is marked as yours.",
            show_default=False,
        ),
    ] = "",
) -> None:
    """Store what players sent, and say how it was read.

    With no ORDER, the text comes from a .txt file, the clipboard or standard input, for which you
    may also write "-". With no PLAYER either, it may hold many players: `Name: order` lines, or
    forum quotes. Saved .eml files are read as `fetch` reads mail; with a PLAYER in front, you vouch
    that they are that player's.

    \b
    Examples:
      modassist record heist.toml Ann "BANG at bob"
      modassist record heist.toml Ann --paste
      modassist record heist.toml Ann "you know who" --meaning "bang Bob"
      modassist record heist.toml --paste --thread
      modassist record heist.toml orders.txt
      modassist record heist.toml ann.eml bob.eml
    """
    path, rest = split_file(words)
    names_stdin = len(rest) in (1, 2) and rest[-1] == _STANDARD_INPUT
    if names_stdin:
        rest.pop()
    if meaning and (not rest or _is_mail_file(rest[-1])):
        raise typer.BadParameter("--meaning goes with one PLAYER and their words.")
    if rest and all(map(_is_mail_file, rest[1:] or rest)):
        name = None if _is_mail_file(rest[0]) else rest.pop(0)
        _record_mails(path, name, rest)
        return
    if not text_file and len(rest) in (1, 2) and _is_text_file(rest[-1]):
        text_file = Path(rest.pop())
    if text_file and (paste or names_stdin or len(rest) > 1):
        raise typer.BadParameter("Give the orders in one way only.")
    has_words = len(rest) > 1 or (meaning and not (text_file or paste or names_stdin))
    text = " ".join(rest[1:]) if has_words else _given_text(text_file, paste)
    if paste:
        from modassist.exchange.pasting import refuse_our_own
        from modassist.game import Game

        refuse_our_own(Game.load(path), text)
    if rest:
        _record_one(path, rest[0], text, thread, meaning)
    else:
        _record_many(path, text, thread)


def _is_mail_file(word: str) -> bool:
    return word.lower().endswith(".eml")


def _is_text_file(word: str) -> bool:
    """A word with a space in it may be an order that ends in ".txt", unless that file exists."""
    return word.lower().endswith(".txt") and (" " not in word or os.path.isfile(word))  # noqa: PTH113


def _given_text(text_file: Path | None, paste: bool) -> str:
    from modassist.store.files import read_text

    if text_file and str(text_file) != _STANDARD_INPUT:
        text = re.sub(r"\r\n?", "\n", read_text(text_file, 4 * limits.PASTE_LENGTH))
        source = str(text_file)
    else:
        text, source = _standard_input(paste), "Standard input"
    # Piped text wins over --paste, so a script never reads a stranger's clipboard.
    if paste and not text.strip():
        from modassist.channels.manual.clipboard import read_clipboard

        text, source = read_clipboard(), "The clipboard"
    if not text.strip():
        raise UnreadableError(f'{source} has no text to read. Try: modassist record NAME "ORDER"')
    return text


def _standard_input(paste: bool) -> str:
    if sys.stdin is None or (sys.stdin.isatty() and paste):
        return ""
    if sys.stdin.isatty():
        end = "Ctrl+Z and Enter" if sys.platform == "win32" else "Ctrl+D"
        say(f"Paste or type the orders, then press {end} on an empty line.")
    return sys.stdin.read(limits.PASTE_LENGTH + 1)


def _record_one(path: Path, name: str, text: str, thread: bool, meaning: str) -> None:
    from modassist.cli.receipts import receipt_lines
    from modassist.exchange.pasting import Pasted, message_from, take_by_hand
    from modassist.game import Game
    from modassist.store.log import AWAY

    with Game.editing(path) as game:
        before, player = game.inbox(), game.player(name)
        message = message_from(game, player, text, thread=thread)
        receipt = take_by_hand(game, player, message, meaning)
    asks_for_leave = any(each.reason == AWAY for each in _new_in_inbox(game, before).values())
    if not (asks_for_leave and receipt.is_chatter):  # it was not meant as an order
        (say if receipt.problem else show)("\n".join(receipt_lines(player.name, receipt)))
    _show_answers(game, [Pasted(message, player.name, receipt)])
    _point_to_the_inbox(game, before)
    if receipt.problem:
        raise typer.Exit(1)
    say(next_step(game))


def _show_answers(game: "Game", results: "list[Pasted]") -> None:
    from modassist.cli.receipts import answers_to_paste

    for what, text in answers_to_paste(game, results):
        say(f"\nTo paste: {what}")
        show(text)
        say()


def _new_in_inbox(game: "Game", before: Collection[int]) -> "dict[int, Heard]":
    return {number: record for number, record in game.inbox().items() if number not in before}


def _point_to_the_inbox(game: "Game", before: Collection[int]) -> None:
    """For each new message there, suggest the command that is likeliest to settle it."""
    from modassist.store.log import AWAY, is_attempt, is_unsure

    for number, record in _new_in_inbox(game, before).items():
        news = f"{record.player}'s message is in the inbox"
        if record.reason == AWAY and (last := game.away_until(record)):
            news = f"{record.player} asks to be away until {last:%A} {last.day} {last:%B}"
            news, options = f"{news}. To grant that", f"--accept {number}"
        elif not is_attempt(record):
            options = f'--reply {number} "TEXT"'
        elif is_unsure(record):
            news = f"{record.player}'s order is stored, but UNSURE. It is in the inbox"
            options = f"--accept {number}, or --drop {number}"
        else:
            meaning = "" if record.offers else ' --meaning "ORDER"'
            options = f"--accept {number}{meaning}, or --reply {number} for a text to paste"
        say(f"{news}: {command_line('inbox', game.path, options)}")


def _record_mails(path: Path, name: str | None, files: list[str]) -> None:
    """A file that cannot be used does not stop the others."""
    from modassist.channels.mail.saved import read_saved
    from modassist.cli.sending import show_reports
    from modassist.exchange.connections import mail_info
    from modassist.exchange.inbox import take_in
    from modassist.exchange.outbox import owed
    from modassist.game import Game
    from modassist.store.log import MAIL
    from modassist.store.records import Held, Passed

    records, unused = [], 0
    with Game.editing(path) as game:
        directory, seat = mail_info(game), None if name is None else game.player(name).seat
        for file in files:
            try:
                new = take_in(game, MAIL, [read_saved(Path(file), directory, seat)])
            except UnreadableError as error:
                say(f"{file}: {error}")
                unused += 1
                continue
            if not new:
                say(f"{file}: this mail has been dealt with before.")
            records += new
            unused += any(isinstance(record, Held | Passed) for record in new)
    show_reports(game, records)
    if any(not message.posts for message in owed(game, MAIL)):
        say(f"Receipts go out with: {command_line('send', path)}")
    say(next_step(game))
    if unused:
        raise typer.Exit(1)


def _record_many(path: Path, text: str, thread: bool) -> None:
    from modassist.cli.receipts import pasted_lines
    from modassist.exchange.pasting import messages_in, record_pasted
    from modassist.game import Game

    with Game.editing(path) as game:
        before = game.inbox()
        results = record_pasted(game, messages_in(game, text, thread=thread))
    for result in results:
        (say if result.unclear else show)("\n".join(pasted_lines(result)))
    _show_answers(game, results)
    read = [each.receipt for each in results if each.receipt and not each.receipt.problem]
    stored = sum(bool(receipt.orders) for receipt in read)
    unclear = sum(each.unclear for each in results)
    _point_to_the_inbox(game, before)
    say(f"Messages recorded: {stored}. Unclear: {unclear}.")
    if not any(each.receipt or each.unclear for each in results):
        say("The text holds no new message from a player. Begin each with its sender: Ann: ORDER")
    say(next_step(game))
    if unclear or not read:
        raise typer.Exit(1)
