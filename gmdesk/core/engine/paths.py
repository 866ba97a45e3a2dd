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
class Tile:
    """A square, as a token of one size can stand on it with its top left corner."""

    def __init__(self, spot: i64, width: i64, price: i64) -> None:
        self.spot = spot
        self.x: i64 = spot % width
        self.y: i64 = spot // width
        self.price = price  # of a step onto it, from any side
        self.ends: list[Tile] | None = None  # see `Steps.ends`
        self.last_search: i64 = 0  # the last that came by, which need not look at it again


@final
class Steps:
    """The steps of tokens of one size, with every door open that can be opened."""

    def __init__(self, terrain: Terrain, size: i64) -> None:
        self._terrain = terrain
        self._size = size
        self.count: i64 = terrain.count
        self.searches: i64 = 0  # begun so far
        self._tiles: list[Tile | None] = [None] * terrain.count
        self._walks: list[Spread | None] = [None] * terrain.count
        self._kept: i64 = 0

    def tile(self, spot: i64) -> Tile:
        found = self._tiles[spot]
        if found is None:
            found = self._tiles[spot] = Tile(spot, self._terrain.width, self._terrain.costs[spot])
        return found

    def ends(self, tile: Tile) -> list[Tile]:
        """The squares that are one step from this one."""
        found = tile.ends
        return self._find_ends(tile) if found is None else found

    def _find_ends(self, tile: Tile) -> list[Tile]:
        steps = self._terrain.steps_of(tile.spot, self._size)
        found = [self.tile(end) for end, _cost in steps]
        tile.ends = found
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
        self._number: i64 = 0
        self._rings: list[list[Tile]] = [[]]  # the squares found so far, by their cost
        self._barred: list[Tile] = []

    def restart(self, start: i64) -> None:
        self._forget(self._barred)
        for ring in self._rings:
            self._forget(ring)
        self.steps.searches += 1
        self._number = self.steps.searches
        self.costs[start] = 0
        self._rings[0].append(self.steps.tile(start))
        self.radius = 0

    def _forget(self, tiles: list[Tile]) -> None:
        if len(tiles) > 0:
            costs = self.costs
            for tile in tiles:
                costs[tile.spot] = FAR
            tiles.clear()

    def bar(self, spot: i64) -> None:
        """Keep the search out of a square."""
        if self.costs[spot] == FAR:
            self.costs[spot] = _BARRED
            self._barred.append(self.steps.tile(spot))

    def ring(self, cost: i64) -> list[Tile]:
        """The squares that have been found at this cost."""
        while len(self._rings) <= cost:
            self._rings.append([])
        return self._rings[cost]

    def look_past(self, tile: Tile, cost: i64) -> None:
        """Find the squares next to one. Nearer ones must have been looked past first."""
        costs, number = self.costs, self._number
        for end in self.steps.ends(tile):
            if end.last_search != number:
                end.last_search = number
                if costs[end.spot] == FAR:  # it costs the same from any side, so first is best
                    costs[end.spot] = cost + end.price
                    self.ring(cost + end.price).append(end)

    def grow(self) -> list[Tile]:
        """Look past all the squares at the next cost, and give them."""
        ring = self.ring(self.radius)
        for tile in ring:
            self.look_past(tile, self.radius)
        self.radius += 1
        return ring

    def is_spent(self) -> bool:
        return len(self.ring(self.radius)) + len(self.ring(self.radius + 1)) == 0

    def cost_of(self, spot: i64) -> i64:
        cost: i64 = self.costs[spot]
        return self._search_for(spot) if cost == FAR else cost

    def _search_for(self, spot: i64) -> i64:
        while self.costs[spot] == FAR and not self.is_spent():
            self.grow()
        return self.costs[spot]

    def step_back(self, tile: Tile) -> Tile:
        """The square before this one on a shortest way here."""
        before: i64 = self.costs[tile.spot] - tile.price
        for end in self.steps.ends(tile):
            if self.costs[end.spot] == before:
                return end
        # Much slower, but it finds a start where no token fits, which no step leads back to.
        for earlier in self.ring(before):
            if tile in self.steps.ends(earlier):
                return earlier
        return tile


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
        self.all_doors: int = (1 << len(self.doors)) - 1
        self._terrain = terrain_of(map_)
        opened = terrain_of(self._with_open(self.all_doors))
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

    def doors_across(self, start: Tile, end: Tile) -> int:
        """The bits of the shut doors that a step must open."""
        if self._by_a_door[start.spot] == 0:
            return 0
        key = start.spot * self.width * self.height + end.spot
        if key not in self._doors_by_step:
            self._doors_by_step[key] = self._find_doors(start.spot, end.spot)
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
