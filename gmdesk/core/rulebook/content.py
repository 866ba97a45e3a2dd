"""The one lookup for files that ship with gmdesk, and the games' built-in entries."""

import re
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import gmdesk_resources
import msgspec

from gmdesk.core.records.base import Entry
from gmdesk.core.text.names import fold

EntryT = TypeVar("EntryT", bound=Entry)
_RESOURCES = Path(gmdesk_resources.__file__).parent


def resource(*parts: str) -> Path:
    return _RESOURCES.joinpath(*parts)


@cache
def content(game: str, name: str) -> dict[str, Any]:
    """One of a game's TOML files. A game need not have them all."""
    path = resource("games", game, f"{name}.toml")
    return msgspec.toml.decode(path.read_bytes(), type=dict) if path.exists() else {}


def built_in_id(name: str) -> str:
    """The id by which campaigns refer to a built-in entry. A released one never changes."""
    return "built-in:" + re.sub(r"\W+", "-", fold(name)).strip("-")


@cache
def _entries(game: str, file: str) -> dict[str, dict[str, Any]]:
    """A file's entries by name, as plain values."""
    return {
        entry["name"]: with_copies(game, entry)
        | {"id": built_in_id(entry["name"]), "origin": origin}
        for origin in ("rules", "gmdesk")
        for entry in content(game, file).get(origin, ())
    }


@cache
def _built_in(game: str, entry_type: type[Entry]) -> tuple[Any, ...]:
    entries = _entries(game, entry_type.kind.plural)
    return tuple(msgspec.convert(entry, entry_type) for entry in entries.values())


def built_in(game: str, entry_type: type[EntryT]) -> tuple[EntryT, ...]:
    """A game's built-in entries: the authors' `[[rules]]` tables, then gmdesk's `[[gmdesk]]`."""
    return _built_in(game, entry_type)


def with_copies(game: str, value: Any) -> Any:
    """Expands `{ copy = "weapons/Dagger", stock = 3 }` to that entry, with those fields changed."""
    if isinstance(value, list):
        return [with_copies(game, each) for each in value]
    if not isinstance(value, dict):
        return value
    fields = {key: with_copies(game, each) for key, each in value.items()}
    if "copy" not in fields:
        return fields
    file, _, name = fields.pop("copy").partition("/")
    return _entries(game, file)[name] | fields
