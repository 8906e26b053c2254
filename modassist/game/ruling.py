"""The moderator's own moves: rulings, substitutions and new spellings."""

from collections.abc import Sequence

from modassist.engine import Player
from modassist.engine.notation import MODERATOR_MARK, is_story, quote
from modassist.engine.rulings import read_ruling
from modassist.errors import IllegalError
from modassist.game.base import BaseGame
from modassist.game.replay import name_change
from modassist.game.ruling_words import ruling_in_notation
from modassist.orders.names import likeness
from modassist.store.log import FORUM
from modassist.store.mail_settings import check_address
from modassist.store.seats import Seat, tidy_name


def rule(game: BaseGame, words: str) -> str:
    """Returns the ruling in the notation."""
    _check_not_over(game)
    ruling = ruling_in_notation(game.ruleset.meanings(game.table), game.aliases, words)
    line = f"{MODERATOR_MARK}: {ruling}"
    if is_story(line):
        game.play_openly(MODERATOR_MARK, ruling)
    elif change := name_change(line):
        take_seat = replace if ruling.startswith("replace") else rename
        take_seat(game, game.player(change[0]), change[1])
    else:
        _make(game, ruling)
    return ruling


def replace(game: BaseGame, player: Player, name: str, email: Sequence[str] = ()) -> None:
    addresses = tuple(address.strip() for address in email if address.strip())
    for address in addresses:
        if fault := check_address(address):
            raise IllegalError(fault)
    ruling = _checked_change(game, player, "replace {} with {}", name)
    before = game.file.seats[player.seat]
    game.close_untold_moves()
    game.book.clear(player)
    _make(game, ruling)
    game.file.history[-1] = game.file.history[-1]._replace(players=(before,))
    _seat(game, player, Seat(player.name, email=addresses))


def rename(game: BaseGame, player: Player, name: str) -> None:
    seat = game.file.seats[player.seat]
    if game.route(player) == FORUM:  # or their secrets would go to whoever has the new name there
        seat = seat._replace(handle=seat.handle or seat.name)
    _make(game, _checked_change(game, player, "rename {} to {}", name))
    _seat(game, player, seat._replace(name=player.name))


def _checked_change(game: BaseGame, player: Player, form: str, name: str) -> str:
    _check_not_over(game)
    name = tidy_name(name)
    for other, aliases in game.aliases.items():
        if other is not player and likeness(name) == likeness(other.name):
            raise IllegalError(f"There is already a player called {other.name}.")
        if other is not player and likeness(name) in map(likeness, aliases):
            raise IllegalError(f"{name} is an alias of {other.name}. Take it out of [[players]].")
    return read_ruling(game.table, form.format(quote(player.name), quote(name))).text


def _check_not_over(game: BaseGame) -> None:
    if game.table.over:
        raise IllegalError("The game is over. To change how it ended, undo the last step.")


def _make(game: BaseGame, ruling: str) -> None:
    """The ruling has been checked. Moves that no post has told of yet get their own first."""
    game.close_untold_moves()
    match, book, told = game.match, game.book, len(game.table.events)
    lines = [match.play_text(MODERATOR_MARK, ruling)]
    # What a dropped player still owes is played at once, so that the others' orders keep their use.
    while (question := game.table.question) and match.waiting[0].dropped:
        lines.append(match.play(match.waiting[0], question.default(match.waiting[0])))
    game.close_entry(lines, book.catch_up(told))


def _seat(game: BaseGame, player: Player, seat: Seat) -> None:
    game.file.seats[player.seat] = seat
    game.replay_again()  # orders are read by the new names from now on
