"""A handout, set as large as the screen allows, on as many pages as it needs."""

from html import escape

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QAbstractTextDocumentLayout, QPainter, QPalette, QPen, QTextDocument

from gmdesk.campaign.players import Handout
from gmdesk.ui.display.brush import CENTRE, font_of, plate, write
from gmdesk.ui.display.scene import unit_of
from gmdesk.ui.look.theme import TITLE_FONT, theme
from gmdesk.ui.widgets.markdown_html import MarkdownHtml, markdown_style

_TEXT_SIZES = (7, 6, 5, 4.2, 3.6)  # in hundredths of the screen
_MOST_ON_A_PAGE = 3000  # characters; more is not tried at the larger sizes


class HandoutSheet:
    def __init__(self, handout: Handout, screen: QRectF) -> None:
        self._screen = screen
        self._unit = unit = unit_of(screen)
        side = max(3 * unit, (screen.width() - 160 * unit) / 2)
        self._paper = screen.adjusted(side, 3 * unit, -side, -3 * unit)
        self._room = self._paper.adjusted(7 * unit, 4 * unit, -7 * unit, -6 * unit)
        self._document = document = QTextDocument()
        for size in _TEXT_SIZES[-1:] if len(handout.text) > _MOST_ON_A_PAGE else _TEXT_SIZES:
            document.setDefaultFont(font_of(size * unit))
            body = MarkdownHtml(document, size * unit).markdown(handout.text)
            document.setDefaultStyleSheet(_style(size * unit))
            document.setHtml(f'<p class="title">{escape(handout.title)}</p>{body}')
            document.setPageSize(self._room.size())
            if document.pageCount() == 1:
                break
        self.pages = document.pageCount()

    def paint(self, painter: QPainter, page: int) -> None:
        color, room, unit = theme().color, self._room, self._unit
        painter.fillRect(self._screen, color("sidebar"))
        plate(painter, self._paper, 2 * unit, color("surface"), QPen(color("edge")))
        spare = 0.0
        if self.pages > 1:
            foot = QRectF(room.bottomLeft(), QSizeF(room.width(), 6 * unit))
            number = f"{page + 1} of {self.pages}"
            write(painter, foot, number, 2.6 * unit, color("muted"), align=CENTRE)
        else:
            last = self._document.documentLayout().blockBoundingRect(self._document.lastBlock())
            spare = max(0, room.height() - last.bottom())
        shown = QRectF(0, page * room.height(), room.width(), room.height())
        context = QAbstractTextDocumentLayout.PaintContext()
        palette = QPalette()
        palette.setColor(QPalette.ColorRole.Text, color("ink"))
        context.palette, context.clip = palette, shown  # type: ignore[attr-defined]
        painter.save()
        painter.translate(room.left(), room.top() - shown.top() + spare / 2.4)
        painter.setClipRect(shown)
        self._document.documentLayout().draw(painter, context)
        painter.restore()


def _style(size: float) -> str:
    colors, gap = theme().colors, round(size * 0.6)
    return f"""{markdown_style()}
        p, table {{ margin-top: 0; margin-bottom: {gap}px; }}
        h1, h2, h3, h4, .title {{ font-family: "{TITLE_FONT}"; font-weight: 700; }}
        .title {{ font-size: {round(size * 1.7)}px; color: {colors.accent}; }}
        h1, h2, h3 {{ font-size: large; }}
        p.item {{ margin-bottom: {gap // 2}px; }}
        table.aloud {{ margin-top: {gap}px; }}
        td.aloud {{ padding: {gap}px; font-style: italic; }}
        th, td {{ padding-right: {2 * gap}px; }}
    """
