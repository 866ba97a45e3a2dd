"""Walls as line segments: cutting them at the squares, joining them up, and measuring to them."""

from collections.abc import Iterable, Set
from functools import lru_cache
from itertools import pairwise
from math import ceil, floor, hypot

from gmdesk.core.records.maps import Segment
from gmdesk.core.records.squares import Place

Point = tuple[float, float]


def cut(segment: Segment, offset: float = 0) -> list[Segment]:
    """A segment's pieces, cut wherever x or y is a whole number plus `offset`."""
    x1, y1, x2, y2 = segment
    across, down = x2 - x1, y2 - y1
    points = [(0.0, x1, y1), (1.0, x2, y2)]
    for whole in range(floor(min(x1, x2) - offset) + 1, ceil(max(x1, x2) - offset)):
        share = (whole + offset - x1) / across
        points.append((share, whole + offset, y1 + share * down))
    for whole in range(floor(min(y1, y2) - offset) + 1, ceil(max(y1, y2) - offset)):
        share = (whole + offset - y1) / down
        points.append((share, x1 + share * across, whole + offset))
    if len(points) == 2:
        return [segment]
    points.sort()
    return [(a[1], a[2], b[1], b[2]) for a, b in pairwise(points) if a[1:] != b[1:]]


def middle(segment: Segment) -> Point:
    return (segment[0] + segment[2]) / 2, (segment[1] + segment[3]) / 2


def forward(segment: Segment) -> Segment:
    """The same segment from its top left end, so that equal ones compare equal."""
    x1, y1, x2, y2 = segment
    return segment if (x1, y1) <= (x2, y2) else (x2, y2, x1, y1)


def squares_beside(piece: Segment) -> set[Place]:
    """The square that a cut piece lies in, or the two that it parts."""
    x, y = middle(piece)
    return {(floor(x), floor(y)), (ceil(x) - 1, ceil(y) - 1)}


@lru_cache(maxsize=4096)
def squares_along(segment: Segment) -> frozenset[Place]:
    """The squares that a segment crosses or parts."""
    return frozenset(place for piece in cut(segment) for place in squares_beside(piece))


def edges_of(place: Place) -> dict[Place, Segment]:
    """A square's four edges, each under the neighbour beyond it."""
    x, y = place
    return {
        (x, y - 1): (x, y, x + 1, y),
        (x, y + 1): (x, y + 1, x + 1, y + 1),
        (x - 1, y): (x, y, x, y + 1),
        (x + 1, y): (x + 1, y, x + 1, y + 1),
    }


def outline(places: Set[Place]) -> set[Segment]:
    """The edges around some squares, each one square long."""
    edges = (pair for place in places for pair in edges_of(place).items())
    return {edge for beyond, edge in edges if beyond not in places}


def joined(segments: Iterable[Segment]) -> tuple[Segment, ...]:
    """The same walls in one form: level or upright ones that meet end to end become one."""
    level: list[Segment] = []
    upright: list[Segment] = []
    slanted: list[Segment] = []
    for x1, y1, x2, y2 in sorted(set(map(forward, segments))):
        if y1 == y2:
            level.append((y1, x1, y2, x2))
        else:
            (upright if x1 == x2 else slanted).append((x1, y1, x2, y2))
    turned_back = [(x1, y1, x2, y2) for y1, x1, y2, x2 in _joined_upright(sorted(level))]
    return (*turned_back, *_joined_upright(upright), *slanted)


def _joined_upright(in_order: list[Segment]) -> list[Segment]:
    runs: list[Segment] = []
    for x, top, _, bottom in in_order:
        if runs and runs[-1][0] == x and runs[-1][3] >= top:
            runs[-1] = x, runs[-1][1], x, max(bottom, runs[-1][3])
        else:
            runs.append((x, top, x, bottom))
    return runs


def distance_to(segment: Segment, point: Point) -> float:
    x1, y1, x2, y2 = segment
    across, down, x, y = x2 - x1, y2 - y1, point[0] - x1, point[1] - y1
    share = max(0, min(1, (x * across + y * down) / (across**2 + down**2 or 1)))
    return hypot(x - share * across, y - share * down)
