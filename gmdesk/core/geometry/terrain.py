"""What can be walked, seen and caught in a blast on one map, with its doors as they stand."""

from collections.abc import Iterable
from functools import cached_property, lru_cache

from gmdesk.core.geometry.areas import mask_of, only_first, whole_area
from gmdesk.core.geometry.obstacles import Obstacles
from gmdesk.core.geometry.walking import Step, Walk
from gmdesk.core.geometry.walls import walls_of
from gmdesk.core.records.maps import Map, Segment
from gmdesk.core.records.squares import Place, Square, covered

DIFFICULT_COST = 2
_REMEMBERED_SQUARES = 4_000_000  # in all the answers of one kind that span the map


class Terrain:
    """Answers questions of movement and sight on one map.

    Answers by a square's index, `y * width + x`, and keeps them. Do not change what it gives. With
    `opening_doors`, a shut door is no obstacle unless it is locked, secret or a window.
    """

    def __init__(self, map_: Map) -> None:
        self.width, self.height = map_.width, map_.height
        self.count = self.width * self.height
        self._map = map_
        self._steps: tuple[dict[int, list[Step]], ...] = ({}, {})
        self._distances: dict[tuple[int, bool], list[int]] = {}
        self._sights: dict[int, bytes] = {}
        self._blasts: dict[tuple[int, int], list[int]] = {}
        self._walks: dict[tuple[int, int], Walk] = {}

    def index(self, x: int, y: int) -> int:
        """The index of a square, or of the nearest one that is on the map."""
        return max(0, min(self.height - 1, y)) * self.width + max(0, min(self.width - 1, x))

    def place(self, index: int) -> Place:
        return index % self.width, index // self.width

    def under(self, token: Square) -> list[int]:
        """The squares that a token covers."""
        return [self.index(x, y) for x, y in covered(token)]

    # Walking.

    @cached_property
    def costs(self) -> bytes:
        """What each square costs to enter, or 0 if it cannot be."""
        map_, grid = self._map, self._map.grid
        floor = mask_of(map_.floor or whole_area(grid), grid)
        free = only_first(floor, mask_of(map_.blocked, grid))
        pairs = zip(free, mask_of(map_.difficult, grid), strict=True)
        return bytes([is_free and (DIFFICULT_COST if is_hard else 1) for is_free, is_hard in pairs])

    def steps(self, index: int, opening_doors: bool = False) -> list[Step]:
        """The neighbours that one can step to, each with its cost."""
        known = self._steps[opening_doors]
        if index not in known:
            costs = self.costs
            obstacles = self._to_door_openers if opening_doors else self._to_feet
            near = obstacles.clear_within(index, 1)
            known[index] = [(each, costs[each]) for each in near if costs[each] and each != index]
        return known[index]

    def distances(self, start: int, opening_doors: bool = False) -> list[int]:
        """The cost of walking from one square to each, or `walking.UNREACHED`."""
        key = start, opening_doors
        if key not in self._distances:
            self._make_room(self._distances)
            self._distances[key] = self.walk(start, opening_doors).all_costs(self.count)
        return self._distances[key]

    def walk(self, start: int, opening_doors: bool = False) -> Walk:
        """A new search for the shortest ways from a square."""
        return Walk(start, self.width, lambda index: self.steps(index, opening_doors))

    def walk_of(self, token: Square) -> Walk:
        """The shortest ways for a token of any size, by its top left square."""
        key = start, size = self.index(token.x, token.y), token.size
        if key not in self._walks:
            self._make_room(self._walks, weight=20)
            self._walks[key] = Walk(start, self.width, lambda index: self.steps_of(index, size))
        return self._walks[key]

    def steps_of(self, index: int, size: int) -> list[Step]:
        """The steps of a token with its top left here. Each of its squares must make the step."""
        if size == 1:
            return self.steps(index)
        parts = [y * self.width + x for y in range(size) for x in range(size)]
        return [
            (end, max(self.costs[end + part] for part in parts))
            for end, _ in self.steps(index)
            if self._fits(end, size)
            and all(self._can_step(index + part, end + part) for part in parts)
        ]

    def _can_step(self, start: int, end: int) -> bool:
        return start < self.count and any(each == end for each, _ in self.steps(start))

    def _fits(self, index: int, size: int) -> bool:
        """Whether a large token here is on the map, with no wall across it."""
        x, y = self.place(index)
        inner = (index + b * self.width + a for b in range(size - 1) for a in range(size - 1))
        is_on_map = x + size <= self.width and y + size <= self.height
        return is_on_map and all(self._can_step(each, each + self.width + 1) for each in inner)

    # Seeing.

    def sight(self, index: int) -> bytes:
        """The mask of the squares that can be seen from this one."""
        if index not in self._sights:
            self._make_room(self._sights)
            self._sights[index] = self._to_eyes.clear_mask(index)
        return self._sights[index]

    def sees(self, start: int, end: int) -> bool:
        return self.sight(start)[end] == 1

    def tokens_see(self, one: Square, other: Square) -> bool:
        """Whether any square of one token sees any of another's."""
        return any(self.sees(a, b) for a in self.under(one) for b in self.under(other))

    def blast(self, centre: int, radius: int) -> list[int]:
        """The squares that a blast catches: those in its radius and in sight of its centre."""
        key = centre, radius
        if key not in self._blasts:
            self._blasts[key] = self._to_eyes.clear_within(centre, radius)
        return self._blasts[key]

    # What is in the way.

    @cached_property
    def _to_eyes(self) -> Obstacles:
        doors = self._map.doors
        return self._walls_and(door.at for door in doors if not (door.open or door.see_through))

    @cached_property
    def _to_feet(self) -> Obstacles:
        return self._walls_and(door.at for door in self._map.doors if not door.open)

    @cached_property
    def _to_door_openers(self) -> Obstacles:
        shut = (door for door in self._map.doors if not door.open)
        return self._walls_and(d.at for d in shut if d.locked or d.secret or d.see_through)

    def _walls_and(self, doors: Iterable[Segment]) -> Obstacles:
        return _filed_walls(self.width, self.height, walls_of(self._map)).plus(doors)

    def _make_room(self, answers: dict, weight: int = 1) -> None:  # type: ignore[type-arg]
        if len(answers) * self.count * weight > _REMEMBERED_SQUARES:
            answers.clear()


@lru_cache(maxsize=4)
def terrain_of(map_: Map) -> Terrain:
    """The terrain of a map, shared with everyone else who asks about that map."""
    return Terrain(map_)


@lru_cache(maxsize=4)
def _filed_walls(width: int, height: int, walls: tuple[Segment, ...]) -> Obstacles:
    """A map's walls, which are filed once however its doors change."""
    return Obstacles(width, height).plus(walls)
