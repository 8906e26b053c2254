"""Takes the last entry back, and brings it back again."""

from collections.abc import Sequence
from typing import NamedTuple

from modassist.engine import Section, fold
from modassist.engine.notation import MODERATOR_MARK
from modassist.errors import GameFileError, ModassistError, OrderError
from modassist.game import order_form
from modassist.game.base import BaseGame, is_only_story
from modassist.game.corrections import owed_for_undoing
from modassist.game.posts import Posts
from modassist.game.replay import Replay, name_change
from modassist.store.editor import format_inline, format_key, format_lines
from modassist.store.entries import (
    Entry,
    OrderForm,
    read_entries,
    read_order_form,
    texts_of,
    values_of,
)
from modassist.store.parsing import parse_toml
from modassist.store.records import Redone, Undone
from modassist.store.seals import fingerprint
from modassist.store.seats import Seat, read_seats

RESHUFFLE = "reshuffle"
_TRIAL_SHUFFLES = 3


class _Shelved(NamedTuple):
    """What `redo` needs. It is kept as TOML in the text of the `undone` log entry."""

    follows: str
    """The fingerprint of the history that the entry came after."""
    history: Sequence[Entry]
    orders: OrderForm
    players: Sequence[Seat]
    """The substitute's seat, if the entry brought one in."""


def undo(game: Posts, why: str) -> Entry:
    file = game.file
    if not file.history:
        raise ModassistError("There is nothing to undo: no step has been resolved.")
    game.catch_up_form()
    number, since = len(file.history), _orders_by_seat(game)
    label = game.narrator.label(number)
    is_posted = number == game.number
    owed = owed_for_undoing(game, why) if is_posted else []
    undone = Undone(
        unposted=not is_posted or game.narrator.is_silent(number),
        silent_before=number - 1 - game.narrator.public_number(number - 1),
        why=why,
    )
    entry, form, seats = file.history[-1], file.orders, list(file.seats)
    for move in reversed(entry.moves):
        if change := name_change(move):
            _reseat(game, change[1], change[0], entry.players)
    file.history.pop()
    substitutes = [seat for seat in seats if entry.players and seat not in file.seats]
    shelved = _Shelved(
        fingerprint(file.history, game.replay.commitment), [entry], form, substitutes
    )
    before = form if is_only_story(entry) else entry.orders
    _put_orders_back(game, before, since, f"Sent after post {label}, which was undone")
    game.keep(
        undone.with_(moves=tuple(entry.moves), shelved=format_lines(values_of(shelved))), number
    )
    for record in owed:
        game.keep(record)
    return entry


def can_redo(game: BaseGame) -> bool:
    try:
        _to_redo(game)
    except ModassistError:
        return False
    return True


def _to_redo(game: BaseGame) -> _Shelved:
    file, undone = game.file, game.log.still_undone()
    if not undone:
        raise ModassistError("There is nothing to redo: no step is undone.")
    number, shelved = undone[-1].number, _read_shelved(undone[-1])
    here = len(file.history) + 1, fingerprint(file.history, game.replay.commitment)
    if here != (number, shelved.follows) or len(file.history) > game.number:
        raise ModassistError(
            "There is nothing to redo: the game has gone another way since the last undo."
        )
    return shelved


def redo(game: BaseGame) -> Entry:
    file, shelved = game.file, _to_redo(game)
    number, entry = len(file.history) + 1, shelved.history[0]
    label = game.narrator.label_of_undone(game.log.still_undone()[-1])
    # The redone entry plays these orders again, so they need not be kept as comments.
    spent = [text for line in entry.orders.values() for text in texts_of(line)]
    since = {
        seat: (name, [text for text in texts if text not in spent])
        for seat, (name, texts) in _orders_by_seat(game).items()
    }
    for move in entry.moves:
        if change := name_change(move):
            _reseat(game, *change, shelved.players)
    file.history.append(entry)
    _put_orders_back(game, shelved.orders, since, f"Sent while post {label} was undone")
    game.keep(Redone(), number)
    return entry


def showed_unseen_cards(game: BaseGame) -> bool:
    """Whether the last entry would have been told differently after a reshuffle."""
    if not game.file.history or not can_reshuffle(game):
        return False
    entry, upto = game.file.history[-1], len(game.file.history) - 1
    told = game.table.events[game.replay.checkpoints[upto].events :]
    # One shuffle could leave the same card on top.
    for shuffles in range(1, _TRIAL_SHUFFLES + 1):
        trial = Replay(game.file, game.ruleset, upto)
        try:
            for _ in range(shuffles):
                trial.match.play_text(MODERATOR_MARK, RESHUFFLE)
            start = len(trial.table.events)
            for move in filter(str.strip, entry.moves):
                trial.match.replay(move)
        except OrderError:
            return True
        if [each.facts for each in trial.table.events[start:]] != [each.facts for each in told]:
            return True
    return False


def can_reshuffle(game: BaseGame) -> bool:
    return any(form.split()[0] == RESHUFFLE for form in game.table.ruling_forms)


def _read_shelved(undone: Undone) -> _Shelved:
    try:
        top = Section(parse_toml(undone.shelved, "[[log]]"), (), _Shelved._fields)
        top.require("follows", "history")
        orders = read_order_form(top.section("orders", None))
        shelved = _Shelved(top.text("follows", ""), read_entries(top), orders, read_seats(top))
    except GameFileError:
        shelved = None
    if not shelved or len(shelved.history) != 1:
        raise ModassistError(
            f"Post {undone.number} cannot be redone: its `undone` entry in [[log]] no longer holds"
            " it. Record the orders again, and resolve."
        )
    return shelved


def _reseat(game: BaseGame, name: str, new_name: str, whole: Sequence[Seat]) -> None:
    """For a substitution, `whole` holds the entire seat. For a rename it is empty."""
    for seat, holder in enumerate(game.file.seats):
        if fold(holder.name) == fold(name):
            game.file.seats[seat] = (whole[0] if whole else holder)._replace(name=new_name)


def _orders_by_seat(game: BaseGame) -> dict[int, tuple[str, list[str]]]:
    keys = order_form.keys_of(game.file.orders, game.aliases)
    return {player.seat: (key, texts_of(game.file.orders[key])) for player, key in keys.items()}


def _put_orders_back(
    game: BaseGame, form: OrderForm, since: dict[int, tuple[str, list[str]]], why: str
) -> None:
    """Replay the changed history with this form. Other orders are kept as comments."""
    file = game.file
    names = {fold(name) for seat in file.seats for name in (seat.name, *seat.aliases)}
    file.orders = {key: line for key, line in form.items() if fold(key) in names}
    for key in (key for key in form if key not in file.orders):
        was = format_inline(form[key])
        file.remarks.append(f"Under no player's name: {format_key(key)} = {was}")
    game.replay_again()
    keys = order_form.keys_of(file.orders, game.aliases)
    for name in game.needed():
        file.orders.setdefault(keys.get(game.player(name), name), "")
    restored = _orders_by_seat(game)
    for seat, (key, texts) in since.items():
        kept = game.book.written(game.table.players[seat]) + restored.get(seat, ("", []))[1]
        if lost := [text for text in texts if text not in kept]:
            was = format_inline(lost if len(lost) > 1 else lost[0])
            file.remarks.append(f"{why}: {format_key(key)} = {was}")
    game.refresh_hint()
