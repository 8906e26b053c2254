"""Sends what a game owes on one channel, and records each message as soon as it has gone."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from typing import NamedTuple

from modassist.channels import (
    OneMessageError,
    Outgoing,
    QueuedError,
    Sender,
    SkippedError,
    StoppedError,
    WantedAgainError,
)
from modassist.errors import DeliveryError, ModassistError, TemplateError
from modassist.exchange.messages import Message, tick_off
from modassist.exchange.outbox import owed
from modassist.exchange.outgoing import key_of, write
from modassist.exchange.public_parts import PublicParts
from modassist.exchange.state_sheet import sheet_stamp
from modassist.exchange.tags import label_of
from modassist.game import Game
from modassist.game.outputs import correction_stamp, post_stamps
from modassist.outcome import listener
from modassist.store import times
from modassist.store.log import HAND
from modassist.store.records import Queued, Shown, Tagged

_TURN_SECONDS = 120


class Delivery(NamedTuple):
    game: Game
    """As it is after this delivery. The one that was passed in may be out of date."""
    message: Message
    what: str
    fault: ModassistError | None = None


def _owed_on(game: Game, via: str, in_place_of: str) -> list[Message]:
    """With `in_place_of`, that channel's messages go by `via` instead, except the state sheet."""
    if not in_place_of:
        return owed(game, via)
    return [each._replace(via=via) for each in owed(game, in_place_of) if not each.is_sheet]


def simulate_delivery(
    game: Game, via: str, dialect: str, in_place_of: str = ""
) -> Iterator[Outgoing]:
    """Write all that could go now, and tick it off in this copy of the game. Nothing is sent."""
    public = PublicParts(game)
    while message := next((e for e in _owed_on(game, via, in_place_of) if not e.waits), None):
        yield _ticked_and_written(game, message, key_of(game, message), dialect, public)
        if message.is_sheet:
            return  # the sheet comes last, and stays owed until a forum has taken it


def deliver(
    game: Game,
    channel: Sender,
    wanted: Callable[[Message], bool] = lambda _: True,
    in_place_of: str = "",
) -> Iterator[Delivery]:
    """Send what is owed. If a message fails, it and its readers' later ones stay owed."""

    def ready(game: Game) -> list[Message]:
        messages = _owed_on(game, channel.name, in_place_of)
        return [each for each in messages if wanted(each) and not each.waits]

    if not (count := len(ready(game))):
        return
    assert game.disk is not None
    turn = nullcontext() if channel.name == HAND else _turn_to_send(game.disk.folder.path)
    with turn, closing(channel):
        channel.open(count)
        if channel.name != HAND and game.log.tag_label() is None:
            with game.editing_again() as game:
                if game.log.tag_label() is None:
                    game.keep(Tagged(label=label_of(game)))
        game = up_to_date(game)  # another sender may have gone first
        public = PublicParts(game)
        skipped: set[str] = set()
        blocked: set[tuple[int, ...]] = set()
        while True:
            left = ((each, key_of(game, each)) for each in ready(game) if _to(each) not in blocked)
            message, key = next((each for each in left if each[1] not in skipped), (None, ""))
            if message is None:
                return
            what, start = message.what(game), len(game.log)
            public = public if public.game is game else PublicParts(game)
            fault = None
            try:
                remote = channel.send(
                    _ticked_and_written(game, message, key, channel.dialect, public)
                )
            except SkippedError:
                skipped.add(key)
            except WantedAgainError as again:
                skipped.discard(str(again))
            except StoppedError:
                return
            except (OneMessageError, TemplateError) as error:
                fault = error
                blocked.add(_to(message))
                if isinstance(error, QueuedError):
                    _note_as_queued(game.path, error.ref)
            else:
                if message.is_sheet:
                    game.keep(Shown(reference=remote, key=sheet_stamp(game)))
                game = _saved(game, message, start)
                yield Delivery(game, message, what)
                continue
            game = Game.load(game.path)  # without the tick, since the message did not go
            if fault:
                yield Delivery(game, message, what, fault)


def up_to_date(game: Game) -> Game:
    """This game, or a new copy if its file has changed."""
    return game if game.disk and game.disk.is_as_read() else Game.load(game.path)


def _note_as_queued(path: Path, ref: str) -> None:
    with Game.editing(path) as game:
        if ref not in (each.key for each in game.log.of(Queued)):
            game.keep(Queued(key=ref))


def _to(message: Message) -> tuple[int, ...]:
    return () if message.to_thread else tuple(each.seat for each in message.readers)


def _ticked_and_written(
    game: Game, message: Message, key: str, dialect: str, public: PublicParts
) -> Outgoing:
    """Tick it off before writing it, since a post's deadline counts from its delivery."""
    tick_off(game, message, key, times.now())
    return write(game, message, key, dialect, public)


def _saved(ticked: Game, message: Message, start: int) -> Game:
    """Save the log records from `start` on. The file was not locked, so it may have changed."""

    def state(game: Game) -> object:
        number = 0 if message.answer or message.is_sheet else message.number
        correction = correction_stamp(game) if message.announcements else None
        return post_stamps(game)[number : number + 1], correction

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
    """Allow one sender at a time. This is not the game's lock, so other commands can go on."""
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
