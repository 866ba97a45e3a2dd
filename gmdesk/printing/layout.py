"""Lays sections and decks out as pages."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, pairwise
from math import ceil

from msgspec.structs import replace
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Spacer

from gmdesk.core.blocks import Block, Heading, Lines, Markdown, Title
from gmdesk.printing import ornaments
from gmdesk.printing.blocks import Drawer
from gmdesk.printing.flow import Sketch, Stack, pour, scaled
from gmdesk.printing.fonts import printable
from gmdesk.printing.parts import Deck, Document, Piece, Section
from gmdesk.printing.pen import GREY, RIGHT, Pen, Run

MARGIN = 36
_FOOT_SIZE, _FOOT_GAP, _FOOT_DROP = 6.5, 5, 7
_COLUMN_GAP, _CARD_INSET = 14, 8
_CARDS = 2, 4  # across and down a page
_CARD_SCALES = 1, 0.72
_SHRINK = 0.96
_MOST_ON_A_PAGE = 30_000  # characters of Markdown; more is not tried on one page


@dataclass
class LaidPage:
    """One laid-out page: its flowables, by their bottom left corners."""

    foot: Stack
    framed: bool = False
    placed: list[tuple[Flowable, float, float]] = field(default_factory=list)
    work: int = 0  # how many of the document's sections and cards it finishes


class Layout:
    def __init__(self, document: Document, size: tuple[float, float]) -> None:
        self.document, self.size = document, size
        self.pen = Pen(document.look, document.pictures)
        self.width = size[0] - 2 * MARGIN
        self.top = size[1] - MARGIN

    def pages(self, part: Section | Deck) -> Iterator[LaidPage]:
        return self._section(part) if isinstance(part, Section) else self._deck(part)

    def draw(self, canvas: Canvas, page: LaidPage, number: int) -> None:
        if page.framed:
            ornaments.border(self.pen, canvas, *self.size)
        for flowable, x, y in page.placed:
            flowable.drawOn(canvas, x, y)
        base = MARGIN - _FOOT_DROP
        page.foot.drawOn(canvas, MARGIN, base)
        right, font = MARGIN + self.width, self.pen.look.bold
        self.pen.write(canvas, right, base + 2, str(number), font, _FOOT_SIZE + 1, GREY, RIGHT)

    def _foot(self, words: Sequence[str], house_rules: bool) -> tuple[Stack, float]:
        """The page's foot, and the height left above it."""
        look, width = self.pen.look, self.width - 30
        runs = [Run(printable(" \N{MIDDLE DOT} ".join(words)), look.body)]
        if house_rules and self.document.house_rules:
            rules = " ".join(self.document.house_rules)
            runs[:0] = [Run("House rules: ", look.bold), Run(f"{rules}\n", look.body)]
        foot = Stack(width, [self.pen.text(runs, width, _FOOT_SIZE + self.pen.engraved, GREY)])
        return foot, self.top - (MARGIN - _FOOT_DROP + foot.height + _FOOT_GAP)

    def _section(self, section: Section) -> Iterator[LaidPage]:
        foot, height = self._foot((self.document.campaign, section.name), section.house_rules)
        drawer = Drawer(self.pen, self.pen.look.size + section.larger, self.document.game)
        count, pieces = section.columns, section.pieces
        across = Stack(self.width)
        if count > 1:
            across, pieces = Stack(self.width, drawer.flowables(pieces[:1], self.width)), pieces[1:]
        drop = across.height + (drawer.gap if count > 1 else 0)
        width = (self.width - _COLUMN_GAP * (count - 1)) / count
        frames = _fitted(drawer, pieces, width, height - drop, count, section.scales)
        frames = frames or list(pour(drawer.flowables(pieces, width), width, height - drop))
        for first in range(0, max(1, len(frames)), count):
            page = LaidPage(foot, section.framed, work=first == 0)
            page.placed.append((across, MARGIN, self.top - across.height))
            for index, frame in enumerate(frames[first : first + count]):
                left = MARGIN + index * (width + _COLUMN_GAP)
                page.placed.append((frame, left, self.top - drop - frame.height))
            yield page

    def _deck(self, deck: Deck) -> Iterator[LaidPage]:
        foot, room = self._foot((self.document.campaign, deck.name), house_rules=True)
        across, down = _CARDS
        width, height = self.width / across, room / down
        inside = width - 2 * _CARD_INSET, height - 2 * _CARD_INSET
        faces = (
            (face, index == 0)
            for entry in deck.entries
            for index, face in enumerate(self._card(deck.card(entry), *inside))
        )
        cut_lines = Sketch(width, height, lambda canvas: _cut_lines(canvas, width, height))
        while batch := list(islice(faces, across * down)):
            page = LaidPage(foot, work=sum(is_first for _, is_first in batch))
            for index, (face, _) in enumerate(batch):
                left, top = MARGIN + index % across * width, self.top - index // across * height
                page.placed.append((cut_lines, left, top - height))
                page.placed.append((face, left + _CARD_INSET, top - _CARD_INSET - face.height))
            yield page

    def _card(self, blocks: Sequence[Block], width: float, height: float) -> list[Flowable]:
        """One face, or as many as it takes, each under the card's title."""
        drawer = Drawer(self.pen, self.pen.look.size).for_cards()
        if fitted := _fitted(drawer, [*blocks, Lines(0)], width, height, 1, _CARD_SCALES):
            return fitted
        title, *body = blocks
        assert isinstance(title, Title)
        first = Stack(width, drawer.flowables([title], width))
        if first.height > height / 2:
            return list(pour(drawer.flowables(blocks, width), width, height))
        later = Stack(width, drawer.flowables([replace(title, badge="continued")], width))
        room = height - max(first.height, later.height)
        frames = pour(drawer.flowables(body, width), width, room)
        return [Stack(width, [later if n else first, frame]) for n, frame in enumerate(frames)]


def _fitted(
    drawer: Drawer,
    pieces: Sequence[Piece],
    width: float,
    height: float,
    count: int,
    scales: tuple[float, float],
) -> list[Flowable]:
    """Pour pieces into at most `count` frames, as large as they can be. Empty if none will do."""
    if sum(len(each.source) for each in pieces if isinstance(each, Markdown)) > _MOST_ON_A_PAGE:
        return []
    scale, smallest = scales
    while scale >= smallest:
        wide, high = width / scale, height / scale
        flowables = drawer.flowables(pieces, wide) if count == 1 else _whole(drawer, pieces, wide)
        needed = Stack(wide, flowables).height / (high * count)
        depths: Sequence[float]
        if count > 1:  # several columns end as evenly as they can
            depths = range(ceil(high * needed), int(high), 8)
        else:
            depths = [high] if needed <= 1 else []
        for depth in depths:
            if len(frames := list(pour(flowables, wide, depth))) <= count:
                return [scaled(frame, wide, frame.height, scale) for frame in frames]
        # Shrinking gains at most its square: the lines grow longer, and there are more of them.
        scale *= min(_SHRINK, needed**-0.5)
    return []


def _whole(drawer: Drawer, pieces: Sequence[Piece], width: float) -> list[Flowable]:
    """Each heading with all that is under it, as something that cannot break."""
    starts = [n for n, piece in enumerate(pieces) if n == 0 or isinstance(piece, Heading)]
    found: list[Flowable] = []
    for start, end in pairwise([*starts, len(pieces)]):
        stack = Stack(width, drawer.flowables(pieces[start:end], width))
        found += [Spacer(0, drawer.gap), scaled(stack, width, stack.height, 1)]
    return found[1:]


def _cut_lines(canvas: Canvas, width: float, height: float) -> None:
    """Draw the dashes around a card, all the same way, so that a shared edge stays dashed."""
    canvas.setStrokeColor(GREY)
    canvas.setLineWidth(0.4)
    canvas.setDash([3, 3])
    canvas.grid([0, width], [0, height])
