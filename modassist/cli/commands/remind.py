"""`modassist remind`."""

from typing import Annotated

import typer

from modassist.cli.arguments import File, game_path
from modassist.cli.console import in_menu, say, show
from modassist.errors import listed


def command(
    file: File = None,
    again: Annotated[
        bool, typer.Option("--again", help="Also those who were reminded of this question.")
    ] = False,
) -> None:
    """Nudge all who are missing or were not understood, once for each question.

    Each gets a mail or a private message. For those whom you serve by hand, it prints one post.

    \b
    Example:
      modassist remind heist.toml
    """
    from modassist.cli.handing_out import put_on_clipboard
    from modassist.cli.sending import answer_and_finish
    from modassist.exchange.reminders import remind, unreminded
    from modassist.game import Game

    with Game.editing(game_path(file)) as game:
        by_mail, post = remind(game, again=again)
        if post:
            show(post)  # before it is saved as given
    if post and in_menu.get():
        put_on_clipboard(post, "the reminder")
    if not post and not by_mail:
        reminded = unreminded(game, again=True)
        once = f"{listed(reminded)} had a reminder already; --again gives another."
        say(once if reminded else "There is nobody to remind.")
    answer_and_finish(game)
