"""Dates, moments and lengths of time, as moderators write them."""

import re
from datetime import UTC, date, datetime, timedelta

from modassist.engine import Section

_SECONDS = {"w": 604_800, "d": 86_400, "h": 3_600, "m": 60, "s": 1}
_PART = r"(\d{1,7}(?:\.\d)?)\s*(w(?:eeks?)?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?)"  # noqa: E501
_YEARS = range(1970, 3000)


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def read_moment(section: Section, key: str) -> datetime | None:
    """A moment with no zone is in UTC."""
    if key not in section:
        return None
    moment = _as_datetime(section.values[key])
    if moment is None:
        raise section.error(key, f"Write {key} as year-month-day and time: 2027-01-04T19:00:00Z.")
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def read_day(section: Section, key: str) -> date | None:
    if key not in section:
        return None
    if day := as_day(section.values[key]):
        return day
    raise section.error(key, f"Write {key} as year-month-day: 2027-01-04.")


def as_day(value: object) -> date | None:
    moment = _as_datetime(value)
    return moment.date() if moment else None


def _as_datetime(value: object) -> datetime | None:
    if isinstance(value, str):
        try:
            value = datetime.fromisoformat(value.strip().upper().replace("/", "-"))
        except ValueError:
            return None
    if not isinstance(value, date) or value.year not in _YEARS:
        return None
    return value if isinstance(value, datetime) else datetime(value.year, value.month, value.day)


def read_length(section: Section, key: str) -> timedelta | None:
    """Such as "2 days", "36h" or "1 day 12 hours"."""
    if key not in section:
        return None
    text = str(section.values[key]).lower()
    parts = re.findall(_PART, text) if len(text) < 200 else []
    seconds = sum(float(count) * _SECONDS[unit[0]] for count, unit in parts)
    if not parts or re.sub(rf"{_PART}|and|[\s,]", "", text) or seconds > 366 * _SECONDS["d"]:
        raise section.error(
            key,
            f'Write {key} with a unit, like "2 days", "36 hours" or "30 minutes", up to a year.',
        )
    return timedelta(seconds=seconds)
