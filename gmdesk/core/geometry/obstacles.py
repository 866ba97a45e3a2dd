"""The one rule of steps and sight: a line from centre to centre is stopped by whatever it touches.

All the lines from a square are followed at once, in four wedges. A wedge moves out one column of
squares at a time and keeps the ranges of slope that are still clear, so its cost follows what can
be seen and not the size of the map.
"""

from collections.abc import Iterable
from copy import copy
from math import ceil, copysign, floor, inf

from gmdesk.core.geometry.segments import cut, middle
from gmdesk.core.records.maps import Segment

Slopes = tuple[float, float]
_TOUCH = 1e-11  # nearer than this, a line touches a wall; it is more than rounding can lose
_WEDGE = (-1.000001, 1.000001)  # with both of its diagonals


class Obstacles:
    """Segments filed by where they lie. It never changes: `plus` makes another."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        # A cell is the space between four centres, around one corner of the squares.
        self._cells: list[tuple[Segment, ...]] = [()] * ((width + 1) * (height + 1))
        self._walled_in: set[int] = set()  # squares with a segment through their very centre

    def plus(self, segments: Iterable[Segment]) -> "Obstacles":
        more = copy(self)
        more._cells, more._walled_in = list(self._cells), set(self._walled_in)
        for segment in segments:
            for piece in cut(segment, 0.5):
                more._file(piece)
        return more

    def _file(self, piece: Segment) -> None:
        x, y = middle(piece)
        column, row = floor(x + 0.5), floor(y + 0.5)
        if 0 <= column <= self.width and 0 <= row <= self.height:
            self._cells[row * (self.width + 1) + column] += (piece,)
        for x, y in (piece[:2], piece[2:]):
            is_centre = abs(x % 1 - 0.5) < _TOUCH and abs(y % 1 - 0.5) < _TOUCH
            if is_centre and 0 < x < self.width and 0 < y < self.height:
                self._walled_in.add(floor(y) * self.width + floor(x))

    def clear_within(self, index: int, reach: int) -> list[int]:
        """The squares within a distance that a line from this one gets to, itself included."""
        found = {index}.union(*self._clear_runs(index, reach))
        return sorted(found - self._walled_in | {index})

    def clear_mask(self, index: int) -> bytes:
        """The mask of every square that a line from this one gets to, itself included."""
        mask = bytearray(self.width * self.height)
        for run in self._clear_runs(index, max(self.width, self.height)):
            mask[run.start : run.stop : run.step] = b"\x01" * len(run)
        for shut in self._walled_in:
            mask[shut] = 0
        mask[index] = 1
        return bytes(mask)

    def _clear_runs(self, index: int, reach: int) -> list[range]:
        runs: list[range] = []
        if index not in self._walled_in:
            for axis, sign in ((0, 1), (0, -1), (1, 1), (1, -1)):
                self._sweep(index, reach, axis, sign, runs)
        return runs

    def _sweep(self, index: int, reach: int, axis: int, sign: int, runs: list[range]) -> None:
        """Follow one wedge, along x (axis 0) or y, and add the squares that it gets to."""
        width, cells = self.width, self._cells
        if axis == 0:
            aside, ahead = divmod(index, width)
            length, breadth, strides, cell_strides = width, self.height, (1, width), (1, width + 1)
        else:
            ahead, aside = divmod(index, width)
            length, breadth, strides, cell_strides = self.height, width, (width, 1), (width + 1, 1)
        step, cell_step = strides[1], cell_strides[1]
        clear = [_WEDGE]
        for away in range(1, min(reach, length - 1 - ahead if sign > 0 else ahead) + 1):
            column = (ahead + sign * away) * strides[0]
            cell_column = (ahead + (away if sign > 0 else 1 - away)) * cell_strides[0]
            still_clear: list[Slopes] = []
            for low, high in clear:
                first = max(0, ceil(aside + low * (away if low < 0 else away - 1) - _TOUCH))
                last = floor(aside + 1 + high * (away if high > 0 else away - 1) + _TOUCH)
                last = min(breadth, last)
                if first <= last:
                    start = cell_column + first * cell_step
                    passed = cells[start : cell_column + last * cell_step + 1 : cell_step]
                    shadows = [
                        _shadow(piece, axis, sign, ahead + 0.5, aside + 0.5)
                        for cell in filter(None, passed)
                        for piece in cell
                    ]
                    still_clear += _unshaded(low, high, shadows)
            clear = still_clear
            if not clear:
                return
            for low, high in clear:
                first = max(0, aside + floor(low * away) + 1)
                last = min(breadth - 1, aside + ceil(high * away) - 1)
                if first <= last:
                    runs.append(range(column + first * step, column + last * step + 1, step))


def _shadow(piece: Segment, axis: int, sign: int, ahead: float, aside: float) -> Slopes:
    """The slopes of the lines from a centre that touch a piece."""
    run, rise = (piece[axis] - ahead) * sign, piece[1 - axis] - aside
    one = rise / run if run > _TOUCH else copysign(inf, rise)
    run, rise = (piece[2 + axis] - ahead) * sign, piece[3 - axis] - aside
    other = rise / run if run > _TOUCH else copysign(inf, rise)
    return (one - _TOUCH, other + _TOUCH) if one < other else (other - _TOUCH, one + _TOUCH)


def _unshaded(low: float, high: float, shadows: list[Slopes]) -> list[Slopes]:
    """What is left of a range of slopes outside these shadows."""
    left = []
    for start, end in sorted(shadows):
        if start >= high:
            break
        if start > low:
            left.append((low, start))
        if end > low:
            low = end
    if low < high:
        left.append((low, high))
    return left
