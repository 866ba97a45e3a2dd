"""The GM's Markdown on paper."""

from collections.abc import Iterator
from itertools import groupby
from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Spacer

from gmdesk.core.text.markdown import BULLET, Passage, Span, Spans, read_markdown
from gmdesk.core.text.markup import only_picture_in
from gmdesk.printing import ornaments, shaping
from gmdesk.printing.flow import heading
from gmdesk.printing.pen import LEFT, RIGHT, START, Pen, Run
from gmdesk.printing.pictures import picture
from gmdesk.printing.tables import table

_NARROWEST = 110  # deeper nesting is no longer indented
_STEP = 1.5  # of indentation, in ems
_PICTURE_EMS, _LONE_PICTURE_EMS = 22, 48  # the most height of one among words, and of one alone


class _Margin(Struct, frozen=True):
    """What stands before a passage: its indent, its bullet or number, and its quotation's bar."""

    indent: float = 0
    marker: str = ""
    quoted: bool = False
    on_the_right: bool = False  # for a script that starts there


class _Indented(Flowable):
    def __init__(self, pen: Pen, inner: Flowable, margin: _Margin, size: float) -> None:
        super().__init__()
        self.pen, self.inner, self.margin, self.size = pen, inner, margin, size
        self.keepWithNext = getattr(inner, "keepWithNext", False)

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        self.width, self.height = width, self.inner.wrap(width - self.margin.indent, height)[1]
        return self.width, self.height

    def split(self, width: float, height: float) -> list[Flowable]:
        unmarked = replace(self.margin, marker="")
        return [
            _Indented(self.pen, part, unmarked if n else self.margin, self.size)
            for n, part in enumerate(self.inner.split(width - self.margin.indent, height))
        ]

    def draw(self) -> None:
        canvas: Canvas = self.canv
        pen, margin = self.pen, self.margin

        def from_the_edge(distance: float) -> float:
            return self.width - distance if margin.on_the_right else distance

        if margin.quoted:
            canvas.setStrokeColor(pen.accent)
            canvas.setLineWidth(1.6)
            canvas.line(from_the_edge(2), 0, from_the_edge(2), self.height)
        if margin.marker:
            marker, align = margin.marker, RIGHT
            if margin.on_the_right:
                marker, align = shaping.from_the_right(marker), LEFT
            x, y = from_the_edge(margin.indent - 3), self.height - 0.94 * self.size
            pen.write(canvas, x, y, marker, pen.look.body, self.size, align=align)
        self.inner.drawOn(canvas, 0 if margin.on_the_right else margin.indent, 0)


def markdown(pen: Pen, source: str, width: float, size: float) -> list[Flowable]:
    if picture_id := only_picture_in(source):
        return [picture(pen, picture_id, width, _LONE_PICTURE_EMS * size, size)]
    found: list[Flowable] = []
    before: Passage | None = None
    for passage in read_markdown(source):
        if before is not None:
            gap: Flowable = Spacer(0, 1 if passage.marker and before.depth else 0.45 * size)
            if passage.quotation and passage.quotation == before.quotation:
                bar = _Margin(quoted=True, on_the_right=_starts_on_the_right(passage))
                gap = _Indented(pen, gap, bar, size)
            found.append(gap)
        for part in _around_pictures(passage):
            found += _placed(pen, part, width, size)
        before = passage
    return found


def _around_pictures(passage: Passage) -> Iterator[Passage]:
    """A passage cut so that each picture stands alone. A table's pictures follow it."""
    if passage.rows:
        yield passage
        spans: Spans = [
            span for row in passage.rows for cell in row for span in cell if span.picture
        ]
    elif any(span.picture for span in passage.spans):
        spans = passage.spans
    else:
        yield passage
        return
    marker = passage.marker
    for is_picture, group in groupby(spans, lambda span: bool(span.picture)):
        run = list(group)
        parts = [[span] for span in run] if is_picture else [_trimmed(run)]
        for part in filter(None, parts):
            form = "paragraph" if is_picture else passage.form
            yield replace(passage, form=form, spans=part, rows=(), marker=marker)
            marker = None


def _trimmed(spans: list[Span]) -> list[Span]:
    """The spans without the line breaks that part them from a picture."""
    worded = [place for place, span in enumerate(spans) if span.text.strip()]
    return spans[worded[0] : worded[-1] + 1] if worded else []


def _placed(pen: Pen, passage: Passage, width: float, size: float) -> Iterator[Flowable]:
    if not (passage.depth or passage.quotation):
        yield from _drawn(pen, passage, width, size)
        return
    marker = passage.marker.text if passage.marker else ""
    bar = size if passage.quotation else 0
    indent = min(passage.depth * _STEP * size, max(size, width - _NARROWEST))
    if marker not in ("", BULLET):
        indent = max(indent, pen.measure(marker, pen.look.body, size) + 3)
    margin = _Margin(bar + indent, marker, bool(passage.quotation), _starts_on_the_right(passage))
    for inner in _drawn(pen, passage, width - margin.indent, size):
        yield _Indented(pen, inner, margin, size)


def _starts_on_the_right(passage: Passage) -> bool:
    return shaping.reads_from_the_right("".join([span.text for span in passage.spans]))


def _drawn(pen: Pen, passage: Passage, width: float, size: float) -> Iterator[Flowable]:
    match passage.form:
        case "heading":
            larger = size * {1: 1.45, 2: 1.25}.get(passage.level, 1.08)
            runs = pen.runs(passage.spans, pen.look.bold)
            yield heading(pen.text(runs, width, larger, pen.accent, START))
        case "table":
            yield from _tables(pen, passage, width, size - 0.5)
        case "rule":
            yield ornaments.pencil_lines(pen, "", 1, width, 4)
        case "paragraph" if passage.spans and passage.spans[0].picture:
            yield Spacer(0, 0.3 * size)
            yield picture(pen, passage.spans[0].picture, width, _PICTURE_EMS * size, size)
            yield Spacer(0, 0.3 * size)
        case _:
            yield pen.text(pen.runs(passage.spans), width, size, align=START)


def _tables(pen: Pen, passage: Passage, width: float, size: float) -> Iterator[Flowable]:
    """A Markdown table, cut into several if it has more columns than the width can hold."""
    cells: list[list[list[Run]]] = [[pen.runs(cell) for cell in row] for row in passage.rows]
    most = max(2, int(width / (3 * size)))
    for first in range(0, len(cells[0]), most):
        rows = [row[first : first + most] for row in cells]
        texts = [["".join([run.text for run in cell]) for cell in row] for row in rows]
        lengths = [list(map(len, column)) for column in zip(*texts, strict=True)]
        shares = [min(60, 4 + max(each) + fmean(each)) for each in lengths]
        yield table(pen, texts[0], rows[1:], shares, width, size)
