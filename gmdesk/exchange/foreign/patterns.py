"""The patterns that several readers of other games' entries share."""

import re
from functools import lru_cache

from gmdesk.core.engine.dice_text import DICE, read_dice


def any_case(pattern: str) -> re.Pattern[str]:
    """A pattern that ignores case, and for which only ASCII has letters and digits."""
    return re.compile(pattern, re.I | re.A)


ROLL = rf"(?<![\w/])(?:{DICE})"
ABILITY = "str|dex|con|int|wis|cha"
SCORE_LOSS = rf" ?(?P<ability>{ABILITY}|mind)\b"
DELIVERIES = "injury|contact|inhaled|ingested"
DC = any_case(r"\bDC ?([0-9]{1,2})\b")
BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")


@lru_cache(maxsize=1_000)
def mean_of(dice: str) -> float:
    return read_dice(dice).mean


def masked(text: str) -> str:
    """The text with whatever is in brackets blanked out, each other character in its place."""
    return BRACKETED.sub(lambda found: ")" * len(found[0]), text)
