"""`modassist rename`."""

from typing import TYPE_CHECKING

from modassist.cli.arguments import split_file
from modassist.cli.commands.replace import OldAndNew, old_and_new
from modassist.cli.commands.rule import intervene

if TYPE_CHECKING:
    from modassist.game import Game


def command(words: OldAndNew) -> None:
    """Respell a player's name. Their orders, aliases and address stay.

    \b
    Example:
      modassist rename heist.toml Bob Bobby
    """
    path, names = split_file(words, 2)
    old, new = old_and_new(names, "to")

    def rename(game: "Game") -> str:
        before = game.player(old)
        spelling = before.name
        game.rename(old, new)
        return f"{spelling} is now {game.players[before.seat].name}."

    intervene(path, rename)
