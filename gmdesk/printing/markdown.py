"""A note's Markdown on paper. HTML stays text, and an image is named, never loaded."""

from collections.abc import Iterator
from statistics import fmean

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Spacer

from gmdesk.campaign.notes import LINK
from gmdesk.printing import ornaments
from gmdesk.printing.flow import Stack, heading
from gmdesk.printing.pen import LEADING, RIGHT, Pen, Run
from gmdesk.printing.tables import table

_PARSER = MarkdownIt("js-default")
_LINKS = ("link", "image")
_DEEPEST = 50  # the parser drops what is nested much deeper, so such a note prints as typed
_NARROWEST = 110  # deeper nesting is no longer indented


class _Indented(Flowable):
    """A list's item beside its bullet or number, or with no marker, a quotation beside a bar."""

    def __init__(self, pen: Pen, inner: Flowable, indent: float, marker: str | None, size: float):
        super().__init__()
        self.pen, self.inner, self.indent, self.marker, self.size = pen, inner, indent, marker, size

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        self.width, self.height = width, self.inner.wrap(width - self.indent, height)[1]
        return self.width, self.height

    def split(self, width: float, height: float) -> list[Flowable]:
        markers = (self.marker, None if self.marker is None else "")
        return [
            _Indented(self.pen, part, self.indent, marker, self.size)
            for part, marker in zip(self.inner.split(width, height), markers, strict=False)
        ]

    def draw(self) -> None:
        canvas: Canvas = self.canv
        if self.marker is None:
            canvas.setStrokeColor(self.pen.accent)
            canvas.setLineWidth(1.6)
            canvas.line(2, 0, 2, self.height)
        else:
            x, y = self.indent - 3, self.height - self.size
            self.pen.write(canvas, x, y, self.marker, self.pen.look.body, self.size, align=RIGHT)
        self.inner.drawOn(canvas, self.indent, 0)


def markdown(pen: Pen, source: str, width: float, size: float) -> list[Flowable]:
    tokens = _PARSER.parse(source)
    if any(each.level > _DEEPEST for token in tokens for each in (token, *(token.children or ()))):
        return [pen.text([Run(source, pen.look.body)], width, size)]
    return _children(pen, SyntaxTreeNode(tokens), width, size, 0.45 * size)


def _children(
    pen: Pen, parent: SyntaxTreeNode, width: float, size: float, gap: float
) -> list[Flowable]:
    blocks = ((Spacer(0, gap), *_block(pen, node, width, size)) for node in parent.children)
    return [each for block in blocks for each in block][1:]


def _block(pen: Pen, node: SyntaxTreeNode, width: float, size: float) -> Iterator[Flowable]:
    look = pen.look
    match node.type:
        case "heading":
            larger = size * {"h1": 1.45, "h2": 1.25}.get(node.tag, 1.08)
            yield heading(pen.text(list(_runs(pen, node, look.bold)), width, larger, pen.accent))
        case "bullet_list" | "ordered_list":
            first = int(node.attrs.get("start", 1))
            for number, item in enumerate(node.children, first):
                marker = f"{number}." if node.type == "ordered_list" else "\N{BULLET}"
                yield from _indented(pen, item, marker, width, size)
        case "blockquote":
            yield from _indented(pen, node, None, width, size)
        case "table":
            yield from _tables(pen, node, width, size - 0.5)
        case "hr":
            yield ornaments.pencil_lines(pen, "", 1, width, 4)
        case "fence" | "code_block":
            yield pen.text([Run(node.content.rstrip(), look.body)], width, size)
        case _:
            yield pen.text(list(_runs(pen, node, look.body)), width, size)


def _tables(pen: Pen, node: SyntaxTreeNode, width: float, size: float) -> Iterator[Flowable]:
    """One, unless it has more columns than the width can hold."""
    cells = [
        [list(_runs(pen, cell, pen.look.body)) for cell in row.children]
        for part in node.children
        for row in part.children
    ]
    most = max(2, int(width / (3 * size)))
    for first in range(0, len(cells[0]), most):
        rows = [row[first : first + most] for row in cells]
        texts = [["".join(run.text for run in cell) for cell in row] for row in rows]
        lengths = [list(map(len, column)) for column in zip(*texts, strict=True)]
        shares = [min(60, 4 + max(each) + fmean(each)) for each in lengths]
        yield table(pen, texts[0], rows[1:], shares, width, size)


def _indented(
    pen: Pen, node: SyntaxTreeNode, marker: str | None, width: float, size: float
) -> Iterator[Flowable]:
    indent = max(size, pen.measure(marker or "", pen.look.body, size) + 5)
    if width < _NARROWEST:
        yield from _children(pen, node, width, size, 1)
        return
    inside = _children(pen, node, width - indent, size, 1 if marker else 0.45 * size)
    inner = Stack(width - indent, inside or [Spacer(0, size * LEADING)])
    yield _Indented(pen, inner, indent, marker, size)


def _runs(pen: Pen, node: SyntaxTreeNode, font: str, struck: bool = False) -> Iterator[Run]:
    font = {"strong": pen.look.bold, "em": pen.look.italic}.get(node.type, font)
    struck = struck or node.type == "s"
    if node.type == "text":
        # Every other part is the name in a [[link]].
        for index, part in enumerate(LINK.split(node.content)):
            yield Run(part, pen.look.bold if index % 2 else font, struck)
    elif node.type in ("code_inline", "softbreak", "hardbreak"):
        yield Run(node.content if node.type == "code_inline" else "\n", font, struck)
    for child in node.children:
        yield from _runs(pen, child, font, struck)
    address = node.attrs.get("href") or node.attrs.get("src") if node.type in _LINKS else ""
    if address and node.markup != "autolink":
        yield Run(f" ({_PARSER.normalizeLinkText(str(address))})", font)
