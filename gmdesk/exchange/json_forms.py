"""How records that are no entries look in an exported list, where that is not as they are saved."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from gmdesk.core.notation.reading import Values
from gmdesk.core.records.kinds import Kind
from gmdesk.exchange.maps.json_form import map_from_json, map_to_json


@dataclass(frozen=True)
class JsonForm:
    """How a kind of record is written as JSON, and read back.

    Without one, a record is exported with every field under its own name.
    """

    to_json: Callable[[Any], Values] = lambda _record: {}  # keys to add or replace
    from_json: Callable[[Values], Values] = lambda body: body  # takes those keys back


JSON_FORMS: dict[Kind, JsonForm] = {
    Kind.MAP: JsonForm(map_to_json, map_from_json),
}
