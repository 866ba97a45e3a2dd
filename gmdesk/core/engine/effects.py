"""Conditions as the GM types them, such as "on fire 3 1d4 damage", and as they read."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from msgspec.structs import asdict, replace

from gmdesk.core import clock, limits
from gmdesk.core.engine.dice import Parts
from gmdesk.core.engine.dice_text import DICE, read_dice
from gmdesk.core.engine.terms import Terms
from gmdesk.core.errors import UserError
from gmdesk.core.records.base import ConditionEntry, Effect
from gmdesk.core.records.fields import checked
from gmdesk.core.text.names import name_key

EXAMPLES = "on fire 3 1d4 damage, or blessed 1 min +1 hit"
UNSEEN, CHARMED, POISON = "unseen", "charmed", "poison"
# What a condition does by its name alone. Any other name is only a label.
_BY_NAME: dict[str, dict[str, bool]] = {
    "asleep": {"loses_turns": True, "holds": True, "ends_on_damage": True},
    "paralysed": {"loses_turns": True, "holds": True},
    "stunned": {"loses_turns": True},
    "held": {"holds": True},
}
# Other ways to name a condition, for `immune` and `unless`.
_ALSO_CALLED = {
    "paralyzed": "paralysed",
    "paralysis": "paralysed",
    "sleep": "asleep",
    "stun": "stunned",
    "charm": CHARMED,
    "fear": "afraid",
    "frightened": "afraid",
    "on fire": "burning",
    "poisons": POISON,
    "poisoned": POISON,
}
_AMOUNT = rf"(?:{DICE}|\d{{1,3}})"
_EACH_TURN = r"(?: (?:a|each|per) (?:turn|round))?"
_HEALTH = "(?:hearts?|hp|end(?:urance)?|health)"
_SWITCHES = {
    "loses_turns": r"no turns|loses? (?:its |their )?turns",
    "holds": r"no move(?:ment)?|can(?:not|'?t) move",
    "ends_on_damage": r"until (?:hurt|damaged)|ends on damage",
    "piercing": r"ignores (?:shields|armou?r)",
    "guarded": r"next hit to giver",
}
_SWITCH = re.compile("|".join(rf"(?P<{key}>{words})\b" for key, words in _SWITCHES.items()), re.I)
_HARM = re.compile(rf"(?:({_AMOUNT}) ?(?:damage|dmg)|-({_AMOUNT}) {_HEALTH})\b{_EACH_TURN}", re.I)
_HEALING = re.compile(
    rf"(?:heals? ({_AMOUNT})|({_AMOUNT}) heal(?:ing)?|\+({_AMOUNT}) {_HEALTH})\b{_EACH_TURN}", re.I
)
_SAVE = re.compile(
    r"(?:until )?save (?P<stat>str|dex|min|cha)[a-z]*(?: (?:dc ?)?(?P<dc>\d\d))?\b", re.I
)
_MODIFIED = {
    "to_hit": "to hit|hit|attacks?|atk",
    "defense": "ac|armou?r|shields?|defen[cs]e|def",
    "damage": "damage|dmg",
    "checks": "checks?|saves?",
    "move": "move(?:ment)?",
}
_WHAT = "|".join(f"(?P<{key}>{words})" for key, words in _MODIFIED.items())
_WORD_START = re.compile(r"(?<![^\s,(])\S")
_NEVER_A_NAME = re.compile(r"[+-]\d|\d*d\d", re.I)
# A modifier may leave out what it changes only if no other word follows.
_MODIFIER = re.compile(
    rf"(?P<amount>[+-]\d{{1,4}})(?: ?(?:to |on )?(?:{_WHAT})\b|(?=[,;)]|$| [\d+-]| for | and ))",
    re.I,
)
_DURATION = re.compile(r"(?:for )?(\d{1,9}(?:\.\d{1,3})?)(?: ?(?!and\b)([a-z]+))?(?!\w)", re.I)
_BETWEEN = re.compile(r"(?:[\s,;()]|and\b)*", re.I)


def condition_key(name: str) -> str:
    """The key under which two names of a condition or a poison count as the same."""
    key = name_key(name)
    return _ALSO_CALLED.get(key, key)


def read_effect(text: str, now: int, owner: str) -> Effect:
    """A condition from its name, then any duration and what it does, in any order.

    A number alone is rounds, and a bare +2 or -2 is to hit. Any other word is refused.
    """
    typed = " ".join(text.replace("\u2212", "-").replace("\u2013", "-").split())
    position = _end_of_name(typed)
    name = typed[:position].strip(" ,(")
    if not name:
        raise UserError(f"Name the condition first: {EXAMPLES}.")
    if len(name) > limits.NAME_LENGTH:
        raise UserError(f"A condition's name is at most {limits.NAME_LENGTH} characters.")
    spelled = name_key(name).replace("paralyzed", "paralysed")
    fields: dict[str, Any] = {"name": name, "owner": owner, **_BY_NAME.get(spelled, {})}
    while position < len(typed):
        found = _part_at(typed, position)
        if found is None:
            rest = typed[position:][:40]
            raise UserError(f"“{rest}” is not a duration or an effect; try {EXAMPLES}.")
        _take_part(found, fields, now)
        gap = _BETWEEN.match(typed, found.end())
        position = gap.end() if gap else found.end()
    return checked(fields, Effect)


def _part_at(typed: str, position: int) -> re.Match[str] | None:
    """The duration or the effect that starts here, if one does."""
    for pattern in (_HEALING, _HARM, _MODIFIER, _SWITCH, _SAVE):
        if found := pattern.match(typed, position):
            return found
    found = _DURATION.match(typed, position)
    if found and found[2] and not _is_time(found[2]):  # "3 no turns" has no unit
        is_followed = _part_at(typed, found.start(2)) is not None and found.start(2) > found.end(1)
        return _DURATION.match(typed, position, found.end(1)) if is_followed else None
    return found


def _take_part(found: re.Match[str], fields: dict[str, Any], now: int) -> None:
    if found.re is _DURATION:
        seconds = clock.read_span(found[1] + (found[2] or ""), clock.ROUND)
        fields["ends"] = fields.get("ends", now) + seconds
    elif found.re is _MODIFIER:
        key = next((key for key in _MODIFIED if found[key]), "to_hit")
        fields[key] = fields.get(key, 0) + int(found["amount"])
    elif found.re is _SWITCH:
        fields[str(found.lastgroup)] = True
    elif found.re is _SAVE:
        fields["save"] = {"stat": found["stat"].upper(), "dc": int(found["dc"] or 0)}
    else:
        amount = next(filter(None, found.groups()))
        fields["harm" if found.re is _HARM else "healing"] = str(read_dice(amount))


def _end_of_name(typed: str) -> int:
    """Where the first duration or effect starts. "holding 2 torches" is all name."""
    starts = (word.start() for word in _WORD_START.finditer(typed))
    ends = (at for at in starts if _NEVER_A_NAME.match(typed, at) or (at and _part_at(typed, at)))
    return next(ends, len(typed))


def _is_time(unit: str | None) -> bool:
    return not unit or clock.unit_seconds(unit.lower()) is not None


@lru_cache(256)
def with_listed(typed: Effect, entry: ConditionEntry) -> Effect:
    """The GM's own condition from the list, changed by whatever was typed after its name.

    Its `ends` is the length that the list gives it.
    """
    if effect_problem(entry.typed):
        return typed
    listed = read_effect(entry.typed, 0, "")
    changed = {key: value for key, value in asdict(typed).items() if value and key != "ends"}
    return replace(listed, specials=entry.specials, **changed)


def effect_problem(text: str) -> str:
    """Why a condition cannot be read, if it cannot."""
    try:
        read_effect(text, 0, "")
    except UserError as error:
        return str(error)
    return ""


def effect_text(effect: Effect, terms: Terms, now: int | None = None) -> str:
    """A condition with what it does, and with a clock, the time that it has left."""
    details = effect_details(effect, terms)
    if effect.ends is not None and now is not None:
        details.append(_time_left(effect.ends, now))
    if effect.secret:
        details.append("secret")
    return f"{effect.name} ({', '.join(details)})" if details else effect.name


def effect_details(effect: Effect, terms: Terms) -> list[str]:
    """Each thing that a condition does, in words."""
    labels = {"to_hit": "to hit", "defense": terms.defense, "damage": "damage", "checks": "checks"}
    labels["move"] = "move"
    modifiers = [f"{n:+} {label}" for key, label in labels.items() if (n := getattr(effect, key))]
    others = {
        f"{effect.harm} damage a turn": effect.harm,
        f"heals {effect.healing} a turn": effect.healing,
        f"its hits ignore {terms.defense}": effect.piercing and terms.has_armor,
        "whoever gave this takes the next hit in its place": effect.guarded,
        "loses its turns": effect.loses_turns,
        "cannot move": effect.holds and not effect.loses_turns,
        "until hurt": effect.ends_on_damage,
        f"until it passes {terms.save_text(effect.save)}" if effect.save else "": effect.save,
    }
    specials = [special.title for special in effect.specials]
    return [*modifiers, *(text for text, is_so in others.items() if is_so), *specials]


def brief_effect_text(effect: Effect, now: int | None) -> str:
    """A condition as a badge. With a clock, it has the time that is left."""
    parts = [effect.name]
    if effect.ends is not None and now is not None:
        parts.append(_time_left(effect.ends, now))
    if effect.secret:
        parts.append("secret")
    return " · ".join(parts)


def _time_left(ends: int, now: int) -> str:
    return clock.span_text(ends - now) if ends > now else "ending"


def effect_parts(effects: Iterable[Effect], modifier: str) -> Parts:
    """What each effect adds to "to_hit", "defense", "damage" or "checks"."""
    return tuple((each.name, value) for each in effects if (value := getattr(each, modifier)))
