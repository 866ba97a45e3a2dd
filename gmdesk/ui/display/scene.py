"""Draws the players' view: a band that says whose turn it is, the order, the grid and the news."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from gmdesk.campaign.maps.board import Board
from gmdesk.campaign.players import PlayersView
from gmdesk.ui.display.brush import BRIGHT, CENTRE, DIM, GOLD, width_of, write
from gmdesk.ui.display.cards import paint_cards
from gmdesk.ui.grid.drawing import Lens, extent, paint_board
from gmdesk.ui.look.theme import theme

_BAND, _NEWS, _MARGIN = 16, 7, 1.6  # in hundredths of the screen
_LEAST_SQUARE = 3.4
_CROP_STEP = 5
_FEW = 10  # figures that fit in one column beside a grid


def unit_of(screen: QRectF) -> float:
    """A hundredth of a 16:9 screen's height, and about as much on any other shape."""
    return min(screen.height(), screen.width() * 0.8) / 100


def paint_view(painter: QPainter, view: PlayersView, screen: QRectF) -> None:
    unit, look = unit_of(screen), theme()
    painter.fillRect(screen, look.color("window"))
    band = QRectF(0, 0, screen.width(), _BAND * unit)
    _paint_band(painter, view, band, unit)
    margin = _MARGIN * unit
    room = screen.adjusted(margin, band.height() + margin, -margin, -margin)
    if view.fighting:
        foot = QRectF(0, screen.height() - _NEWS * unit, screen.width(), _NEWS * unit)
        _paint_news(painter, view.news, foot, unit)
        room.setBottom(foot.top() - margin)
    if view.board is not None:
        area, part = QRectF(room), framed(view.board, room, unit)
        shape = part.width() / part.height()
        share = 0.68 if len(view.figures) <= _FEW else 0.55
        if room.width() > room.height():
            area.setWidth(min(room.width() * share, room.height() * shape))
            room.setLeft(area.right() + margin)
        else:
            area.setHeight(min(room.height() * share, room.width() / shape))
            room.setTop(area.bottom() + margin)
        lens = Lens.fitting(part, area)
        painter.save()
        shown = lens.box(part.x(), part.y(), part.width(), part.height())
        painter.setClipRect(shown.adjusted(-2, -2, 2, 2))
        paint_board(painter, view.board, lens)
        painter.restore()
    paint_cards(painter, view, room, unit)


def framed(board: Board, room: QRectF, unit: float) -> QRectF:
    """The whole grid if it can be read, or else the part in use, which moves five at a time."""
    whole = extent(board.grid)
    if not board.tokens or Lens.fitting(whole, room).side >= _LEAST_SQUARE * unit:
        return whole

    def span(places: list[int]) -> tuple[int, int]:
        first, last = (min(places) - 2) // _CROP_STEP, (max(places) + 2) // _CROP_STEP
        return first * _CROP_STEP, (last + 1 - first) * _CROP_STEP

    left, across = span([token.square.x for token in board.tokens])
    top, down = span([token.square.y for token in board.tokens])
    return whole & QRectF(left, top, across, down)


def _paint_band(painter: QPainter, view: PlayersView, band: QRectF, unit: float) -> None:
    painter.fillRect(band, theme().color("sidebar"))
    inside = band.adjusted(3 * unit, 0, -3 * unit, 0)
    if view.now is None:
        title = f"Round {view.round}" if view.round else "Roll initiative"
        title = title if view.fighting else "The party"
        write(painter, inside, title, 9.5 * unit, BRIGHT, "title", CENTRE)
        return
    rest = inside.width() - 19 * unit
    parts = (
        ("ROUND", str(view.round), 19 * unit, 9, BRIGHT),
        ("NOW", view.now.name, rest * 0.62, 9, GOLD),
        *([("NEXT", view.next.name, rest * 0.38, 6, BRIGHT)] if view.next else []),
    )
    left = inside.left()
    for caption, text, wide, size, color in parts:
        write(painter, QRectF(left, unit, wide, 4 * unit), caption, 2.5 * unit, DIM, "strong")
        line = QRectF(left, 4.4 * unit, wide - 3 * unit, 10 * unit)
        write(painter, line, text, size * unit, color, "strong" if text.isdigit() else "title")
        left += wide


def _paint_news(painter: QPainter, news: tuple[str, ...], foot: QRectF, unit: float) -> None:
    """In the order that it happened, with as much of the earlier news as fits."""
    painter.fillRect(foot, theme().color("sidebar"))
    line, size, gap = foot.adjusted(3 * unit, 0, -3 * unit, 0), 3.4 * unit, 4 * unit
    while len(news) > 1 and sum(width_of(each, size) + gap for each in news) > line.width():
        news = news[1:]
    for place, text in enumerate(news, start=1):
        write(painter, line, text, size, BRIGHT if place == len(news) else DIM)
        line.setLeft(line.left() + width_of(text, size) + gap)
