"""`modassist replace`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from modassist.cli.arguments import complete_players, split_file
from modassist.cli.commands.rule import intervene

if TYPE_CHECKING:
    from modassist.game import Game

OldAndNew = Annotated[
    list[str], typer.Argument(metavar="[FILE] OLD NEW", autocompletion=complete_players)
]


def command(
    words: OldAndNew,
    email: Annotated[
        list[str] | None, typer.Option(metavar="ADDRESS", help="The substitute's address.")
    ] = None,
) -> None:
    """Give a seat to a substitute, who gets a catch-up message.

    No orders, aliases or days away carry over, and the old address stops working.

    \b
    Examples:
      modassist replace heist.toml Bob Eve
      modassist replace heist.toml Bob "Old Tom" --email tom@example.org
    """
    path, names = split_file(words, 2)
    replace(path, *old_and_new(names, "with"), email or ())


def replace(path: Path, old: str, new: str, email: Sequence[str] = ()) -> None:
    from modassist.game.creation import seat_from_words
    from modassist.store.log import FORUM

    seat = seat_from_words(new)

    def change(game: "Game") -> str:
        leaver = game.player(old).name
        game.replace(old, seat.name, [*seat.email, *email])
        player = game.player(seat.name)
        receipt = f"{player.name} has the seat of {leaver}."
        if game.route(player) == FORUM:
            receipt += " Unless they have posted under that name, run `modassist forum setup`."
        elif game.mail and not game.seats[player.seat].email:
            receipt += " With no --email, you hand out their messages yourself."
        return receipt

    intervene(path, change)


def old_and_new(names: Sequence[str], joint: str) -> tuple[str, str]:
    if len(names) == 2 or (len(names) == 3 and names[1].lower() == joint):
        return names[0], names[-1]
    raise typer.BadParameter('Give two names. One with a space goes in quotes: "Old Tom".')
