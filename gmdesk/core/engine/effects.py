"""Conditions as the GM types them ("on fire 3", "blessed 1 min +1 hit") and reads them."""

import re

from gmdesk.core import clock, limits
from gmdesk.core.engine.dice import Parts
from gmdesk.core.errors import UserError
from gmdesk.core.records.base import Effect
from gmdesk.core.records.fields import checked

EXAMPLES = "on fire 3, or blessed 1 min +1 hit"
_MODIFIED = {
    "to_hit": "to hit|hit|attacks?|atk",
    "defense": "ac|armou?r|shields?|defen[cs]e|def",
    "damage": "damage|dmg",
    "checks": "checks?|saves?",
}
_WHAT = "|".join(f"(?P<{key}>{words})" for key, words in _MODIFIED.items())
_NUMBER = re.compile(r"(?:\bfor )?(?<![^\s,(])(?:(?P<not_a_name>[+-]\d|\d*d\d)|\d)", re.I)
# A modifier may leave out what it changes only if no other word follows.
_MODIFIER = re.compile(
    rf"(?P<amount>[+-]\d{{1,4}})(?: ?(?:to |on )?(?:{_WHAT})\b|(?=[,;)]|$| [\d+-]| for | and ))",
    re.I,
)
_DURATION = re.compile(r"(?:for )?(\d{1,9}(?:\.\d{1,3})?)(?: ?(?!and\b)([a-z]+))?(?!\w)", re.I)
_BETWEEN = re.compile(r"(?:[\s,;()]|and\b)*", re.I)


def read_effect(text: str, now: int, owner: str) -> Effect:
    """A condition from its name, then any duration and modifiers, in any order.

    A number alone is rounds, and a bare +2 or -2 is to hit. Any other word is refused.
    """
    typed = " ".join(text.replace("\u2212", "-").replace("\u2013", "-").split())
    position = _end_of_name(typed)
    name = typed[:position].strip(" ,(")
    if not name:
        raise UserError(f"Name the condition first: {EXAMPLES}.")
    if len(name) > limits.NAME_LENGTH:
        raise UserError(f"A condition's name is at most {limits.NAME_LENGTH} characters.")
    modifiers = dict.fromkeys(_MODIFIED, 0)
    lasts = None
    while position < len(typed):
        if found := _MODIFIER.match(typed, position):
            key = next((key for key in _MODIFIED if found[key]), "to_hit")
            modifiers[key] += int(found["amount"])
        elif (found := _DURATION.match(typed, position)) and _is_time(found[2]):
            lasts = (lasts or 0) + clock.read_span(found[1] + (found[2] or ""), clock.ROUND)
        else:
            raise UserError(
                f"“{typed[position:][:40]}” is not a duration or a modifier; try {EXAMPLES}."
            )
        gap = _BETWEEN.match(typed, found.end())
        position = gap.end() if gap else found.end()
    ends = None if lasts is None else now + lasts
    return checked({"name": name, "ends": ends, "owner": owner, **modifiers}, Effect)


def _end_of_name(typed: str) -> int:
    """Where the first duration, modifier or dice start. "holding 2 torches" is all name."""
    for number in _NUMBER.finditer(typed):
        duration = _DURATION.match(typed, number.start())
        if number["not_a_name"] or (duration and _is_time(duration[2])):
            return number.start()
    return len(typed)


def _is_time(unit: str | None) -> bool:
    return not unit or clock.unit_seconds(unit.lower()) is not None


def effect_problem(text: str) -> str:
    """Why a condition cannot be read, if it cannot."""
    try:
        read_effect(text, 0, "")
    except UserError as error:
        return str(error)
    return ""


def effect_text(effect: Effect, defense_name: str, now: int | None = None) -> str:
    """A condition with its modifiers, and with a clock, the time that it has left."""
    labels = {"to_hit": "to hit", "defense": defense_name, "damage": "damage", "checks": "checks"}
    details = [
        f"{value:+} {label}" for key, label in labels.items() if (value := getattr(effect, key))
    ]
    if effect.ends is not None and now is not None:
        details.append(_time_left(effect.ends, now))
    if effect.secret:
        details.append("secret")
    return f"{effect.name} ({', '.join(details)})" if details else effect.name


def brief_effect_text(effect: Effect, now: int) -> str:
    """A condition as a badge."""
    parts = [effect.name]
    if effect.ends is not None:
        parts.append(_time_left(effect.ends, now))
    if effect.secret:
        parts.append("secret")
    return " · ".join(parts)


def _time_left(ends: int, now: int) -> str:
    return clock.span_text(ends - now) if ends > now else "ending"


def effect_parts(effects: tuple[Effect, ...], modifier: str) -> Parts:
    """What each effect adds to "to_hit", "defense", "damage" or "checks"."""
    return tuple((each.name, value) for each in effects if (value := getattr(each, modifier)))
