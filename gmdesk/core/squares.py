"""Geometry on the optional grid. A diagonal counts as one square."""

from typing import Annotated

from msgspec import Meta

from gmdesk.core import limits
from gmdesk.core.records import Data

# Facings run clockwise from north; y grows downward.
FACINGS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
Coordinate = Annotated[int, Meta(ge=0, lt=limits.GRID_SQUARES)]
Extent = Annotated[int, Meta(ge=2, le=limits.GRID_SQUARES)]


class Grid(Data, frozen=True):
    width: Extent = 20
    height: Extent = 14


class Square(Data, frozen=True):
    x: Coordinate
    y: Coordinate
    facing: Annotated[int, Meta(ge=0, le=7)] = 0


def distance(start: Square, end: Square) -> int:
    return max(abs(start.x - end.x), abs(start.y - end.y))


def is_behind(other: Square, viewer: Square) -> bool:
    """Whether `other` lies in the quarter opposite the viewer's facing, its edges included."""
    ahead_x, ahead_y = FACINGS[viewer.facing]
    across, down = other.x - viewer.x, other.y - viewer.y
    backward = -(across * ahead_x + down * ahead_y)
    return backward > 0 and backward >= abs(across * ahead_y - down * ahead_x)
