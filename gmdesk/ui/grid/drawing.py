"""Draws a board. The GM's window and the players' display share it."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import starmap

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPen, QPolygonF

from gmdesk.campaign.maps import artwork
from gmdesk.campaign.maps.artwork import Layer
from gmdesk.campaign.maps.board import Board, Fog, KeyedPin
from gmdesk.campaign.maps.overlays import RangeOverlay
from gmdesk.core.geometry.areas import either, mask_of, only_first, places_in, whole_area
from gmdesk.core.geometry.segments import joined, outline
from gmdesk.core.records.maps import Area, Segment
from gmdesk.core.records.squares import GridSize, column_name
from gmdesk.ui.grid.inks import Inks
from gmdesk.ui.grid.lens import Lens, Patch
from gmdesk.ui.grid.tokens import paint_token, token_boxes
from gmdesk.ui.look.theme import theme

NAMES_ASPECT = 1.3  # the rows' numbers need a wider band than the columns' letters
_ENDS = {
    "round": Qt.PenCapStyle.RoundCap,
    "square": Qt.PenCapStyle.SquareCap,
    "flat": Qt.PenCapStyle.FlatCap,
}
_MOST_OUTLINED = 900  # squares; a larger area is only tinted
_PIN_COLORS = {"trap": "#b5352b", "encounter": "#b4560f", "treasure": "#8a6d00"}
_OTHER_PINS, _SPENT_PINS = "#2f64b5", "#7f8987"
_MOVE, _REACH, _BLAST = "#149c8f", "#d9950b", "#e0402f"  # they show on any floor or picture
_DUSK = "#0d1a2b"
_CENTRED = Qt.AlignmentFlag.AlignCenter
_SMOOTH = QPainter.RenderHint.Antialiasing


def paint_layers(painter: QPainter, layers: Iterable[Layer], lens: Lens, inks: Inks) -> None:
    painter.save()
    painter.translate(lens.corner)
    painter.scale(lens.side, lens.side)
    for layer in layers:
        color = QColor(inks[layer.ink])
        painter.setRenderHint(_SMOOTH, False)
        for box in layer.boxes:
            painter.fillRect(QRectF(*box), color)
        if layer.lines:
            width = layer.width if layer.width * lens.side > 1 else 0  # the finest is far quicker
            painter.setRenderHint(_SMOOTH, layer.width > 0)
            painter.setPen(QPen(color, width, Qt.PenStyle.SolidLine, _ENDS[layer.ends]))
            painter.drawLines(list(starmap(QLineF, layer.lines)))
    painter.restore()


def paint_fog(
    painter: QPainter, board: Board, lens: Lens, unseen: float, remembered: float
) -> None:
    """Darken the floor that has never been seen, and that is not in view now, each by a share."""
    if board.fog is not None:
        veil = _veil(board.fog, board.map.floor, board.grid, unseen, remembered)
        painter.setRenderHint(_SMOOTH, False)
        Patch(veil, (0, 0, board.map.width, board.map.height)).paint(painter, lens)


@lru_cache(maxsize=2)
def _veil(fog: Fog, floor_: Area, grid: GridSize, unseen: float, remembered: float) -> QImage:
    """A pixel for each square."""
    everywhere = mask_of(whole_area(grid), grid)
    rock = only_first(everywhere, mask_of(floor_, grid) if floor_ else everywhere)
    masks = (either(rock, mask_of(area, grid)) for area in (fog.seen, fog.in_view))
    pixels = sum(map(int.from_bytes, masks)).to_bytes(len(rock))
    image = QImage(pixels, grid.width, grid.height, grid.width, QImage.Format.Format_Indexed8)
    shares = unseen, remembered, 0
    image.setColorTable([faded(QColor(_DUSK), share).rgba() for share in shares])
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


def paint_area(painter: QPainter, area: Area, lens: Lens, color: QColor, opacity: float) -> None:
    """Tint some squares, and draw a line around them."""
    painter.setRenderHint(_SMOOTH, False)
    tint = faded(color, opacity)
    for box in artwork.boxes_of(area):
        painter.fillRect(lens.box(*box), tint)
    paint_lines(painter, _outline(area), lens, QPen(color, 1 if lens.side < 24 else 2))


@lru_cache(maxsize=8)
def _outline(area: Area) -> tuple[Segment, ...]:
    is_small = sum(count for _, _, count in area) <= _MOST_OUTLINED
    return joined(outline(places_in(area))) if is_small else ()


def paint_lines(painter: QPainter, lines: Iterable[Segment], lens: Lens, pen: QPen) -> None:
    painter.setPen(pen)
    for x1, y1, x2, y2 in lines:
        painter.drawLine(lens.box(x1, y1).topLeft(), lens.box(x2, y2).topLeft())


def paint_pieces(
    painter: QPainter, board: Board, lens: Lens, room: QRectF, overlay: RangeOverlay, selected: str
) -> None:
    """All that stands on a map: the overlay, the pins and the tokens."""
    look = theme()
    paint_area(painter, overlay.move, lens, QColor(_MOVE), 0.07 if board.map.picture else 0.13)
    paint_area(painter, overlay.reach, lens, QColor(_REACH), 0.15)
    paint_area(painter, overlay.blast, lens, QColor(_BLAST), 0.25)
    boxes = [(token, box) for token, box in token_boxes(board, lens) if room.intersects(box)]
    for token, box in boxes:
        if token.key in overlay.targets or token.active:
            color = _BLAST if token.key in overlay.targets else _REACH
            painter.fillRect(box, faded(QColor(color), 0.5))
    for keyed in board.pins:
        if room.intersects(box := lens.box(*keyed.pin.place)):
            _paint_pin(painter, keyed, box)
    _paint_way(painter, overlay, lens)
    for token, box in boxes:
        paint_token(painter, token, box)
    painter.setRenderHint(_SMOOTH, False)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for token, box in boxes:
        if token.key in overlay.targets:
            pen = QPen(QColor(_BLAST), 3)
        elif token.key == selected:
            pen = QPen(look.color("magic" if board.map.picture else "ink"), 2)
        elif token.key in overlay.reached:
            pen = QPen(QColor(_REACH), 1)
        else:
            continue
        pen.setWidthF(min(pen.widthF(), 1 + lens.side // 12))
        painter.setPen(pen)
        painter.drawRect(box)


def paint_entrance(painter: QPainter, square: QRectF) -> None:
    """Mark the square where the party comes in."""
    _paint_disc(painter, square, _MOVE, "In")


def _paint_pin(painter: QPainter, keyed: KeyedPin, square: QRectF) -> None:
    color = _SPENT_PINS if keyed.is_spent else _PIN_COLORS.get(keyed.what, _OTHER_PINS)
    _paint_disc(painter, square, color, str(keyed.number))


def _paint_disc(painter: QPainter, square: QRectF, color: str, text: str) -> None:
    radius = max(7.5, min(15, square.width() * 0.38))
    painter.setRenderHint(_SMOOTH)
    painter.setPen(QPen(Qt.GlobalColor.white, 1.5))
    painter.setBrush(QColor(color))
    painter.drawEllipse(square.center(), radius, radius)
    painter.setFont(_font(round(radius * (1.25 if len(text) == 1 else 1.05)), bold=True))
    painter.drawText(square.adjusted(-20, -20, 20, 20), _CENTRED, text)


def _paint_way(painter: QPainter, overlay: RangeOverlay, lens: Lens) -> None:
    if overlay.way:
        color = QColor(_BLAST if overlay.is_warning else _MOVE)
        points = [lens.box_of(square).center() for square in overlay.way]
        painter.setRenderHint(_SMOOTH)
        painter.setPen(QPen(color, max(2, lens.side / 12)))
        painter.setBrush(color)
        painter.drawPolyline(QPolygonF(points))
        painter.drawEllipse(points[0], lens.side / 8, lens.side / 8)


def paint_names(
    painter: QPainter, squares: QRectF, lens: Lens, room: QRectF, band: float, color: QColor
) -> None:
    """The columns' letters along the top of a room, and the rows' numbers down its left.

    They are in bands of this width, name only some squares, and thin out where they would touch.
    """
    view = squares & QRectF(*lens.view_in(room.adjusted(band * NAMES_ASPECT, band, 0, 0)))
    every = next((n for n in (1, 2, 5) if n * lens.side >= band * 1.05), 10)
    painter.setFont(_font(round(band * 0.62)))
    painter.setPen(color)
    for x in range(round(view.left()), round(view.right())):
        if x % every == 0:
            box = QRectF(lens.box(x, 0).center().x() - band, room.top(), 2 * band, band)
            painter.drawText(box, _CENTRED, column_name(x))
    for y in range(round(view.top()), round(view.bottom())):
        if (y + 1) % every == 0:
            top = lens.box(0, y).center().y() - band / 2
            painter.drawText(
                QRectF(room.left(), top, band * NAMES_ASPECT, band), _CENTRED, str(y + 1)
            )


def faded(color: QColor, opacity: float) -> QColor:
    return QColor(color.red(), color.green(), color.blue(), round(255 * opacity))


@lru_cache(maxsize=32)
def _font(pixels: int, bold: bool = False) -> QFont:
    font = QFont(theme().font(bold=bold))
    font.setPixelSize(max(1, pixels))
    return font
