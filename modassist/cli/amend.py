"""`modassist amend`."""

from typing import Annotated

import typer

from modassist.cli.arguments import complete_players, split_file
from modassist.cli.console import command_line, in_menu, next_step, say, show
from modassist.errors import listed


def command(
    words: Annotated[
        list[str],
        typer.Argument(metavar="[FILE] PLAYER MOVE...", autocompletion=complete_players),
    ],
    number: Annotated[
        int | None,
        typer.Option("--number", "-n", metavar="N", help="The post that told of the wrong move."),
    ] = None,
    instead_of: Annotated[
        str | None, typer.Option(metavar="MOVE", help="The wrong move, if several could be meant.")
    ] = None,
) -> None:
    """Correct a move that was recorded wrongly, and say which posts that changes.

    MOVE takes the place of the player's latest move that it can stand in for. All later moves
    must still be legal.

    \b
    Examples:
      modassist amend heist.toml Ann "aim Bob click"
      modassist amend heist.toml Cy "take painting" --number 4 --instead-of "take 5k"
    """
    from modassist.desk import corrections
    from modassist.desk.announcements import announcement_text, unannounced
    from modassist.desk.handouts import write_handouts
    from modassist.game import Game

    path, (player, *move) = split_file(words, 2)
    with Game.editing(path) as game:
        done = corrections.amend(game, player, " ".join(move), number, instead_of)
    posts = [piece.number for piece in done.changed if piece.recipient is None]
    entry, old, new = done.amendment
    show(f'Amended history entry {entry}: "{old}" is now "{new}".')
    files = {post: write_handouts(game, post, pieces) for post, pieces in done.handouts.items()}
    which = f"post{'s' * (len(posts) > 1)} {listed(posts)}"
    show(f"This changes {which}." if posts else "No published post changes.")
    for piece in done.changed:
        what = f"{piece.recipient}'s message with post" if piece.recipient else "Post"
        paths = listed(files[piece.number].get(piece.recipient, ()))
        show(f"  {what} {piece.number} " + (f"is rewritten: {paths}" if paths else "is void."))
    if done.correction:
        written = corrections.write_correction(game, announcement_text(game, done.correction))
        say(f"The correction for the thread: {listed(written)}")
    if unannounced(game) and not in_menu.get():
        say(f"Whoever had the old text is owed a correction: {command_line('send', path)}")
    say(next_step(game))
