"""The GM's Markdown as the HTML that Qt draws, in the window and on the players' display.

A list is set as hanging paragraphs. Qt's own lists renumber their items, and take quadratic time.
"""

import re
from collections.abc import Callable, Sequence
from functools import cache
from html import escape
from itertools import groupby
from operator import attrgetter

from PySide6.QtGui import QImage, QTextDocument

from gmdesk.core.text.markdown import (
    BULLET,
    LOST_PICTURE,
    Passage,
    Span,
    Spans,
    Target,
    as_line,
    read_markdown,
    read_plain,
)
from gmdesk.ui.look.theme import theme

CONTROL = "control"  # the scheme of a link that is one of the window's own controls
_STEP = 1.8  # of indentation, in ems: room for "88."
_NARROW_MARKER = 3  # characters that fit one step
_DEEPEST = 12  # deeper nesting is no longer indented
_MOST_CELLS = 5_000  # in one text's tables and boxes; Qt is slow at more, so the rest are lines
_CELLS_OF_A_BOX = 10  # what a quotation's box costs
_MOST_BREAKS = 200  # in one of Qt's paragraphs, which it lays out in quadratic time
_ENDLESS_WORD = re.compile(r"\S{500}")  # gets places to break, for the same reason
_TAGS = {"bold": "b", "italic": "i", "struck": "s", "code": "code"}


class MarkdownHtml:
    """Writes texts for one document. Every word is escaped, so none is markup and none loads."""

    def __init__(
        self,
        document: QTextDocument,
        text_size: float,
        href: Callable[[Target], str] = lambda _: "",
        picture: Callable[[str], QImage | None] = lambda _: None,
    ) -> None:
        """`href` says where a link leads, if anywhere. `picture` draws the picture of an id."""
        self.images: dict[str, QImage] = {}  # that the document must be given, by their addresses
        self._picture = cache(picture)
        self._href = href
        self._step = round(_STEP * text_size)
        self._cells_left = _MOST_CELLS
        option = document.defaultTextOption()
        if option.tabStopDistance() != self._step:
            option.setTabStopDistance(self._step)
            document.setDefaultTextOption(option)

    def plain(self, text: str) -> str:
        """A text whose only marks are links and secrets."""
        return self._spans(read_plain(text))

    def markdown(self, source: str) -> str:
        return "".join(
            self._quotation(list(passages)) if quotation else "".join(map(self._passage, passages))
            for quotation, passages in groupby(read_markdown(source), attrgetter("quotation"))
        )

    def image(self, address: str, image: QImage) -> str:
        self.images[address] = image
        size = image.deviceIndependentSize()
        return f'<img src="{address}" width="{size.width():.0f}" height="{size.height():.0f}">'

    def _affords(self, cells: int) -> bool:
        if cells > self._cells_left:
            return False
        self._cells_left -= cells
        return True

    def _quotation(self, passages: Sequence[Passage]) -> str:
        """A quotation is what the GM reads aloud, so it gets a box."""
        inside = "".join(map(self._passage, passages))
        if not self._affords(_CELLS_OF_A_BOX):
            return f"<blockquote>{inside}</blockquote>"
        return (
            '<table class="aloud" width="100%" cellspacing="0"><tr><td class="bar" width="3"></td>'
            f'<td class="aloud">{inside}</td></tr></table>'
        )

    def _passage(self, passage: Passage) -> str:
        if passage.form == "rule":
            return "<hr>"
        if passage.form == "table":
            return self._table(passage)
        tag = {"heading": f"h{passage.level}", "code": "pre"}.get(passage.form, "p")
        words = self._spans(passage.spans)
        if tag == "p" and not passage.depth and any(span.picture for span in passage.spans):
            return (
                f'<p style="line-height: 100%">{words}</p>'  # more would be a share of its height
            )
        if passage.depth:
            return self._item(tag, passage, words)
        lines = words.split("<br>")
        starts = range(0, len(lines), _MOST_BREAKS)
        return "".join(f"<{tag}>{'<br>'.join(lines[n : n + _MOST_BREAKS])}</{tag}>" for n in starts)

    def _item(self, tag: str, passage: Passage, words: str) -> str:
        """A passage in a list, with any bullet or number hanging before it."""
        left, hang, lead = min(passage.depth, _DEEPEST) * self._step, 0, ""
        if marker := passage.marker:
            hang = self._step
            before = "\N{EN SPACE}" if marker.text == BULLET else ""
            after = "\t" if len(marker.text) <= _NARROW_MARKER else " "
            lead = f"{before}{self._span(marker)}{after}"
        style = f"margin-left:{left}px;text-indent:{-hang}px;white-space:pre-wrap"
        return f'<{tag} class="item" style="{style}">{lead}{words}</{tag}>'

    def _table(self, table: Passage) -> str:
        if not self._affords(len(table.rows) * len(table.aligns)):
            return "".join([f'<p class="item">{self._spans(as_line(r))}</p>' for r in table.rows])

        def row(tag: str, cells: Sequence[Spans]) -> str:
            return "".join(
                f'<{tag} align="{align or "left"}">{self._spans(cell)}</{tag}>'
                for cell, align in zip(cells, table.aligns, strict=True)
            )

        header, *body = table.rows
        rows = [row("th", header), *(row("td", cells) for cells in body)]
        return f"<table><tr>{'</tr><tr>'.join(rows)}</tr></table>"

    def _spans(self, spans: Spans) -> str:
        return "".join(map(self._span, spans))

    def _span(self, span: Span) -> str:
        if span.picture and (image := self._picture(span.picture)) is not None:
            return self.image(f"picture:{span.picture}/{image.width()}", image)
        words = LOST_PICTURE if span.picture else span.text
        text = _ENDLESS_WORD.sub("\\g<0>\N{ZERO WIDTH SPACE}", words)
        html = escape(text).replace("\n", "<br>")
        for style in span.styles & _TAGS.keys():
            html = f"<{_TAGS[style]}>{html}</{_TAGS[style]}>"
        href = self._href(span.target) if span.target else ""
        if href.startswith(CONTROL) and "quiet" in span.styles:
            return ""  # its address, which the GM did not type
        if href:
            html = f'<a class="{href.partition(":")[0]}" href="{href}">{html}</a>'
        if classes := span.styles - _TAGS.keys():
            html = f'<span class="{" ".join(sorted(classes))}">{html}</span>'
        return html


def markdown_style() -> str:
    """The style sheet for what `MarkdownHtml` writes, apart from sizes."""
    colors = theme().colors
    return f"""
        pre {{ white-space: pre-wrap; }}
        blockquote {{ margin-left: 16px; }}
        .quiet {{ color: {colors.muted}; }}
        .secret {{ background-color: {colors.danger_tint}; }}
        .tag {{ color: {colors.danger}; font-weight: 600; }}
        table.aloud {{ margin-top: 6px; }}
        td.aloud {{ background-color: {colors.window}; padding: 9px 12px; }}
        td.bar {{ background-color: {colors.accent}; padding: 0; font-size: 1px; }}
    """
