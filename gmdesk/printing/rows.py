"""A table's rows on the page, under a header that repeats after every break.

reportlab's Table is not used: it measures all its remaining rows again at each page.
"""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from reportlab.lib.colors import Color
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from gmdesk.printing.flow import Stack
from gmdesk.printing.pen import FAINT, Pen

PADDING = 3  # beside a cell
_ABOVE_A_HEADER, _ABOVE_A_CELL, _ABOVE_A_RULED_CELL = 1.5, 1.8, 3
_TALL = 100  # a row that is taller may break across pages


class _Row(NamedTuple):
    cells: Sequence[Flowable]
    heights: Sequence[float]
    height: float


class _Frame(NamedTuple):
    """What every part of one table shares."""

    pen: Pen
    widths: Sequence[float]
    header: _Row
    padding: float  # above and below a cell
    ruled: bool


def _row(cells: Sequence[Flowable], widths: Sequence[float], padding: float) -> _Row:
    heights = [cell.wrap(width, 0)[1] for cell, width in zip(cells, widths, strict=True)]
    return _Row(cells, heights, max(heights) + 2 * padding)


class TableRows(Flowable):
    def __init__(self, frame: _Frame, rows: Sequence[_Row]) -> None:
        super().__init__()
        self._frame, self._rows = frame, rows
        self._depths = list(accumulate([row.height for row in rows], initial=frame.header.height))
        self.width, self.height = sum(frame.widths), self._depths[-1]

    @classmethod
    def under(
        cls,
        pen: Pen,
        header: Sequence[Flowable],
        body: Sequence[Sequence[Flowable]],
        widths: Sequence[float],
        *,
        ruled: bool,
    ) -> Flowable:
        """The body under its header. A ruled table has lines between its columns, for a pencil."""
        padding = _ABOVE_A_RULED_CELL if ruled else _ABOVE_A_CELL
        frame = _Frame(pen, widths, _row(header, widths, _ABOVE_A_HEADER), padding, ruled)
        return cls(frame, [_row(cells, widths, padding) for cells in body])

    def split(self, width: float, height: float) -> list[Flowable]:
        frame, rows = self._frame, self._rows
        count = bisect(self._depths, height) - 1
        if count > 0:
            return [TableRows(frame, rows[:count]), TableRows(frame, rows[count:])]
        if not rows or rows[0].height < _TALL:
            return []
        halves = self._halves(rows[0], height - frame.header.height - 2 * frame.padding)
        if not halves:
            return []
        return [TableRows(frame, halves[:1]), TableRows(frame, [halves[1], *rows[1:]])]

    def _halves(self, row: _Row, room: float) -> list[_Row]:
        """The part of a row that fits the room, and the rest. Empty if a cell cannot break."""
        frame = self._frame
        firsts, rests = [], []
        for cell, height, width in zip(row.cells, row.heights, frame.widths, strict=True):
            parts = [cell] if height <= room else cell.split(width, room)
            if not parts:
                return []
            firsts.append(parts[0])
            rests.append(Stack(width, parts[1:]))
        return [_row(cells, frame.widths, frame.padding) for cells in (firsts, rests)]

    def draw(self) -> None:
        canvas: Canvas = self.canv
        pen, widths, header, _, ruled = self._frame
        lefts = list(accumulate(widths, initial=0.0))[:-1]
        bottoms = [self.height - depth for depth in self._depths]
        canvas.setFillColor(pen.tint if pen.engraved else pen.accent)
        canvas.rect(0, bottoms[0], self.width, header.height, stroke=0, fill=1)
        for row, bottom in zip([header, *self._rows], bottoms, strict=True):
            for cell, height, left in zip(row.cells, row.heights, lefts, strict=False):
                cell.drawOn(canvas, left + PADDING, bottom + (row.height - height) / 2)
        across = [(0.0, y, self.width, y) for y in bottoms]
        down = [(x, 0.0, x, bottoms[0]) for x in lefts[1:]] if ruled else []
        _rule(canvas, FAINT, 0.35, across[1:] + down)
        _rule(canvas, pen.accent, 0.7, [(0, self.height, self.width, self.height)])
        _rule(canvas, pen.accent, 0.4, across[:1])


def _rule(
    canvas: Canvas, colour: Color, weight: float, lines: list[tuple[float, float, float, float]]
) -> None:
    canvas.setStrokeColor(colour)
    canvas.setLineWidth(weight)
    canvas.lines(lines)
