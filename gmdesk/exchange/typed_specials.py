"""Specials as people type them in a file: a number for dice, and one name for a list."""

from typing import Any

_AMOUNTS = ("damage", "heal")


def with_specials_as_saved(value: Any) -> Any:
    """An entry's JSON, with each special in it, at any depth, in the form that is saved."""
    if isinstance(value, list):
        return [with_specials_as_saved(each) for each in value]
    if not isinstance(value, dict):
        return value
    body = dict(value)
    for key, inner in value.items():
        if key == "specials" and isinstance(inner, list):
            body[key] = [_as_saved(each) for each in inner]
        elif key == "special":
            body[key] = _as_saved(inner)
        elif isinstance(inner, dict | list):
            body[key] = with_specials_as_saved(inner)
    return body


def _as_saved(special: Any) -> Any:
    if not isinstance(special, dict):
        return special
    saved = special | {key: str(special[key]) for key in _AMOUNTS if type(special.get(key)) is int}
    if isinstance(special.get("immune"), str):
        saved["immune"] = [name.strip() for name in special["immune"].split(",") if name.strip()]
    return saved
