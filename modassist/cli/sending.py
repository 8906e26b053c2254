"""What the commands for mail and forums share: sending, and saying what came."""

from collections.abc import Callable, Sequence
from contextlib import closing, nullcontext
from typing import TYPE_CHECKING

import typer

from modassist.cli.console import command_line, next_step, say, show
from modassist.errors import DeliveryError
from modassist.exchange.messages import Message
from modassist.exchange.outbox import owed
from modassist.game import Game
from modassist.store.log import FORUM, HAND, MAIL
from modassist.store.records import Heard

if TYPE_CHECKING:
    from modassist.exchange.connections import Connections


def print_unsent(game: Game) -> None:
    """Print what the forum and mail would be sent. Pass a copy of the game that is not saved."""
    from modassist.exchange.delivery import simulate_delivery

    for each in simulate_delivery(game, FORUM, game.forum.kind) if game.forum else ():
        show(f"===== {each.title}: {each.label} =====\n{''.join(each.parts)}")
        print()
    for mail in simulate_delivery(game, MAIL, "text"):
        to = mail.readers[0]
        show(f"To: {to.name} <{to.email[0]}>\nSubject: {mail.subject}\n\n{mail.parts[0]}")
        print()


def send_owed(
    game: Game,
    wanted: Callable[[Message], bool],
    tell: Callable[[str], None],
    online: "Connections | None" = None,
) -> tuple[Game, bool]:
    """Send what needs no pasting. Returns the game as it then is, and whether all was sent."""
    if not any(each.via != HAND and not each.waits and wanted(each) for each in owed(game)):
        return game, True
    from modassist.exchange.connections import Connections
    from modassist.exchange.delivery import deliver, up_to_date

    all_sent = True
    by_hand = f" To hand out what is owed yourself: {command_line('send', game.path, '--by-hand')}"
    with nullcontext(online) if online else closing(Connections()) as connections:
        for channel in connections.senders_of(game):
            way_out = by_hand if channel.name == FORUM else ""
            try:
                for delivery in deliver(game, channel, wanted):
                    game, message, what, fault = delivery
                    if fault:
                        say(f"NOT SENT: {what} to {message.to}. {fault}{way_out}")
                        all_sent = False
                    else:
                        tell(f"{message.verb} {what} to {message.to}.")
            except DeliveryError as error:
                error.args = (f"{error}{way_out}",)
                raise
    return up_to_date(game), all_sent


def answer_and_finish(
    game: Game, *, is_an_extra: bool = False, online: "Connections | None" = None
) -> None:
    """Send receipts and other answers, and say what to do next. Posts wait for `send`.

    With `is_an_extra`, the command has already saved its change, and does not fail if sending does.
    """

    def wanted(message: Message) -> bool:
        is_part_of_a_step = message.posts or message.views or message.is_sheet
        return not is_part_of_a_step or bool(message.notes)

    try:
        game, all_sent = send_owed(game, wanted, say, online)
    except DeliveryError as error:
        if not is_an_extra:
            raise
        say(f"That is done and saved. The receipt stays owed, for `modassist send`: {error}")
        game, all_sent = Game.load(game.path), False
    say(next_step(game))
    if not all_sent and not is_an_extra:
        raise typer.Exit(1)


def show_reports(game: Game, records: Sequence[Heard], *, secrets: bool = True) -> None:
    from modassist.exchange.reports import reports

    for report in reports(game, records, secrets=secrets):
        show(report)
    if held := game.held():
        what = "Messages" if game.forum else "Mails"
        say(f"{what} held for you: {len(held)}. See: {command_line('inbox', game.path)}")
