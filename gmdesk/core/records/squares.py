"""Squares: their names, and the distances and facings between them. A diagonal counts as one."""

import re
from collections.abc import Sequence
from math import atan2, pi
from string import ascii_uppercase
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from gmdesk.core import limits
from gmdesk.core.errors import UserError
from gmdesk.core.records.values import Data

# Facings run clockwise from north; y grows downward.
FACINGS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
EAST, WEST = 2, 6
Coordinate = Annotated[int, Meta(ge=0, lt=limits.MAP_SQUARES)]
Extent = Annotated[int, Meta(ge=2, le=limits.MAP_SQUARES)]
Place = tuple[int, int]  # a square's x and y
_SIZE = re.compile(r"(\d{1,9})(?:(?:\s*(?:[x\u00d7*,]|by)\s*|\s+)(\d{1,9}))?", re.I)
_NAME = re.compile(r"([A-Z]{1,2}) ?([0-9]{1,3})")


class Square(Data, frozen=True):
    """Where a token stands: its top left square, the way it faces, and its squares a side."""

    x: Coordinate
    y: Coordinate
    facing: Annotated[int, Meta(ge=0, le=7)] = 0
    size: Annotated[int, Meta(ge=1, le=limits.TOKEN_SQUARES)] = 1

    @property
    def place(self) -> Place:
        return self.x, self.y


class GridSize(Data, frozen=True):
    width: Extent = 20
    height: Extent = 14

    def __str__(self) -> str:
        return f"{self.width} x {self.height}"

    def nearest(self, x: int, y: int, facing: int = 0) -> Square:
        """The square there, or the closest one that is on the grid."""
        return self.holding(Square(x, y, facing))

    def holding(self, token: Square) -> Square:
        """A token, moved as little as it takes to be wholly on the grid."""
        x = max(0, min(self.width - token.size, token.x))
        return replace(token, x=x, y=max(0, min(self.height - token.size, token.y)))


def covered(token: Square) -> list[Place]:
    return [(token.x + x, token.y + y) for y in range(token.size) for x in range(token.size)]


def distance(start: Square, end: Square) -> int:
    """The squares between two tokens' nearest parts: 1 if they are side by side."""
    across = max(start.x - end.x - end.size, end.x - start.x - start.size)
    down = max(start.y - end.y - end.size, end.y - start.y - start.size)
    return max(0, across + 1, down + 1)


def _offset(start: Square, end: Square) -> tuple[float, float]:
    """From the middle of one token to the middle of another."""
    grown = (end.size - start.size) / 2
    return end.x - start.x + grown, end.y - start.y + grown


def is_behind(other: Square, viewer: Square) -> bool:
    """Whether `other` lies in the quarter opposite the viewer's facing, its edges included."""
    ahead_x, ahead_y = FACINGS[viewer.facing]
    across, down = _offset(viewer, other)
    backward = -(across * ahead_x + down * ahead_y)
    return backward > 0 and backward >= abs(across * ahead_y - down * ahead_x)


def facing_toward(start: Square, end: Square) -> int:
    across, down = _offset(start, end)
    if not (across or down):
        return start.facing
    return round(atan2(across, -down) * 4 / pi) % len(FACINGS)


def landing(thrower: Square, reach: int, blast: int, targets: Sequence[Square]) -> Square:
    """Where a blast should land: on the first target, or as near as catches all within reach."""

    def along(start: int, wanted: list[int]) -> int:
        place = max(start - reach, min(start + reach, wanted[0]))
        return max(max(wanted) - blast, min(min(wanted) + blast, place))

    return Square(
        along(thrower.x, [each.x for each in targets]),
        along(thrower.y, [each.y for each in targets]),
    )


def column_name(x: int) -> str:
    """A to Z, then AA, AB and so on."""
    before, letter = divmod(x, len(ascii_uppercase))
    return (ascii_uppercase[before - 1] if before else "") + ascii_uppercase[letter]


def square_name(place: Place) -> str:
    return f"{column_name(place[0])}{place[1] + 1}"


def read_square(text: str, grid: GridSize) -> Square:
    """The square with a name such as "C4"."""
    found = _NAME.fullmatch(text.strip().upper())
    if found is None:
        raise UserError(f"A square is a column and a row, such as C4, not “{text}”.")
    columns = [column_name(x) for x in range(grid.width)]
    if found[1] not in columns or not 1 <= int(found[2]) <= grid.height:
        last = square_name((grid.width - 1, grid.height - 1))
        raise UserError(f"There is no {found[0]}: the squares run from A1 to {last}.")
    return Square(columns.index(found[1]), int(found[2]) - 1)


def read_grid(text: str, most: int = limits.GRID_SQUARES) -> GridSize:
    """A grid's size from "20 x 14", or from "30" for a square one."""
    found = _SIZE.fullmatch(text.strip())
    if found is None:
        raise UserError("Give the squares across and down, such as 20 x 14.")
    width, height = int(found[1]), int(found[2] or found[1])
    if not (2 <= width <= most and 2 <= height <= most):
        raise UserError(f"A grid is from 2 x 2 to {most} x {most} squares, not {width} x {height}.")
    return GridSize(width, height)
