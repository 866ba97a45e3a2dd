"""Drawing a campaign's pictures, and creatures' portraits, at the size that is wanted."""

from functools import lru_cache

from PySide6.QtCore import QBuffer, QByteArray, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QImageReader, QPainter

from gmdesk.core.rulebook.portraits import ABOVE_A_FACE, Portrait

_ICON_MARGIN = 0.1  # of its box


def _reader(content: bytes, buffer: QBuffer) -> QImageReader:
    buffer.setData(QByteArray(content))
    return QImageReader(buffer)


def size_of(content: bytes) -> QSize:
    """A picture's size in pixels, from its header alone."""
    buffer = QBuffer()
    return _reader(content, buffer).size()


@lru_cache(maxsize=8)
def fitted_picture(content: bytes, width: int, height: int, ratio: float) -> QImage:
    """A picture within a width and height, for a screen with so many pixels to each of those."""
    size = size_of(content).scaled(width, height, Qt.AspectRatioMode.KeepAspectRatio)
    image = _scaled(content, size * ratio)
    image.setDevicePixelRatio(ratio)
    return image


def _scaled(content: bytes, size: QSize) -> QImage:
    buffer = QBuffer()
    reader = _reader(content, buffer)
    reader.setScaledSize(size.expandedTo(QSize(1, 1)))
    return reader.read()


@lru_cache(maxsize=256)
def portrait_image(portrait: Portrait, pixels: int, ink: str, rounding: float) -> QImage:
    """A portrait as a square with round corners; with a rounding of 0.5, as a disc.

    An icon is drawn in the ink, on no ground.
    """
    image = QImage(pixels, pixels, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    box = QRectF(image.rect())
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if portrait.is_icon:
            margin = round(pixels * _ICON_MARGIN * (1 + rounding))
            side = pixels - 2 * margin
            painter.drawImage(margin, margin, _scaled(portrait.content, QSize(side, side)))
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
            painter.fillRect(box, QColor(ink))
            return image
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(Qt.GlobalColor.black)
        painter.drawRoundedRect(box, pixels * rounding, pixels * rounding)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        covering = Qt.AspectRatioMode.KeepAspectRatioByExpanding
        size = size_of(portrait.content).scaled(image.size(), covering)
        left, top = (pixels - size.width()) // 2, round((pixels - size.height()) * ABOVE_A_FACE)
        painter.drawImage(left, top, _scaled(portrait.content, size))
    return image


def paint_portrait(
    painter: QPainter, box: QRectF, portrait: Portrait, ink: str, rounding: float
) -> None:
    """Fill a square box with a portrait, sharply at any scale of the painter's."""
    pixels = round(painter.deviceTransform().mapRect(box).width())
    painter.drawImage(box, portrait_image(portrait, max(1, pixels), ink, rounding))
