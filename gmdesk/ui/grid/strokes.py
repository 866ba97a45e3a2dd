"""Tools that act on a drag or a click over the squares, by mouse or by keys."""

from collections.abc import Callable
from itertools import pairwise
from math import ceil, dist, floor

from msgspec import Struct

from gmdesk.core.geometry.segments import Point
from gmdesk.core.records.maps import Area, Segment
from gmdesk.core.records.squares import GridSize, Place


class Stroke(Struct, frozen=True):
    """The points that a drag has passed, in squares."""

    points: tuple[Point, ...]
    grid: GridSize
    is_free: bool = False  # Shift is held

    def place_of(self, point: Point) -> Place:
        return self.grid.nearest(floor(point[0]), floor(point[1])).place

    @property
    def start(self) -> Place:
        return self.place_of(self.points[0])

    @property
    def end(self) -> Place:
        return self.place_of(self.points[-1])

    @property
    def rectangle(self) -> set[Place]:
        """The squares from its first to its last."""
        (x1, x2), (y1, y2) = map(sorted, zip(self.start, self.end, strict=True))
        return {(x, y) for x in range(x1, x2 + 1) for y in range(y1, y2 + 1)}

    @property
    def every_point(self) -> list[Point]:
        """Its points, with more between any that a quick hand left far apart."""
        found = [self.points[0]]
        for (x1, y1), (x2, y2) in pairwise(self.points):
            count = ceil(dist((x1, y1), (x2, y2)) * 4)
            shares = (n / count for n in range(1, count + 1))
            found += [(x1 + (x2 - x1) * share, y1 + (y2 - y1) * share) for share in shares]
        return found

    @property
    def squares(self) -> set[Place]:
        """Every square that it touches."""
        return set(map(self.place_of, self.every_point))

    @property
    def way(self) -> list[Place]:
        """The squares that it passes, each beside the last. Going back rubs a square out."""
        way = [self.start]
        for x, y in map(self.place_of, self.every_point):
            for place in ((x, way[-1][1]), (x, y)):
                if way[-2:-1] == [place]:
                    way.pop()
                elif place != way[-1]:
                    way.append(place)
        return way


class StrokePreview(Struct, frozen=True):
    """What a stroke would do, shown while it is made."""

    area: Area = ()
    lines: tuple[Segment, ...] = ()
    text: str = ""


class Tool(Struct, frozen=True):
    hint: str
    sketch: Callable[[Stroke], StrokePreview]
    apply: Callable[[Stroke], object]
    # The keys move a cursor between the points that are an offset plus a number of steps.
    step: float = 1
    offset: float = 0.5
    needs_a_drag: bool = True  # or else one Enter is enough

    def snapped(self, point: Point) -> Point:
        x, y = (floor((each - self.offset) / self.step + 0.5) for each in point)
        return x * self.step + self.offset, y * self.step + self.offset
