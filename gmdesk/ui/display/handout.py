"""A handout, set as large as the screen allows, on as many pages as it needs."""

from functools import partial
from html import escape

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, QUrl
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QImage,
    QPainter,
    QPalette,
    QPen,
    QTextDocument,
)

from gmdesk.campaign.players import Handout
from gmdesk.core.text.markup import only_picture_in
from gmdesk.ui.display.brush import CENTRE, font_of, plate, write
from gmdesk.ui.display.scene import unit_of
from gmdesk.ui.look.pictures import fitted_picture
from gmdesk.ui.look.theme import TITLE_FONT, theme
from gmdesk.ui.widgets.markdown_html import MarkdownHtml, markdown_style

_TEXT_SIZES = (7, 6, 5, 4.2, 3.6)  # in hundredths of the screen
_MOST_ON_A_PAGE = 3000  # characters; more is not tried at the larger sizes
_PICTURE_HEIGHT = 0.6  # of a page, at most


class HandoutSheet:
    """A handout, laid out in pages for a screen.

    A handout that is only a picture fills the screen, with no title.
    """

    def __init__(self, handout: Handout, screen: QRectF, ratio: float = 1) -> None:
        self._screen, self._pictures, self._ratio = screen, handout.pictures, ratio
        self._whole = self._fitted(only_picture_in(handout.text), screen.size())
        self._unit = unit = unit_of(screen)
        side = max(3 * unit, (screen.width() - 160 * unit) / 2)
        self._paper = screen.adjusted(side, 3 * unit, -side, -3 * unit)
        self._room = self._paper.adjusted(7 * unit, 4 * unit, -7 * unit, -6 * unit)
        self._document = document = QTextDocument()
        for size in _TEXT_SIZES[-1:] if len(handout.text) > _MOST_ON_A_PAGE else _TEXT_SIZES:
            document.setDefaultFont(font_of(size * unit))
            room = QSizeF(self._room.width() - 2 * unit, self._room.height() * _PICTURE_HEIGHT)
            html = MarkdownHtml(document, size * unit, picture=partial(self._fitted, room=room))
            body = html.markdown(handout.text) if self._whole is None else ""
            for address, image in html.images.items():
                document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(address), image)
            document.setDefaultStyleSheet(_style(size * unit))
            document.setHtml(f'<p class="title">{escape(handout.title)}</p>{body}')
            document.setPageSize(self._room.size())
            if document.pageCount() == 1:
                break
        self.pages = document.pageCount()

    def _fitted(self, picture_id: str, room: QSizeF) -> QImage | None:
        if picture_id not in self._pictures:
            return None
        content = self._pictures[picture_id]
        return fitted_picture(content, int(room.width()), int(room.height()), self._ratio)

    def paint(self, painter: QPainter, page: int) -> None:
        if self._whole is not None:
            self._paint_whole(painter, self._whole)
            return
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

    def _paint_whole(self, painter: QPainter, picture: QImage) -> None:
        box = QRectF(QPointF(), picture.deviceIndependentSize())
        box.moveCenter(self._screen.center())
        painter.fillRect(self._screen, Qt.GlobalColor.black)
        painter.fillRect(box, Qt.GlobalColor.white)  # behind ink that was drawn on no ground
        painter.drawImage(box, picture)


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
