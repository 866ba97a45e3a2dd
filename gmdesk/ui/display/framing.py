"""Which part of a map the players' display shows, and how large. It follows from the seen alone."""

from PySide6.QtCore import QPointF, QRectF

from gmdesk.campaign.maps.players_board import PlayersBoard
from gmdesk.core.geometry.areas import bounds_of
from gmdesk.core.records.squares import Place
from gmdesk.ui.grid.lens import Lens, extent, middle_within

_LEAST_SQUARE, _LARGEST_SQUARE = 3.4, 9  # in hundredths of the screen
_STEP = 5  # squares that the frame moves at a time


class Framing:
    """Chooses the part of a map that the display shows.

    At one inch to a square, the map stays still under the miniatures for as long as it can.
    """

    def __init__(self) -> None:
        self.inch = 0.0  # in pixels; with 0, the map is fitted to the screen
        self._held: QPointF | None = None  # the point of the map that is in the middle
        self._centre: Place | None = None  # the GM's choice that it last followed

    def lens(self, shown: PlayersBoard, room: QRectF, unit: float) -> Lens:
        known = known_squares(shown)
        if self.inch:
            return self._true_to_size(shown, known, room)
        if shown.board.fog is None:
            return Lens.fitting(part_in_use(shown, room, unit), room)
        known.adjust(-1, -1, 1, 1)
        fitted = Lens.fitting(known, room).side
        side = int(max(_LEAST_SQUARE * unit, min(_LARGEST_SQUARE * unit, fitted)))
        wanted = known.center()
        if shown.focus is not None:
            wanted = QPointF(*((each // _STEP + 0.5) * _STEP for each in shown.focus))
        return _centred(middle_within(known, wanted, room.size() * (1 / side)), side, room)

    def _true_to_size(self, shown: PlayersBoard, known: QRectF, room: QRectF) -> Lens:
        focus = QPointF(*shown.focus) if shown.focus else known.center()
        if shown.centre is not None and shown.centre != self._centre:
            self._centre, self._held = shown.centre, QPointF(*shown.centre)
        if self._held is not None:
            lens = _centred(self._held, self.inch, room)
            if room.contains(lens.box(focus.x() - 1, focus.y() - 1, 3, 3)):
                return lens
        self._held = QPointF(focus.toPoint())
        return _centred(self._held, self.inch, room)


def known_squares(shown: PlayersBoard) -> QRectF:
    fog = shown.board.fog
    return extent(shown.board.grid) if fog is None else QRectF(*bounds_of(fog.seen))


def part_in_use(shown: PlayersBoard, room: QRectF, unit: float) -> QRectF:
    """All of a plain grid if it can be read, or else the part with tokens on it."""
    board, whole = shown.board, extent(shown.board.grid)
    if not board.tokens or Lens.fitting(whole, room).side >= _LEAST_SQUARE * unit:
        return whole

    def span(places: list[int]) -> tuple[int, int]:
        first, last = (min(places) - 2) // _STEP, (max(places) + 2) // _STEP
        return first * _STEP, (last + 1 - first) * _STEP

    left, across = span([token.square.x for token in board.tokens])
    top, down = span([token.square.y for token in board.tokens])
    return whole & QRectF(left, top, across, down)


def _centred(middle: QPointF, side: float, room: QRectF) -> Lens:
    return Lens(QPointF((room.center() - middle * side).toPoint()), side)
