"""Settling a message in the inbox, for the command and for the menu."""

from collections.abc import Callable, Mapping
from pathlib import Path

from modassist.cli.console import command_line, in_menu, say, show
from modassist.cli.receipts import receipt_lines
from modassist.errors import OrderError, UnreadableError
from modassist.exchange import settling
from modassist.exchange.answers import answer_text, usual_answer
from modassist.exchange.reports import full_report
from modassist.game import Game
from modassist.store.log import AWAY, HAND, MAIL, is_attempt
from modassist.store.records import Answerable, Heard, Received

_MOST_MOVES = 9


def show_waiting(game: Game, records: Mapping[int, Heard]) -> None:
    """These inbox entries, and then the recorded orders that came with a quoted line."""
    for number, record in records.items():
        show(entry_text(game, number, record))
    for order in game.log.orders_after(game.number):
        if order.quoted and order not in records.values():
            show("\n".join(full_report(order)))


def entry_text(game: Game, number: int, record: Heard) -> str:
    lines = list(full_report(record, number))
    if record.reason == AWAY and (last := game.away_until(record)):
        lines.append(f"    Accept it to stop their deadlines until {settling.day_in_words(last)}.")
    at = record.at.astimezone(game.deadlines.timezone) if record.at else None
    came = f" on {at:%Y-%m-%d at %H:%M %Z}" if at else ""
    return "\n".join(
        [*lines, f"    It came{came}, after post {game.narrator.label(record.number)}."]
    )


def accept(
    path: Path,
    number: int,
    meaning: str = "",
    offer: int | None = None,
    confirm: Callable[[str], bool] | None = None,
    *,
    remember: bool = False,
) -> None:
    """Accept a message. With no `offer` or `meaning`, its first offer is taken, if it has one.

    A nickname or address in it is kept if `remember` is set, or if the moderator agrees when
    `confirm` asks. No lock is held during that question.
    """
    draft = Game.load(path)
    record = settling.find(draft, number)
    offer = min(len(record.offers), 1) if offer is None else offer
    meant = meaning or "".join(record.offers[offer - 1 : offer] if offer else ())
    sender = settling.sender_of(draft, record)
    new_word = settling.word_to_remember(draft, record, draft.consider(sender, meant).orders)
    with Game.editing(path) as game:
        report = _accepted(game, number, meaning, offer)
        if new_word and remember:
            settling.remember(game, record, *new_word)
    show(report)
    if not new_word:
        return
    player, word = new_word
    what = f"{'an address' if word == record.address else 'a nickname'} of {player.name}"
    if confirm and (remember := confirm(f'Remember "{word}" as {what}?')):
        with Game.editing(path) as game:
            settling.remember(game, record, player, word)
    if remember:
        show(f'"{word}" is now {what}.')
    elif not confirm:
        say(f'With --remember, "{word}" would have become {what}.')


def _accepted(game: Game, number: int, meaning: str, offer: int) -> str:
    record = settling.find(game, number)
    name = settling.sender_of(game, record).name
    if record.reason == AWAY and not meaning:
        return f"{name} is away until {settling.grant_absence(game, record)}."
    try:
        receipt = settling.accept(game, record, meaning, offer)
        report = "\n".join(receipt_lines(name, receipt))
        if not receipt.problem:
            return report
    except OrderError as error:
        report = str(error)
    retype = command_line("inbox", game.path, f'--accept {number} --meaning "ORDER"')
    raise UnreadableError(
        report if in_menu.get() else f"{report}\nGive the order that is meant: {retype}"
    )


def drop(path: Path, numbers: list[int]) -> None:
    with Game.editing(path) as game:
        records = {number: settling.find(game, number) for number in numbers}
        for record in records.values():
            settling.drop(game, record)
    for number, record in records.items():
        gone = " Its orders are off the file." if isinstance(record, Received) else ""
        what = "mail" if record.via == MAIL else "message"
        show(f"Dropped {what} {number} ({record.player}).{gone}")


def reply(path: Path, number: int, words: str) -> str:
    """Returns the text to paste, unless the player's channel sends it.

    With no `words` it is what an unattended game would say, and the message goes on waiting.
    """
    with Game.editing(path) as game:
        record = settling.find(game, number)
        player = settling.sender_to_answer(game, record)
        answer: Answerable = record.with_(answer=usual_answer(game, record))
        if words or not has_usual_reply(game, record):
            answer = settling.reply(game, record, words)
        text = answer_text(game, player, answer) if game.route(player) == HAND else ""
    if isinstance(record, Received):
        say(f"{player.name}'s order stays unsure until it is confirmed, accepted or dropped.")
    return text


def has_usual_reply(game: Game, record: Heard) -> bool:
    """Whether there is a standard reply to paste. By mail or forum it has been sent already."""
    return is_attempt(record) and game.route(settling.sender_of(game, record)) == HAND


def likely_moves(game: Game, record: Heard) -> list[str]:
    return game.likely_moves(settling.sender_of(game, record), record.text)[:_MOST_MOVES]
