"""Draws the core's blocks: a sheet, a stat block, a rule or a note."""

from collections.abc import Sequence
from html import escape
from typing import Any

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QPixmap, QResizeEvent, QShowEvent, QTextCursor
from PySide6.QtWidgets import QTextBrowser

from gmdesk.core import blocks
from gmdesk.core.blocks import Block, Cell, Gauge, Stat
from gmdesk.core.pictures import Pictures
from gmdesk.core.rulebook.portraits import read_portrait
from gmdesk.core.text.markdown import Target
from gmdesk.core.text.names import name_key
from gmdesk.ui.look.gauges import gauge_picture
from gmdesk.ui.look.pictures import fitted_picture, portrait_image, size_of
from gmdesk.ui.look.theme import BODY_FONT, TITLE_FONT, USUAL_TEXT_SIZE, theme
from gmdesk.ui.widgets.basics import tip
from gmdesk.ui.widgets.markdown_html import CONTROL, MarkdownHtml, markdown_style

_GAUGE = "gauge"
_GAUGE_WIDTH, _CELL_GAUGE_WIDTH = 260, 70
_BESIDE_A_GAUGE = 135  # its label, the margins and a scroll bar
_ICON_SIDE, _PORTRAIT_SIDE = 48, 76
_PICTURE_STEP, _TALLEST_PICTURE = 50, 520
_SHORT = 4  # characters of a cell that is never broken


def _text(text: str) -> str:
    return escape(text).replace("\n", "<br>")


_LONGEST_TOTAL = 10  # longer bold text may wrap


class CardView(QTextBrowser):
    """Shows a card's blocks.

    It loads only the `pictures` given to it, and shows a link as its words.
    """

    def __init__(self, name: str, larger_by: int = 0) -> None:
        super().__init__()
        self.larger_by = larger_by
        self.setAccessibleName(name)
        self.setOpenLinks(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(6)
        self.blocks: Sequence[Block] = ()
        self.pictures = Pictures()
        self._picture_room = 0  # the width that pictures were fitted to; 0 if none was
        self._prose = MarkdownHtml(self.document(), theme().text_size)
        self._stale = False
        self._gauge_room = _GAUGE_WIDTH
        theme().changed.connect(self._restyle)
        self._restyle()

    def show_blocks(self, shown: Sequence[Block]) -> None:
        if list(shown) != list(self.blocks):
            same_subject = list(shown[:1]) == list(self.blocks[:1])
            self.blocks = shown
            self._draw(self.verticalScrollBar().value() if same_subject else 0)

    def show_heading(self, heading: str) -> None:
        """Scroll to the heading that has these words, or else to the first that holds them."""
        key = name_key(heading.rpartition("#")[2])
        holding = []
        block = self.document().begin()
        while key and block.isValid():
            if block.blockFormat().headingLevel() and key in name_key(block.text()):
                holding.append(block)
            block = block.next()
        if holding:
            best = min(holding, key=lambda each: name_key(each.text()) != key)
            # Coming back from the end leaves the heading at the top.
            self.moveCursor(QTextCursor.MoveOperation.End)
            self.setTextCursor(QTextCursor(best))

    def redraw(self) -> None:
        self._draw(self.verticalScrollBar().value())

    def href(self, _target: Target) -> str:
        """Where a link leads, as `scheme:value`. The scheme is its class in the style sheet."""
        return ""

    def html(self) -> str:
        size, self._picture_room = theme().text_size + self.larger_by, 0
        self._prose = MarkdownHtml(self.document(), size, self.href, self._fitted_picture)
        return "".join(map(self._html, self.blocks))

    def _restyle(self) -> None:
        self.document().setDefaultStyleSheet(self.style_sheet())
        self.redraw()

    def style_sheet(self) -> str:
        colors, size = theme().colors, theme().text_size
        return f"""{markdown_style()}
            p {{ margin-top: 0; margin-bottom: 7px; line-height: 108%; }}
            p.item {{ margin-bottom: 4px; }}
            h1, h2, h3, .title {{ font-family: "{TITLE_FONT}"; font-weight: 700; }}
            h1, h2, h3, h4 {{ margin-top: 8px; margin-bottom: 4px; }}
            h1 {{ font-size: x-large; }} h2, h3 {{ font-size: large; }}
            a {{ color: {colors.accent}; }}
            a.missing {{ color: {colors.warning}; }}
            a.roll {{ text-decoration: none; }}
            a.{CONTROL} {{ color: {colors.muted}; font-size: medium; }}
            a.{CONTROL} {{ font-family: "{BODY_FONT}"; font-weight: 400; }}
            b {{ font-weight: 600; }}
            table {{ margin-bottom: 9px; }}
            .title {{ font-size: {size + 11}px; }}
            .quiet, th {{ color: {colors.muted}; font-size: {size - 1}px; }}
            .heading {{ color: {colors.accent}; font-weight: 600; }}
            .figure {{ font-size: {size + 5}px; font-weight: 600; }}
            .stat {{ background-color: {colors.window}; }}
            th, .total {{ white-space: nowrap; }}
            th {{ font-weight: 600; text-align: left; padding: 3px 8px 3px 0; }}
            td {{ padding: 3px 8px 3px 0; }}
            td.stat {{ padding: 4px 2px; }}
            .ruled {{ border-top: 1px solid {colors.line}; }}
        """

    def _draw(self, scrolled: int) -> None:
        self._stale = not self.isVisible()
        if not self._stale:
            self._gauge_room = self._room_for_a_gauge()
            self.setHtml(self.html())
            self.verticalScrollBar().setValue(scrolled)

    def _room_for_a_gauge(self) -> int:
        """The width for a gauge: in tens, and as it would be at the usual text size."""
        width = self.width() * USUAL_TEXT_SIZE // theme().text_size - _BESIDE_A_GAUGE
        return max(_CELL_GAUGE_WIDTH, min(_GAUGE_WIDTH, width // 10 * 10))

    def _room_for_a_picture(self) -> int:
        """The room for a picture: in steps, so that resizing seldom draws it again."""
        return max(1, self.width() // _PICTURE_STEP - 1) * _PICTURE_STEP

    def _fitted_picture(self, picture_id: str) -> QImage | None:
        content = self.pictures.get(picture_id)
        if content is None:
            return None
        self._picture_room = self._room_for_a_picture()
        width = min(self._picture_room, size_of(content).width())
        return fitted_picture(content, width, _TALLEST_PICTURE, self.devicePixelRatioF())

    def _beside_portrait(self, title: blocks.PicturedTitle, words: str) -> str:
        portrait = read_portrait(title.picture, title.icon, self.pictures)
        if portrait is None:
            return words
        side = theme().scaled(_ICON_SIDE if portrait.is_icon else _PORTRAIT_SIDE)
        ratio, ink = self.devicePixelRatioF(), theme().colors.accent
        image = QImage(portrait_image(portrait, round(side * ratio), ink, 0.1))
        image.setDevicePixelRatio(ratio)
        shown = self._prose.image(f"portrait:{title.picture}/{title.icon}", image)
        return (
            f'<table cellspacing="0" style="margin-bottom: 2px"><tr><td width="{side}">{shown}</td>'
            f'<td valign="middle">{words}</td></tr></table>'
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        has_gauges = any(isinstance(block, Gauge | blocks.Columns) for block in self.blocks)
        gauges_differ = has_gauges and self._gauge_room != self._room_for_a_gauge()
        if gauges_differ or self._picture_room not in (0, self._room_for_a_picture()):
            self.redraw()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._stale:
            self._draw(0)

    def loadResource(self, _type: int, url: QUrl | str) -> Any:
        if QUrl(url).scheme() != _GAUGE:
            return self._prose.images.get(QUrl(url).toString(), QPixmap(1, 1))
        shape: Any
        shape, *numbers = QUrl(url).path().split("/")
        total, filled, apart, width = map(int, numbers)
        return self._picture(Gauge(shape, total, filled, last_apart=bool(apart)), width)

    def _picture(self, gauge: Gauge, width: int) -> QPixmap:
        look = theme()
        return gauge_picture(
            gauge, look.scaled(16), look.scaled(width), self.devicePixelRatioF(), look.scaled(30)
        )

    def _image(self, gauge: Gauge, width: int) -> str:
        size = self._picture(gauge, width).deviceIndependentSize()
        path = f"{gauge.shape}/{gauge.total}/{gauge.filled}/{int(gauge.last_apart)}/{width}"
        shown = f'width="{size.width():.0f}" height="{size.height():.0f}"'
        return f'<img src="{_GAUGE}:{path}" {shown} style="vertical-align: middle">'

    def _cell(self, cell: Cell) -> str:
        if isinstance(cell, Gauge):
            return self._image(cell, _CELL_GAUGE_WIDTH)
        if isinstance(cell, Stat):
            style = "total" if len(cell.value) <= _LONGEST_TOTAL else "name"
            return f'<b class="{style}" title="{escape(tip(cell.detail))}">{_text(cell.value)}</b>'
        words = self._prose.plain(cell)
        return f"<nobr>{words}</nobr>" if 0 < len(cell) <= _SHORT else words

    def _html(self, block: Block) -> str:
        match block:
            case blocks.Title(text, subtitle, badge):
                about = " · ".join(filter(None, [subtitle, badge]))
                under = (
                    f'<br><span class="quiet">{self._prose.plain(about)}</span>' if about else ""
                )
                words = f'<p><span class="title">{_text(text)}</span>{under}</p>'
                if isinstance(block, blocks.PicturedTitle):
                    return self._beside_portrait(block, words)
                return words
            case blocks.Heading(text):
                return f'<p class="heading" style="margin: 6px 0 3px 0">{_text(text)}</p>'
            case blocks.Text(text, lead, small):
                start = f"<b>{_text(lead)}.</b> " if lead else ""
                return f'<p class="{"quiet" if small else ""}">{start}{self._prose.plain(text)}</p>'
            case blocks.Markdown(source):
                return self._prose.markdown(source)
            case blocks.Stats(stats):
                cells = "".join(
                    f'<td class="stat" align="center" width="{100 / len(stats):.2f}%">'
                    f'<span class="quiet">{_text(stat.label)}</span><br>'
                    f'<span class="figure">{self._cell(stat)}</span></td>'
                    for stat in stats
                )
                shape = 'width="100%" cellspacing="3" style="margin-top: 3px"'
                return f"<table {shape}><tr>{cells}</tr></table>"
            case Gauge():
                figure, _, remark = block.text.partition(", ")
                lead = f'<b>{_text(block.label)}</b> <span class="quiet">{_text(figure)}</span>'
                return (
                    f'<table style="margin-bottom: 1px"><tr><td width="{theme().scaled(98)}">'
                    f"{lead}</td><td>{self._image(block, self._gauge_room)}</td>"
                    f'<td class="quiet" valign="middle">{_text(remark)}</td></tr></table>'
                )
            case blocks.Table():
                return self._table(block)
            case blocks.Columns(left, right):
                return "".join(map(self._html, left + right))
        return ""

    def _table(self, table: blocks.Table) -> str:
        shares = table.widths or (1,) * len(table.header)
        head = "".join(
            f'<th align="left" width="{100 * share / sum(shares):.0f}%">{_text(text)}</th>'
            for text, share in zip(table.header, shares, strict=False)
        )
        rows = "".join(
            "<tr>" + "".join(f'<td class="ruled">{self._cell(cell)}</td>' for cell in row) + "</tr>"
            for row in table.rows
        )
        style = "border-collapse: collapse; margin-top: 5px"
        return f'<table width="100%" style="{style}"><tr>{head}</tr>{rows}</table>'
