"""Between the `[orders]` table of the file and the order book."""

from collections.abc import Sequence
from typing import Any

from modassist.engine import Match, Player, Table, fold
from modassist.engine.settings import plain_key
from modassist.errors import SettingError, did_you_mean, listed
from modassist.orders.book import OrderBook
from modassist.orders.order import Aliases
from modassist.orders.resolver import asked_early, missing
from modassist.rules import Ruleset
from modassist.store.entries import OrderForm, texts_of
from modassist.store.game_file import SETTINGS, stray_setting
from modassist.store.seats import Seat


def aliases_of(table: Table[Any], seats: Sequence[Seat]) -> Aliases:
    """A handle is one too, unless another player goes by it."""
    taken = {fold(name) for seat in seats for name in (seat.name, *seat.aliases)} | {""}
    return {
        player: [*seat.aliases, *([] if fold(handle) in taken else [handle])]
        for player, seat in zip(table.players, seats, strict=True)
        for handle in [seat.handle.removeprefix("@")]
    }


def player_called(name: str, aliases: Aliases) -> Player | None:
    wanted = fold(name)
    return next((p for p, more in aliases.items() if wanted in map(fold, (p.name, *more))), None)


def keys_of(form: OrderForm, aliases: Aliases) -> dict[Player, str]:
    """Each player's key as it is typed, which may be in another case or an alias."""
    keys: dict[Player, str] = {}
    for key in form:
        player = player_called(key, aliases)
        if player is None and plain_key(key) in SETTINGS:
            raise stray_setting(("orders", key))
        if player is None:
            names = [each.name for each in aliases]
            hint = did_you_mean(key, names) or f" The players are {listed(names)}."
            raise SettingError(("orders", key), f'[orders] has "{key}", who is no player.{hint}')
        if keys.setdefault(player, key) != key:
            raise SettingError(
                ("orders", key),
                f'{player.name} has two lines in [orders]. Make them one list: ["...", "..."].',
            )
    return keys


def open_book(
    ruleset: Ruleset[Any], table: Table[Any], aliases: Aliases, form: OrderForm
) -> OrderBook:
    book = OrderBook(table, ruleset.reader(table, aliases))
    for key, line in form.items():
        if player := player_called(key, aliases):
            book.load(player, texts_of(line))
    return book


def still_needed(match: Match, book: OrderBook) -> list[Player]:
    return [*missing(match, book), *asked_early(match, book)]


def line_for(book: OrderBook, player: Player, needed: bool) -> str | list[str] | None:
    """The player's orders, with a blank if more is needed. None if there is nothing to write."""
    texts = book.written(player) + ([""] if needed else [])
    return texts if len(texts) > 1 else next(iter(texts), None)


def fresh_form(match: Match, book: OrderBook) -> dict[str, str | list[str]]:
    needed = still_needed(match, book)
    lines = {each.name: line_for(book, each, each in needed) for each in match.table.players}
    return {name: line for name, line in lines.items() if line is not None}
