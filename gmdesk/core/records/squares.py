"""Geometry on the optional grid. A diagonal counts as one square."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, product, repeat
from math import atan2, pi
from typing import Annotated, NamedTuple

from msgspec import Meta

from gmdesk.core import limits
from gmdesk.core.errors import UserError
from gmdesk.core.records.values import Data

# Facings run clockwise from north; y grows downward.
FACINGS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
Coordinate = Annotated[int, Meta(ge=0, lt=limits.GRID_SQUARES)]
Extent = Annotated[int, Meta(ge=2, le=limits.GRID_SQUARES)]
EAST, WEST = 2, 6
_SIZE = re.compile(r"(\d{1,9})(?:(?:\s*(?:[x\u00d7*,]|by)\s*|\s+)(\d{1,9}))?", re.I)


class GridSize(Data, frozen=True):
    width: Extent = 20
    height: Extent = 14

    def __str__(self) -> str:
        return f"{self.width} x {self.height}"

    def nearest(self, x: int, y: int, facing: int = 0) -> "Square":
        """The square there, or the closest one that is on the grid."""
        return Square(max(0, min(self.width - 1, x)), max(0, min(self.height - 1, y)), facing)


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


def facing_toward(start: Square, end: Square) -> int:
    if not distance(start, end):
        return start.facing
    return round(atan2(end.x - start.x, start.y - end.y) * 4 / pi) % len(FACINGS)


def landing(thrower: Square, reach: int, blast: int, targets: Sequence[Square]) -> Square:
    """Where a blast should land: on the first target, or as near as catches all within reach."""

    def along(start: int, wanted: list[int]) -> int:
        place = max(start - reach, min(start + reach, wanted[0]))
        return max(max(wanted) - blast, min(min(wanted) + blast, place))

    return Square(
        along(thrower.x, [each.x for each in targets]),
        along(thrower.y, [each.y for each in targets]),
    )


def read_grid(text: str) -> GridSize:
    """A grid's size from "20 x 14", or from "30" for a square one."""
    found = _SIZE.fullmatch(text.strip())
    if found is None:
        raise UserError("Give the squares across and down, such as 20 x 14.")
    width, height, most = int(found[1]), int(found[2] or found[1]), limits.GRID_SQUARES
    if not (2 <= width <= most and 2 <= height <= most):
        raise UserError(f"A grid is from 2 x 2 to {most} x {most} squares, not {width} x {height}.")
    return GridSize(width, height)


class Claim(NamedTuple):
    """Someone who needs a square."""

    square: Square | None
    friendly: bool
    hidden: bool = False
    is_new: bool = False  # it gives way to anyone who is already there


def arranged(grid: GridSize, claims: Sequence[Claim]) -> list[Square]:
    """A square for each claim: its own where it can stay, or else a free one.

    The sides form ranks that face each other. Those in sight are placed as if the hidden were
    not there, since a gap would give them away. Only on a full grid is a square given twice.
    """

    def stays(claim: Claim) -> bool:
        at = claim.square
        return at is not None and at.x < grid.width and at.y < grid.height and not claim.is_new

    taken: set[tuple[int, int]] = set()
    ranks: dict[tuple[bool, bool], Iterator[Square]] = {}
    given: dict[int, Square] = {}
    for index, claim in sorted(enumerate(claims), key=lambda c: (c[1].hidden, not stays(c[1]))):
        at, side = claim.square, (claim.friendly, claim.hidden)
        if at is None:
            if side not in ranks:
                ranks[side] = _ranks(grid, *side, taken)
            at = next(ranks[side])
        elif not stays(claim):
            at = _free_near(grid, grid.nearest(at.x, at.y, at.facing), taken)
        given[index] = at
        taken.add((at.x, at.y))
    return [given[index] for index in range(len(claims))]


def _ranks(
    grid: GridSize, friendly: bool, hidden: bool, taken: set[tuple[int, int]]
) -> Iterator[Square]:
    """Free squares for one side, from the middle of its front rank. The hidden lurk in a corner."""
    facing, back = (EAST, -1) if friendly else (WEST, 1)
    front = grid.nearest(grid.width // 2 - friendly + back * 2, grid.height // 2, facing)
    if hidden:
        front = grid.nearest(front.x + back * 6, front.y - 6, facing)

    def remoteness(place: tuple[int, int]) -> int:
        behind = (place[0] - front.x) * back
        return max(3 * behind, -8 * behind) + abs(place[1] - front.y)

    places = sorted(product(range(grid.width), range(grid.height)), key=remoteness)
    free = (Square(*place, facing) for place in places if place not in taken)
    return chain(free, repeat(front))


def _free_near(grid: GridSize, wanted: Square, taken: set[tuple[int, int]]) -> Square:
    for away in range(max(grid.width, grid.height)):
        steps = sorted(range(-away, away + 1), key=abs)
        for across, down in product(steps, steps):
            at = grid.nearest(wanted.x + across, wanted.y + down, wanted.facing)
            if (at.x, at.y) not in taken:
                return at
    return wanted
