"""A board that can be panned and zoomed."""

from collections.abc import Iterable
from functools import reduce
from operator import or_

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QWheelEvent
from PySide6.QtWidgets import QWidget

from gmdesk.campaign.maps import artwork
from gmdesk.campaign.maps.board import Board, Token
from gmdesk.campaign.maps.overlays import RangeOverlay
from gmdesk.core.geometry.areas import bounds_of
from gmdesk.core.records.maps import Map
from gmdesk.core.records.squares import Square
from gmdesk.ui.grid.drawing import (
    NAMES_ASPECT,
    paint_entrance,
    paint_fog,
    paint_layers,
    paint_names,
    paint_pieces,
)
from gmdesk.ui.grid.ground import GroundPixels
from gmdesk.ui.grid.inks import inks_for
from gmdesk.ui.grid.lens import Lens, extent, middle_within
from gmdesk.ui.grid.picture import ReadPicture
from gmdesk.ui.look.theme import theme

ZOOM_STEP = 1.25
_LARGEST_SIDE = 160
_PLAYABLE_SIDE = 26  # pixels to a square
_ROOMY_SIDE = 40
_HATCHED_RIM, _AROUND_TOKENS = 0.5, 3  # squares
_NAMES = 16  # the height of the band of the columns' letters
_UNSEEN, _REMEMBERED = 0.38, 0.13  # how much darker the GM sees what the players do not


class BoardView(QWidget):
    def __init__(self, read_picture: ReadPicture) -> None:
        super().__init__()
        self.setMinimumSize(160, 120)
        self.board = Board(Map(width=2, height=2))
        self.ground = GroundPixels(read_picture, self)
        self.ground.changed.connect(self.update)
        self._zoomed: tuple[QPointF, float] | None = None  # the middle and the side; None fits all
        self._whole = extent(self.board.grid)  # the squares that are worth showing

    def set_board(self, board: Board) -> None:
        """Show a board. If it is of another map, show all of that."""
        if (board.map.id, board.grid) != (self.board.map.id, self.board.grid):
            self._zoomed = None
        self.board = board
        self._whole = self._worth_showing()
        self.ground.show_map(board.map)
        self.update()

    def _worth_showing(self) -> QRectF:
        """All of a picture or a plain grid. Of a drawn map, its rooms, unless it is being drawn."""
        map_ = self.board.map
        if map_.picture or not (map_.floor or self.ground.shows_all_squares):
            return extent(map_.grid)
        if self.ground.shows_all_squares:
            return _widened(extent(map_.grid), _HATCHED_RIM)
        return _widened(QRectF(*bounds_of(map_.floor)) | _around(self.board.tokens), _HATCHED_RIM)

    @property
    def room(self) -> QRectF:
        """The part of the widget that is not under the names of the columns and rows."""
        band = theme().scaled(_NAMES)
        return QRectF(self.rect().adjusted(round(band * NAMES_ASPECT), band, -1, -1))

    @property
    def lens(self) -> Lens:
        if self._zoomed is None:
            return self._fitted()
        middle, side = self._zoomed
        return Lens(self.room.center() - middle * side, side)

    def _fitted(self) -> Lens:
        return Lens.fitting(self._whole, self.room.adjusted(2, 2, -2, -2))

    def fit(self) -> None:
        self._zoomed = None
        self.update()

    def zoom_about(self, factor: float, about: QPointF) -> None:
        lens = self.lens
        side = min(_LARGEST_SIDE, lens.side * factor)
        if side <= self._fitted().side * 1.001:
            self.fit()
        else:
            self._look(about - (about - lens.corner) * (side / lens.side), side)

    def close_in_on(self, square: Square) -> None:
        """Zoom in on the tokens, or on this square if they are too far apart to play with."""
        look, room = theme(), self.room
        used = _widened(_around(self.board.tokens), _AROUND_TOKENS) & self._whole
        side = min(Lens.fitting(used, room).side, look.scaled(_ROOMY_SIDE))
        middle = used.center()
        if side < 0.7 * look.scaled(_PLAYABLE_SIDE):
            middle, side = QPointF(square.x + 0.5, square.y + 0.5), look.scaled(_PLAYABLE_SIDE)
        if side < self._fitted().side * ZOOM_STEP:  # too little to gain by hiding the rest
            self.fit()
            return
        self._zoomed = middle_within(self._whole, middle, room.size() * (1 / side)), side
        self.update()

    def pan(self, by: QPointF) -> None:
        self._look(self.lens.corner + by, self.lens.side)

    def _look(self, corner: QPointF, side: float) -> None:
        """Move the view. The map always covers the middle of the view, so it cannot be lost."""
        x, y = Lens(corner, side).point_at(self.room.center())
        grid = self.board.grid
        self._zoomed = QPointF(max(0, min(grid.width, x)), max(0, min(grid.height, y))), side
        self.update()

    def bring_into_view(self, square: Square) -> None:
        if self._zoomed is not None:
            room, lens = self.room, self.lens
            margin = min(_AROUND_TOKENS, min(room.width(), room.height()) / lens.side / 4)
            near = _widened(QRectF(square.x, square.y, square.size, square.size), margin)
            near &= self._whole
            box = lens.box(near.x(), near.y(), near.width(), near.height())
            across = max(0, room.left() - box.left()) - max(0, box.right() - room.right())
            down = max(0, room.top() - box.top()) - max(0, box.bottom() - room.bottom())
            if across or down:
                self.pan(QPointF(across, down))

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_about(ZOOM_STEP ** (event.angleDelta().y() / 120), event.position())

    def paint_board(
        self, painter: QPainter, board: Board, overlay: RangeOverlay, selected: str
    ) -> None:
        """Paint the whole widget, and leave the painter clipped to the map's room."""
        lens, room, map_, look = self.lens, self.room, board.map, theme()
        painter.fillRect(self.rect(), look.color("window"))
        squares, band = extent(board.grid), look.scaled(_NAMES)
        paint_names(painter, squares, lens, QRectF(self.rect()), band, look.color("muted"))
        if self.hasFocus():
            painter.setPen(look.color("accent"))
            painter.drawRect(self.rect().adjusted(0, 0, -1, -1))
        painter.setClipRect(room)
        self.ground.paint(painter, lens, room)
        paint_fog(painter, board, lens, _UNSEEN, _REMEMBERED)
        doors = artwork.doors(map_, lens.view_in(room))
        paint_layers(painter, doors, lens, inks_for(has_picture=bool(map_.picture)))
        if map_.entrance is not None and not board.tokens:
            paint_entrance(painter, lens.box(*map_.entrance.place))
        paint_pieces(painter, board, lens, room, overlay, selected)


def _around(tokens: Iterable[Token]) -> QRectF:
    """The smallest rectangle of squares that holds these tokens."""
    squares = (token.square for token in tokens)
    return reduce(or_, (QRectF(s.x, s.y, s.size, s.size) for s in squares), QRectF())


def _widened(squares: QRectF, by: float) -> QRectF:
    return squares.adjusted(-by, -by, by, by)
