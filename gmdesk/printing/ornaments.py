"""Titles, headings, frames and page borders, in each of the two styles."""

from reportlab.lib.colors import white
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from gmdesk.core.blocks import PicturedTitle, Title
from gmdesk.core.rulebook.portraits import Portrait, read_portrait
from gmdesk.printing.flow import Sketch, Stack, heading
from gmdesk.printing.fonts import printable
from gmdesk.printing.pen import FAINT, GREY, RIGHT, Pen, Run
from gmdesk.printing.pictures import draw_portrait
from gmdesk.printing.shapes import trace

_DIAMOND = ((-1, 0), (0, 1), (1, 0), (0, -1))
_BORDER = 19  # from the paper's edge, which printers cannot reach


def _solid(pen: Pen, canvas: Canvas, line_width: float) -> None:
    canvas.setFillColor(pen.accent)
    canvas.setStrokeColor(pen.accent)
    canvas.setLineWidth(line_width)


def _slanted(canvas: Canvas, left: float, right: float, y: float, height: float) -> None:
    lean = 0.35 * height
    trace(canvas, ((left, y), (right - lean, y), (right, y + height), (left + lean, y + height)))


def _rule(pen: Pen, canvas: Canvas, width: float, y: float, weight: float) -> None:
    _solid(pen, canvas, 0.5)
    if pen.engraved:
        canvas.line(0, y, width, y)
        for offset, size in ((-9, 1.4), (0, 2.8), (9, 1.4)):
            trace(canvas, _DIAMOND, width / 2 + offset * weight, y, size * weight)
        return
    thick = 4 * weight
    canvas.rect(0, y - thick / 2, thick, thick, fill=1)
    _slanted(canvas, 0, width - 9 * thick, y - thick / 2, thick)
    for step in (8, 5, 2):
        _slanted(canvas, width - step * thick, width - (step - 2) * thick, y - thick / 2, thick)


def _portrait(pen: Pen, block: Title, heads_a_page: bool) -> tuple[Portrait | None, float]:
    """A title's portrait, and its side."""
    if not isinstance(block, PicturedTitle):
        return None, 0
    portrait = read_portrait(block.picture, block.icon, pen.pictures)
    if portrait is None:
        return None, 0
    return portrait, 62 if heads_a_page else 17 if portrait.is_icon else 32


def title(pen: Pen, block: Title, width: float, game: str) -> Flowable:
    """The title of a page (given the game's name) or a card. No name leaves room to write one."""
    look, name, about = pen.look, printable(block.text), printable(block.subtitle)
    size, small = (28.0, look.size + 1) if game else (14.0, look.size - 1.5)
    badge_size = 15 if game else 6.5
    corner = [(game, 9.5), (block.badge, badge_size)]
    taken = max(pen.measure(text, look.headings, each) for text, each in corner) + 12
    portrait, side = _portrait(pen, block, heads_a_page=bool(game))
    left = 1.15 * side
    taken += left
    font = pen.display(name, look.names)
    size = max(size * 0.55, pen.fitted(name, font, size, width - taken - 1))
    lines = [pen.text([Run(name, font)], width - taken, size)]
    if about:
        lines.append(pen.text([Run(about, look.italic)], width - taken, small, GREY))
    words = Stack(width - taken, lines)
    foot = 9 if game else 5
    height = max(words.height, side, 38 if game else 0) + foot

    def paint(canvas: Canvas) -> None:
        if portrait:
            draw_portrait(canvas, portrait, 0, height - side, side)
        words.hang(canvas, left, height - max(0, side - words.height) / 2)
        if not name and not about:
            pen.write(canvas, left, foot + 2, "Name", look.bold, look.size, GREY)
        pen.write(canvas, width, height - 12, game, look.headings, 9.5, pen.accent, RIGHT)
        top = height - (32 if game else 12)
        colour = pen.accent if game else GREY
        pen.write(canvas, width, top, block.badge, look.headings, badge_size, colour, RIGHT)
        _rule(pen, canvas, width, foot / 3, 1 if game else 0.5)

    return heading(Sketch(width, height, paint))


def section_heading(pen: Pen, text: str, width: float) -> Flowable:
    font, size = pen.display(text, pen.look.headings), 10.5
    length = pen.measure(text, font, size)
    if length > width - 24:
        return heading(pen.text([Run(text, font)], width, size, pen.accent))

    def paint(canvas: Canvas) -> None:
        _solid(pen, canvas, 0.5)
        if pen.engraved:
            canvas.line(length + 6, 6.5, width - 2, 6.5)
            trace(canvas, _DIAMOND, width - 2, 6.5, 1.8)
            pen.write(canvas, 0, 3, text, font, size, pen.accent)
        else:
            canvas.line(0, 0, width, 0)
            trace(canvas, ((0, 0), (length + 17, 0), (length + 12, 14), (0, 14)))
            pen.write(canvas, 5, 3, text, font, size, white)

    return heading(Sketch(width, 14, paint))


def frame(pen: Pen, canvas: Canvas, x: float, width: float, height: float) -> None:
    cut = 5
    _solid(pen, canvas, 0.7 if pen.engraved else 1.1)
    canvas.setFillColor(white)
    right = x + width
    if pen.engraved:
        canvas.roundRect(x, 0, width, height, cut)
    else:
        corners = ((x, 0), (right - 2 * cut, 0), (right, 2 * cut), (right, height), (x, height))
        trace(canvas, corners)


def border(pen: Pen, canvas: Canvas, width: float, height: float) -> None:
    """Draw the border of a page that a player keeps."""
    if not pen.engraved:
        return
    for inset, line_width in ((_BORDER, 1.2), (_BORDER + 3, 0.4)):
        _solid(pen, canvas, line_width)
        canvas.rect(inset, inset, width - 2 * inset, height - 2 * inset)
    middle = _BORDER + 1.5
    for x in (middle, width - middle):
        for y in (middle, height - middle):
            canvas.setFillColor(white)
            trace(canvas, _DIAMOND, x, y, 7)
            canvas.setFillColor(pen.accent)
            trace(canvas, _DIAMOND, x, y, 3.5)


def pencil_lines(pen: Pen, label: str, count: int, width: float, pitch: float) -> Flowable:
    def paint(canvas: Canvas) -> None:
        canvas.setStrokeColor(FAINT)
        canvas.setLineWidth(0.4)
        start = pen.measure(label, pen.look.bold, pen.look.size) + (5 if label else 0)
        for index in range(count):
            y = (count - 1 - index) * pitch + 1
            canvas.line(0 if index else start, y, width, y)
        if count:
            pen.write(canvas, 0, (count - 1) * pitch + 2, label, pen.look.bold, pen.look.size)

    return Sketch(width, count * pitch, paint)
