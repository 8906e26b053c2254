"""Sends what a game owes on one channel, and records each message as soon as it has gone."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from typing import NamedTuple

from modassist.channels import (
    Channel,
    OneMessageError,
    Outgoing,
    QueuedError,
    SkippedError,
    StoppedError,
    WantedAgainError,
)
from modassist.errors import DeliveryError, ModassistError, TemplateError
from modassist.exchange.messages import Message, tick
from modassist.exchange.outbox import owed
from modassist.exchange.sheet import sheet_stamp
from modassist.exchange.tags import label_of
from modassist.exchange.writing import key_of, write
from modassist.game import Game
from modassist.game.outputs import correction_stamp, post_stamps
from modassist.outcome import listener
from modassist.store import times
from modassist.store.log import HAND
from modassist.store.records import Queued, Shown, Tagged

_TURN_SECONDS = 120


class Delivery(NamedTuple):
    message: Message
    what: str
    fault: ModassistError | None = None


def _owed_on(game: Game, via: str, in_place_of: str) -> list[Message]:
    """The moderator can stand in for a forum, but does not keep its state sheet."""
    if not in_place_of:
        return owed(game, via)
    return [each._replace(via=via) for each in owed(game, in_place_of) if not each.is_sheet]


def rehearse(game: Game, via: str, dialect: str, in_place_of: str = "") -> Iterator[Outgoing]:
    """All that could go now. Each is ticked off in this copy of the game, which is not saved."""
    while message := next((e for e in _owed_on(game, via, in_place_of) if not e.waits), None):
        yield _ticked_and_written(game, message, key_of(game, message), dialect)
        if message.is_sheet:
            return  # it is the last, and only the forum's answer ticks it off


def deliver(
    game: Game,
    channel: Channel,
    wanted: Callable[[Message], bool] = lambda _: True,
    in_place_of: str = "",
) -> Iterator[Delivery]:
    """A message that fails stays owed, with its readers' later ones. The others get theirs."""

    def ready(game: Game) -> list[Message]:
        messages = _owed_on(game, channel.name, in_place_of)
        return [each for each in messages if wanted(each) and not each.waits]

    if not (count := len(ready(game))):
        return
    assert game.disk is not None
    turn = nullcontext() if channel.name == HAND else _turn_to_send(game.disk.folder.path)
    with turn, closing(channel):
        channel.open(count)
        with game.editing_again() as game:
            if channel.name != HAND and game.log.tag_label() is None:
                game.keep(Tagged(label=label_of(game)))
        skipped: set[str] = set()
        blocked: set[tuple[int, ...]] = set()
        while True:
            left = ((each, key_of(game, each)) for each in ready(game) if _to(each) not in blocked)
            message, key = next((each for each in left if each[1] not in skipped), (None, ""))
            if message is None:
                return
            what, start = message.what(game), len(game.log)
            try:
                remote = channel.send(_ticked_and_written(game, message, key, channel.dialect))
            except SkippedError:
                skipped.add(key)
            except WantedAgainError as again:
                skipped.discard(str(again))
            except StoppedError:
                return
            except (OneMessageError, TemplateError) as error:
                blocked.add(_to(message))
                if isinstance(error, QueuedError):
                    _note_as_queued(game.path, error.ref)
                yield Delivery(message, what, error)
            else:
                if message.is_sheet:
                    game.keep(Shown(reference=remote, key=sheet_stamp(game)))
                game = _saved(game, message, start)
                yield Delivery(message, what)
                continue
            game = Game.load(game.path)


def _note_as_queued(path: Path, ref: str) -> None:
    with Game.editing(path) as game:
        if ref not in (each.key for each in game.log.of(Queued)):
            game.keep(Queued(key=ref))


def _to(message: Message) -> tuple[int, ...]:
    return () if message.to_thread else tuple(each.seat for each in message.readers)


def _ticked_and_written(game: Game, message: Message, key: str, dialect: str) -> Outgoing:
    """Ticked off first, since a post's delivery starts the clock for the deadline in it."""
    tick(game, message, key, times.now())
    return write(game, message, key, dialect)


def _saved(ticked: Game, message: Message, start: int) -> Game:
    """Save the records from `start` on. No lock was held meanwhile, so the file may be newer."""

    def state(game: Game) -> object:
        number = 0 if message.answer or message.is_sheet else message.number
        return post_stamps(game)[number : number + 1], message.announcements and correction_stamp(
            game
        )

    with ticked.editing_again() as game:
        if game is ticked:
            return game
        if state(game) == state(ticked):
            game.log.extend(ticked.log[start:])
        else:
            listener().warn(
                f"A post of {game.path} was undone or amended meanwhile, so the last message is not"
                " ticked off."
            )
    return game


@contextmanager
def _turn_to_send(folder: Path) -> Iterator[None]:
    """One sender at a time. It is not the game's lock, so a slow server blocks no other command."""
    from fasteners import InterProcessLock

    lock = InterProcessLock(folder / "mail-lock")
    try:
        acquired = lock.acquire(timeout=_TURN_SECONDS)
    except OSError as error:
        raise DeliveryError(f"{folder} cannot be written: {error.strerror}.") from None
    if not acquired:
        raise DeliveryError("Another modassist is sending for this game. Try again.", retry=True)
    try:
        yield
    finally:
        lock.release()
