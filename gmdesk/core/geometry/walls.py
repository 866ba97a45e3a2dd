"""All of a map's walls: those that are drawn, and those where its floor meets the rock."""

from functools import lru_cache

from gmdesk.core.geometry.areas import places_in
from gmdesk.core.geometry.segments import cut, forward, joined, outline
from gmdesk.core.records.maps import Area, Map, Segment


def walls_of(map_: Map) -> tuple[Segment, ...]:
    if not map_.floor:
        return map_.walls
    return _with_outline(map_.walls, map_.floor, tuple(door.at for door in map_.doors))


def edges_under(segments: tuple[Segment, ...]) -> set[Segment]:
    """The pieces of some doors or walls, square by square."""
    return {piece for segment in segments for piece in cut(forward(segment))}


@lru_cache(maxsize=4)
def _with_outline(
    walls: tuple[Segment, ...], floor: Area, doorways: tuple[Segment, ...]
) -> tuple[Segment, ...]:
    return joined([*walls, *(outline(places_in(floor)) - edges_under(doorways))])
