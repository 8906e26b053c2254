"""Sends what a game owes, and records each mail as soon as the server has it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from modassist.game import Game
from modassist.mail.collecting import account_of
from modassist.mail.faults import MailError, OneMailError
from modassist.mail.letters import Letter, note_as_sent, owed_letters, write_letter
from modassist.mail.outbox import Outbox
from modassist.mail.tags import fixed_label, label_of
from modassist.store import times

_TURN_SECONDS = 120


class Delivery(NamedTuple):
    letter: Letter
    fault: MailError | None = None


def deliver(game: Game, wanted: Callable[[Letter], bool] = lambda _: True) -> Iterator[Delivery]:
    """A refused mail stays owed, with that player's later ones. The other players get theirs."""
    assert game.disk is not None
    path = game.disk.path
    if not any(map(wanted, owed_letters(game))):
        return
    with _turn_to_send(game.disk.folder.path), Outbox(account_of(game)) as outbox:
        with Game.editing(path) as game:
            if fixed_label(game) is None:
                game.log("tagged", text=label_of(game))
        refused: set[int] = set()
        while letter := next(
            (
                each
                for each in owed_letters(game)
                if wanted(each) and each.player.seat not in refused
            ),
            None,
        ):
            # Noted in memory first: a post's first mail starts the clock for the deadline in it.
            now = times.now()
            note_as_sent(game, letter, now)
            try:
                outbox.send(write_letter(game, letter))
            except OneMailError as error:
                refused.add(letter.player.seat)
                game = Game.load(path)
                yield Delivery(letter, error)
                continue
            with Game.editing(path) as game:
                # It is no longer owed if the moderator has undone its post meanwhile.
                for same in [each for each in owed_letters(game) if each.mark == letter.mark]:
                    note_as_sent(game, same, now)
            yield Delivery(letter)


@contextmanager
def _turn_to_send(folder: Path) -> Iterator[None]:
    """One sender at a time. It is not the game's lock, so a slow server blocks no other command."""
    from fasteners import InterProcessLock

    lock = InterProcessLock(folder / "mail-lock")
    try:
        acquired = lock.acquire(timeout=_TURN_SECONDS)
    except OSError as error:
        raise MailError(f"{folder} cannot be written: {error.strerror}.") from None
    if not acquired:
        raise MailError("Another modassist is sending this game's mail. Try again.", retry=True)
    try:
        yield
    finally:
        lock.release()
