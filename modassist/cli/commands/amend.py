"""`modassist amend`."""

from pathlib import Path
from typing import Annotated

import typer

from modassist.cli.arguments import Number, complete_players, entry_number, split_file
from modassist.cli.console import command_line, in_menu, next_step, say, show
from modassist.errors import listed


def command(
    words: Annotated[
        list[str],
        typer.Argument(metavar="[FILE] PLAYER MOVE...", autocompletion=complete_players),
    ],
    post: Annotated[
        str | None, typer.Option(metavar="N", help="The post that told of the wrong move.")
    ] = None,
    number: Number = None,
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
      modassist amend heist.toml Cy "take painting" --post 4 --instead-of "take 5k"
    """
    from modassist.game import Game

    path, (player, *move) = split_file(words, 2)
    if post is not None:
        number = entry_number(Game.load(path), post, number)
    amend(path, player, " ".join(move), number, instead_of)


def amend(
    path: Path, player: str, move: str, number: int | None = None, instead_of: str | None = None
) -> None:
    from modassist.exchange.corrections import announcement_text, for_the_thread, unannounced
    from modassist.exchange.handouts import handouts, write_correction, write_handouts
    from modassist.game import Game
    from modassist.game.corrections import AMENDED

    with Game.editing(path) as game:
        before = Game.load(path)
        entry, old, new = game.amend(player, move, number, instead_of)
    label = game.narrator.label
    show(f'Amended post {label(entry)}: "{old}" is now "{new}".')
    posts, lines = [], []
    for post in range(entry, game.number + 1):
        was, now = handouts(before, post), handouts(game, post)
        files = write_handouts(game, post, now)
        changed = (each for each in (*now, *was) if (each in was) != (each in now))
        for name in dict.fromkeys(each.recipient for each in changed):
            posts += [] if name else [label(post)]
            what, paths = f"{name}'s message with post" if name else "Post", files.get(name)
            fate = f"is rewritten: {listed(paths)}" if paths else "is void."
            lines.append(f"  {what} {label(post)} {fate}")
    which = f"{'posts' if posts[1:] else 'post'} {listed(posts)}"
    show("\n".join([f"This changes {which}." if posts else "No published post changes.", *lines]))
    if correction := for_the_thread(game, AMENDED):
        written = write_correction(game, announcement_text(game, correction))
        say(f"The correction for the thread: {listed(written)}")
    if unannounced(game) and not in_menu.get():
        say(f"Whoever had the old text is owed a correction: {command_line('send', path)}")
    say(next_step(game))
