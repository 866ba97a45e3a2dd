"""A map's steps and sight, laid out for the many thousand moves of a forecast. It is compiled.

The rules themselves are `Terrain`'s. This only asks each question once, and keeps the answer.
"""

from functools import lru_cache
from typing import Final, final

from msgspec.structs import replace
from mypy_extensions import i64

from gmdesk.core import limits
from gmdesk.core.engine.ground import FAR
from gmdesk.core.geometry.areas import area_of, mask_of
from gmdesk.core.geometry.segments import cut, distance_to, squares_beside
from gmdesk.core.geometry.terrain import Terrain, terrain_of
from gmdesk.core.records.maps import Door, Map

_BARRED: Final = -1
_REMEMBERED_SQUARES: Final = 2_000_000  # in all the walks that are kept
_ACROSS_A_STEP: Final = 0.51  # how near to the middle of a step a door lies if it is in the way


@final
class Steps:
    """The steps of tokens of one size, with every door open that can be opened."""

    def __init__(self, terrain: Terrain, size: i64) -> None:
        self._terrain = terrain
        self._size = size
        self.count: i64 = terrain.count
        self.costs: bytes = terrain.costs
        self._ends: list[list[int] | None] = [None] * terrain.count
        self._walks: list[Spread | None] = [None] * terrain.count
        self._kept: i64 = 0

    def ends(self, spot: i64) -> list[int]:
        """The squares that are one step from this one."""
        found = self._ends[spot]
        if found is None:
            found = [end for end, _cost in self._terrain.steps_of(spot, self._size)]
            self._ends[spot] = found
        return found

    def walk_from(self, spot: i64) -> "Spread":
        """The cost of walking between this square and any other, with no one in the way."""
        found = self._walks[spot]
        if found is None:
            if self._kept * self.count > _REMEMBERED_SQUARES:
                self._walks, self._kept = [None] * len(self._walks), 0
            found = Spread(self)
            found.restart(spot)
            self._walks[spot] = found
            self._kept += 1
        return found


@final
class Spread:
    """A search outward from one square, which goes only as far as it is asked to."""

    def __init__(self, steps: Steps) -> None:
        self.steps = steps
        self.costs: list[int] = [FAR] * int(steps.count)
        self.radius: i64 = 0  # the cost of the squares that `grow` gives next
        self._touched: list[int] = []
        # The squares found so far at this cost, and at one and two more.
        self._ring: list[int] = []
        self._next: list[int] = []
        self._after: list[int] = []

    def restart(self, start: i64) -> None:
        costs = self.costs
        for spot in self._touched:
            costs[spot] = FAR
        costs[start] = 0
        self._touched, self._ring, self._next, self._after = [start], [start], [], []
        self.radius = 0

    def bar(self, spot: i64) -> None:
        """Keep the search out of a square."""
        if self.costs[spot] == FAR:
            self.costs[spot] = _BARRED
            self._touched.append(spot)

    def grow(self, is_last: bool = False) -> list[int]:
        """The squares at the next cost. Unless they are the last wanted, it looks beyond them."""
        ring, costs, steps = self._ring, self.costs, self.steps
        if not is_last:
            for spot in ring:
                for end in steps.ends(spot):
                    if costs[end] == FAR:  # a square costs the same from any side, so first is best
                        price: i64 = steps.costs[end]
                        costs[end] = self.radius + price
                        self._touched.append(end)
                        (self._next if price == 1 else self._after).append(end)
        self._ring, self._next, self._after = self._next, self._after, []
        self.radius += 1
        return ring

    def is_spent(self) -> bool:
        return not self._ring and not self._next

    def cost_of(self, spot: i64) -> i64:
        while self.costs[spot] == FAR and not self.is_spent():
            self.grow()
        return self.costs[spot]

    def step_back(self, spot: i64) -> i64:
        """The square before this one on a shortest way here."""
        before: i64 = self.costs[spot] - self.steps.costs[spot]
        for end in self.steps.ends(spot):
            if self.costs[end] == before:
                return end
        return -1


@final
class Sight:
    """What can be seen once some of a map's doors have been opened."""

    def __init__(self, terrain: Terrain) -> None:
        self.terrain = terrain
        self._masks: list[bytes | None] = [None] * terrain.count

    def mask(self, spot: i64) -> bytes:
        found = self._masks[spot]
        if found is None:
            found = self._masks[spot] = self.terrain.sight(spot)
        return found


@final
class Paths:
    """One map with its doors as they stand when a fight starts, or a turn does."""

    def __init__(self, map_: Map) -> None:
        self.map = map_
        self.width: i64 = map_.width
        self.height: i64 = map_.height
        self.doors = [door for door in map_.doors if _can_be_opened(door)]  # a bit for each
        self._terrain = terrain_of(map_)
        opened = terrain_of(self._with_open((1 << len(self.doors)) - 1))
        self.steps = [Steps(opened, size) for size in range(1, limits.TOKEN_SQUARES + 1)]
        self._sights = {0: Sight(self._terrain)}
        self._doors_by_step: dict[int, int] = {}
        near = {
            self._terrain.index(x + across, y + down)
            for door in self.doors
            for piece in cut(door.at)
            for x, y in squares_beside(piece)
            for across in (-1, 0, 1)
            for down in (-1, 0, 1)
        }
        self._by_a_door = mask_of(area_of(map(self._terrain.place, near)), map_.grid)

    def sight(self, opened: int) -> Sight:
        if opened not in self._sights:
            if len(self._sights) > 64:
                self._sights = {0: self._sights[0]}
            self._sights[opened] = Sight(Terrain(self._with_open(opened)))
        return self._sights[opened]

    def doors_across(self, start: i64, end: i64) -> int:
        """The bits of the shut doors that a step must open."""
        if self._by_a_door[start] == 0:
            return 0
        key = start * self.width * self.height + end
        if key not in self._doors_by_step:
            self._doors_by_step[key] = self._find_doors(start, end)
        return self._doors_by_step[key]

    def _find_doors(self, start: int, end: int) -> int:
        if any(each == end for each, _cost in self._terrain.steps(start)):
            return 0
        (x1, y1), (x2, y2) = self._terrain.place(start), self._terrain.place(end)
        middle = (x1 + x2 + 1) / 2, (y1 + y2 + 1) / 2
        gaps = [distance_to(door.at, middle) for door in self.doors]
        near = max(_ACROSS_A_STEP, min(gaps))
        return sum([1 << place for place, gap in enumerate(gaps) if gap <= near])

    def opened_doors(self, opened: int) -> list[Door]:
        return [door for place, door in enumerate(self.doors) if opened >> place & 1]

    def _with_open(self, opened: int) -> Map:
        spots = {door.at for door in self.opened_doors(opened)}
        doors = [replace(door, open=True) if door.at in spots else door for door in self.map.doors]
        return replace(self.map, doors=tuple(doors)) if spots else self.map


def _can_be_opened(door: Door) -> bool:
    return not (door.open or door.locked or door.secret or door.see_through)


@lru_cache(4)
def paths_of(map_: Map) -> Paths:
    return Paths(map_)
