"""Draws `core.blocks` as flowables."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import assert_never

from msgspec import structs
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Spacer

from gmdesk.core.blocks import (
    Columns,
    Gauge,
    Heading,
    Lines,
    Markdown,
    Stat,
    Stats,
    Table,
    Text,
    Title,
)
from gmdesk.core.text.markdown import read_plain, words_of
from gmdesk.printing import ornaments, shapes
from gmdesk.printing.board import figure, tile
from gmdesk.printing.flow import Filler, Sketch, Stack
from gmdesk.printing.markdown import markdown
from gmdesk.printing.parts import MapFigure, PaperTokens, Piece, Tile
from gmdesk.printing.pen import CENTRE, GREY, Pen, Run
from gmdesk.printing.tables import table
from gmdesk.printing.tokens import paper_tokens

_PITCH = 17  # of lines for a pencil
_GUTTER, _INSET = 12, 7
_TALLEST_COLUMNS = 330  # taller ones go one under the other, where they can break across pages


@dataclass(frozen=True)
class Drawer:
    pen: Pen
    size: float  # of body text
    game: str = ""  # named beside a page's title; with none, everything is set tight, for a card
    gap: float = 9

    def flowables(self, pieces: Iterable[Piece], width: float) -> list[Flowable]:
        found: list[Flowable] = []
        before: Piece | None = None
        for piece in pieces:
            found += [Spacer(0, self._gap(before, piece)), *self._drawn(piece, width)]
            before = piece
        return found[1:]

    def for_cards(self) -> "Drawer":
        return Drawer(self.pen, 0.85 * self.pen.look.size, gap=3.5)

    def _gap(self, before: Piece | None, piece: Piece) -> float:
        if isinstance(before, Heading) or isinstance(piece, Lines):
            return min(3, self.gap)
        if isinstance(before, Text) and isinstance(piece, Text):
            return 1 if piece.small else min(3, self.gap)
        return self.gap

    def _drawn(self, piece: Piece, width: float) -> list[Flowable]:
        pen = self.pen
        match piece:
            case Title():
                title = structs.replace(piece, subtitle=words_of(read_plain(piece.subtitle)))
                return [ornaments.title(pen, title, width, self.game)]
            case Heading():
                return [ornaments.section_heading(pen, piece.text, width)]
            case Text():
                lead = [Run(f"{piece.lead}: ", pen.look.bold)] if piece.lead else []
                runs = [*lead, *pen.plain_runs(piece.text)]
                return [pen.text(runs, width, self.size * (0.9 if piece.small else 1))]
            case Markdown():
                return markdown(pen, piece.source, width, self.size)
            case Stats():
                return [self._stats(piece, width)] if piece.stats else []
            case Gauge():
                return [self._gauge(piece, width)]
            case Table():
                return [table(pen, piece.header, piece.rows, piece.widths, width, self.size)]
            case Lines():

                def lines(room: float) -> Flowable:
                    count = piece.count or int(room // _PITCH)
                    return ornaments.pencil_lines(pen, piece.label, count, width, _PITCH)

                return [lines(0) if piece.count else Filler(lines)]
            case Columns():
                return self._columns(piece, width)
            case MapFigure():
                return [figure(pen, piece, width)]
            case Tile():
                return [tile(pen, piece, width)]
            case PaperTokens():
                return list(paper_tokens(pen, piece, width))
        assert_never(piece)

    def _gauge(self, gauge: Gauge, width: float) -> Flowable:
        pen, look = self.pen, self.pen.look
        mark = (15 if gauge.counts_up else 17) if self.game else 8
        label = pen.measure(gauge.label, look.bold, self.size) + 6 if gauge.label else 0
        note = pen.measure(gauge.text, look.body, self.size) + 6 if gauge.text else 0
        if not self.game:
            label = max(label, 4.2 * self.size)
        marks = Stack(width - label - note, [shapes.marks(pen, gauge, width - label - note, mark)])
        height = max(marks.height, self.size)

        def paint(canvas: Canvas) -> None:
            baseline = height - mark / 2 - 0.3 * self.size
            pen.write(canvas, 0, baseline, gauge.label, look.bold, self.size)
            marks.hang(canvas, label, height)
            pen.write(canvas, width - note + 6, baseline, gauge.text, look.body, self.size, GREY)

        return Sketch(width, height, paint)

    def _stats(self, block: Stats, width: float) -> Flowable:
        each = width / len(block.stats)
        stacks = [self._stat(stat, each) for stat in block.stats]
        height = max(stack.height for stack in stacks)

        def paint(canvas: Canvas) -> None:
            if not any(stat.emblem for stat in block.stats):
                canvas.setFillColor(self.pen.tint)
                canvas.rect(0, 0, width, height, stroke=0, fill=1)
            for index, stack in enumerate(stacks):
                stack.hang(canvas, index * each, height)

        return Sketch(width, height, paint)

    def _stat(self, stat: Stat, width: float) -> Stack:
        pen, look = self.pen, self.pen.look
        side = min(width - 8, 62 if stat.emblem == "die" else 50) if stat.emblem else 15
        size = pen.fitted(
            stat.value, look.names, *(0.46 * side, 0.68 * side) if stat.emblem else (13, width - 4)
        )
        font = pen.display(stat.label, look.headings)
        label_size = pen.fitted(
            stat.label, font, self.size + (0 if stat.emblem else -1.5), width - 2
        )
        if stat.emblem == "die":
            label_size += 3

        def paint(canvas: Canvas) -> None:
            if stat.emblem:
                shapes.emblem(pen, canvas, stat.emblem, (width - side) / 2, 0, side)
            baseline = side / 2 - (0.29 if pen.engraved else 0.39) * size
            pen.write(canvas, width / 2, baseline, stat.value, look.names, size, align=CENTRE)

        parts = [
            pen.text([Run(stat.label, font)], width, label_size, pen.accent, CENTRE),
            Spacer(0, 0.07 * side),
            Sketch(width, side, paint),
            Spacer(0, 2),
        ]
        if stat.emblem and stat.detail:
            detail = re.sub(r"(?<!,) ", "\N{NO-BREAK SPACE}", stat.detail)  # breaks at its commas
            parts.append(pen.text([Run(detail, look.body)], width, 0.76 * self.size, GREY, CENTRE))
        return Stack(width, parts)

    def _columns(self, block: Columns, width: float) -> list[Flowable]:
        inset = _INSET * block.boxed
        left = (width - _GUTTER) * block.share
        spans = ((0, left), (left + _GUTTER, width - _GUTTER - left))
        are_cards = any(isinstance(each, Title) for each in block.left)
        inner = self.for_cards() if are_cards else replace(self, gap=min(5, self.gap))
        sides = [
            Stack(span - 2 * inset, inner.flowables(blocks, span - 2 * inset))
            for blocks, (_, span) in zip((block.left, block.right), spans, strict=True)
        ]
        height = max(side.height for side in sides) + 2 * inset
        if height > _TALLEST_COLUMNS:
            return (inner if are_cards else self).flowables((*block.left, *block.right), width)

        def paint(canvas: Canvas) -> None:
            for side, (x, span) in zip(sides, spans, strict=True):
                if block.boxed and side.items:
                    ornaments.frame(self.pen, canvas, x, span, height)
                side.hang(canvas, x + inset, height - inset)

        return [Sketch(width, height, paint)]
