"""Decides what `watch` may do next in a game, with no moderator there."""

from datetime import datetime
from enum import Enum, auto
from typing import NamedTuple

from modassist.errors import listed
from modassist.exchange.inbox import FAILED
from modassist.exchange.next_job import is_overdue, playing_job
from modassist.exchange.reminders import not_yet_asked, unreminded
from modassist.game import Game
from modassist.orders.order import Order
from modassist.store import times
from modassist.store.log import HAND, IDLE, is_attempt
from modassist.store.records import Bounced, Heard, Received


class Action(Enum):
    WAIT = auto()
    PAUSE = auto()
    REMIND = auto()
    RESOLVE = auto()
    USE_DEFAULTS = auto()


class Decision(NamedTuple):
    action: Action
    why: str = ""
    """Why it waits, for the moderator. It holds no secret."""
    seconds: float = 0
    """How much of the pause is left."""


def decide(game: Game, pause: float | None = None) -> Decision:
    with game.holding_back(unconfirmed(game)):
        return _decide(game, pause)


def unconfirmed(game: Game) -> list[Order]:
    """The orders that must not be played yet, since their sender may have meant something else."""
    orders: list[Order] = []
    for record in game.unsure():
        if (
            record.reason != IDLE
            or _has_later_message(game, record)
            or not _has_had_time(game, record)
        ):
            orders += game.left_of(record)
    offered = [each for each in game.inbox().values() if each.offers and game.is_open(each)]
    for attempt in (*game.not_understood(), *offered):  # it may take an older order back
        sender = next((each for each in game.players if each.name == attempt.player), None)
        if sender and not _has_had_time(game, attempt, attempt.at):
            orders += game.book.orders[sender]
    return orders


def _has_later_message(game: Game, record: Received) -> bool:
    """Whether a later message from the same player is in the inbox. It may correct this one."""
    own = [each for each in game.inbox().values() if each.player == record.player]
    return any(not each.identity.startswith(record.identity) for each in own[own.index(record) :])


def _has_had_time(game: Game, record: Heard, unanswered: datetime | None = None) -> bool:
    """Whether `[deadlines] unsure` has passed since their receipt or, if none, `unanswered`."""
    told = game.log.answered_at(record) if record.answer else unanswered
    return told is not None and times.now() >= told + game.deadlines.unsure


def _decide(game: Game, pause: float | None) -> Decision:
    if game.over and not game.has_open_entry:
        secret = playing_job(game).command == "reveal"
        return Decision(
            Action.WAIT, f"The game is over.{' Next: `modassist reveal`.' if secret else ''}"
        )
    missing = game.missing()
    state = f"Waiting for {listed(missing)}." if missing else "All orders are in."
    doubtful = {each.player for each in (*game.unsure(), *game.not_understood())}
    if asked := [name for name in missing if name in doubtful]:
        state += f" It is not sure what {listed(asked)} meant; see `modassist inbox`."
    if game.reached_by(HAND):
        return Decision(
            Action.WAIT, f"{state} Some players have no email, so resolving is up to you."
        )
    if game.awaits_orders_after_undo():
        return Decision(
            Action.WAIT, f"{state} After an undo, it takes a new order or your `resolve`."
        )
    if not missing:
        left = _pause_left(game, pause)
        return Decision(Action.PAUSE, state, left) if left > 0 else Decision(Action.RESOLVE)
    settings, deadline = game.deadlines, game.deadline()
    if is_overdue(game):
        obstacle = _why_no_defaults(game)
        if not obstacle:
            return Decision(Action.USE_DEFAULTS)
        state += f" The deadline has passed, but {obstacle}."
    due = deadline and settings.remind and times.now() >= deadline - settings.remind
    return Decision(Action.REMIND if due and unreminded(game) else Action.WAIT, state)


def _pause_left(game: Game, pause: float | None) -> float:
    length = game.deadlines.pause.total_seconds() if pause is None else pause
    orders = game.log.of(Received)
    ages = [(times.now() - each.at).total_seconds() for each in orders if each.at]
    return length - min((age for age in ages if age >= 0), default=length)


def _why_no_defaults(game: Game) -> str:
    if not game.deadlines.defaults_at_deadline:
        return 'at_deadline is "wait"; `modassist resolve --defaults` goes on'
    asked_in, needed = game.asked_in, game.needed()
    attempts = filter(is_attempt, game.inbox().values())
    held = {each.player for each in attempts if each.number >= asked_in or game.is_open(each)}
    if names := [name for name in needed if name in held]:
        what = "a message" if game.forum else "mail"
        return f"{what} from {listed(names)} is held; see `modassist inbox`"
    if names := [name for name in game.on_hold() if name in needed]:
        return f"[orders] has something unclear for {listed(names)}"
    if any(not each.player and each.number >= asked_in for each in game.log.withheld().values()):
        return "the server has a mail that it would not hand over"
    unasked = not_yet_asked(game)
    bounces = (each for each in game.log.of(Bounced) if each.reason == FAILED)
    unasked |= {each.player for each in bounces if each.number >= asked_in}
    if names := [name for name in needed if name in unasked]:
        return f"the question has not reached {listed(names)}"
    if _is_abandoned(game):
        return "a whole round has passed with nothing but defaults; it goes on when somebody writes"
    return ""


def _is_abandoned(game: Game) -> bool:
    heard_after = {each.number for each in game.log.of(Received)}
    quiet_from = game.number
    if quiet_from in heard_after:
        return False
    while quiet_from and game.history[quiet_from - 1].defaulted:
        if quiet_from - 1 in heard_after:
            break
        quiet_from -= 1
    if quiet_from == game.number:
        return False
    # The last round in which somebody played. The one after it must have ended too.
    first = game.narrator.as_it_stood(max(quiet_from - 1, 0)).table.round
    return game.round - first >= (2 if quiet_from else 1)
