"""`modassist send`."""

from typing import TYPE_CHECKING, Annotated

import typer

from modassist.cli.arguments import File, game_path
from modassist.cli.console import command_line, next_step, on_a_terminal, say, show

if TYPE_CHECKING:
    from modassist.game import Game


def command(
    file: File = None,
    done: Annotated[
        bool, typer.Option("--done", help="Print what is owed by hand, and tick all of it off.")
    ] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show all that is owed, and change nothing.")
    ] = False,
    by_hand: Annotated[
        bool, typer.Option("--by-hand", help="Paste it yourself, though the forum is connected.")
    ] = False,
) -> None:
    """Deliver what is owed: by mail, to the forum, or one at a time through the clipboard.

    Without `forum setup`, it puts the post and each private message on the clipboard in turn, and
    ticks it off when you press Enter. With [forum] in the game file, it opens the page to paste
    on. With no terminal it prints them. Where mail and forum players mix, the mails wait until
    the post is ticked off.

    \b
    Examples:
      modassist send heist.toml
      modassist send heist.toml --dry-run
      modassist send heist.toml --done
    """
    from modassist.cli.sending import print_unsent, send_owed
    from modassist.exchange.outbox import owed
    from modassist.game import Game
    from modassist.store.log import FORUM, HAND

    path = game_path(file)
    game = Game.load(path)
    by_hand = by_hand or done
    if owed(game, HAND) or (by_hand and owed(game, FORUM)):
        _send_by_hand(game, done=done, dry_run=dry_run)
        game = Game.load(path)
    elif not game.mail and not owed(game):
        say("Nothing is owed.")
    all_sent = True
    if game.is_connected and dry_run:
        print_unsent(Game.load(path))
    elif game.is_connected:
        game, all_sent = send_owed(game, lambda each: not by_hand or each.via != FORUM, show)
    if held := sum(each.waits and not each.answer for each in owed(game)):
        what = "Messages" if game.reached_by(FORUM) else "Mails"
        say(f"{what} that wait until the post is ticked off: {held}.")
    say(next_step(game))
    if not all_sent:
        raise typer.Exit(1)


def _send_by_hand(game: "Game", *, done: bool, dry_run: bool) -> None:
    from modassist.cli.handing_out import hand_out, print_owed

    if done and not dry_run:
        with game.editing_again() as game:
            count = print_owed(game)
        say(f"Ticked off: {count}.")
    elif on_a_terminal() and not dry_run:
        say(f"Ticked off: {hand_out(game)}.")
    else:
        print_owed(game)
        again = command_line("send", game.path, "--done")
        say(f"Nothing was ticked off. Once all is pasted: {again}")
