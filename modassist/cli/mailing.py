"""What the commands for mail and forums share: sending, and saying what came."""

from collections.abc import Callable, Sequence
from contextlib import closing, nullcontext
from typing import TYPE_CHECKING

import typer

from modassist.cli.console import command_line, next_step, say, show
from modassist.errors import DeliveryError
from modassist.exchange.messages import Message
from modassist.exchange.outbox import owed
from modassist.exchange.reports import reports
from modassist.game import Game
from modassist.store.log import FORUM, HAND, MAIL
from modassist.store.records import Heard

if TYPE_CHECKING:
    from modassist.exchange.connecting import Connections


def print_unsent(game: Game) -> None:
    """It is ticked off only in this copy of the game."""
    from modassist.exchange.delivering import rehearse

    for each in rehearse(game, FORUM, game.forum.kind) if game.forum else ():
        show(f"===== {each.title}: {each.label} =====\n{''.join(each.parts)}")
        print()
    for mail in rehearse(game, MAIL, "text"):
        to = mail.readers[0]
        show(f"To: {to.name} <{to.email[0]}>\nSubject: {mail.subject}\n\n{mail.parts[0]}")
        print()


def send_owed(
    game: Game,
    wanted: Callable[[Message], bool],
    tell: Callable[[str], None],
    online: "Connections | None" = None,
) -> bool:
    """Send what needs no pasting. Returns False if a message was refused."""
    if not any(each.via != HAND and not each.waits and wanted(each) for each in owed(game)):
        return True
    from modassist.exchange.connecting import Connections
    from modassist.exchange.delivering import deliver

    all_sent = True
    with nullcontext(online) if online else closing(Connections()) as connections:
        for channel in connections.channels_of(game):
            way_out = f" {by_hand(game)}" if channel.name == FORUM else ""
            try:
                for message, what, fault in deliver(game, channel, wanted):
                    if fault:
                        say(f"NOT SENT: {what} to {message.to}. {fault}{way_out}")
                        all_sent = False
                    else:
                        tell(f"{message.verb} {what} to {message.to}.")
            except DeliveryError as error:
                error.args = (f"{error}{way_out}",)
                raise
            game = Game.load(game.path)
    return all_sent


def by_hand(game: Game) -> str:
    return f"To hand out what is owed yourself: {command_line('send', game.path, '--by-hand')}"


def answer_and_finish(
    game: Game, *, is_an_extra: bool = False, online: "Connections | None" = None
) -> None:
    """Send receipts and the like, and say what to do next. Posts wait for `send`.

    If that `is_an_extra` to a change that is saved, a fault in it does not fail the command.
    """

    def wanted(message: Message) -> bool:
        is_part_of_a_step = message.posts or message.views or message.is_sheet
        return not is_part_of_a_step or bool(message.notes)

    try:
        all_sent = send_owed(game, wanted, say, online)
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
        what = "Messages" if game.forum else "Mails"
        say(f"{what} held for you: {len(held)}. See: {command_line('inbox', game.path)}")
