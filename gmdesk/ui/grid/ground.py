"""A map's picture, floor and walls, kept as pixels so that a frame only has to copy them."""

from time import perf_counter

from PySide6.QtCore import QObject, QPointF, QRectF, QTimer, Signal
from PySide6.QtGui import QColor, QPainter

from gmdesk.campaign.maps import artwork
from gmdesk.campaign.maps.artwork import Ink, Layer
from gmdesk.core.geometry.areas import whole_area
from gmdesk.core.records.maps import Map
from gmdesk.ui.grid.drawing import paint_layers
from gmdesk.ui.grid.inks import inks_for
from gmdesk.ui.grid.lens import Lens, Patch, blank_image
from gmdesk.ui.grid.picture import MapPicture, ReadPicture
from gmdesk.ui.look.theme import theme

_QUICK_SECONDS = 0.006
_STILL_MS = 90
_WHOLE_PIXELS = 1_200


class GroundPixels(QObject):
    """Paints a map's ground, and keeps the pixels.

    While a slow map is panned or zoomed, its old pixels are moved. It is drawn anew at rest.
    """

    changed = Signal()

    def __init__(self, read_picture: ReadPicture, parent: QObject) -> None:
        super().__init__(parent)
        self.picture = MapPicture(read_picture, self)
        self.shows_all_squares = False  # even in the rock, to draw on
        self._map = Map(width=2, height=2)
        self._drawn: tuple[Lens, QRectF, Patch] | None = None
        self._whole: Patch | None = None
        self._is_quick = True
        self._rest = QTimer(self)
        self._rest.setSingleShot(True)
        self._rest.timeout.connect(self._redraw)
        self.picture.sharpened.connect(self._redraw)
        theme().changed.connect(self._forget)

    def show_map(self, map_: Map) -> None:
        is_new = map_ is not self._map and _ground_of(map_) != _ground_of(self._map)
        self._map = map_
        if is_new:
            self.picture.show_map(map_)
            self._forget()

    def _forget(self) -> None:
        self._whole = None
        self._redraw()

    def _redraw(self) -> None:
        self._drawn = None
        self.changed.emit()

    def paint(self, painter: QPainter, lens: Lens, room: QRectF) -> None:
        ratio = painter.device().devicePixelRatioF()
        is_stale = self._drawn is not None and self._drawn[:2] != (lens, room)
        if self._drawn is None or (is_stale and self._is_quick):
            started = perf_counter()
            self._drawn, is_stale = (lens, room, self._draw(lens, room, ratio)), False
            self._is_quick = perf_counter() - started < _QUICK_SECONDS
        patch = self._drawn[2]
        if not is_stale:
            painter.drawImage(room.topLeft(), patch.image)
            return
        if not lens.box(*patch.place).contains(room):
            painter.fillRect(room, self._background)
            self._whole_map().paint(painter, lens)
        patch.paint(painter, lens)
        self._rest.start(_STILL_MS)

    @property
    def _background(self) -> QColor:
        """What lies beyond the map's edges: more rock, if it has any."""
        rock = QColor(inks_for(has_picture=False)[Ink.ROCK])
        return rock if self._map.floor else theme().color("window")

    def _whole_map(self) -> Patch:
        if self._whole is None:
            lens = Lens(QPointF(), _WHOLE_PIXELS / max(self._map.width, self._map.height))
            self._whole = self._draw(lens, lens.box(0, 0, self._map.width, self._map.height), 1)
        return self._whole

    def _draw(self, lens: Lens, room: QRectF, ratio: float) -> Patch:
        map_, view, image = self._map, lens.view_in(room), blank_image(room, ratio)
        inks = inks_for(has_picture=bool(map_.picture))
        layers = artwork.ground(artwork.walled(map_), view, lens.side, traced=True)
        if self.shows_all_squares and map_.floor:
            layers.insert(0, Layer(Ink.GRID, artwork.grid_lines(whole_area(map_.grid))))
        image.fill(self._background)
        with QPainter(image) as painter:
            painter.translate(-room.topLeft())
            painter.fillRect(lens.box(0, 0, map_.width, map_.height), QColor(inks[Ink.ROCK]))
            self.picture.paint(painter, lens, room)
            paint_layers(painter, layers, lens, inks)
        return Patch(image, view)


def _ground_of(map_: Map) -> tuple[object, ...]:
    """All that the ground is drawn from. Opening a door or moving a pin changes none of it."""
    doorways = [door.at for door in map_.doors]
    squares = map_.grid, map_.floor, map_.blocked, map_.difficult
    return *squares, map_.picture, map_.picture_box, map_.walls, doorways
