"""Messages that wait for the moderator to accept or drop them."""

from modassist.errors import IllegalError, ModassistError, listed
from modassist.exchange.lateness import is_late
from modassist.exchange.messages import RECEIPT
from modassist.exchange.tags import Tags
from modassist.game import Game
from modassist.orders.receipt import Receipt
from modassist.store.log import HAND, MAIL, QUOTED
from modassist.store.records import Held, Received, Settled


def accept(game: Game, number: int, meaning: str = "") -> tuple[str, Receipt]:
    """Record a held message, or the moderator's `meaning` of it. Returns whose, and the reading."""
    held = _find(game, number)
    names = game.narrator.names_at(min(held.number, game.number))
    player = (
        game.players[names.index(held.player)] if held.player in names else game.player(held.player)
    )
    text = "\n".join(held.quoted) if held.reason == QUOTED or not held.text else held.text
    if not meaning:
        retype = f'Give the order that is meant: modassist mail accept {number} "ORDER"'
        if not text:
            raise IllegalError(f"Mail {number} was not read. {retype}")
        came_after = Tags(game).mark(player, held.number, opaque=False, log=game.log.before(held))
        if player.name != held.player or is_late(game, player, text, came_after, held.at):
            raise IllegalError(f"The game has moved on since mail {number} came. {retype}")
    about = Received(
        via=held.via or MAIL,
        identity=held.identity,
        reference=held.reference,
        answer="" if game.route(player) == HAND else RECEIPT,
    )
    return player.name, game.receive(
        player.name, text, meaning=meaning, keep_refused=False, about=about
    )


def drop(game: Game, number: int) -> Held:
    held = _find(game, number)
    game.keep(Settled(identity=held.identity))
    return held


def _find(game: Game, number: int) -> Held:
    held = game.log.held()
    if number not in held:
        others = f"Choose {listed(held, 'or')}." if held else "Nothing is held."
        raise ModassistError(f"No held mail has the number {number}. {others}")
    return held[number]
