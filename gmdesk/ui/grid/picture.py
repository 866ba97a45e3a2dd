"""A map's picture on a screen: all of it roughly, and the part in view sharply.

A large picture is never kept whole in memory. The sharp part is cut out on another thread.
"""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache

from PySide6.QtCore import QBuffer, QByteArray, QObject, QRect, QRectF, QSize, Signal
from PySide6.QtGui import QImage, QImageReader, QPainter

from gmdesk.core.records.maps import Map
from gmdesk.ui.grid.lens import Lens, Patch
from gmdesk.ui.look.pictures import size_of

ReadPicture = Callable[[str], bytes | None]  # a campaign's, by its id
_ROUGH_PIXELS = 1_750  # along the longer side
_MARGIN = 0.35  # of the view, cut out on each side so that a small pan stays sharp
_MOST_MEGABYTES = 300  # that Qt may take to decode: the largest map, if it is a PNG
_CUTTER = ThreadPoolExecutor(max_workers=1, thread_name_prefix="map picture")


class MapPicture(QObject):
    sharpened = Signal()
    _cut = Signal(object, object)  # the picture's key, and the Patch that was cut from it

    def __init__(self, read: ReadPicture, parent: QObject) -> None:
        super().__init__(parent)
        self._read = read
        self._key: object = None
        self._content = b""
        self._place = QRectF()  # in squares
        self.pixels: tuple[int, int] | None = None  # None too if the picture is lost
        self._patches: list[Patch] = []
        self._wanted: tuple[QRectF, float] | None = None  # the last part sent for, and its side
        self._job: Future[None] | None = None
        self._cut.connect(self._take)

    def show_map(self, map_: Map) -> None:
        if self._key == (map_.picture, map_.picture_place):
            return
        self._key, self._place = (map_.picture, map_.picture_place), QRectF(*map_.picture_place)
        self._content = (self._read(map_.picture) if map_.picture else None) or b""
        self.pixels, self._patches, self._wanted = None, [], None
        if self._content:
            size = size_of(self._content)
            self.pixels = size.width(), size.height()
            self._patches = [Patch(_rough(self._content), map_.picture_place)]

    def paint(self, painter: QPainter, lens: Lens, room: QRectF) -> None:
        """Paint the best that is at hand, and send for better if the view needs it."""
        view = QRectF(*lens.view_in(room)) & self._place
        if self.pixels is None or view.isEmpty():
            return
        finest = self.pixels[0] / self._place.width()
        side = min(finest, lens.side * painter.device().devicePixelRatioF())

        def serves(place: QRectF, its_side: float) -> bool:
            return its_side >= 0.9 * side and place.adjusted(-0.05, -0.05, 0.05, 0.05).contains(
                view
            )

        good = [p for p in self._patches if serves(QRectF(*p.place), p.image.width() / p.place[2])]
        for patch in good[:1] or self._patches:
            patch.paint(painter, lens, smooth=True)
        if not good and not (self._wanted and serves(*self._wanted)):
            across, down = view.width() * _MARGIN, view.height() * _MARGIN
            self._wanted = view.adjusted(-across, -down, across, down) & self._place, side
            self._send_for(*self._wanted)

    def _send_for(self, part: QRectF, side: float) -> None:
        key, content, place = self._key, self._content, self._place
        if self._job is not None:
            self._job.cancel()
        self._job = _CUTTER.submit(lambda: self._cut.emit(key, _part(content, place, part, side)))

    def _take(self, key: object, patch: Patch) -> None:
        if key == self._key:
            self._patches[1:] = [patch]
            self.sharpened.emit()


@lru_cache(maxsize=2)
def _rough(content: bytes) -> QImage:
    size = size_of(content)
    longest = max(size.width(), size.height())
    return _decoded(content, QRect(0, 0, size.width(), size.height()), _ROUGH_PIXELS / longest)


def _part(content: bytes, place: QRectF, part: QRectF, side: float) -> Patch:
    """Some squares of a picture that lies on a place, at so many pixels to a square."""
    size = size_of(content)
    across, down = size.width() / place.width(), size.height() / place.height()
    part = part.translated(-place.topLeft())
    exact = QRectF(part.x() * across, part.y() * down, part.width() * across, part.height() * down)
    clip = exact.toAlignedRect() & QRect(0, 0, size.width(), size.height())
    left, top = place.x() + clip.x() / across, place.y() + clip.y() / down
    lies_on = left, top, clip.width() / across, clip.height() / down
    return Patch(_decoded(content, clip, side / across), lies_on)


def _decoded(content: bytes, clip: QRect, scale: float) -> QImage:
    """A rectangle of a picture, made smaller. Qt reads no more of a JPEG than that needs."""
    buffer = QBuffer()
    buffer.setData(QByteArray(content))
    reader = QImageReader(buffer)
    reader.setAllocationLimit(_MOST_MEGABYTES)
    reader.setClipRect(clip)
    reader.setScaledSize((clip.size() * min(1, scale)).expandedTo(QSize(1, 1)))
    return reader.read().convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
