"""What the mail commands share: sending, and saying what came."""

from collections.abc import Callable, Sequence
from contextlib import closing

import typer

from modassist.cli.console import command_line, next_step, say, show
from modassist.errors import DeliveryError
from modassist.exchange.messages import Message
from modassist.exchange.outbox import owed
from modassist.exchange.reports import reports
from modassist.game import Game
from modassist.store.log import HAND, MAIL
from modassist.store.records import Heard


def print_mail(game: Game) -> None:
    """It is ticked off only in this copy of the game."""
    from modassist.exchange.delivering import rehearse

    for mail in rehearse(game, MAIL, "text"):
        to = mail.readers[0]
        show(f"To: {to.name} <{to.email[0]}>\nSubject: {mail.subject}\n\n{mail.parts[0]}")
        print()


def send_owed(game: Game, wanted: Callable[[Message], bool], tell: Callable[[str], None]) -> bool:
    """Send what needs no pasting. Returns False if a message was refused."""
    if not any(each.via != HAND and not each.waits and wanted(each) for each in owed(game)):
        return True
    from modassist.exchange.connecting import Connections
    from modassist.exchange.delivering import deliver

    all_sent = True
    with closing(Connections()) as connections:
        for channel in connections.channels_of(game):
            for message, what, fault in deliver(game, channel, wanted):
                if fault:
                    say(f"NOT SENT: {what} to {message.readers[0].name}. {fault}")
                    all_sent = False
                else:
                    tell(f"Mailed {what} to {message.readers[0].name}.")
    return all_sent


def answer_and_finish(game: Game, *, is_an_extra: bool = False) -> None:
    """Send receipts and the like, and say what to do next. Posts wait for `send`.

    If that `is_an_extra` to a change that is saved, a fault in it does not fail the command.
    """
    try:
        all_sent = send_owed(game, lambda message: not message.posts or bool(message.notes), say)
    except DeliveryError as error:
        if not is_an_extra:
            raise
        say(f"That is done and saved. The receipt stays owed, for `modassist send`: {error}")
        all_sent = False
    say(next_step(Game.load(game.path)))
    if not all_sent and not is_an_extra:
        raise typer.Exit(1)


def report_mail(game: Game, records: Sequence[Heard], *, secrets: bool = True) -> None:
    for report in reports(game, records, secrets=secrets):
        show(report)
    if held := game.log.held():
        say(f"Mails held for you: {len(held)}. See: {command_line('inbox', game.path)}")
