"""Between a map's squares and a screen's pixels."""

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QImage, QPainter

from gmdesk.core.geometry.segments import Point
from gmdesk.core.records.maps import Box
from gmdesk.core.records.squares import GridSize, Square


class Lens(Struct, frozen=True):
    """Where the map's top left corner falls, and the side of a square, in pixels."""

    corner: QPointF
    side: float

    @classmethod
    def fitting(cls, squares: QRectF, room: QRectF) -> "Lens":
        side = max(1.0, min(room.width() / squares.width(), room.height() / squares.height()))
        return cls(room.center() - squares.center() * side, side)

    def box(self, x: float, y: float, across: float = 1, down: float = 1) -> QRectF:
        side = self.side
        return QRectF(
            self.corner.x() + x * side, self.corner.y() + y * side, across * side, down * side
        )

    def box_of(self, token: Square) -> QRectF:
        return self.box(token.x, token.y, token.size, token.size)

    def point_at(self, pixel: QPointF) -> Point:
        offset = pixel - self.corner
        return offset.x() / self.side, offset.y() / self.side

    def view_in(self, room: QRectF) -> Box:
        """The squares that fall in a rectangle of pixels."""
        return *self.point_at(room.topLeft()), room.width() / self.side, room.height() / self.side


class Patch(Struct, frozen=True):
    """Pixels that lie on a box of a map's squares."""

    image: QImage
    place: Box

    def paint(self, painter: QPainter, lens: Lens, smooth: bool = False) -> None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, smooth)
        painter.drawImage(lens.box(*self.place), self.image)


def extent(grid: GridSize) -> QRectF:
    return QRectF(0, 0, grid.width, grid.height)


def middle_within(squares: QRectF, wanted: QPointF, view: QSizeF) -> QPointF:
    """Where to centre a view: near the wanted point, but not needlessly beyond these squares."""
    spare_x = max(0, squares.width() - view.width()) / 2
    spare_y = max(0, squares.height() - view.height()) / 2
    away = wanted - squares.center()
    shift = QPointF(max(-spare_x, min(spare_x, away.x())), max(-spare_y, min(spare_y, away.y())))
    return squares.center() + shift


def blank_image(room: QRectF, ratio: float) -> QImage:
    """An image, not yet filled, for a rectangle of a screen with so many pixels to a point."""
    image = QImage((room.size() * ratio).toSize(), QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(ratio)
    return image
