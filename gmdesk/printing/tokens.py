"""Tokens on paper: on a printed map, and to cut out."""

from collections.abc import Iterator
from functools import partial
from math import hypot

from reportlab.lib.colors import white
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from gmdesk.campaign.maps.board import Token
from gmdesk.core.records.squares import FACINGS
from gmdesk.printing.flow import Sketch
from gmdesk.printing.parts import PaperTokens
from gmdesk.printing.pen import CENTRE, GREY, INK, Pen
from gmdesk.printing.pictures import draw_portrait
from gmdesk.printing.shapes import trace

INCH = 72
_GAP = 2
_PANEL, _FOOT = 1.15 * INCH, 0.4 * INCH  # of a fold-up token, which has two of each


def draw_token(pen: Pen, canvas: Canvas, token: Token, x: float, y: float, side: float) -> None:
    """Friends are hollow, enemies solid, and the hidden dashed. A point shows the facing."""
    across, down = FACINGS[token.square.facing]
    east, north = across / hypot(across, down), -down / hypot(across, down)
    nose = [
        (east * ahead - north * aside, north * ahead + east * aside)
        for ahead, aside in ((0.56, 0), (0.3, 0.2), (0.3, -0.2))
    ]
    canvas.saveState()
    canvas.setLineWidth(0.045 * side)
    canvas.setStrokeColor(pen.accent)
    canvas.setFillColor(pen.accent)
    trace(canvas, nose, x, y, side)
    if token.hidden:
        canvas.setDash([0.1 * side, 0.08 * side])
    _lettered_disc(pen, canvas, token, x, y, 0.36 * side)
    canvas.restoreState()


def paper_tokens(pen: Pen, block: PaperTokens, width: float) -> Iterator[Flowable]:
    """Rows of tokens to cut out, an inch wide for each square of their size."""
    row: list[Token] = []
    for token in sorted(block.tokens, key=lambda each: each.square.size):
        if sum(each.square.size * INCH + _GAP for each in (*row, token)) > width:
            yield _row(pen, row, block.folded, width)
            row = []
        row.append(token)
    if row:
        yield _row(pen, row, block.folded, width)


def _row(pen: Pen, tokens: list[Token], folded: bool, width: float) -> Flowable:
    height = 2 * (_PANEL + _FOOT) if folded else tokens[-1].square.size * INCH
    draw = partial(_fold_up if folded else _round, pen)

    def paint(canvas: Canvas) -> None:
        canvas.translate(0, height / 2)
        for token in tokens:
            side = token.square.size * INCH
            canvas.translate(side / 2, 0)
            draw(canvas, token, side)
            canvas.translate(side / 2 + _GAP, 0)

    return Sketch(width, height + _GAP, paint)


def _round(pen: Pen, canvas: Canvas, token: Token, side: float) -> None:
    canvas.setStrokeColor(GREY)
    canvas.setLineWidth(0.4)
    canvas.circle(0, 0, side / 2)
    canvas.setFillColor(pen.accent)
    trace(canvas, [(0, 0.49), (0.08, 0.38), (-0.08, 0.38)], 0, 0, side)
    _face(pen, canvas, token, 0.08 * side, side * 0.84)


def _fold_up(pen: Pen, canvas: Canvas, token: Token, side: float) -> None:
    """Two faces, head to head, each with a foot to fold under."""
    canvas.saveState()
    canvas.setStrokeColor(GREY)
    canvas.setLineWidth(0.4)
    canvas.rect(-side / 2, -_PANEL - _FOOT, side, 2 * (_PANEL + _FOOT))
    canvas.setDash([2, 3])
    canvas.lines([(-side / 2, y, side / 2, y) for y in (-_PANEL, 0, _PANEL)])
    canvas.setDash([])
    for _ in range(2):
        _face(pen, canvas, token, -0.43 * _PANEL, 1.2 * INCH)
        canvas.rotate(180)
    canvas.restoreState()


def _face(pen: Pen, canvas: Canvas, token: Token, y: float, room: float) -> None:
    """A token's portrait and its letter, over its name."""
    canvas.setStrokeColor(pen.accent)
    canvas.setLineWidth(0.025 * room)
    if token.portrait is None:
        _lettered_disc(pen, canvas, token, 0, y, 0.31 * room)
    else:
        draw_portrait(canvas, token.portrait, -0.29 * room, y - 0.29 * room, 0.58 * room)
        if token.label:
            _lettered_disc(pen, canvas, token, -0.27 * room, y - 0.2 * room, 0.12 * room)
    size = pen.fitted(token.name, pen.look.bold, 0.125 * room, 0.7 * room)
    pen.write(canvas, 0, y - 0.46 * room, token.name, pen.look.bold, size, INK, CENTRE)


def _lettered_disc(
    pen: Pen, canvas: Canvas, token: Token, x: float, y: float, radius: float
) -> None:
    is_hollow = token.friendly or token.hidden
    canvas.setFillColor(white if is_hollow else pen.accent)
    canvas.circle(x, y, radius, fill=1)
    size = pen.fitted(token.label, pen.look.bold, 1.45 * radius, 1.65 * radius)
    colour = pen.accent if is_hollow else white
    pen.write(canvas, x, y - 0.28 * size, token.label, pen.look.bold, size, colour, CENTRE)
