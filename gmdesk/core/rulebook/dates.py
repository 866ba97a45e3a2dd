"""The clock's days by the world's calendar: how they are written, and read as the GM types them."""

import re
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from msgspec.structs import replace

from gmdesk.core import clock, limits
from gmdesk.core.clock import DAWN, DAY, HOUR, MINUTE
from gmdesk.core.errors import UserError
from gmdesk.core.records.calendar import MOST_DAYS, Calendar, Month
from gmdesk.core.text.names import fold

_USUAL_DAYS = 30
_MONTH = re.compile(r"(?P<name>.+?)[\s:(]+(?P<days>\d{1,9})(?: days?)?\)?", re.I)
_HOUR = re.compile(r"(?:\bat )?\b(\d{1,2}):(\d\d)\b")
_DAY_NUMBER = re.compile(r"day (\d{1,9})")
_DAY_AND_YEAR = re.compile(r"(\d{1,4})(?:st|nd|rd|th)?(?: of)?(?: (\d{1,6}))?")


class Date(NamedTuple):
    year: int
    month: int  # its place in the calendar's months
    day: int  # from 1


def _month_starts(calendar: Calendar) -> list[int]:
    """The day of the year on which each month starts, from 0, and then the year's length."""
    return [0, *accumulate(month.days for month in calendar.months)]


def date_of(calendar: Calendar, day: int) -> Date:
    """The date of the clock's day, counted from 0, in a calendar that has months."""
    *starts, length = _month_starts(calendar)
    year, day_of_year = divmod(calendar.first_day + day, length)
    month = sum(start <= day_of_year for start in starts) - 1
    return Date(year, month, day_of_year - starts[month] + 1)


def day_of(calendar: Calendar, date: Date) -> int:
    """The clock's day, counted from 0, that has this date."""
    month, starts = calendar.months[date.month], _month_starts(calendar)
    if not 1 <= date.day <= month.days:
        raise UserError(f"{month.name} has days 1 to {month.days}.")
    return date.year * starts[-1] + starts[date.month] + date.day - 1 - calendar.first_day


def weekday_of(calendar: Calendar, day: int) -> int:
    return (calendar.first_weekday + day) % len(calendar.weekdays)


def set_to(calendar: Calendar, day: int, date: Date, weekday: int) -> Calendar:
    """The calendar, shifted so that this day of the clock has this date and weekday."""
    shift = day_of(calendar, date) - day if calendar.months else 0
    first_weekday = (weekday - day) % len(calendar.weekdays) if calendar.weekdays else 0
    return replace(calendar, first_day=calendar.first_day + shift, first_weekday=first_weekday)


def day_text(calendar: Calendar, moment: int) -> str:
    """The day of a time on the clock: "Day 3", or by a calendar, "Moonday 3 Thaw 412"."""
    day = moment // DAY
    weekday = calendar.weekdays[weekday_of(calendar, day)] if calendar.weekdays else ""
    if not calendar.months:
        return f"{weekday}, day {day + 1}" if weekday else f"Day {day + 1}"
    date = date_of(calendar, day)
    return f"{weekday} {date.day} {calendar.months[date.month].name} {date.year}".strip()


def time_text(calendar: Calendar, moment: int) -> str:
    return f"{day_text(calendar, moment)}, {clock.hour_text(moment)}"


# Reading.


def read_names(text: str) -> tuple[str, ...]:
    """Names with commas, semicolons or line breaks between them."""
    return tuple(filter(None, map(str.strip, re.split(r"[,;\n]", text))))


def read_months(text: str) -> tuple[Month, ...]:
    """Months such as "Thaw 31, Seeding". One with no number has 30 days."""
    months: list[Month] = []
    for part in read_names(text):
        if part.isdecimal() and months:  # "Thaw, 31"
            part = f"{months.pop().name} {part}"
        found = _MONTH.fullmatch(part)
        month = Month(found["name"], int(found["days"])) if found else Month(part, _USUAL_DAYS)
        if not 1 <= month.days <= MOST_DAYS:
            raise UserError(f"{month.name} must have from 1 to {MOST_DAYS:,} days.")
        months.append(month)
    return tuple(months)


def examples(calendar: Calendar, now: int) -> str:
    """Some ways to say when, by this calendar."""
    next_week = now // DAY + 7
    date = f"day {next_week + 1}"
    if calendar.months:
        _, month, day = date_of(calendar, next_week)
        date = f"{day} {calendar.months[month].name}"
    return f"3 days, 18:00, tomorrow, {date}"


def read_moment(calendar: Calendar, now: int, text: str) -> int:
    """The coming time that the GM means by "in 3 days", "18:00", "day 12" or "3 Thaw 18:00".

    A day without an hour means its dawn.
    """
    typed = " ".join(fold(text).replace(",", " ").split())
    hour = _HOUR.search(typed)
    if hour and (int(hour[1]) > 23 or int(hour[2]) > 59):
        raise UserError(f"{hour[1]}:{hour[2]} is not a time of day.")
    of_day = int(hour[1]) * HOUR + int(hour[2]) * MINUTE if hour else DAWN
    words = _HOUR.sub("", typed).strip().removeprefix("on ")
    soonest = (now - of_day) // DAY + 1  # the first day on which that hour is still to come
    day = soonest if hour and not words else _named_day(calendar, now // DAY, soonest, words)
    if day is None:
        moment = now + _span(calendar, now, words.removeprefix("in "), text)
        day = moment // DAY
        of_day = of_day if hour else moment % DAY
    moment = day * DAY + of_day
    if moment <= now:
        raise UserError(f"That has passed: it is now {time_text(calendar, now)}.")
    return moment


def _span(calendar: Calendar, now: int, words: str, typed: str) -> int:
    if weeks := re.fullmatch(r"(\d{1,4}) ?weeks?", words):
        return int(weeks[1]) * (len(calendar.weekdays) or 7) * DAY
    try:
        return clock.read_span(words, bare_unit=DAY)
    except UserError as error:
        raise UserError(
            f"“{typed}” is no time within {limits.CLOCK_STEP_DAYS:,} days, and no date; "
            f"try {examples(calendar, now)}."
        ) from error


def _named_day(calendar: Calendar, today: int, soonest: int, words: str) -> int | None:
    """The day that the words name, if they name one."""
    if words in ("today", "tomorrow"):
        return today if words == "today" else today + 1
    if number := _DAY_NUMBER.fullmatch(words):
        return int(number[1]) - 1
    weekday, rest = _without_name(calendar.weekdays, words)
    if weekday is not None and not rest:
        return soonest + (weekday - weekday_of(calendar, soonest)) % len(calendar.weekdays)
    month, rest = _without_name((each.name for each in calendar.months), rest)
    numbers = _DAY_AND_YEAR.fullmatch(rest or "1")
    if month is None or numbers is None:
        return None
    date = Date(int(numbers[2] or date_of(calendar, today).year), month, int(numbers[1]))
    if day_of(calendar, date) < today and not numbers[2]:
        date = date._replace(year=date.year + 1)
    return day_of(calendar, date)


def _without_name(names: Iterable[str], words: str) -> tuple[int | None, str]:
    """The place of the longest name that stands among the words, and the words without it."""
    for place, name in sorted(enumerate(map(fold, names)), key=lambda each: -len(each[1])):
        before, found, after = f" {words} ".partition(f" {name} ")
        if found:
            return place, f"{before} {after}".strip()
    return None, words
