"""An encounter's grid, with a lettered token for everyone placed on it."""

from math import hypot

from reportlab.lib.colors import white
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from gmdesk.core.records.squares import FACINGS
from gmdesk.printing.flow import Sketch
from gmdesk.printing.parts import Board, Token
from gmdesk.printing.pen import CENTRE, FAINT, GREY, Pen
from gmdesk.printing.shapes import trace

_LARGEST_SQUARE, _LEAST_SQUARE = 34, 11
_USUAL_HEIGHT = 330


def board(pen: Pen, block: Board, width: float) -> Flowable:
    """Friends are hollow, enemies solid, and the hidden dashed. A point shows the facing."""
    across, down = block.grid.width, block.grid.height
    side = min(_LARGEST_SQUARE, width / across, max(_LEAST_SQUARE, _USUAL_HEIGHT / down))
    left, height = (width - across * side) / 2, down * side
    sharing: dict[tuple[int, int], list[Token]] = {}
    for token in block.tokens:
        sharing.setdefault((token.square.x, token.square.y), []).append(token)

    def paint(canvas: Canvas) -> None:
        for step, colour, line_width in ((1, FAINT, 0.3), (5, GREY, 0.5)):
            canvas.setStrokeColor(colour)
            canvas.setLineWidth(line_width)
            canvas.grid(
                [left + n * side for n in (*range(0, across, step), across)],
                [height - n * side for n in (*range(0, down, step), down)],
            )
        for (x, y), tokens in sharing.items():
            size = side / len(tokens)
            for index, token in enumerate(tokens):
                centre = left + x * side + (index + 0.5) * size
                _token(pen, canvas, token, centre, height - (y + 0.5) * side, size)

    return Sketch(width, height, paint)


def _token(pen: Pen, canvas: Canvas, token: Token, x: float, y: float, side: float) -> None:
    across, down = FACINGS[token.square.facing]
    east, north = across / hypot(across, down), -down / hypot(across, down)
    nose = [
        (east * ahead - north * aside, north * ahead + east * aside)
        for ahead, aside in ((0.56, 0), (0.3, 0.2), (0.3, -0.2))
    ]
    hollow = token.friendly or token.hidden
    canvas.saveState()
    canvas.setLineWidth(0.045 * side)
    canvas.setStrokeColor(pen.accent)
    canvas.setFillColor(pen.accent)
    trace(canvas, nose, x, y, side)
    if token.hidden:
        canvas.setDash([0.1 * side, 0.08 * side])
    canvas.setFillColor(white if hollow else pen.accent)
    canvas.circle(x, y, 0.36 * side, fill=1)
    size = pen.fitted(token.label, pen.look.bold, 0.52 * side, 0.6 * side)
    colour = pen.accent if hollow else white
    pen.write(canvas, x, y - 0.28 * size, token.label, pen.look.bold, size, colour, CENTRE)
    canvas.restoreState()
