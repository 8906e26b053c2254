"""Runs games unattended: collect, answer, resolve, deliver, wait. It tells no secret."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from modassist.channels import Channel
from modassist.errors import DeliveryError, ModassistError, TemplateError, listed
from modassist.exchange.alerts import alert, untold
from modassist.exchange.connecting import Connections
from modassist.exchange.delivering import deliver
from modassist.exchange.handouts import handouts, handouts_before_saving, write_handouts
from modassist.exchange.inbox import collect
from modassist.exchange.messages import Message
from modassist.exchange.outbox import owed
from modassist.exchange.reminders import remind
from modassist.exchange.reports import reports
from modassist.exchange.unattended import Plan, Step, plan, unconfirmed
from modassist.game import Game
from modassist.store import times
from modassist.store.log import FORUM, HAND, MAIL
from modassist.store.records import Settled

LONGEST_PAUSE_TO_SIT_OUT = 30
"""`once` waits for a pause that ends within so many seconds."""
_LOOK_SECONDS = 10  # for deadlines, and for what the moderator does to a file meanwhile
_LISTEN_SECONDS = 0.1
_LONGEST_WAIT = 1800
_FIRST_RETRY, _LAST_RETRY = 0.5, 60.0
_LASTING_RETRY = 600.0  # a wrong password that is tried too often gets an account locked


class Trouble:
    """One kind of fault in one game. It is told once, and tried again less and less often."""

    def __init__(self) -> None:
        self.message = ""
        self.passing = True
        self.retry_at = self._delay = 0.0

    def note(self, message: str, *, passing: bool) -> bool:
        """Returns whether it is news."""
        self._delay = min(max(self._delay * 2, _FIRST_RETRY), _LAST_RETRY)
        self.retry_at = time.monotonic() + (self._delay if passing else _LASTING_RETRY)
        is_news, self.message, self.passing = message != self.message, message, passing
        return is_news

    def clear(self) -> None:
        self.message, self.retry_at, self._delay = "", 0.0, 0.0


class Watched:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.channels: list[Channel] = []
        self.plan = Plan(Step.WAIT)
        self.finished = False
        self.saved_at = 0
        """The file's time of change, from before the last visit."""
        self.reading, self.sending = Trouble(), Trouble()
        self.refusals = Trouble()
        self.refused: set[str] = set()


class Watcher:
    def __init__(
        self,
        paths: Sequence[Path],
        tell: Callable[[str], None],
        warn: Callable[[str], None],
        pause: float | None = None,
    ) -> None:
        self._games = [Watched(path) for path in paths]
        self._tell, self._warn, self._pause = tell, warn, pause
        self._connections = Connections()

    def close(self) -> None:
        self._connections.close()

    def once(self) -> bool:
        """Do all that can be done now. Returns whether that went without a fault."""
        for each in self._games:
            self._visit(each)
        pauses = [each.plan.seconds for each in self._games if each.plan.step is Step.PAUSE]
        if short := [seconds for seconds in pauses if seconds <= LONGEST_PAUSE_TO_SIT_OUT]:
            time.sleep(max(short))
            for each in self._games:
                self._visit(each)
        return not any(trouble.message for trouble in self._troubles())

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

    def _can_begin(self, watched: Watched) -> bool:
        """A mistyped name or a missing password should end the command, and not be waited out."""
        self._visit(watched)
        return not watched.reading.message or (bool(watched.channels) and watched.reading.passing)

    def _troubles(self) -> list[Trouble]:
        return [t for each in self._games for t in (each.reading, each.sending, each.refusals)]

    def _visit(self, watched: Watched) -> None:
        if time.monotonic() < watched.reading.retry_at:
            return
        with self._guarded(watched, watched.reading):
            while self._advance(watched):
                pass

    def _advance(self, watched: Watched) -> bool:
        """One turn. The channels are read right before each resolve, so no order is overtaken."""
        game = Game.load(watched.path)
        watched.channels = self._connections.channels_of(game)
        due = [each for each in watched.channels if each.name != FORUM or each.wait(0)]
        is_fresh = len(due) == len(watched.channels)
        game, _ = self._collect(watched, game, due)
        game, has_sent = self._deliver(watched, game)
        intended = plan(game, self._pause)
        if intended.why != watched.plan.why and intended.why:
            self._tell(f"{watched.path}: {intended.why}")
        watched.plan = intended
        if intended.step in (Step.WAIT, Step.PAUSE):
            is_owing = any(each.via != HAND and not each.waits for each in owed(game))
            watched.finished = game.over and not is_owing
            return False
        # Sending takes time, in which a second thought may have come.
        if (is_fresh and not has_sent) or not self._collect(watched, game, watched.channels)[1]:
            self._act(watched)
        return True

    def _collect(self, watched: Watched, game: Game, channels: list[Channel]) -> tuple[Game, bool]:
        """Returns whether anything came."""
        has_come = False
        for channel in channels:
            game, records = collect(game, channel)
            for report in reports(game, records, secrets=False):
                self._tell(f"{watched.path}: {report}")
                has_come = True
        return game, has_come

    def _deliver(self, watched: Watched, game: Game) -> tuple[Game, bool]:
        """Returns whether anything was tried."""
        now, mixed = time.monotonic(), bool(game.reached_by(HAND))
        if now < watched.sending.retry_at:
            return game, False
        resting = watched.refused if now < watched.refusals.retry_at else set()

        def wanted(message: Message) -> bool:
            return not (mixed and message.posts) and message.to not in resting

        faults: dict[str, ModassistError] = {}
        sent: dict[str, list[str]] = {}
        with self._guarded(watched, watched.sending):
            for channel in watched.channels:
                for message, what, fault in deliver(game, channel, wanted):
                    if fault:
                        faults[message.to] = fault
                    else:
                        sent.setdefault(f"{message.verb} {what}", []).append(message.to)
                game = Game.load(watched.path) if sent or faults else game
            for channel in (each for each in watched.channels if each.name == MAIL):
                game = alert(Game.load(watched.path), channel) if untold(game) else game
        for what, names in sent.items():
            self._tell(f"{watched.path}: {what} to {listed(dict.fromkeys(names))}.")
        watched.refused = resting | set(faults)
        if faults:
            told = " ".join(dict.fromkeys(map(str, faults.values())))
            if watched.refusals.note(told, passing=all(map(_may_pass, faults.values()))):
                self._warn(f"{watched.path}: {told}")
        elif not resting:
            watched.refusals.clear()
        if sent or faults or watched.sending.message:
            return Game.load(watched.path), True
        return game, False

    def _act(self, watched: Watched) -> None:
        with Game.editing(watched.path) as game:
            step = plan(game, self._pause).step  # again, now that nobody else can change the file
            if step is Step.REMIND:
                remind(game)
            if step not in (Step.RESOLVE, Step.USE_DEFAULTS):
                return
            with game.holding_back(held_back := unconfirmed(game)):
                timed_out = [e for e in game.unsure() if not set(game.left_of(e)) & set(held_back)]
                game.resolve(defaults=step is Step.USE_DEFAULTS)
            for record in timed_out:
                game.keep(Settled(identity=record.identity))
            pieces = handouts_before_saving(game)
        write_handouts(game, game.number, pieces or handouts(game))
        how = " with defaults" if step is Step.USE_DEFAULTS else ""
        self._tell(f"{watched.path}: Resolved post {game.narrator.label(game.number)}{how}.")

    def _wait(self) -> None:
        """Until a message comes, or it is time for something else."""
        now, games = time.monotonic(), [each for each in self._games if not each.finished]
        sound = [each for each in games if not each.reading.message]
        ends = [now + each.plan.seconds for each in sound if each.plan.step is Step.PAUSE]
        ends += [each.retry_at for each in self._troubles() if each.retry_at > now]
        stop = min([now + _LONGEST_WAIT, *ends])
        channels = [channel for each in sound for channel in each.channels]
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

    def _needs_a_visit(self, watched: Watched, waited: float) -> bool:
        """By the file and the clock alone, so that it costs the server nothing."""
        troubles = (watched.reading, watched.sending, watched.refusals)
        if any(each.message and each.retry_at <= time.monotonic() for each in troubles):
            return True
        if watched.reading.message:
            return False
        try:
            before, watched.saved_at = watched.saved_at, watched.path.stat().st_mtime_ns
            game = Game.load(watched.path)
            if watched.saved_at != before or plan(game, self._pause)[:2] != watched.plan[:2]:
                return True
        except Exception:
            return True  # the visit tells of it
        # The longer a mail has been set aside, the less often the server is asked for it.
        ages = (times.now() - each.at for each in game.log.withheld().values() if each.at)
        return any(age.total_seconds() < 2 * waited for age in ages)

    @contextmanager
    def _guarded(self, watched: Watched, trouble: Trouble) -> Iterator[None]:
        """One game's fault stops no other game."""
        try:
            yield
        except Exception as error:
            if trouble.note(message := _without_secrets(error), passing=_may_pass(error)):
                self._warn(f"{watched.path}: {message}")
        else:
            trouble.clear()


def _may_pass(error: Exception) -> bool:
    return error.retry if isinstance(error, DeliveryError) else True


def _without_secrets(error: Exception) -> str:
    """An error about the file may quote a move, an order or the seed."""
    if isinstance(error, DeliveryError | TemplateError):
        return str(error)
    if isinstance(error, ModassistError):
        return "The game file cannot be read or saved. `modassist status` says more."
    return f"An internal error ({type(error).__name__}). Try `modassist fetch`, then `resolve`."
