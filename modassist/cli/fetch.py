"""`modassist fetch`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Annotated

import typer

from modassist.cli.arguments import File, game_path
from modassist.cli.console import say

_BAR_FROM = 500


def command(
    file: File = None,
    secrets: Annotated[
        bool, typer.Option("--secrets", help="Show what players wrote, and how it was read.")
    ] = False,
) -> None:
    """Collect the players' orders from the mailbox, and send their receipts.

    It marks, moves and deletes nothing there. What it cannot trust or read is held for you: see
    `modassist mail held`. It shows no secret unless asked.

    \b
    Example:
      modassist fetch heist.toml
    """
    from modassist.cli.mailing import answer_and_finish, report_mail
    from modassist.game import Game
    from modassist.mail.collecting import account_of, collect
    from modassist.mail.inbox import Inbox

    game = Game.load(game_path(file))
    with Inbox(account_of(game)) as inbox, _progress_bar() as progress:
        game, entries, _ = collect(game, inbox, progress=progress)
    if not entries:
        say("No new mail for this game.")
    report_mail(game, entries, secrets=secrets)
    answer_and_finish(game)


@contextmanager
def _progress_bar() -> Iterator[Callable[[int, int], None]]:
    """It appears only on a terminal, and only for a long look."""
    with ExitStack() as stack:
        advance: Callable[[int], None] | None = None
        shown = 0

        def progress(done: int, total: int) -> None:
            nonlocal advance, shown
            if advance is None and total > _BAR_FROM and sys.stderr.isatty():
                bar = typer.progressbar(length=total, label="Looking through mail", file=sys.stderr)
                advance = stack.enter_context(bar).update
            if advance:
                advance(done - shown)
                shown = done

        yield progress
