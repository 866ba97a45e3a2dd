"""Conditions as the GM types them ("on fire 3", "blessed 1 min +1 hit") and reads them."""

import re

from gmdesk.core import clock, limits
from gmdesk.core.dice import Parts
from gmdesk.core.errors import UserError
from gmdesk.core.fields import checked
from gmdesk.core.records import Effect

_MODIFIED = {
    "to_hit": "to hit|hit|attacks?|atk",
    "defense": "ac|armou?r|shields?|defen[cs]e|def",
    "damage": "damage|dmg",
    "checks": "checks?|saves?",
}
_WHAT = "|".join(f"(?P<{key}>{words})" for key, words in _MODIFIED.items())
_MODIFIER = re.compile(rf"(?<!\w)(?P<amount>[+-]\d{{1,4}})(?: ?(?:to )?(?:{_WHAT})\b)?", re.I)
_DURATION = re.compile(r"(?:\bfor )?(?<!\S)(\d{1,9}) ?([a-z]*)$", re.I)
_LABELS = {"to_hit": "to hit", "defense": "armor", "damage": "damage", "checks": "checks"}


def read_effect(text: str, now: int, owner: str) -> Effect:
    """A number at the end is rounds, unless it has a unit. A bare +2 or -2 is to hit."""
    typed = text.replace("\u2212", "-").replace("\u2013", "-")
    modifiers = dict.fromkeys(_MODIFIED, 0)
    for found in _MODIFIER.finditer(typed):
        modifiers[next((key for key in _MODIFIED if found[key]), "to_hit")] += int(found["amount"])
    name = " ".join(_MODIFIER.sub(" ", typed).split()).strip(" ,")
    ends = None
    duration = _DURATION.search(name)
    if duration and (not duration[2] or clock.unit_seconds(duration[2].lower())):
        ends = now + clock.read_span(duration[1] + duration[2], bare_unit=clock.ROUND)
        name = name[: duration.start()].strip(" ,")
    if not name:
        raise UserError("Name the condition first: on fire 3, or blessed 1 min +1 hit.")
    if len(name) > limits.NAME_LENGTH:
        raise UserError(f"A condition's name is at most {limits.NAME_LENGTH} characters.")
    return checked({"name": name, "ends": ends, "owner": owner, **modifiers}, Effect)


def effect_problem(text: str) -> str:
    """Why a condition cannot be read, if it cannot."""
    try:
        read_effect(text, 0, "")
    except UserError as error:
        return str(error)
    return ""


def effect_text(effect: Effect, now: int | None = None) -> str:
    details = [
        f"{value:+} {label}" for key, label in _LABELS.items() if (value := getattr(effect, key))
    ]
    if effect.ends is not None and now is not None:
        details.append(_time_left(effect.ends, now))
    if effect.secret:
        details.append("secret")
    return f"{effect.name} ({', '.join(details)})" if details else effect.name


def brief_effect_text(effect: Effect, now: int) -> str:
    return effect.name if effect.ends is None else f"{effect.name} · {_time_left(effect.ends, now)}"


def _time_left(ends: int, now: int) -> str:
    return clock.span_text(ends - now) if ends > now else "ending"


def effect_parts(effects: tuple[Effect, ...], modifier: str) -> Parts:
    """What each effect adds to "to_hit", "defense", "damage" or "checks"."""
    return tuple((each.name, value) for each in effects if (value := getattr(each, modifier)))
