"""Corrects one move that was recorded wrongly, and keeps all that came after it."""

from collections.abc import Iterator, Sequence
from copy import copy
from typing import Any, NamedTuple

from modassist import limits
from modassist.engine import Player, Table, fold
from modassist.engine.notation import split_line
from modassist.errors import (
    AmbiguousError,
    IllegalError,
    OrderError,
    SettingError,
    UnreadableError,
)
from modassist.game import order_form
from modassist.game.base import BaseGame
from modassist.game.corrections import owed_for_amending
from modassist.game.posts import Posts
from modassist.game.replay import Replay
from modassist.orders.book import OrderBook
from modassist.orders.order import Rank
from modassist.store.entries import Entry
from modassist.store.records import Amended
from modassist.store.seals import sealed


class Amendment(NamedTuple):
    number: int
    """The entry, which is also the post that tells of it."""
    old: str
    new: str


class _Place(NamedTuple):
    """A move of the player's, and what the new move would be there."""

    number: int
    at: int
    step: str
    name: str
    old: str
    new: str | OrderError
    post: str
    """As the moderator knows it."""

    def __str__(self) -> str:
        return f'"{self.old}" in post {self.post}'


def amend(
    game: Posts, player: Player, move: str, number: int | None, instead_of: str | None
) -> Amendment:
    if len(move) > limits.MOVE_LENGTH:
        raise UnreadableError(f"A move can have at most {limits.MOVE_LENGTH} characters.")
    places = [place for place in _places(game, player, move) if number in (None, place.number)]
    if instead_of is not None:
        places = [each for each in places if fold(each.old).startswith(fold(instead_of))]
    if not places:
        which = f' "{instead_of}"' if instead_of else ""
        where = "the history" if number is None else f"post {game.narrator.label(number)}"
        raise IllegalError(
            f"{player.name} has no move{which} in {where}. To change an order that has not been"
            " played, record a new one."
        )
    place, history = _only_one(game, _candidates(places, move))
    game.catch_up_form()
    game.accept_edits()
    before = Posts(copy(game.file), game.ruleset, game.own_templates)
    old = game.file.history[place.number - 1].moves[place.at]
    new = history[place.number - 1].moves[place.at]
    game.file.history = history
    game.replay_again()
    game.refresh_form()
    game.keep(Amended(player=place.name, moves=(old, new)), place.number)
    for owed in owed_for_amending(before, game, place.number, player, (place.old, str(place.new))):
        game.keep(owed)
    return Amendment(place.number, old, new)


def _places(game: BaseGame, player: Player, words: str) -> Iterator[_Place]:
    match = Replay(game.file, game.ruleset, upto=0).match
    table = match.table
    then: Player = table.players[player.seat]
    for number, entry in enumerate(game.file.history, 1):
        for at, line in enumerate(entry.moves):
            if not line.strip():
                continue
            name, old = split_line(line)
            if table.question and fold(name) == fold(then.name):
                new: str | OrderError
                try:
                    new = _move_there(game, table, then, words)
                except OrderError as error:
                    new = error
                post = game.narrator.label(number)
                yield _Place(number, at, table.question.step, then.name, old, new, post)
            match.replay(line)


def _move_there(game: BaseGame, table: Table[Any], player: Player, words: str) -> str:
    """The words as a legal move at this point: in the notation, or else read as an order."""
    question = table.question
    assert question is not None
    try:
        move = table.parse(words)
    except UnreadableError:
        # Today's names count too, though the move is written with those of its time.
        aliases = {
            each: (*more, game.table.players[each.seat].name)
            for each, more in order_form.aliases_of(table, game.file.seats).items()
        }
        book = OrderBook(table, game.ruleset.reader(table, aliases))
        receipt = book.record(player, words)
        if receipt.problem:
            raise receipt.problem from None
        move, order, _ = book.choose(player, question)
        if len(receipt.orders) > 1 or not order or order.rank is not Rank.PLAIN:
            raise IllegalError("It is not one move for that step.") from None
    if interruption := table.anytime(player, move):
        return interruption.text
    if player not in question.awaited():
        raise IllegalError(f"{player.name} was not being asked then.")
    return str(question.check(player, move))


def _candidates(places: Sequence[_Place], words: str) -> list[_Place]:
    """The places in the latest entry where the move fits."""
    fitting = [place for place in places if isinstance(place.new, str)]
    if not fitting:
        alike = [place for place in places if _verb(place.old) == _verb(words)]
        place = (alike or places)[-1]
        raise IllegalError(f'"{words}" cannot stand in for {place}. {place.new}')
    last = fitting[-1]
    for later in reversed(places):
        alike_later = later.number > last.number and later.step == last.step
        if alike_later and _verb(later.old) == _verb(str(last.new)):
            raise AmbiguousError(
                f'"{words}" cannot stand in for {later}. {later.new}'
                f" If you mean {last}, add --post {last.post}."
            )
    latest = [place for place in fitting if place.number == last.number]
    if changes := [place for place in latest if fold(place.old) != fold(str(place.new))]:
        return changes
    raise IllegalError(f"The history already has {last}. For an earlier post, add --post N.")


def _only_one(game: BaseGame, places: Sequence[_Place]) -> tuple[_Place, list[Entry]]:
    """The one place from which the rest of the game can be played, and the history it gives."""
    sound: list[tuple[_Place, list[Entry]]] = []
    refusal = ""
    for place in places:
        trial = copy(game.file)
        trial.history = sealed(_amended(game.file.history, place), game.replay.commitment)
        try:
            Replay(trial, game.ruleset)
            sound.append((place, trial.history))
        except SettingError as error:
            refusal = (
                f'With "{place.new}" instead of {place}, a later move becomes illegal. {error}'
                " To play on from there instead, undo back to post"
                f" {game.narrator.label(place.number - 1)}."
            )
    if not sound:
        raise IllegalError(refusal)
    if len(sound) > 1:
        choices = "".join(f"\n  {old}" for old in dict.fromkeys(place.old for place, _ in sound))
        if len({place.old for place, _ in sound}) == 1:
            raise AmbiguousError(
                f"{sound[0][0]} was played more than once. Edit the one you mean in the file, and"
                " delete the `check` line of that entry."
            )
        raise AmbiguousError(
            f"That could stand in for several moves in post {places[0].post}."
            f' Add --instead-of "MOVE" with one of these:{choices}'
        )
    return sound[0]


def _amended(history: Sequence[Entry], place: _Place) -> list[Entry]:
    entry = history[place.number - 1]
    moves = list(entry.moves)
    mover = moves[place.at].rstrip().removesuffix(place.old).rstrip()
    moves[place.at] = f"{mover} {place.new}"
    # The new move is the player's own, so the post no longer says that a default was played.
    defaulted = tuple(name for name in entry.defaulted if name != place.name)
    changed = entry._replace(moves=tuple(moves), defaulted=defaulted)
    return [*history[: place.number - 1], changed, *history[place.number :]]


def _verb(move: str) -> str:
    return fold(move).partition(" ")[0]
