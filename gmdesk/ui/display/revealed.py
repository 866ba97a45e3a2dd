"""Cuts the seen squares out of a map's picture, so that the display is given no other pixel."""

from PySide6.QtCore import QObject, QPointF, QRectF, Signal
from PySide6.QtGui import QColor, QImage, QPainter

from gmdesk.campaign.maps.artwork import Ink, boxes_of
from gmdesk.campaign.maps.board import Board
from gmdesk.ui.grid.inks import IN_THE_DARK
from gmdesk.ui.grid.lens import Lens, Patch, blank_image
from gmdesk.ui.grid.picture import MapPicture, ReadPicture


class RevealedPixels(QObject):
    sharpened = Signal()

    def __init__(self, read_picture: ReadPicture, parent: QObject) -> None:
        super().__init__(parent)
        self._picture = MapPicture(read_picture, self)
        self._picture.sharpened.connect(self._forget)
        self._framed: tuple[object, QImage] | None = None

    def _forget(self) -> None:
        self._framed = None
        self.sharpened.emit()

    def patch(self, board: Board, lens: Lens, room: QRectF, ratio: float) -> Patch | None:
        """The picture of the seen squares that fall in a room of the screen, and darkness."""
        self._picture.show_map(board.map)
        if board.fog is None or not board.map.picture:
            return None
        lens, room = Lens(lens.corner - room.topLeft(), lens.side), QRectF(QPointF(), room.size())
        whole, image = self._whole(board, lens, room, ratio), blank_image(room, ratio)
        image.fill(QColor(IN_THE_DARK[Ink.ROCK]))
        with QPainter(image) as painter:
            for box in boxes_of(board.fog.seen):
                if not (seen := lens.box(*box) & room).isEmpty():
                    source = QRectF(seen.topLeft() * ratio, seen.size() * ratio)
                    painter.drawImage(seen.topLeft(), whole, source)
        return Patch(image, lens.view_in(room))

    def _whole(self, board: Board, lens: Lens, room: QRectF, ratio: float) -> QImage:
        """The picture in the frame, seen or not. It is kept for as long as the frame stays."""
        key = board.map.picture, board.map.picture_place, lens, room, ratio
        if self._framed is None or self._framed[0] != key:
            image = blank_image(room, ratio)
            image.fill(QColor(IN_THE_DARK[Ink.FLOOR]))
            with QPainter(image) as painter:
                self._picture.paint(painter, lens, room)
            self._framed = key, image
        return self._framed[1]
