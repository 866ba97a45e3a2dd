"""The campaign clock, in seconds since midnight before day 1."""

import re
from math import ceil
from typing import Final

from gmdesk.core import limits
from gmdesk.core.errors import UserError
from gmdesk.core.text.wording import counted

ROUND: Final = 6
MINUTE: Final = 60
HOUR: Final = 60 * MINUTE
DAY: Final = 24 * HOUR
DAWN: Final = 6 * HOUR
OPENING: Final = 8 * HOUR

_UNITS = {"days": DAY, "hours": HOUR, "minutes": MINUTE, "rounds": ROUND, "seconds": 1}
_SHORT_UNITS = {"hrs": HOUR, "mins": MINUTE, "secs": 1, "rds": ROUND, "rnds": ROUND, "turns": ROUND}
_SPAN = re.compile(r"(\d{1,9}(?:\.\d{1,3})?)\s*([a-z]*)[\s,]*")


def hour_text(clock: int) -> str:
    return f"{clock % DAY // HOUR:02}:{clock % HOUR // MINUTE:02}"


def span_text(seconds: int) -> str:
    """A length of time in its two largest units: "1 h 30 min", "3 rounds"."""
    if seconds < MINUTE:
        return counted(ceil(seconds / ROUND), "round")
    days, hours, minutes = seconds // DAY, seconds % DAY // HOUR, seconds % HOUR // MINUTE
    parts = [(days, counted(days, "day")), (hours, f"{hours} h"), (minutes, f"{minutes} min")]
    return " ".join([text for count, text in parts if count][:2])


def next_dawn(clock: int) -> int:
    return ((clock - DAWN) // DAY + 1) * DAY + DAWN


def unit_seconds(word: str) -> int | None:
    """The unit of time that a word starts, such as "h" or "min"."""
    units = (_UNITS | _SHORT_UNITS).items()
    return next((size for name, size in units if word and name.startswith(word)), None)


def read_span(text: str, bare_unit: int = MINUTE) -> int:
    """Seconds in "10 min" or "1h 30m". A number alone counts in `bare_unit`."""
    typed = text.strip().casefold()
    spans = [
        (float(count), unit_seconds(unit) if unit else bare_unit)
        for count, unit in _SPAN.findall(typed)
    ]
    if not spans or _SPAN.sub("", typed) or any(size is None for _, size in spans):
        raise UserError(f"“{text}” is not a length of time; try 10 min, 2 h or 1 day.")
    seconds = round(sum(count * (size or 0) for count, size in spans))
    if seconds > limits.CLOCK_STEP_DAYS * DAY:
        raise UserError(f"At most {limits.CLOCK_STEP_DAYS:,} days can pass at once.")
    return seconds
