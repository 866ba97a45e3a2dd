import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmdesk.core.clock import DAY, HOUR
from gmdesk.core.errors import UserError
from gmdesk.core.records.calendar import Calendar, Month
from gmdesk.core.rulebook import dates

# A year of 10 + 5 + 20 days. Day 1 of the clock is Forge, 9 Thaw 412.
MONTHS = (Month("Thaw", 10), Month("Été", 5), Month("Deep Thaw", 20))
WORLD = dates.set_to(
    Calendar(months=MONTHS, weekdays=("Moon", "Forge", "Rest")), 0, dates.Date(412, 0, 9), 1
)
NOW = 8 * HOUR


@pytest.mark.parametrize(
    ("calendar", "day", "text"),
    [
        (Calendar(), 2, "Day 3, 08:00"),
        (Calendar(weekdays=("Moon", "Sun")), 3, "Sun, day 4, 08:00"),
        (WORLD, 0, "Forge 9 Thaw 412, 08:00"),
        (WORLD, 2, "Moon 1 Été 412, 08:00"),
        (WORLD, 27, "Forge 1 Thaw 413, 08:00"),
    ],
)
def test_a_day_is_written_by_the_calendar(calendar, day, text):
    assert dates.time_text(calendar, day * DAY + NOW) == text


@pytest.mark.parametrize(
    ("typed", "day", "hour"),
    [
        ("in 3 days", 3, 8),
        ("3", 3, 8),
        ("2h", 0, 10),
        ("2 weeks", 6, 8),
        ("3 days at 20:00", 3, 20),
        ("18:00", 0, 18),
        ("7:00", 1, 7),
        ("Tomorrow", 1, 6),
        ("day 12, 21:00", 11, 21),
        ("on Forge", 3, 6),
        ("2nd of ete", 3, 6),
        ("Deep Thaw 1", 7, 6),
        ("1 thaw", 27, 6),
        ("9 Thaw 414", 70, 6),
    ],
)
def test_a_typed_time_is_the_next_that_fits(typed, day, hour):
    assert dates.read_moment(WORLD, NOW, typed) == day * DAY + hour * HOUR


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("6 Été", "days 1 to 5"),
        ("day 1", "has passed"),
        ("25:00", "time of day"),
        ("soon", "try 3 days"),
        ("", "try"),
    ],
)
def test_a_time_that_cannot_be_is_refused_with_its_cause(typed, why):
    with pytest.raises(UserError, match=why):
        dates.read_moment(WORLD, NOW, typed)


@given(st.integers(10, 5_000_000))
def test_a_time_reads_back_as_it_is_written(minutes):
    moment = NOW + minutes * 60
    assert dates.read_moment(WORLD, NOW, dates.time_text(WORLD, moment)) == moment


def test_months_are_read_as_people_type_them():
    typed = "Thaw 31\r\nHigh Sun: 28 days; Fall (5), Frost, 12, Dark\n"
    days = [("Thaw", 31), ("High Sun", 28), ("Fall", 5), ("Frost", 12), ("Dark", 30)]
    assert dates.read_months(typed) == tuple(Month(*each) for each in days)
