"""Sets of squares in their three forms.

An `Area` is saved, a set of places is edited, and a mask is looked up. A mask has a byte for each
square of a map, at the index `y * width + x`, which is 1 for a square in the set.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

from gmdesk.core.records.maps import Area
from gmdesk.core.records.squares import GridSize, Place

Bounds = tuple[int, int, int, int]  # left, top, width, height
_RUN = re.compile(b"\x01+")


@lru_cache(maxsize=16)
def places_in(area: Area) -> frozenset[Place]:
    return frozenset([(x, y) for left, y, count in area for x in range(left, left + count)])


def area_of(places: Iterable[Place]) -> Area:
    runs: list[tuple[int, int, int]] = []
    for y, x in sorted({(y, x) for x, y in places}):
        if runs and runs[-1][1] == y and runs[-1][0] + runs[-1][2] == x:
            runs[-1] = runs[-1][0], y, runs[-1][2] + 1
        else:
            runs.append((x, y, 1))
    return tuple(runs)


def whole_area(grid: GridSize) -> Area:
    return tuple((0, y, grid.width) for y in range(grid.height))


def bounds_of(area: Area) -> Bounds:
    """The smallest rectangle around an area."""
    if not area:
        return 0, 0, 0, 0
    left, top = min(x for x, _, _ in area), min(y for _, y, _ in area)
    right, bottom = max(x + count for x, _, count in area), max(y for _, y, _ in area) + 1
    return left, top, right - left, bottom - top


def mask_of(area: Area, grid: GridSize) -> bytes:
    """The mask of an area, without any part that lies off the grid."""
    width, mask = grid.width, bytearray(grid.width * grid.height)
    for x, y, count in area:
        if x < width and y < grid.height:
            kept = min(count, width - x)
            mask[y * width + x : y * width + x + kept] = b"\x01" * kept
    return bytes(mask)


def area_in(mask: bytes, width: int) -> Area:
    """The area that a mask marks."""
    return tuple(
        (run.start() - start, y, run.end() - run.start())
        for y, start in enumerate(range(0, len(mask), width))
        for run in _RUN.finditer(mask, start, start + width)
    )


def either(first: bytes, *others: bytes) -> bytes:
    """The squares that are in any of these masks."""
    bits = int.from_bytes(first)
    for mask in others:
        bits |= int.from_bytes(mask)
    return bits.to_bytes(len(first))


def both(first: bytes, second: bytes) -> bytes:
    return (int.from_bytes(first) & int.from_bytes(second)).to_bytes(len(first))


def only_first(first: bytes, second: bytes) -> bytes:
    return (int.from_bytes(first) & ~int.from_bytes(second)).to_bytes(len(first))
