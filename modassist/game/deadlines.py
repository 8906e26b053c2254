"""When the open question must be answered."""

from collections.abc import Callable
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from modassist.game.replay import Replay
from modassist.store.game_file import GameFile

_HOUR = timedelta(hours=1)
_ROUNDED_FROM = timedelta(hours=6)


def first_asked(replay: Replay, number: int) -> int:
    """The post that first put the question which post `number` leaves open."""
    while number and replay.checkpoints[number - 1].question is replay.checkpoints[number].question:
        number -= 1
    return number


def resolved_at(file: GameFile, number: int) -> datetime | None:
    if number:
        return file.history[number - 1].at
    return file.log.dealt_at()


def deadline(
    file: GameFile, replay: Replay, number: int, posting_at: datetime | None = None
) -> datetime | None:
    """The deadline that post `number` gives, in the game's time zone.

    The clock starts when the question was posted: as ticked off, or else at `posting_at`, or else
    when it was resolved. A post that asks nothing new does not start it again.
    """
    settings, checkpoint = file.deadlines, replay.checkpoints[number]
    length = settings.steps.get(checkpoint.step, settings.length)
    if not length or checkpoint.question is None:
        return None
    first = first_asked(replay, number)
    start = (
        file.log.posted_at(first) or (first == number and posting_at) or resolved_at(file, first)
    )
    if start is None:
        return None
    awaited = [file.seats[seat] for seat in checkpoint.asked]

    def counts(day: date) -> bool:
        skipped = day.weekday() in settings.skipped_weekdays or day in settings.skipped_dates
        return not skipped and not any(seat.is_away(day) for seat in awaited)

    end = _after(start, length, settings.timezone, counts)
    if length >= _ROUNDED_FROM:
        local = end.astimezone(settings.timezone)
        end += -timedelta(minutes=local.minute, seconds=local.second) % _HOUR
    events = (each for post in range(first, number + 1) for each in replay.events_of(post))
    end += _HOUR * sum(event.facts["hours"] for event in events if event.kind == "extended")
    return end.astimezone(settings.timezone)


def _after(
    start: datetime, length: timedelta, zone: tzinfo, counts: Callable[[date], bool]
) -> datetime:
    """Let `length` pass, with the clock stopped on days that do not count."""
    moment = start.astimezone(UTC)
    day = start.astimezone(zone).date()
    while True:
        midnight = datetime.combine(day + timedelta(days=1), time(), zone).astimezone(UTC)
        if counts(day):
            if moment + length <= midnight:
                return moment + length
            length -= midnight - moment
        moment, day = midnight, day + timedelta(days=1)
