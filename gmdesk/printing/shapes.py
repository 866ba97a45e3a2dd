"""Hearts, shields, bottles and boxes to mark with a pencil, and the frames of large numbers."""

from collections.abc import Sequence
from math import cos, pi, sin

from reportlab.lib.colors import white
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from gmdesk.core.blocks import Emblem, Gauge
from gmdesk.printing.flow import Sketch
from gmdesk.printing.pen import FAINT, GREY, INK, Pen, Run

MOST_SHAPES = 100  # a longer gauge is a number to write over
_GROUP, _STEP, _GROUP_GAP = 5, 1.14, 0.45

# In a unit square: a start, then lines (two numbers) and curves (six).
Outline = Sequence[Sequence[float]]
_BOX: Outline = ((0.06, 0.06), (0.94, 0.06), (0.94, 0.94), (0.06, 0.94))
_SHIELD: Outline = (
    (0.5, 1),
    (0.62, 0.91, 0.78, 0.88, 0.94, 0.88),
    (0.96, 0.45, 0.85, 0.18, 0.5, 0),
    (0.15, 0.18, 0.04, 0.45, 0.06, 0.88),
    (0.22, 0.88, 0.38, 0.91, 0.5, 1),
)
_OUTLINES: dict[str, Outline] = {
    "box": _BOX,
    "pip": _BOX,
    "shield": _SHIELD,
    "heart": (
        (0.5, 0.03),
        (0.3, 0.22, 0, 0.42, 0, 0.68),
        (0, 0.98, 0.38, 1.06, 0.5, 0.76),
        (0.62, 1.06, 1, 0.98, 1, 0.68),
        (1, 0.42, 0.7, 0.22, 0.5, 0.03),
    ),
    "bottle": (
        (0.33, 1),
        (0.67, 1),
        (0.67, 0.9),
        (0.61, 0.9),
        (0.61, 0.69),
        (1.02, 0.55, 0.95, 0, 0.5, 0),
        (0.05, 0, -0.02, 0.55, 0.39, 0.69),
        (0.39, 0.9),
        (0.33, 0.9),
    ),
    "die": tuple((0.5 + 0.54 * sin(n * pi / 3), 0.5 + 0.54 * cos(n * pi / 3)) for n in range(6)),
    "plate": (
        (0.16, 0.06),
        (0.84, 0.06),
        (0.96, 0.18),
        (0.96, 0.82),
        (0.84, 0.94),
        (0.16, 0.94),
        (0.04, 0.82),
        (0.04, 0.18),
    ),
    "ring": (
        (1, 0.5),
        (1, 0.776, 0.776, 1, 0.5, 1),
        (0.224, 1, 0, 0.776, 0, 0.5),
        (0, 0.224, 0.224, 0, 0.5, 0),
        (0.776, 0, 1, 0.224, 1, 0.5),
    ),
}


def trace(canvas: Canvas, outline: Outline, x: float = 0, y: float = 0, size: float = 1) -> None:
    """Fills and strokes a closed outline."""
    path = canvas.beginPath()
    for index, step in enumerate(outline):
        points = [(y if n % 2 else x) + size * value for n, value in enumerate(step)]
        (path.curveTo if len(step) > 2 else path.lineTo if index else path.moveTo)(*points)
    path.close()
    canvas.drawPath(path, stroke=1, fill=1)


def emblem(pen: Pen, canvas: Canvas, kind: Emblem, x: float, y: float, size: float) -> None:
    """A double-ruled frame whose bottom left is at x, y."""
    inset = 0.065 * size
    canvas.setStrokeColor(pen.accent)
    canvas.setFillColor(pen.tint)
    canvas.setLineWidth(1.3 if pen.engraved else 2.4)
    trace(canvas, _OUTLINES[kind], x, y, size)
    canvas.setFillColor(white)
    canvas.setLineWidth(0.45)
    trace(canvas, _OUTLINES[kind], x + inset, y + inset, size - 2 * inset)


def marks(pen: Pen, gauge: Gauge, width: float, size: float, align: float = 0) -> Flowable:
    """Draw a gauge in fives. What is lost or spent is crossed out, as a pencil would."""
    gone = gauge.filled if gauge.counts_up else gauge.total - gauge.filled
    if not 0 < gauge.total <= MOST_SHAPES:
        start = str(gauge.filled) if gone else "_____"
        text = f"{start} of {gauge.total}" if gauge.total else "none"
        return pen.text([Run(text, pen.look.body)], width, 0.8 * pen.look.size, align=align)
    size = min(size, width / (min(_GROUP, gauge.total) * _STEP + gauge.last_apart))
    places = _places(gauge, width / size)
    height = size * (places[-1][1] + 1)
    indent = align * (width - size * (max(x for x, _ in places) + 1))
    crossed = range(gone) if gauge.counts_up else range(gauge.filled, gauge.total)

    def paint(canvas: Canvas) -> None:
        for index, (across, down) in enumerate(places):
            last = gauge.last_apart and index == gauge.total - 1
            form = _form(pen, canvas, gauge, size, last, index in crossed)
            canvas.saveState()
            canvas.translate(indent + across * size, height - (down + 1) * size)
            canvas.doForm(form)
            canvas.restoreState()

    return Sketch(width, height, paint)


def _places(gauge: Gauge, room: float) -> list[tuple[float, float]]:
    """Where each mark of a gauge goes, across and down, counted in shapes."""
    group = _GROUP * _STEP + _GROUP_GAP
    in_row = _GROUP * max(1, int((room + _GROUP_GAP - 0.6 * gauge.last_apart) / group))
    places = [
        (n % in_row * _STEP + n % in_row // _GROUP * _GROUP_GAP, n // in_row * 1.25)
        for n in range(gauge.total)
    ]
    if gauge.last_apart and places[-1][0]:
        places[-1] = (places[-1][0] + 0.6, places[-1][1])
    return places


def _skull(canvas: Canvas, size: float) -> None:
    canvas.saveState()
    canvas.scale(size, size)
    canvas.setFillColor(FAINT)
    canvas.circle(0.5, 0.56, 0.26, stroke=0, fill=1)
    canvas.rect(0.36, 0.2, 0.28, 0.2, stroke=0, fill=1)
    canvas.setFillColor(white)
    for x in (0.395, 0.605):
        canvas.circle(x, 0.52, 0.07, stroke=0, fill=1)
    canvas.restoreState()


def _form(pen: Pen, canvas: Canvas, gauge: Gauge, size: float, last: bool, crossed: bool) -> str:
    """The name of a mark's drawing, which is stored once in the PDF."""
    name = f"{gauge.shape}{size:.0f}-{size % 1:.2f}-{last:d}{crossed:d}"
    if not canvas.hasForm(name):
        canvas.beginForm(name, -2, -2, size + 2, size + 2)
        canvas.setLineJoin(1)
        canvas.setLineWidth((0.11 if last else 0.055) * size)
        canvas.setStrokeColor(FAINT if crossed else pen.accent)
        canvas.setFillColor(white if crossed or gauge.counts_up else pen.tint)
        trace(canvas, _OUTLINES[gauge.shape], size=size)
        if last:
            _skull(canvas, size)
        if gauge.shape == "bottle":
            canvas.setStrokeColor(GREY)
            canvas.setLineWidth(0.4)
            canvas.line(0.24 * size, 0.44 * size, 0.76 * size, 0.44 * size)
        if crossed:
            low, high = 0.15 * size, 0.85 * size
            canvas.setStrokeColor(INK)
            canvas.setLineWidth(0.09 * size)
            canvas.lines([(low, low, high, high), (low, high, high, low)])
        canvas.endForm()
    return name
