"""Runs games unattended: collect, answer, resolve, deliver, wait. It tells no secret."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from modassist.channels import Channel
from modassist.errors import DeliveryError, ModassistError, TemplateError, listed
from modassist.exchange.alerts import alert
from modassist.exchange.connections import Connections
from modassist.exchange.delivery import deliver
from modassist.exchange.handouts import handouts, handouts_before_saving, write_handouts
from modassist.exchange.inbox import collect
from modassist.exchange.messages import Message
from modassist.exchange.outbox import owed
from modassist.exchange.reminders import remind
from modassist.exchange.reports import reports
from modassist.exchange.unattended import Action, Decision, decide, unconfirmed
from modassist.game import Game
from modassist.store import times
from modassist.store.log import FORUM, HAND, MAIL
from modassist.store.records import Settled

LONGEST_PAUSE_TO_SIT_OUT = 30
"""`watch --once` waits for a pause that ends within this many seconds."""
_LOOK_SECONDS = 10  # for deadlines, and for what the moderator does to a file meanwhile
_LISTEN_SECONDS = 0.1
_LONGEST_WAIT = 1800
_FIRST_RETRY, _LAST_RETRY = 0.5, 60.0
_LASTING_RETRY = 600.0  # a wrong password that is tried too often gets an account locked


class Backoff:
    """One kind of fault in one game. It is told once, and tried again less and less often."""

    def __init__(self) -> None:
        self.message = ""
        self.is_temporary = True
        self.retry_at = self._delay = 0.0

    def note(self, message: str, *, is_temporary: bool) -> bool:
        """Record a failure, and put off the next try. Returns whether the message is new."""
        self._delay = min(max(self._delay * 2, _FIRST_RETRY), _LAST_RETRY)
        self.retry_at = time.monotonic() + (self._delay if is_temporary else _LASTING_RETRY)
        is_news, self.message, self.is_temporary = message != self.message, message, is_temporary
        return is_news

    def clear(self) -> None:
        self.message, self.retry_at, self._delay = "", 0.0, 0.0


class WatchedGame:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.channels: list[Channel] = []
        self.decision = Decision(Action.WAIT)
        self.finished = False
        self.saved_at = 0
        """The file's modification time when it was last checked."""
        self.reading, self.sending, self.refusals = Backoff(), Backoff(), Backoff()
        self.refused: set[str] = set()
        """The readers whose message failed. `refusals` says when to try them again."""


class Watcher:
    def __init__(
        self,
        paths: Sequence[Path],
        tell: Callable[[str], None],
        warn: Callable[[str], None],
        pause: float | None = None,
    ) -> None:
        self._games = [WatchedGame(path) for path in paths]
        self._tell, self._warn, self._pause = tell, warn, pause
        self._connections = Connections()

    def close(self) -> None:
        self._connections.close()

    def once(self) -> bool:
        """Do all that can be done now. Returns whether that went without a fault."""
        for each in self._games:
            self._visit(each)
        pauses = _pauses(self._games)
        if short := [seconds for seconds in pauses if seconds <= LONGEST_PAUSE_TO_SIT_OUT]:
            time.sleep(max(short))
            for each in self._games:
                self._visit(each)
        return not any(backoff.message for backoff in self._backoffs())

    def run(self) -> bool:
        """Until every game is over and has delivered everything. False if none can begin."""
        if not [each for each in self._games if self._can_begin(each)]:
            return False
        while True:
            for each in self._games:
                if not each.finished:
                    self._visit(each)
            if all(each.finished for each in self._games):
                return True
            self._wait()

    def _can_begin(self, watched: WatchedGame) -> bool:
        """Visit the game once. A mistyped name or a missing password is not worth retrying."""
        self._visit(watched)
        return not watched.reading.message or (
            bool(watched.channels) and watched.reading.is_temporary
        )

    def _backoffs(self) -> list[Backoff]:
        return [t for each in self._games for t in (each.reading, each.sending, each.refusals)]

    def _visit(self, watched: WatchedGame) -> None:
        if time.monotonic() < watched.reading.retry_at:
            return
        with self._guarded(watched, watched.reading):
            while self._advance(watched):
                pass

    def _advance(self, watched: WatchedGame) -> bool:
        """One round of fetching, sending and acting. Returns whether there may be more to do.

        The channels are read right before each resolve, so that no order is missed.
        """
        game = Game.load(watched.path)
        watched.channels = self._connections.channels_of(game)
        due = [each for each in watched.channels if each.name != FORUM or each.wait(0)]
        is_fresh = len(due) == len(watched.channels)
        game, _ = self._collect(watched, game, due)
        game, has_sent = self._deliver(watched, game)
        decision = decide(game, self._pause)
        if decision.why != watched.decision.why and decision.why:
            self._tell(f"{watched.path}: {decision.why}")
        watched.decision = decision
        if decision.action in (Action.WAIT, Action.PAUSE):
            is_owing = any(each.via != HAND and not each.waits for each in owed(game))
            watched.finished = game.over and not is_owing
            return False
        # Sending takes time, and a player may have changed their order meanwhile.
        if (is_fresh and not has_sent) or not self._collect(watched, game, watched.channels)[1]:
            self._act(watched)
        return True

    def _collect(
        self, watched: WatchedGame, game: Game, channels: list[Channel]
    ) -> tuple[Game, bool]:
        """Returns whether anything came."""
        has_come = False
        for channel in channels:
            game, records = collect(game, channel)
            for report in reports(game, records, secrets=False):
                self._tell(f"{watched.path}: {report}")
                has_come = True
        return game, has_come

    def _deliver(self, watched: WatchedGame, game: Game) -> tuple[Game, bool]:
        """Returns whether anything was tried."""
        now, mixed = time.monotonic(), bool(game.reached_by(HAND))
        if now < watched.sending.retry_at:
            return game, False
        not_yet_due = watched.refused if now < watched.refusals.retry_at else set()

        def wanted(message: Message) -> bool:
            return not (mixed and message.posts) and message.to not in not_yet_due

        faults: dict[str, ModassistError] = {}
        sent: dict[str, list[str]] = {}
        with self._guarded(watched, watched.sending):
            for channel in watched.channels:
                for delivery in deliver(game, channel, wanted):
                    game, message, what, fault = delivery
                    if fault:
                        faults[message.to] = fault
                    else:
                        sent.setdefault(f"{message.verb} {what}", []).extend(message.addressees)
            for channel in (each for each in watched.channels if each.name == MAIL):
                game = alert(game, channel)
        for what, names in sent.items():
            self._tell(f"{watched.path}: {what} to {listed(dict.fromkeys(names))}.")
        watched.refused = not_yet_due | set(faults)
        if faults:
            told = " ".join(dict.fromkeys(map(str, faults.values())))
            if watched.refusals.note(told, is_temporary=all(map(_is_temporary, faults.values()))):
                self._warn(f"{watched.path}: {told}")
        elif not not_yet_due:
            watched.refusals.clear()
        if watched.sending.message:  # this copy may have a tick for the message that failed
            return Game.load(watched.path), True
        return game, bool(sent or faults)

    def _act(self, watched: WatchedGame) -> None:
        with Game.editing(watched.path) as game:
            # Decide again, now that nobody else can change the file.
            action = decide(game, self._pause).action
            if action is Action.REMIND:
                remind(game)
            if action not in (Action.RESOLVE, Action.USE_DEFAULTS):
                return
            with game.holding_back(held_back := unconfirmed(game)):
                timed_out = [e for e in game.unsure() if not set(game.left_of(e)) & set(held_back)]
                game.resolve(defaults=action is Action.USE_DEFAULTS)
            for record in timed_out:
                game.keep(Settled(identity=record.identity))
            texts = handouts_before_saving(game)
        write_handouts(game, game.number, texts or handouts(game))
        how = " with defaults" if action is Action.USE_DEFAULTS else ""
        self._tell(f"{watched.path}: Resolved post {game.narrator.label(game.number)}{how}.")

    def _wait(self) -> None:
        """Until a message comes, or it is time for something else."""
        now, games = time.monotonic(), [each for each in self._games if not each.finished]
        healthy = [each for each in games if not each.reading.message]
        ends = [now + seconds for seconds in _pauses(healthy)]
        ends += [each.retry_at for each in self._backoffs() if each.retry_at > now]
        stop = min([now + _LONGEST_WAIT, *ends])
        channels = [channel for each in healthy for channel in each.channels]
        next_look = now + _LOOK_SECONDS
        while (left := stop - time.monotonic()) > 0:
            try:
                if any(channel.wait(0) for channel in channels):
                    return
            except DeliveryError:
                time.sleep(_FIRST_RETRY)
                return  # the next visit connects again, and tells of it if that fails
            if time.monotonic() >= next_look:
                if [each for each in games if self._needs_a_visit(each, time.monotonic() - now)]:
                    return
                next_look = time.monotonic() + _LOOK_SECONDS
            time.sleep(min(left, _LISTEN_SECONDS))

    def _needs_a_visit(self, watched: WatchedGame, waited: float) -> bool:
        """Decided from the file and the clock alone, so the server is not asked."""
        backoffs = (watched.reading, watched.sending, watched.refusals)
        if any(each.message and each.retry_at <= time.monotonic() for each in backoffs):
            return True
        if watched.reading.message:
            return False
        try:
            before, watched.saved_at = watched.saved_at, watched.path.stat().st_mtime_ns
            game = Game.load(watched.path)
            if watched.saved_at != before or decide(game, self._pause)[:2] != watched.decision[:2]:
                return True
        except Exception:
            return True  # the visit will report the error
        # The longer a mail has been set aside, the less often the server is asked for it.
        ages = (times.now() - each.at for each in game.log.withheld().values() if each.at)
        return any(age.total_seconds() < 2 * waited for age in ages)

    @contextmanager
    def _guarded(self, watched: WatchedGame, backoff: Backoff) -> Iterator[None]:
        """One game's fault stops no other game."""
        try:
            yield
        except Exception as error:
            if backoff.note(message := _without_secrets(error), is_temporary=_is_temporary(error)):
                self._warn(f"{watched.path}: {message}")
        else:
            backoff.clear()


def _pauses(games: Sequence[WatchedGame]) -> list[float]:
    """The seconds left, for each game that pauses before a resolve."""
    return [each.decision.seconds for each in games if each.decision.action is Action.PAUSE]


def _is_temporary(error: Exception) -> bool:
    return error.retry if isinstance(error, DeliveryError) else True


def _without_secrets(error: Exception) -> str:
    """The message to print. An error about the file is not quoted: it may hold a secret."""
    if isinstance(error, DeliveryError | TemplateError):
        return str(error)
    if isinstance(error, ModassistError):
        return "The game file cannot be read or saved. `modassist status` says more."
    return f"An internal error ({type(error).__name__}). Try `modassist fetch`, then `resolve`."
