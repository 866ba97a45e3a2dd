"""The world's own calendar, and reminders that are set by the campaign's clock."""

from typing import Annotated

from msgspec import Meta

from gmdesk.core.records.base import Record
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.values import Data, Name, Prose

MOST_MONTHS, MOST_DAYS, MOST_YEARS = 100, 1_000, 999_999


class Month(Data, frozen=True):
    name: Name
    days: Annotated[int, Meta(ge=1, le=MOST_DAYS)]


class Calendar(Record, frozen=True, kw_only=True):
    """Names for the clock's days. It may have months, weekdays or both. Every year is alike."""

    kind = Kind.CALENDAR
    months: Annotated[tuple[Month, ...], Meta(max_length=MOST_MONTHS)] = ()
    weekdays: Annotated[tuple[Name, ...], Meta(max_length=MOST_MONTHS)] = ()
    first_day: int = 0  # the clock's day 1, in days since the first day of year 0
    first_weekday: int = 0  # the place of that day in `weekdays`


class Reminder(Record, frozen=True, kw_only=True):
    """Words that come up once the clock has reached a time, until the GM ticks them off."""

    kind = Kind.REMINDER
    text: Prose
    due: Annotated[int, Meta(ge=0)]
    done: bool = False
