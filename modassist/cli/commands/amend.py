"""`modassist amend`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from modassist.cli.arguments import Number, complete_players, entry_number, load_game, split_file
from modassist.cli.console import command_line, in_menu, next_step, say, show
from modassist.errors import listed

if TYPE_CHECKING:
    from modassist.game import Game

_MOST_FILES_LISTED = 5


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
    path, (player, *move) = split_file(words, 2)
    if post is not None:
        number = entry_number(load_game(path), post, number)
    amend(path, player, " ".join(move), number, instead_of)


def amend(
    path: Path, player: str, move: str, number: int | None = None, instead_of: str | None = None
) -> None:
    from modassist.exchange.corrections import announcement_text, for_the_thread, unannounced
    from modassist.exchange.handouts import write_correction
    from modassist.game import Game
    from modassist.game.corrections import AMENDED

    with Game.editing(path) as game:
        before = Game.load(path)
        old_digests = game.written_files()
        entry, old, new = game.amend(player, move, number, instead_of)
    show(f'Amended post {game.narrator.label(entry)}: "{old}" is now "{new}".')
    show(_rewrite_files(before, game, entry, old_digests))
    if correction := for_the_thread(game, AMENDED):
        written = write_correction(game, announcement_text(game, correction))
        say(f"The correction for the thread: {listed(written)}")
    owed = dict.fromkeys(
        "the thread" if each.seat is None else game.players[each.seat].name
        for each in unannounced(game)
        if each.reason == AMENDED
    )
    if owed and not in_menu.get():
        say(f"A correction is owed to {listed(owed)}: {command_line('send', path)}")
    say(next_step(game))


def _rewrite_files(before: "Game", game: "Game", first: int, old_digests: dict[Path, str]) -> str:
    """Write the files of this post and all later ones again, and say which of them changed.

    A private message is compared with its old file if there is one: writing it again is slow.
    """
    from modassist.exchange.handouts import handouts, write_handouts

    numbers = range(first, game.number + 1)
    texts = {number: handouts(game, number) for number in numbers}
    files = {number: write_handouts(game, number, texts[number]) for number in numbers}
    digests = game.written_files()
    posts, lines = [], []
    for number in numbers:
        label, paths_by_name = game.narrator.label(number), files[number]
        if None in paths_by_name and before.post(number) != texts[number][0].text:
            posts.append(label)
            lines.append(f"  Post {label} is rewritten: {listed(paths_by_name[None])}")
        for name in dict.fromkeys([*game.recipients(number), *before.recipients(number)]):
            if (paths := paths_by_name.get(name)) is None:
                lines.append(f"  {name}'s message with post {label} is void.")
            elif (
                any(old_digests[path] != digests[path] for path in paths)
                if old_digests.keys() >= set(paths)
                else before.pm(name, number) != game.pm(name, number)
            ):
                lines.append(f"  {name}'s message with post {label} is rewritten: {listed(paths)}")
    if len(more := lines[_MOST_FILES_LISTED:]) > 1:
        lines[_MOST_FILES_LISTED:] = [f"  ... and {len(more)} more posts or messages."]
    which = f"{'posts' if posts[1:] else 'post'} {listed(posts)}"
    return "\n".join([f"This changes {which}." if posts else "No published post changes.", *lines])
