"""What the mail commands share: sending, and saying what came."""

from collections.abc import Callable, Sequence
from pathlib import Path

from modassist.cli.console import command_line, say, show
from modassist.game import Game
from modassist.mail.held import held_mail
from modassist.mail.letters import Letter, note_as_sent, owed_letters, write_letter
from modassist.mail.reports import full_report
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


def send_answers(game: Game) -> bool:
    """Receipts and the like. Posts wait for `send`."""
    return send_letters(game, lambda letter: not letter.is_post, say)


def report_mail(game: Game, entries: Sequence[LogEntry]) -> None:
    assert game.disk is not None
    held = held_mail(game)
    numbers = {entry.mail: number for number, entry in held.items()}
    for entry in entries:
        if entry.mail:
            show("\n".join(full_report(entry, numbers.get(entry.mail))))
    if held:
        say(f"Mails held for you: {len(held)}. See: {command_line('mail held', game.disk.path)}")
