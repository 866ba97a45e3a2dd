"""An object of JSON or YAML, in the shape that some tool gives it, as labelled fields."""

import html
import re
from typing import Any

from gmdesk.exchange.foreign import labels
from gmdesk.exchange.foreign.labels import ABILITIES, FEATURES, NUMBERS, Fields, label_of

# Keys under which tools keep an entry's stats, a number, and a feature's words.
_HOLDERS = {"system", "data", "attributes", "details", "abilities", "ability_scores", "stats", "<<"}
_NUMBER_KEYS = ("max", "average", "flat", "value", "ac", "cr", "type", "formula", "special")
_TEXT_KEYS = ("desc", "description", "content", "entries", "entry", "text", "items", "value")
_DEEPEST = 6
_SCALARS = (str, int, float)
_TAG = re.compile(r"\{@(\w+) ?([^{}|]*)[^{}]*\}")  # of 5etools
_TAG_WORDS = {"h": "Hit: ", "dc": "DC {}", "actSave": "{} saving throw:", "actSaveFail": "Failure:"}
_MARKUP = re.compile(r"</?[a-zA-Z][^<>]{0,200}>|\[\[/[^\]]*\]\]|\*+")


def fields_of_object(body: dict[Any, Any], depth: int = 0) -> Fields:
    """The stats that an object gives, itself or in the objects that hold them for it."""
    fields: Fields = {}
    holders = []
    for key, value in body.items():
        if isinstance(value, dict) and key.lower() in _HOLDERS:
            holders.append(value)
        elif (label := label_of(key)) is None or value is None:
            continue
        elif label in (FEATURES, labels.ATTACK) and isinstance(value, list):
            for each in value:
                _add_feature(fields, key, each)
        elif label == FEATURES and isinstance(value, str):
            labels.put(fields, FEATURES, "\n".join(map(cleaned, re.split(r"</p>|\n", value))))
        elif label != FEATURES and (label != labels.NAME or isinstance(value, _SCALARS)):
            is_single = label in NUMBERS or label in ABILITIES or label == labels.TYPE
            text = _first(value) if is_single else _words(value)
            labels.put(fields, key.replace("_", " ").capitalize(), text)
    for holder in holders if depth < _DEEPEST else ():
        for label, text in fields_of_object(holder, depth + 1).items():
            labels.put(fields, label, text)
    return fields


def _lowered(body: Any) -> dict[str, Any]:
    return {key.lower(): value for key, value in body.items()} if isinstance(body, dict) else {}


def _first(value: Any) -> str:
    """The number in 13, [13], {"value": 13} or [{"ac": 13, "from": [...]}]."""
    for _ in range(_DEEPEST):
        if isinstance(value, list):
            value = value[0] if value else None
        elif isinstance(value, dict):
            given = _lowered(value)
            value = next((given[key] for key in _NUMBER_KEYS if given.get(key) is not None), None)
        else:
            break
    return str(value).strip() if isinstance(value, _SCALARS) else ""


def _words(value: Any, depth: int = 0) -> str:
    """Any value as text on one line."""
    if isinstance(value, _SCALARS):
        return cleaned(str(value))
    if depth > _DEEPEST or value is None:
        return ""
    if isinstance(value, list):
        parts = list(filter(None, [_words(each, depth + 1) for each in value]))
        return (" " if parts and parts[0].endswith(".") else ", ").join(parts)
    given = _lowered(value)
    if key := next((key for key in (*_TEXT_KEYS, "name") if key in given), None):
        return _words(given[key], depth + 1)
    return ", ".join(f"{key} {each}" for key, each in given.items() if isinstance(each, _SCALARS))


def cleaned(text: str) -> str:
    """A tool's text without its tags."""
    if "{@" in text:
        text = _TAG.sub(_untagged, _TAG.sub(_untagged, text))  # twice, for one inside another
    return " ".join(html.unescape(_MARKUP.sub("", text)).split())


def _untagged(found: re.Match[str]) -> str:
    tag, words = found.groups()
    if tag in ("atk", "atkr"):
        return "Melee Attack:" if "m" in words else "Ranged Attack:"
    if tag == "hit":
        return words if words[:1] in "+-" else f"+{words}"
    if tag == "recharge":
        return f"(Recharge {words or 6})"
    return _TAG_WORDS.get(tag, "{}").format(words)


def _add_feature(fields: Fields, key: str, feature: Any) -> None:
    """Add an action or a trait in words. Its dice go in too, in case that its words lack them."""
    given = _lowered(feature)
    if not given:
        labels.put(fields, key, _words(feature))
        return
    given |= _lowered(given.get("system") or given.get("data"))
    name = _words(given.get("name")).rstrip(".")
    text = next((_words(given[key]) for key in _TEXT_KEYS if key in given), "")
    usage = _lowered(given.get("usage"))
    if "min_value" in usage:
        name += f" (Recharge {_first(usage['min_value'])})"
    elif "times" in usage:
        name += f" ({_first(usage['times'])}/Day)"
    if text:
        labels.put(fields, FEATURES, f"{name}. {text}")
    if "to hit" not in text and "Attack" not in text and (dice := _dice(given)):
        bonus = _first(given.get("attack_bonus"))
        if bonus or not text or given.get("type") == "weapon":
            to_hit = f" +{bonus}" if bonus.isdigit() else f" {bonus}".rstrip()
            labels.put(fields, labels.ATTACK, f"{name}{to_hit} ({dice})")


def _dice(feature: dict[str, Any]) -> str:
    damage = _lowered(feature.get("damage"))
    if base := _lowered(damage.get("base")):
        return f"{base['number']}d{base.get('denomination')}" if base.get("number") else ""
    dice = _first(feature.get("damage_dice") or damage.get("parts") or feature.get("damage"))
    bonus = _first(feature.get("damage_bonus"))
    return f"{dice}+{bonus}" if dice and bonus.isdigit() else dice.partition("+ @")[0].strip()
