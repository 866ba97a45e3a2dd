"""Draws a map or a plain grid on paper, with its pins and tokens."""

from io import BytesIO

from msgspec.structs import replace
from reportlab.lib.colors import Color, HexColor, white
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from gmdesk.campaign.maps import artwork
from gmdesk.campaign.maps.artwork import Ink, Layer
from gmdesk.campaign.maps.board import Board, KeyedPin, spread_out
from gmdesk.core.geometry.areas import Bounds
from gmdesk.core.records.maps import Box
from gmdesk.core.records.squares import column_name
from gmdesk.printing.backdrop import Backdrop
from gmdesk.printing.flow import Sketch
from gmdesk.printing.parts import ENTRANCE_MARK, MapFigure, Tile
from gmdesk.printing.pen import CENTRE, GREY, RIGHT, Pen
from gmdesk.printing.tokens import INCH, draw_token

_LARGEST_SQUARE = 54
_NAMES = 12  # the room for the names of the columns and the rows
_RIM = 0.7  # squares of rock around a drawn map
_OVERLAP = 0.25  # of a square, repeated from the next tiles
_PIXELS_PER_POINT = 200 / 72
_FINEST = 0.35
_ENDS = {"flat": 0, "round": 1, "square": 2}
_INKS = {
    Ink.HALO: HexColor("#ece8de"),
    Ink.HATCH: HexColor("#45403a"),
    Ink.FLOOR: white,
    Ink.SHADOW: HexColor("#dedad2"),
    Ink.GRID: Color(0.2, 0.2, 0.2, alpha=0.35),
    Ink.MARK: HexColor("#45403a"),
    Ink.WALL: HexColor("#16130f"),
    Ink.DOOR: white,
    Ink.SECRET: HexColor("#16130f"),
}


def figure(pen: Pen, block: MapFigure, width: float) -> Flowable:
    """Some squares of a board, as large as the room allows."""
    left, top, across, down = block.squares
    map_ = block.board.map
    rim = _RIM if map_.floor and not map_.picture else 0.08
    view = left - rim, top - rim, across + 2 * rim, down + 2 * rim
    side = min(_LARGEST_SQUARE, (width - 2 * _NAMES) / view[2], (block.tallest - _NAMES) / view[3])

    def paint(canvas: Canvas) -> None:
        canvas.translate((width - view[2] * side) / 2, view[3] * side)
        _draw(pen, canvas, block.board, block.backdrop, view, side)
        _name_squares(pen, canvas, block.squares, view, side)
        if at := block.entrance:
            _mark_entrance(pen, canvas, (at.x - view[0]) * side, (view[1] - at.y) * side, side)

    return Sketch(width, view[3] * side + _NAMES, paint)


def tile(pen: Pen, block: Tile, width: float) -> Flowable:
    """Some squares at an inch each, with a strip of the next ones beyond dashed lines."""
    left, top, across, down = block.squares
    view = left, top, across + _OVERLAP, down + _OVERLAP

    def paint(canvas: Canvas) -> None:
        canvas.translate(0, view[3] * INCH)
        _draw(pen, canvas, block.board, block.backdrop, view, INCH)
        _name_squares(pen, canvas, block.squares, view, INCH)
        canvas.setStrokeColor(GREY)
        canvas.setLineWidth(0.5)
        canvas.lines([(-6, 0, 0, 0), (0, 6, 0, 0)])
        canvas.setDash([4, 3])
        canvas.line(across * INCH, 6, across * INCH, -view[3] * INCH)
        canvas.line(-6, -down * INCH, view[2] * INCH, -down * INCH)

    return Sketch(width, view[3] * INCH + _NAMES, paint)


def _draw(
    pen: Pen, canvas: Canvas, board: Board, backdrop: Backdrop | None, view: Box, side: float
) -> None:
    """Draw a view of a board, hanging from the canvas's origin."""

    def point(x: float, y: float) -> tuple[float, float]:
        return (x - view[0]) * side, (view[1] - y) * side

    canvas.saveState()
    frame = canvas.beginPath()
    frame.rect(0, 0, view[2] * side, -view[3] * side)
    canvas.clipPath(frame, stroke=0)
    if backdrop is not None and (box := backdrop.overlap(view)):
        part = backdrop.part(box, side * _PIXELS_PER_POINT)
        jpeg = BytesIO()
        part.save(jpeg, "JPEG", quality=88)
        corner = point(box[0], box[1] + box[3])
        canvas.drawImage(ImageReader(jpeg), *corner, box[2] * side, box[3] * side)
    canvas.saveState()
    canvas.transform(side, 0, 0, -side, *point(0, 0))
    drawn = board.map if board.fog else artwork.walled(board.map)
    drawn = drawn if backdrop else replace(drawn, picture="")
    for layer in (*artwork.ground(drawn, view, side * 2), *artwork.doors(drawn, view)):
        _draw_layer(canvas, layer, side)
    canvas.restoreState()
    for keyed in board.pins:
        _draw_pin(pen, canvas, keyed, *point(keyed.pin.x + 0.5, keyed.pin.y + 0.5), side)
    for token, (x, y, size, _) in spread_out(board.tokens):
        draw_token(pen, canvas, token, *point(x + size / 2, y + size / 2), size * side)
    canvas.restoreState()


def _draw_layer(canvas: Canvas, layer: Layer, side: float) -> None:
    if layer.boxes:
        floor_plan = canvas.beginPath()
        for box in layer.boxes:
            floor_plan.rect(*box)
        canvas.setFillColor(_INKS[layer.ink])
        canvas.drawPath(floor_plan, stroke=0, fill=1, fillMode=1)
    if layer.lines:
        canvas.setStrokeColor(_INKS[layer.ink], alpha=_INKS[layer.ink].alpha)
        canvas.setLineWidth(max(layer.width, _FINEST / side))
        canvas.setLineCap(_ENDS[layer.ends])
        canvas.lines(layer.lines)


def _draw_pin(pen: Pen, canvas: Canvas, keyed: KeyedPin, x: float, y: float, side: float) -> None:
    radius = max(5.5, min(12, 0.4 * side))
    canvas.setFillColor(pen.accent)
    canvas.setStrokeColor(white)
    canvas.setLineWidth(0.8)
    canvas.circle(x, y, radius, fill=1)
    size = pen.fitted(str(keyed.number), pen.look.bold, 1.5 * radius, 1.5 * radius)
    pen.write(canvas, x, y - 0.28 * size, str(keyed.number), pen.look.bold, size, white, CENTRE)


def _mark_entrance(pen: Pen, canvas: Canvas, left: float, top: float, side: float) -> None:
    """Outline a square, with a tab above it, so that a pin on that square still shows."""
    size = 7
    width, middle = pen.measure(ENTRANCE_MARK, pen.look.bold, size) + 5, left + side / 2
    canvas.setStrokeColor(pen.accent)
    canvas.setFillColor(pen.accent)
    canvas.setLineWidth(1.4)
    canvas.rect(left, top - side, side, side)
    canvas.rect(middle - width / 2, top, width, size + 1, fill=1)
    pen.write(canvas, middle, top + 1.7, ENTRANCE_MARK, pen.look.bold, size, white, CENTRE)


def _name_squares(pen: Pen, canvas: Canvas, squares: Bounds, view: Box, side: float) -> None:
    left, top, across, down = squares
    every, font = next((n for n in (1, 2, 5) if n * side >= 9.5), 10), pen.look.body
    for x in range(left, left + across):
        if x % every == 0:
            pen.write(canvas, (x + 0.5 - view[0]) * side, 3, column_name(x), font, 7, GREY, CENTRE)
    for y in range(top, top + down):
        if (y + 1) % every == 0:
            pen.write(canvas, -3, (view[1] - y - 0.5) * side - 2, str(y + 1), font, 7, GREY, RIGHT)
