"""What the mail commands share: sending, and saying what came."""

from collections.abc import Callable, Sequence
from pathlib import Path

import typer

from modassist.cli.console import command_line, next_step, say, show
from modassist.game import Game
from modassist.mail.held import held_mail
from modassist.mail.letters import Letter, note_as_sent, owed_letters, write_letter
from modassist.mail.reports import reports
from modassist.store import times
from modassist.store.log import LogEntry


def send_by_mail(path: Path, dry_run: bool) -> bool:
    """Send, or only show, all that is owed by mail. Returns False if a mail was refused."""
    game = Game.load(path)
    if not dry_run:
        return send_letters(game, lambda _: True, show)
    for letter in owed_letters(game):
        note_as_sent(game, letter, times.now())  # in memory, for the deadline and the thread
        mail = write_letter(game, letter)
        show(f"To: {mail.to_name} <{mail.to}>\nSubject: {mail.subject}\n\n{mail.text}")
        print()
    return True


def send_letters(game: Game, wanted: Callable[[Letter], bool], tell: Callable[[str], None]) -> bool:
    from modassist.mail.delivering import deliver

    all_sent = True
    for letter, fault in deliver(game, wanted):
        if fault:
            say(f"NOT SENT: {letter.label} to {letter.player.name}. {fault}")
            all_sent = False
        else:
            tell(f"Mailed {letter.label} to {letter.player.name}.")
    return all_sent


def answer_and_finish(game: Game) -> None:
    """Send receipts and the like, and say what to do next. Posts wait for `send`."""
    assert game.disk is not None
    all_sent = True
    if any(not letter.is_post for letter in owed_letters(game)):
        all_sent = send_letters(game, lambda letter: not letter.is_post, say)
        game = Game.load(game.disk.path)
    say(next_step(game))
    if not all_sent:
        raise typer.Exit(1)


def report_mail(game: Game, entries: Sequence[LogEntry], *, secrets: bool = True) -> None:
    assert game.disk is not None
    for report in reports(game, entries, secrets=secrets):
        show(report)
    if held := held_mail(game):
        say(f"Mails held for you: {len(held)}. See: {command_line('mail held', game.disk.path)}")
