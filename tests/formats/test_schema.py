"""What is saved is pinned to the format's version: each record's schema, and each built-in id.

A failure means that the format has changed. A released format then needs a new version and an
upgrade. Until it is released, rewrite its snapshot:

    GMDESK_PIN=1 pytest tests/formats/test_schema.py
"""

import json
import os
from pathlib import Path

import msgspec

from gmdesk.games import GAMES
from gmdesk.store.header import FORMAT_VERSION

FOLDER = Path(__file__).parent
SNAPSHOT = FOLDER / f"schema-{FORMAT_VERSION}.json"


def built_in_ids(game):
    return {kind.value: sorted(each.id for each in game.built_in(kind)) for kind in game.catalogs}


def without_prose(schema):
    """Titles and docstrings are no part of the format, though a field may have either name."""
    if isinstance(schema, list):
        return [without_prose(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    prose = {key for key in ("title", "description") if isinstance(schema.get(key), str)}
    return {key: without_prose(each) for key, each in schema.items() if key not in prose}


def saved_form(game):
    types = game.record_types
    records, parts = msgspec.json.schema_components(list(types.values()))
    form = {"records": dict(zip(types, records, strict=True)), "parts": parts}
    return without_prose(msgspec.json.decode(msgspec.json.encode(form))) | {
        "built in": built_in_ids(game)
    }


def test_the_schemas_and_built_in_ids_are_those_of_this_format_version():
    now = {key: saved_form(game) for key, game in GAMES.items()}
    if os.environ.get("GMDESK_PIN"):
        SNAPSHOT.write_text(json.dumps(now, indent=1, sort_keys=True) + "\n", encoding="utf-8")
    assert now == json.loads(SNAPSHOT.read_text(encoding="utf-8"))


def test_every_built_in_id_of_format_1_still_exists(game):
    released = json.loads((FOLDER / "built-in-ids-1.json").read_text(encoding="utf-8"))[game.key]
    now = built_in_ids(game)
    assert not [each for kind, ids in released.items() for each in ids if each not in now[kind]]
