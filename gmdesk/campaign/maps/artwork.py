"""How a map looks: layers of plain lines and boxes, which the screen and the paper both draw."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise
from math import ceil, cos, floor, hypot, pi, sin
from random import Random
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from gmdesk.core.geometry.areas import places_in, whole_area
from gmdesk.core.geometry.segments import cut, middle
from gmdesk.core.geometry.walls import walls_of
from gmdesk.core.records.maps import Area, Box, Door, Map, Segment
from gmdesk.core.records.squares import Place

_WALL = 0.13  # all widths are in squares
_LEAST_HATCHED = 13  # the side of a square, in pixels or points, below which there is no hatching
_SWING = 1.15  # radians that an open door stands ajar
_RUBBLE = ((0.26, 0.36), (0.68, 0.3), (0.5, 0.74))
_STONE = ((-0.1, 0.07), (0.01, -0.1), (0.1, 0.07), (-0.1, 0.07))
_CROSSED_BOX = ((0, 0), (1, 0), (1, 1), (0, 1), (0, 0), (1, 1), (1, 0), (0, 1))
_SECRET_MARK = ((1, -1.5), (-0.3, -2), (-1, -1), (1, 1), (0.3, 2), (-1, 1.5))  # an S


class Ink(Enum):
    ROCK = auto()
    HALO = auto()  # the rock beside a wall
    HATCH = auto()
    FLOOR = auto()
    SHADOW = auto()
    GRID = auto()
    MARK = auto()
    WALL = auto()
    DOOR = auto()
    TRACING = auto()  # a wall over a picture, which only the GM sees
    SECRET = auto()


class Layer(Struct, frozen=True):
    """Boxes to fill and lines to stroke, in one ink."""

    ink: Ink
    lines: Sequence[Segment] = ()
    width: float = 0  # 0 is the finest line
    boxes: Sequence[Box] = ()
    ends: Literal["round", "square", "flat"] = "square"


def walled(map_: Map) -> Map:
    """A whole map, ready to draw: with the walls around its floor listed among the others."""
    return replace(map_, walls=walls_of(map_))


def ground(map_: Map, view: Box, side: float, traced: bool = False) -> list[Layer]:
    """All of a map but its picture and its doors, as far as a view of it needs.

    A picture has walls of its own, so the map's are drawn over it only if `traced`.
    """
    walls = _within(map_.walls, view)
    squares = _rows_within(map_.floor or whole_area(map_.grid), view)
    if map_.picture:
        tracing = [Layer(Ink.TRACING, walls, 0.06 if side > 30 else 0)] if traced else []
        return [Layer(Ink.GRID, grid_lines(squares)), *_marks(map_, view), *tracing]
    shadows = [(x1 + 0.07, y1 + 0.08, x2 + 0.07, y2 + 0.08) for x1, y1, x2, y2 in walls]
    return [
        *(_rock(map_, view, side) if map_.floor else []),
        Layer(Ink.FLOOR, boxes=boxes_of(squares)),
        Layer(Ink.SHADOW, shadows if side >= _LEAST_HATCHED else (), _WALL),
        Layer(Ink.GRID, grid_lines(squares)),
        *_marks(map_, view),
        Layer(Ink.WALL, walls, _WALL),
    ]


def doors(map_: Map, view: Box) -> list[Layer]:
    """The doors: a white leaf between two posts, with a dot if locked. Bars are a row of dots."""
    spots = set(_within((door.at for door in map_.doors), view))
    shown = [door for door in map_.doors if door.at in spots]
    secret = [door for door in shown if door.secret and not door.open]
    plain = [door for door in shown if door.open or not door.secret]
    posts = [post for door in plain for post in _posts(door.at)]
    leaves = [_leaf(door, 0.12) for door in plain if not door.see_through]
    panels = [_leaf(door, 0.17) for door in plain if not door.see_through]
    bars = [dot for d in plain if d.see_through and not d.open for dot in _dots(d.at)]
    locks = [_dot(*middle(door.at)) for door in plain if door.locked and not door.open]
    return [
        Layer(Ink.WALL, posts + [door.at for door in secret], _WALL),
        Layer(Ink.WALL, leaves, 0.28, ends="flat"),
        Layer(Ink.DOOR, panels, 0.18, ends="flat"),
        Layer(Ink.DOOR, bars, 0.19, ends="round"),
        Layer(Ink.WALL, bars + locks, _WALL, ends="round"),
        Layer(Ink.SECRET, [_dot(*middle(door.at)) for door in secret], 0.56, ends="round"),
        Layer(
            Ink.DOOR, [line for door in secret for line in _secret_mark(door)], 0.06, ends="round"
        ),
    ]


def boxes_of(area: Area) -> list[Box]:
    return [(x, y, count, 1) for x, y, count in area]


def _within(segments: Iterable[Segment], view: Box) -> list[Segment]:
    left, top, right, bottom = (
        view[0] - 1,
        view[1] - 1,
        view[0] + view[2] + 1,
        view[1] + view[3] + 1,
    )
    return [
        (x1, y1, x2, y2)
        for x1, y1, x2, y2 in segments
        if (x1 >= left or x2 >= left)
        and (x1 <= right or x2 <= right)
        and (y1 >= top or y2 >= top)
        and (y1 <= bottom or y2 <= bottom)
    ]


def _rows_within(area: Area, view: Box) -> Area:
    left, right = floor(view[0]) - 1, ceil(view[0] + view[2]) + 1
    rows = (run for run in area if view[1] - 2 < run[1] < view[1] + view[3] + 1)
    ends = ((max(x, left), y, min(x + count, right)) for x, y, count in rows)
    return tuple((start, y, end - start) for start, y, end in ends if start < end)


def grid_lines(area: Area) -> list[Segment]:
    """The lines between an area's squares, each as long as it can be."""
    level: list[Segment] = [(x, y + 1, x + count, y + 1) for x, y, count in area]
    upright: dict[int, list[list[int]]] = {}
    for left, y, count in area:
        for x in range(left + 1, left + count):
            runs = upright.setdefault(x, [])
            if runs and runs[-1][1] == y:
                runs[-1][1] += 1
            else:
                runs.append([y, y + 1])
    return level + [(x, top, x, bottom) for x, runs in upright.items() for top, bottom in runs]


def _marks(map_: Map, view: Box) -> list[Layer]:
    """Difficult squares are strewn with stones. Blocked ones are a crossed box."""
    lines: list[Segment] = []
    for x, y in sorted(places_in(_rows_within(map_.difficult, view))):
        for across, down in _RUBBLE:
            lines += _through((x + across + a, y + down + b) for a, b in _STONE)
    for x, y in sorted(places_in(_rows_within(map_.blocked, view))):
        lines += _through((x + 0.14 + 0.72 * a, y + 0.14 + 0.72 * b) for a, b in _CROSSED_BOX)
    return [Layer(Ink.MARK, lines, 0.045, ends="flat")]


def _rock(map_: Map, view: Box, side: float) -> list[Layer]:
    """Hatching along the walls. It follows from them alone, so it tells of no unseen floor."""
    edges = _within((*map_.walls, *(door.at for door in map_.doors)), view)
    if side < _LEAST_HATCHED:
        return [Layer(Ink.HALO, edges, 0.8)]
    on_floor = places_in(map_.floor)
    middles = (middle(piece) for edge in edges for piece in _within(cut(edge), view))
    # The half squares on both sides of each piece, and one more past each of its ends.
    near = {
        (round(2 * x) + a, round(2 * y) + b)
        for x, y in middles
        for a in (-2, -1, 0, 1)
        for b in (-2, -1, 0, 1)
        if (a in (-1, 0) or x % 1) and (b in (-1, 0) or y % 1)
    }
    tufts = sorted(each for each in near if (each[0] // 2, each[1] // 2) not in on_floor)
    return [
        Layer(Ink.HALO, [_dot(a / 2 + 0.25, b / 2 + 0.25) for a, b in tufts], 0.74, ends="round"),
        Layer(Ink.HATCH, [line for tuft in tufts for line in _tuft(tuft)], 0.028),
    ]


@lru_cache(maxsize=20_000)
def _tuft(half_square: Place) -> list[Segment]:
    """Three strokes side by side, at an angle that is always the same for this spot."""
    random = Random(half_square[0] * 1009 + half_square[1])
    angle = random.random() * pi
    east, south = cos(angle), sin(angle)
    x, y = (each / 2 + 0.25 + random.uniform(-0.04, 0.04) for each in half_square)
    strokes = []
    for aside in (-0.14, 0, 0.14):
        a, b, half = x - south * aside, y + east * aside, random.uniform(0.17, 0.27)
        strokes.append((a - east * half, b - south * half, a + east * half, b + south * half))
    return strokes


def _through(points: Iterable[tuple[float, float]]) -> list[Segment]:
    return [(*start, *end) for start, end in pairwise(points)]


def _dot(x: float, y: float) -> Segment:
    return x, y, x + 0.001, y


def _shortened(segment: Segment, by: float) -> Segment:
    """A segment with a length taken off each of its ends."""
    x1, y1, x2, y2 = segment
    share = by / (hypot(x2 - x1, y2 - y1) or 1)
    across, down = (x2 - x1) * share, (y2 - y1) * share
    return x1 + across, y1 + down, x2 - across, y2 - down


def _posts(doorway: Segment) -> list[Segment]:
    inner = _shortened(doorway, 0.1)
    return [(*doorway[:2], *inner[:2]), (*inner[2:], *doorway[2:])]


def _leaf(door: Door, inset: float) -> Segment:
    x1, y1, x2, y2 = door.at
    if door.open:
        across, down = x2 - x1, y2 - y1
        x2 = x1 + across * cos(_SWING) - down * sin(_SWING)
        y2 = y1 + across * sin(_SWING) + down * cos(_SWING)
    return _shortened((x1, y1, x2, y2), inset)


def _dots(segment: Segment) -> list[Segment]:
    x1, y1, x2, y2 = segment
    count = max(2, round(4 * hypot(x2 - x1, y2 - y1)))
    return [_dot(x1 + (x2 - x1) * n / count, y1 + (y2 - y1) * n / count) for n in range(1, count)]


def _secret_mark(door: Door) -> list[Segment]:
    x, y = middle(door.at)
    return _through((x + 0.085 * a, y + 0.085 * b) for a, b in _SECRET_MARK)
