"""Pips, hearts, shields and bottles. Full and empty differ in fill as well as in colour."""

from functools import cache, lru_cache
from math import ceil, floor

from PySide6.QtCore import QByteArray, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap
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
_ONE_LINE_IS_BETTER = 1.25
_SMALLEST, _FEWEST_PIXELS = 0.55, 7  # of a shape; the first is a share of the size asked for


def gauge_picture(
    gauge: Gauge, size: int, most_width: int, ratio: float = 2.0, most_height: int = 0
) -> QPixmap:
    """A shape for each point, in fives, on two lines if need be. Too many for that make a bar."""
    bare = Gauge(gauge.shape, gauge.total, gauge.filled, last_apart=gauge.last_apart)
    return _picture(bare, size, most_width, most_height or size, ratio, theme().colors)


def _places(gauge: Gauge, lines: int) -> list[tuple[float, int]]:
    """Each shape's column and line, in steps."""
    across = -(-gauge.total // (lines * _GROUP)) * _GROUP
    places = [(n % across + 0.35 * (n % across // _GROUP), n // across) for n in range(gauge.total)]
    if gauge.last_apart and len(places) > 1:
        places[-1] = (places[-2][0] + 1.6, places[-2][1])
    return places


def _layout(
    gauge: Gauge, size: int, most_width: int, most_height: int
) -> tuple[list[QRectF], float]:
    """Each shape's box, and the height of the whole. There are no boxes if it has to be a bar."""
    layouts = []
    for lines in (1, 2):
        places = _places(gauge, lines)
        span = max((across + 1 for across, _ in places), default=0.1)
        layouts.append((min(size, most_width / span, most_height / lines), lines, places))
    least = max(size * _SMALLEST, min(size, _FEWEST_PIXELS))
    legible = [each for each in layouts if each[0] >= least]
    if not legible:
        return [], size
    step, lines, places = max(legible, key=lambda each: each[0] * _ONE_LINE_IS_BETTER ** -each[1])
    height = max(size, lines * step)
    top = (height - lines * step) / 2
    return [QRectF(x * step, top + line * step, step, step) for x, line in places], height


def _bar(size: int, width: float) -> QRectF:
    return QRectF(size + 3, size / 4, width - size - 4, size / 2)


def shape_at(
    gauge: Gauge, size: int, most_width: int, most_height: int, point: QPointF
) -> int | None:
    """The number of the shape at a point, which is measured from the middle of the left edge."""
    boxes, height = _layout(gauge, size, most_width, most_height)
    if gauge.total and not boxes:  # on a bar, each point has its share of the length
        bar = _bar(size, most_width)
        number = floor((point.x() - bar.left()) / bar.width() * gauge.total)
        return number if 0 <= number < gauge.total and abs(point.y()) <= size / 2 else None
    within = point + QPointF(0, height / 2)
    return next((number for number, box in enumerate(boxes) if box.contains(within)), None)


@lru_cache(maxsize=512)
def _picture(
    gauge: Gauge, size: int, most_width: int, most_height: int, ratio: float, colors: Colors
) -> QPixmap:
    boxes, height = _layout(gauge, size, most_width, most_height)
    is_bar = gauge.total > 0 and not boxes
    width = most_width if is_bar else max((box.right() for box in boxes), default=1)
    pixmap = QPixmap(ceil(width * ratio), ceil(height * ratio))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    color = getattr(colors, _COLORS[gauge.shape])
    full, empty = _shape(gauge.shape, color, color), _shape(gauge.shape, "none", colors.faint)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if is_bar:
            (full if gauge.filled else empty).render(painter, QRectF(0, 0, size, size))
            bar = _bar(size, width)
            painter.setPen(QColor(colors.faint))
            painter.drawRect(bar)
            bar.setWidth(bar.width() * gauge.filled / gauge.total)
            painter.fillRect(bar, QColor(color))
        for index, box in enumerate(boxes):
            (full if index < gauge.filled else empty).render(painter, box)
        if gauge.last_apart and len(boxes) > 1:
            last = boxes[-1]
            divider = QRectF(last.x() - 0.3 * last.width() - 0.5, last.y(), 1, last.height())
            painter.fillRect(divider, QColor(colors.muted))
    return pixmap


@cache
def _shape(name: str, fill: str, stroke: str) -> QSvgRenderer:
    style = f'fill="{fill}" stroke="{stroke}" stroke-width="1.7" stroke-linejoin="round"'
    drawing = f'<svg viewBox="0 0 20 20"><path d="{_OUTLINES[name]}" {style}/></svg>'
    return QSvgRenderer(QByteArray(drawing.encode()))
