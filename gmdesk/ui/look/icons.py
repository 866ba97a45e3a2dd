"""The one icon set, in a grey that suits both themes."""

from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from gmdesk.core.content import resource

GREY, WHITE = "#7f8987", "#ffffff"


@cache
def picture(name: str, size: int, color: str = GREY) -> QPixmap:
    """Drawn at twice its size, so that it is sharp on any screen."""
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
