"""Pips, hearts, shields and bottles. Full and empty differ in fill as well as in colour."""

from functools import cache, lru_cache

from PySide6.QtCore import QByteArray, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from gmdesk.core.blocks import Gauge
from gmdesk.ui.look.theme import Colors, theme

_OUTLINES = {
    "pip": "M10 3a7 7 0 1 0 0 14a7 7 0 1 0 0-14z",
    "box": "M3.500 3.500h13v13h-13z",
    "heart": "M10 17.500C-2.500 9.500 3.500-.5 10 6c6.500-6.500 12.500 3.500 0 11.500z",
    "shield": "M10 2l7 2.500v5c0 4.500-3.500 7-7 8.500-3.500-1.500-7-4-7-8.500v-5z",
    "bottle": "M7.500 2h5v5a5.800 5.800 0 1 1-5 0z",
}
_COLORS = {
    "pip": "danger",
    "heart": "danger",
    "shield": "muted",
    "bottle": "magic",
    "box": "accent",
}
_GROUP = 5
_SMALLEST = 9


def gauge_picture(gauge: Gauge, size: int, most_width: int, ratio: float = 2.0) -> QPixmap:
    """A shape for each point where they fit, at `size` or a little less; otherwise a bar."""
    shape = (gauge.shape, gauge.total, gauge.filled, gauge.last_apart)
    return _picture(shape, size, most_width, ratio, theme().colors)


@lru_cache(maxsize=512)
def _picture(
    shape: tuple[str, int, int, bool], size: int, most_width: int, ratio: float, colors: Colors
) -> QPixmap:
    name, total, filled, last_apart = shape
    offsets = [n + 0.35 * (n // _GROUP) for n in range(min(total, most_width))]
    if last_apart and offsets:
        offsets[-1] = offsets[-2] + 1.6 if total > 1 else 0
    span = offsets[-1] + 1 if offsets else 0
    step = min(size, most_width / span) if span else size
    fits = step >= min(size, _SMALLEST)
    width = max(1, round(span * step) if fits else most_width)
    pixmap = QPixmap(round(width * ratio), round(size * ratio))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    full = getattr(colors, _COLORS[name])
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if not fits:
            _shape(name, full, full).render(painter, QRectF(0, 0, size, size))
            bar = QRectF(size + 3, size / 4, width - size - 4, size / 2)
            painter.setPen(theme().color("faint"))
            painter.drawRoundedRect(bar, 2, 2)
            bar.setWidth(bar.width() * filled / total)
            painter.fillRect(bar, theme().color(_COLORS[name]))
            return pixmap
        for index, offset in enumerate(offsets):
            drawing = (
                _shape(name, full, full) if index < filled else _shape(name, "none", colors.faint)
            )
            drawing.render(painter, QRectF(offset * step, (size - step) / 2, step, step))
        if last_apart and total > 1:
            painter.fillRect(
                QRectF((offsets[-1] - 0.3) * step - 0.5, 0, 1, size), theme().color("muted")
            )
    return pixmap


@cache
def _shape(name: str, fill: str, stroke: str) -> QSvgRenderer:
    style = f'fill="{fill}" stroke="{stroke}" stroke-width="1.7" stroke-linejoin="round"'
    drawing = f'<svg viewBox="0 0 20 20"><path d="{_OUTLINES[name]}" {style}/></svg>'
    return QSvgRenderer(QByteArray(drawing.encode()))
