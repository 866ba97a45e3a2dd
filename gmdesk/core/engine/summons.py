"""A summons as it is typed: "2 Wolf for 3 rounds"."""

import re

from msgspec import Struct

from gmdesk.core.clock import ROUND, read_span, unit_seconds
from gmdesk.core.engine.dice_text import DICE
from gmdesk.core.errors import UserError

_STAY = re.compile(r"\s+(?:for\s+)?(\d{1,9}\s*[a-z]*)\s*$", re.I)
_COUNT = re.compile(rf"\s*({DICE}|\d{{1,3}})\s*[x\u00d7]?\s+", re.I)


class Summoned(Struct, frozen=True):
    name: str
    count: str = "1"  # a number, or dice


def read_summons(text: str) -> tuple[list[Summoned], int | None]:
    """Who comes, and for how many seconds. A number at the end needs "for" or a unit."""
    stay, seconds = _STAY.search(text), None
    if stay and ("for" in stay[0].lower() or unit_seconds(stay[1].lstrip("0123456789 ").lower())):
        text, seconds = text[: stay.start()], read_span(stay[1], ROUND)
    found = []
    for part in filter(str.strip, text.split(",")):
        count = _COUNT.match(part)
        name = part[count.end() :] if count else part
        found.append(Summoned(name.strip(), count[1] if count else "1"))
    return found, seconds


def summons_problem(text: str) -> str:
    """Why a summons cannot be read, if it cannot."""
    try:
        read_summons(text)
    except UserError as error:
        return str(error)
    return ""
