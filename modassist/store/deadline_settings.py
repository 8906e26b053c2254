"""The `[deadlines]` table."""

from collections.abc import Mapping
from datetime import UTC, date, timedelta, tzinfo
from typing import NamedTuple

from modassist.engine import Section
from modassist.engine.settings import plain_key
from modassist.errors import did_you_mean
from modassist.store.times import as_day, read_length

_KEYS = ("length", "steps", "timezone", "grace", "skip", "remind", "pause", "at_deadline", "unsure")
_PAUSE, _UNSURE = timedelta(seconds=5), timedelta(hours=1)
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


class DeadlineSettings(NamedTuple):
    length: timedelta | None
    """For any step that has no length of its own. None: no deadline."""
    steps: Mapping[str, timedelta]
    timezone: tzinfo
    grace: timedelta
    skipped_weekdays: frozenset[int]
    skipped_dates: frozenset[date]
    remind: timedelta | None
    """How long before the deadline `watch` nudges those who are missing."""
    pause: timedelta
    """How long `watch` leaves for second thoughts after the last order."""
    defaults_at_deadline: bool
    unsure: timedelta
    """How long `watch` leaves a player to answer a receipt that asks what they meant."""


def read_deadline_settings(top: Section) -> DeadlineSettings:
    section = top.section("deadlines", _KEYS)
    steps = section.section("steps", None)
    pause, unsure = read_length(section, "pause"), read_length(section, "unsure")
    return DeadlineSettings(
        read_length(section, "length"),
        {plain_key(step): read_length(steps, step) or timedelta() for step in steps.values},
        _read_zone(section),
        read_length(section, "grace") or timedelta(),
        *_read_skipped_days(section),
        read_length(section, "remind"),
        _PAUSE if pause is None else pause,
        section.choice("at_deadline", "wait", ("wait", "defaults")) == "defaults",
        _UNSURE if unsure is None else unsure,
    )


def _read_zone(section: Section) -> tzinfo:
    name = section.text("timezone", "UTC").strip().replace(" ", "_")
    if name.upper() == "UTC":
        return UTC
    from zoneinfo import ZoneInfo, available_timezones

    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        zones = available_timezones()
    for zone in zones:
        if zone.lower() == name.lower():
            return ZoneInfo(zone)
    # A near miss among offsets is hours out, and Etc/GMT+2 is two hours behind GMT.
    places = sorted(zone for zone in zones if "/" in zone and not zone.startswith("Etc/"))
    hint = did_you_mean(name, places) or ' Name a region and a city, like "Europe/London".'
    raise section.error("timezone", f'There is no time zone "{name}".{hint}')


def _read_skipped_days(section: Section) -> tuple[frozenset[int], frozenset[date]]:
    items = section.values.get("skip", [])
    weekdays: set[int] = set()
    dates: set[date] = set()
    for item in items if isinstance(items, list) else [items]:
        word = str(item).strip().lower().removesuffix("s")
        if day := as_day(item):
            dates.add(day)
        elif word == "weekend":
            weekdays |= {5, 6}
        elif len(word) >= 3 and (named := [each for each in _WEEKDAYS if each.startswith(word)]):
            weekdays.add(_WEEKDAYS.index(named[0]))
        else:
            raise section.error(
                "skip", f'skip takes weekdays and dates, like ["Sunday", 2027-12-25], not "{item}".'
            )
    if len(weekdays) == len(_WEEKDAYS):
        raise section.error("skip", "skip names every day of the week. Leave one that counts.")
    return frozenset(weekdays), frozenset(dates)
