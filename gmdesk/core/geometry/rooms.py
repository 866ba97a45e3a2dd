"""Telling a map's rooms apart, finding their doors, and which lie only behind secret ones."""

from collections import defaultdict

from msgspec.structs import replace

from gmdesk.core.geometry.areas import area_of
from gmdesk.core.geometry.segments import distance_to, squares_along
from gmdesk.core.geometry.terrain import Terrain, terrain_of
from gmdesk.core.geometry.walking import Step, Walk
from gmdesk.core.records.maps import Area, Door, Map
from gmdesk.core.records.squares import FACINGS, Place, Square

_ARMS_LENGTH = 1.3  # squares from a token's edge to a door that it can work


def door_at_hand(map_: Map, token: Square) -> Door | None:
    """The nearest door that a token can see and reach. A tie goes to the one that it faces."""
    terrain, (across, down), half = terrain_of(map_), FACINGS[token.facing], token.size / 2
    hand = token.x + half + across / 10, token.y + half + down / 10
    near = (door for door in map_.doors if distance_to(door.at, hand) <= half + _ARMS_LENGTH)
    seen = (
        door
        for door in near
        if any(terrain.tokens_see(token, Square(*place)) for place in squares_along(door.at))
    )
    return min(seen, key=lambda door: distance_to(door.at, hand), default=None)


def room_at(map_: Map, place: Place) -> Area:
    """The room or the corridor around a square, to its doors and a square into each opening."""
    terrain = _bare(map_, tuple(Door(at=door.at) for door in map_.doors))
    start = terrain.index(*place)

    def is_wide(index: int) -> bool:
        """Whether a diagonal step starts here, as none does in a corridor one square wide."""
        x, y = terrain.place(index)
        ends = (terrain.place(end) for end, _ in terrain.steps(index))
        return any(a != x and b != y for a, b in ends)

    is_room = is_wide(start)

    def steps(index: int) -> list[Step]:
        return terrain.steps(index) if is_wide(index) == is_room else []

    walk = Walk(start, terrain.width, steps)
    return area_of(terrain.place(index) for index, _ in walk.nearest_first())


def open_to_all(map_: Map) -> Area:
    """The squares that can be found without a secret door.

    Of the parts that secret doors divide, that is the one with the entrance, or else the largest.
    """
    secret = tuple(Door(at=door.at) for door in map_.doors if door.secret and not door.open)
    divided, whole = _bare(map_, secret), _bare(map_, ())
    entrance = map_.entrance and whole.index(map_.entrance.x, map_.entrance.y)
    whole_of = {index: n for n, part in enumerate(_parts(whole)) for index in part}
    rivals: defaultdict[int, list[list[int]]] = defaultdict(list)
    for part in _parts(divided):
        rivals[whole_of[part[0]]].append(part)
    kept = (max(parts, key=lambda part: (entrance in part, len(part))) for parts in rivals.values())
    return area_of(whole.place(index) for part in kept for index in part)


def _bare(map_: Map, doors: tuple[Door, ...]) -> Terrain:
    """The map with only its floor, its walls and these doors."""
    return Terrain(replace(map_, doors=doors, blocked=(), difficult=()))


def _parts(terrain: Terrain) -> list[list[int]]:
    """The sets of squares that can be walked between."""
    parts: list[list[int]] = []
    found: set[int] = set()
    for start in range(terrain.count):
        if terrain.costs[start] and start not in found:
            parts.append([index for index, _ in terrain.walk(start).nearest_first()])
            found.update(parts[-1])
    return parts
