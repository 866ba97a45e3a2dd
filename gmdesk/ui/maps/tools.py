"""The tools that draw on a map."""

from collections.abc import Callable
from itertools import pairwise
from math import dist, floor

from msgspec import Struct
from msgspec.structs import replace

from gmdesk.campaign.maps import drafting
from gmdesk.core.geometry.areas import area_of
from gmdesk.core.geometry.segments import Point, distance_to, edges_of
from gmdesk.core.records.maps import Door, Map, Segment
from gmdesk.ui.grid.strokes import Stroke, StrokePreview, Tool

_NOWHERE = (0, 0, 0, 0)
DOOR_KINDS = {
    "Shut": Door(at=_NOWHERE),
    "Open": Door(at=_NOWHERE, open=True),
    "Locked": Door(at=_NOWHERE, locked=True),
    "Secret": Door(at=_NOWHERE, secret=True),
    "Window or bars": Door(at=_NOWHERE, see_through=True),
}
_FREE_STEP = 0.25  # squares between the points of a wall that is drawn freely
_JOINS = 0.35  # a free wall that ends this near to the end of another is joined to it


class DrawingTool(Struct, frozen=True):
    """A drawing tool, with its button."""

    name: str
    icon: str
    key: str
    hint: str
    sketch: Callable[[Stroke], StrokePreview]
    draw: Callable[[Map, Stroke], Map]
    step: float = 1
    offset: float = 0.5

    def tool(self, apply: Callable[[Stroke], object]) -> Tool:
        return Tool(self.hint, self.sketch, apply, self.step, self.offset)


def drawing_tools(door_kind: Callable[[], str]) -> list[DrawingTool]:
    def draw_door(map_: Map, stroke: Stroke) -> Map:
        there = drafting.door_near(map_, stroke.points[0]) if _is_a_click(stroke) else None
        at = there.at if there else _doorway(stroke)
        return drafting.with_door(map_, replace(DOOR_KINDS[door_kind()], at=at))

    return [
        DrawingTool(
            "Room",
            "square",
            "R",
            "Drag from corner to corner. A room that overlaps another joins it",
            _rectangle,
            lambda map_, stroke: drafting.with_room(map_, stroke.rectangle),
        ),
        DrawingTool(
            "Corridor",
            "route",
            "C",
            "Drag from one room to another",
            lambda stroke: StrokePreview(area_of(stroke.way)),
            lambda map_, stroke: drafting.with_corridor(map_, stroke.way),
        ),
        DrawingTool(
            "Wall",
            "brick-wall",
            "W",
            "Drag from corner to corner. Hold Shift to draw freely",
            lambda stroke: StrokePreview(lines=tuple((*a, *b) for a, b in pairwise(_wall(stroke)))),
            _draw_wall,
            offset=0,
        ),
        DrawingTool(
            "Door",
            "door-open",
            "D",
            "Click an edge or a door, or drag for a wide one. Hold Shift to leave the edges",
            lambda stroke: StrokePreview(lines=(_doorway(stroke),)),
            draw_door,
            step=0.5,
            offset=0,
        ),
        DrawingTool(
            "Difficult",
            "mountain",
            "F",
            "Drag over squares that cost 2 to enter. Again clears them",
            _rectangle,
            lambda map_, stroke: drafting.with_marked(map_, stroke.rectangle, is_blocked=False),
        ),
        DrawingTool(
            "Blocked",
            "ban",
            "B",
            "Drag over squares that no one can enter. Again clears them",
            _rectangle,
            lambda map_, stroke: drafting.with_marked(map_, stroke.rectangle, is_blocked=True),
        ),
        DrawingTool(
            "Rock",
            "paint-bucket",
            "K",
            "Drag over floor to fill it back in",
            _rectangle,
            lambda map_, stroke: drafting.with_rock(map_, stroke.rectangle),
        ),
        DrawingTool(
            "Eraser",
            "eraser",
            "X",
            "Click or drag over walls, doors, pins and marked squares",
            lambda stroke: StrokePreview(lines=tuple((*a, *b) for a, b in pairwise(stroke.points))),
            lambda map_, stroke: drafting.without_what_is_at(map_, stroke.every_point),
            step=0.5,
            offset=0,
        ),
    ]


def _rectangle(stroke: Stroke) -> StrokePreview:
    across, down = (abs(a - b) + 1 for a, b in zip(stroke.start, stroke.end, strict=True))
    return StrokePreview(area_of(stroke.rectangle), text=f"{across} x {down} squares")


def _is_a_click(stroke: Stroke) -> bool:
    return dist(stroke.points[0], stroke.points[-1]) < 0.5


def _corner(stroke: Stroke, point: Point) -> Point:
    x, y = (floor(each + 0.5) for each in point)
    return max(0, min(stroke.grid.width, x)), max(0, min(stroke.grid.height, y))


def _wall(stroke: Stroke) -> list[Point]:
    """The points of a wall: two corners of squares, or the way of a free hand."""
    if not stroke.is_free:
        return [_corner(stroke, stroke.points[0]), _corner(stroke, stroke.points[-1])]
    points = [stroke.points[0]]
    for point in stroke.points:
        if dist(point, points[-1]) >= _FREE_STEP:
            points.append(point)
    return [(round(x, 2), round(y, 2)) for x, y in (*points, stroke.points[-1])]


def _draw_wall(map_: Map, stroke: Stroke) -> Map:
    """Draw a wall.

    Sight would slip through the least gap, so a free wall's ends find the walls nearby.
    """
    points = _wall(stroke)
    if stroke.is_free:
        others = (*map_.walls, *(door.at for door in map_.doors))
        ends = [end for x1, y1, x2, y2 in others for end in ((x1, y1), (x2, y2))]
        first = [end for end in ends if dist(end, points[0]) < _JOINS]
        last = [end for end in (*ends, points[0]) if dist(end, points[-1]) < _JOINS]
        points = [*first[:1], *points, *last[:1]]
    return drafting.with_walls(map_, points)


def _doorway(stroke: Stroke) -> Segment:
    """Where a door goes: along a drag, or on the edge that is nearest to a click."""
    start, end = _wall(stroke)[0], _wall(stroke)[-1]
    if not _is_a_click(stroke) and start != end:
        return *start, *end
    return min(
        edges_of(stroke.start).values(), key=lambda edge: distance_to(edge, stroke.points[0])
    )
