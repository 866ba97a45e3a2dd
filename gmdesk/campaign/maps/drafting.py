"""Drawing on a map. Each function gives the changed map, and saves nothing."""

from collections.abc import Iterable, Sequence, Set
from itertools import pairwise
from math import floor

from msgspec.structs import replace

from gmdesk.core.geometry.areas import area_of, places_in
from gmdesk.core.geometry.segments import (
    Point,
    cut,
    distance_to,
    edges_of,
    forward,
    joined,
    outline,
)
from gmdesk.core.geometry.walls import edges_under
from gmdesk.core.records.maps import Door, Map, Segment
from gmdesk.core.records.squares import Place

NEAR = 0.3  # how close a click must come to a wall or a door, in squares


def with_room(map_: Map, places: Set[Place]) -> Map:
    """Floor with a wall around it. It joins any floor that it overlaps."""
    old = places_in(map_.floor)
    inner = {edge for at in places for beyond, edge in edges_of(at).items() if beyond in places}
    if _takes_no_floor(map_):
        return _rewalled(map_, less=inner, more=outline(places))
    overlapping = {
        edge for at in places & old for beyond, edge in edges_of(at).items() if beyond in old
    }
    floored = replace(map_, floor=area_of(old | places))
    return _rewalled(floored, less=inner, more=outline(places) - overlapping)


def with_corridor(map_: Map, way: Sequence[Place]) -> Map:
    """Floor one square wide along a way, through every wall that the way crosses or ends at."""
    old = places_in(map_.floor)
    way = _run_on(_run_on(way, old)[::-1], old)
    crossed = {edges_of(here)[there] for here, there in pairwise(way)}
    if _takes_no_floor(map_):
        return _rewalled(map_, less=crossed, more=outline(set(way[1:-1])) - crossed)
    floored = replace(map_, floor=area_of(old | set(way)))
    return _rewalled(floored, less=crossed, more=outline(set(way) - old) - crossed)


def _run_on(way: Sequence[Place], floor_: Set[Place]) -> Sequence[Place]:
    """A way with one step more, if it stops in the rock with floor straight ahead."""
    if len(way) < 2 or way[-1] in floor_:
        return way
    (x1, y1), (x2, y2) = way[-2:]
    ahead = 2 * x2 - x1, 2 * y2 - y1
    return [*way, ahead] if ahead in floor_ else way


def _takes_no_floor(map_: Map) -> bool:
    """Whether it has a picture or bare walls, which a first room must not turn into rock."""
    return bool(map_.picture or map_.walls) and not map_.floor


def with_walls(map_: Map, points: Sequence[Point]) -> Map:
    """A wall through these points."""
    walls = {(*start, *end) for start, end in pairwise(points) if start != end}
    return _rewalled(map_, less=set(), more=walls)


def with_door(map_: Map, door: Door) -> Map:
    """A door in place of whatever wall or door was there."""
    pieces = edges_under((door.at,))
    others = tuple(each for each in map_.doors if pieces.isdisjoint(edges_under((each.at,))))
    return _rewalled(replace(map_, doors=(*others, door)), less=set(), more=set())


def with_marked(map_: Map, places: Set[Place], is_blocked: bool) -> Map:
    """These squares blocked, or else difficult. If they all are already, they are cleared."""
    blocked, difficult = places_in(map_.blocked), places_in(map_.difficult)
    marked = set() if places <= (blocked if is_blocked else difficult) else places
    blocked, difficult = blocked - places, difficult - places
    return replace(
        map_,
        blocked=area_of(blocked | marked if is_blocked else blocked),
        difficult=area_of(difficult if is_blocked else difficult | marked),
    )


def without_what_is_at(map_: Map, points: Sequence[Point]) -> Map:
    """Rub out the walls and doors near these points, and the marks and pins under them."""
    left, right = min(x for x, _ in points) - NEAR, max(x for x, _ in points) + NEAR
    top, bottom = min(y for _, y in points) - NEAR, max(y for _, y in points) + NEAR

    def is_rubbed(segment: Segment) -> bool:
        xs, ys = segment[::2], segment[1::2]
        is_close = min(xs) <= right and max(xs) >= left and min(ys) <= bottom and max(ys) >= top
        return is_close and any(distance_to(segment, point) < NEAR for point in points)

    walls: list[Segment] = []
    for wall in map_.walls:
        walls += [each for each in cut(wall) if not is_rubbed(each)] if is_rubbed(wall) else [wall]
    middles = [(x, y) for x, y in points if min(x % 1, y % 1, -x % 1, -y % 1) >= NEAR]
    places = {(floor(x), floor(y)) for x, y in middles}
    return replace(
        map_,
        walls=joined(walls),
        doors=tuple(door for door in map_.doors if not is_rubbed(door.at)),
        blocked=area_of(places_in(map_.blocked) - places),
        difficult=area_of(places_in(map_.difficult) - places),
        pins=tuple(pin for pin in map_.pins if pin.place not in places),
        entrance=None if map_.entrance and map_.entrance.place in places else map_.entrance,
    )


def with_rock(map_: Map, places: Set[Place]) -> Map:
    """Fill squares back in, with all that was on them."""
    edges = {edge for at in places for edge in edges_of(at).values()}
    filled = replace(
        map_,
        floor=area_of(places_in(map_.floor) - places),
        doors=tuple(door for door in map_.doors if edges.isdisjoint(edges_under((door.at,)))),
        blocked=area_of(places_in(map_.blocked) - places),
        difficult=area_of(places_in(map_.difficult) - places),
    )
    return _rewalled(filled, less=edges, more=set())


def door_near(map_: Map, point: Point, reach: float = NEAR) -> Door | None:
    door = min(map_.doors, key=lambda each: distance_to(each.at, point), default=None)
    return door if door and distance_to(door.at, point) <= reach else None


def _rewalled(map_: Map, less: Set[Segment], more: Iterable[Segment]) -> Map:
    """The map without some edges as walls, and with more. None is kept on a door, or on rock."""
    needless = edges_under(tuple(door.at for door in map_.doors)) | outline(places_in(map_.floor))
    kept = {piece for wall in map_.walls for piece in _edges_in(wall)} - less
    added = {piece for wall in more for piece in _edges_in(wall)}
    return replace(map_, walls=joined((kept | added) - needless))


def _edges_in(wall: Segment) -> list[Segment]:
    """A level or upright wall, square by square. Any other stays whole."""
    x1, y1, x2, y2 = wall = forward(wall)
    return cut(wall) if x1 == x2 or y1 == y2 else [wall]
