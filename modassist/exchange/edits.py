"""An edited message replaces its own orders, as long as none of them has been played."""

from collections.abc import Iterator
from contextlib import contextmanager

from modassist.channels import Incoming
from modassist.engine import Player
from modassist.game import Game
from modassist.store.log import moves_in
from modassist.store.records import Heard, Received


def is_unchanged(game: Game, message: Incoming) -> bool:
    """Whether the text is the same. A forum may render a post differently without an edit."""
    versions = [each for each in game.log.of(Heard) if each.reference == message.reference]
    return bool(versions) and versions[-1].text == message.text.strip()


def original_of(game: Game, message: Incoming) -> Received | None:
    """The last version of the message that was recorded, if it had orders."""
    versions = [each for each in game.log.of(Received) if each.reference == message.reference]
    return versions[-1] if versions and _orders(versions[-1]) else None


def is_spent(game: Game, player: Player, original: Received) -> bool:
    """Whether any of its orders has been played, or has given way to a later message."""
    taken = game.log.of(Received)
    later = (each for each in taken[taken.index(original) + 1 :] if each.player == player.name)
    its_own = set(game.orders_of(player)).difference(*(each.read for each in later))
    return not its_own.issuperset(_orders(original))


@contextmanager
def withdrawing(game: Game, player: Player, original: Received) -> Iterator[tuple[str, ...]]:
    """Take the message's orders off the file and yield them, so that the edit can be recorded.

    Orders that were queued behind them are put back afterwards, to keep their place.
    """
    own, on_file = _orders(original), game.book.orders[player]
    first = next(at for at, each in enumerate(on_file) if each.text in own)
    behind = [each for each in on_file[first:] if each.queued and each.text not in own]
    game.book.orders[player] = [e for e in on_file if e.text not in own and e not in behind]
    yield own
    game.book.load(player, [each.written for each in behind])
    game.refresh_form()


def _orders(record: Received) -> tuple[str, ...]:
    return tuple(each for each in moves_in(record.read) if not each.startswith("cancel"))
