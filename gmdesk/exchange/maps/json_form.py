"""A map in an exported list: all of its walls, and every door with each of its flags."""

from contextlib import suppress

import msgspec

from gmdesk.core.geometry.areas import places_in
from gmdesk.core.geometry.segments import joined, outline
from gmdesk.core.notation.reading import Values
from gmdesk.core.records.maps import Area, Map, Segment


def map_to_json(map_: Map) -> Values:
    return {
        "walls": [*_around(map_.floor), *map_.walls],
        "doors": [msgspec.structs.asdict(door) for door in map_.doors],
    }


def map_from_json(body: Values) -> Values:
    """The body without the walls that its floor's outline gives it anyway."""
    with suppress(msgspec.ValidationError):  # checking the map will say what is wrong
        around = set(_around(msgspec.convert(body.get("floor", ()), Area)))
        walls = msgspec.convert(body.get("walls", ()), list[Segment])
        return body | {"walls": [wall for wall in walls if wall not in around]}
    return body


def _around(floor: Area) -> tuple[Segment, ...]:
    return joined(outline(places_in(floor)))
