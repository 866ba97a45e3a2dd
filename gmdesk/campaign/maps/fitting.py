"""Sizing a map, and fitting its squares to its picture."""

import re
from math import ceil

from msgspec.structs import replace

from gmdesk.core import limits
from gmdesk.core.errors import UserError
from gmdesk.core.geometry.areas import area_in, mask_of
from gmdesk.core.geometry.segments import Point
from gmdesk.core.records.maps import Box, Map
from gmdesk.core.records.squares import GridSize, read_grid

Pixels = tuple[int, int]  # a picture's width and height
_SIZE_IN_A_NAME = re.compile(r"(?<!\d)(\d{1,3}) ?[x\u00d7] ?(\d{1,3})(?!\d)", re.I)
_USUAL_SQUARES = 30  # along the longer side
_SLIVER = 0.2  # of a square: a picture's edge that sticks out no further gets no squares


def proposed_grid(file_name: str, pixels: Pixels) -> GridSize:
    """The squares for a picture: those in its file's name ("crypt_24x18.png"), or else a guess."""
    for found in _SIZE_IN_A_NAME.finditer(file_name):
        sides = int(found[1]), int(found[2])
        if sides != pixels and all(2 <= side <= limits.MAP_SQUARES for side in sides):
            is_turned = (sides[0] - sides[1]) * (pixels[0] - pixels[1]) < 0
            return GridSize(*(sides[::-1] if is_turned else sides))
    width, height = (max(2, round(_USUAL_SQUARES * side / max(pixels))) for side in pixels)
    return GridSize(width, height)


def with_typed_size(map_: Map, typed: str, pixels: Pixels | None) -> Map:
    """The map at a size such as "24 x 18". With a picture, the squares across are enough."""
    grid = read_grid(typed, limits.MAP_SQUARES)
    if pixels is not None and typed.strip().isdigit():
        return fitted(map_, pixels, pixels[0] / grid.width)
    return _cropped(replace(map_, picture_box=None), grid)


def fitted_to_drag(map_: Map, pixels: Pixels, start: Point, end: Point, squares: int) -> Map:
    """The map fitted by a drag from corner to corner over so many of its picture's own squares."""
    left, top, across, down = map_.picture_place
    (x1, y1), (x2, y2) = (
        ((x - left) * pixels[0] / across, (y - top) * pixels[1] / down) for x, y in (start, end)
    )
    side = max(abs(x2 - x1), abs(y2 - y1), 1) / squares
    # Most pictures hold whole squares, and knowing that is more exact than any drag.
    exact = pixels[0] / max(1, round(pixels[0] / side))
    misses = (abs(each / exact - round(each / exact)) for each in (x1, y1, x2, y2, pixels[1]))
    if max(misses) < 0.12:
        return fitted(map_, pixels, exact)
    return fitted(map_, pixels, side, (x1, y1))


def fitted(map_: Map, pixels: Pixels, side: float, corner: Point = (0, 0)) -> Map:
    """The map with squares of a side in its picture's pixels, and one's corner at a pixel."""
    left, top = ((-each / side + _SLIVER) % 1 - _SLIVER for each in corner)
    box: Box = (round(left, 4), round(top, 4), *(round(each / side, 4) for each in pixels))  # type: ignore[assignment]
    width, height = ceil(left + box[2] - _SLIVER), ceil(top + box[3] - _SLIVER)
    most = limits.MAP_SQUARES
    if not (2 <= width <= most and 2 <= height <= most):
        raise UserError(f"That makes {width} x {height} squares; a map has 2 to {most} a side.")
    return _cropped(replace(map_, picture_box=box), GridSize(width, height))


def _cropped(map_: Map, grid: GridSize) -> Map:
    """The map at another size. What is drawn keeps its squares, and may not be cut off."""
    has_lost_floor = area_in(mask_of(map_.floor, grid), grid.width) != map_.floor
    if has_lost_floor or any(pin.x >= grid.width or pin.y >= grid.height for pin in map_.pins):
        raise UserError(f"A room or a pin would fall off a map of {grid} squares.")
    return replace(map_, width=grid.width, height=grid.height)
