"""Format 1's spells and derps as format 2 has them: as specials that do the same."""

from typing import Any

from gmdesk.core.engine.effects import effect_problem, read_effect
from gmdesk.core.records.kinds import Kind

Body = dict[str, Any]
_OLD_SPELL_KEYS = (
    "dice",
    "heals",
    "range",
    "targets",
    "needs_roll",
    "ignores_shields",
    "condition",
)
_OLD_DERP_KEYS = {"to_hit": "hit", "damage": "damage", "shields": "shields", "checks": "checks"}


def upgraded(kind: Kind, body: Body) -> Body:
    """An entry's JSON in format 2. One that is already in that form stays as it is."""
    if kind is Kind.SPELL:
        return _spell(body)
    if isinstance(body.get("spells"), list):
        spells = [_spell(each) if isinstance(each, dict) else each for each in body["spells"]]
        body = body | {"spells": spells}
    if isinstance(body.get("derp"), dict):
        body = body | {"derp": _derp(body["derp"])}
    return body


def _spell(old: Body) -> Body:
    if "specials" in old:
        return old
    dice, heals, condition = old.get("dice", ""), old.get("heals"), old.get("condition", "")
    special = {
        "on": "friends" if heals or (not dice and _helps(str(condition))) else "foes",
        "targets": old.get("targets") if old.get("targets") != 1 else None,
        "roll": old.get("needs_roll", True),
        "heal" if heals else "damage": dice,
        "piercing": old.get("ignores_shields"),
        "condition": condition,
    }
    used = {key: value for key, value in special.items() if value} | {"range": old.get("range", 4)}
    return {key: old[key] for key in old if key not in _OLD_SPELL_KEYS} | {"specials": [used]}


def _helps(condition: str) -> bool:
    if effect_problem(condition):
        return False
    effect = read_effect(condition, 0, "")
    gain = effect.to_hit + effect.defense + effect.damage + effect.checks
    return gain > 0 or bool(effect.healing)


def _derp(old: Body) -> Body:
    numbers = {
        word: old[key] for key, word in _OLD_DERP_KEYS.items() if isinstance(old.get(key), int)
    }
    modifiers = " ".join(f"{value:+} {word}" for word, value in numbers.items() if value)
    new = {key: old[key] for key in old if key not in _OLD_DERP_KEYS}
    if not modifiers:
        return new
    return new | {"specials": [{"when": "always", "condition": f"Derp {modifiers}"}]}
