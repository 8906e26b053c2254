"""Finds "away until Monday" in a player's words."""

import re
from calendar import day_name, month_name
from contextlib import suppress
from datetime import date, timedelta

_WEEKDAYS = "|".join(f"{name[:3]}(?:{name[3:]}|s|rs?)?" for name in day_name)
_MONTHS = "|".join(f"{name[:3]}(?:{name[3:]})?" for name in month_name[1:])
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_ABSENCE = re.compile(
    rf"""\b(?:(?:away|off|offline|out|gone|abroad|travell?ing|unavailable|busy|holidays?|vacation)
             \b[^.?!\n]{{0,30}}?\b(?:until|till|til|through)|back(?:\ on)?)
        \ (?:next\ |the\ )?(?P<day>\d{{4}}-\d\d-\d\d|tomorrow
            |(?:(?:{_WEEKDAYS}),?\ )?(?:{_DAY}\ (?:of\ )?(?:{_MONTHS})|(?:{_MONTHS})\ {_DAY})
            |{_WEEKDAYS})\b""",
    re.IGNORECASE | re.VERBOSE,
)


def away_until(text: str, today: date) -> date | None:
    """The last day of the absence that the text tells of. The moderator sees it before it holds."""
    if not (found := _ABSENCE.search(" ".join(text.split()))):
        return None
    words = found["day"].lower()
    if words == "tomorrow":
        return today + timedelta(days=1)
    if words[:4].isdecimal():
        with suppress(ValueError):
            return day if (day := date.fromisoformat(words)) >= today else None
        return None
    coming = (today + timedelta(days=ahead) for ahead in range(1, 367))
    if number := re.search(r"\d+", words):
        fitting = (day for day in coming if day.day == int(number[0]))
        return next((day for day in fitting if month_name[day.month][:3].lower() in words), None)
    return next(day for day in coming if words.startswith(day_name[day.weekday()][:3].lower()))
