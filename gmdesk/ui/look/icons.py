"""The one icon set, in a grey that suits both themes."""

from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from gmdesk.core.rulebook.content import resource

GREY, WHITE = "#7f8987", "#ffffff"
_FADED = 0.35


@cache
def picture(name: str, size: int, color: str = GREY) -> QPixmap:
    """An icon's pixels, drawn at twice its size so that it is sharp on any screen."""
    drawing = resource("icons", f"{name}.svg").read_bytes().replace(b"currentColor", color.encode())
    pixmap = QPixmap(2 * size, 2 * size)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(drawing).render(painter)
    pixmap.setDevicePixelRatio(2)
    return pixmap


@cache
def icon(name: str, color: str = GREY) -> QIcon:
    return QIcon(picture(name, 16, color))


@cache
def fading_icon(name: str) -> QIcon:
    """An icon that dims when disabled. Qt's own is no dimmer on a dark ground."""
    drawn = picture(name, 16)
    faded = QPixmap(drawn)
    faded.fill(Qt.GlobalColor.transparent)
    with QPainter(faded) as painter:
        painter.setOpacity(_FADED)
        painter.drawPixmap(0, 0, drawn)
    made = QIcon(drawn)
    made.addPixmap(faded, QIcon.Mode.Disabled)
    return made
