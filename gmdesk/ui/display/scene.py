"""Draws the players' view: a band that says whose turn it is, the order, the grid and the news."""

from msgspec import Struct
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from gmdesk.campaign.players import PlayersView
from gmdesk.ui.display.board import inside_names, paint_board
from gmdesk.ui.display.brush import BRIGHT, CENTRE, DIM, GOLD, width_of, write
from gmdesk.ui.display.cards import paint_cards
from gmdesk.ui.display.framing import Framing, part_in_use
from gmdesk.ui.grid.lens import Lens, Patch
from gmdesk.ui.look.theme import theme

_BAND, _NEWS, _MARGIN = 16, 7, 1.6  # in hundredths of the screen
_FEW = 10  # figures that fit in one column beside a grid
_MAP_SHARE, _SMALLER = 0.77, 0.62  # a map's share of the room, and the band's and the news's size


def unit_of(screen: QRectF) -> float:
    """A hundredth of a 16:9 screen's height, and about as much on any other shape."""
    return min(screen.height(), screen.width() * 0.8) / 100


class Frame(Struct, frozen=True):
    """Where the parts of a view go on the screen."""

    unit: float
    strip_unit: float  # that of the band and the news, which are smaller around a map
    cards: QRectF
    area: QRectF | None = None  # the board's, with the names of its columns and rows
    lens: Lens | None = None


def frame_of(view: PlayersView, screen: QRectF, framing: Framing) -> Frame:
    """Lay a view out on the screen.

    A map has the same place in a fight as before it, since miniatures may stand on it.
    """
    unit, shown = unit_of(screen), view.on_map
    is_fixed = shown is not None and bool(shown.board.fog or framing.inch)
    strip_unit = unit * _SMALLER if is_fixed else unit
    margin = _MARGIN * unit
    foot = _NEWS * strip_unit if view.fighting or is_fixed else 0
    room = screen.adjusted(margin, _BAND * strip_unit + margin, -margin, -margin - foot)
    if shown is None:
        return Frame(unit, strip_unit, room)
    area, is_wide = QRectF(room), room.width() > room.height()
    width, height = room.width() * _MAP_SHARE, room.height() * _MAP_SHARE
    if is_fixed:
        area.adjust(-margin, -margin, 0 if is_wide else margin, margin)
    else:
        part = part_in_use(shown, room, unit)
        share = 0.68 if len(view.figures) <= _FEW else 0.55
        width = min(room.width() * share, room.height() * part.width() / part.height())
        height = min(room.height() * share, room.width() * part.height() / part.width())
    if is_wide:
        area.setWidth(width)
        room.setLeft(area.right() + margin)
    else:
        area.setHeight(height)
        room.setTop(area.bottom() + margin)
    return Frame(unit, strip_unit, room, area, framing.lens(shown, inside_names(area, unit), unit))


def paint_view(
    painter: QPainter, view: PlayersView, screen: QRectF, frame: Frame, revealed: Patch | None
) -> None:
    unit, strip_unit = frame.unit, frame.strip_unit
    painter.fillRect(screen, theme().color("window"))
    if view.on_map and frame.area and frame.lens:
        paint_board(painter, view.on_map, frame.lens, frame.area, unit, revealed)
    _paint_band(painter, view, QRectF(0, 0, screen.width(), _BAND * strip_unit), strip_unit)
    if view.fighting or strip_unit != unit:
        foot = QRectF(0, screen.height() - _NEWS * strip_unit, screen.width(), _NEWS * strip_unit)
        _paint_news(painter, view.news, foot, strip_unit)
    if not painter.hasClipping() or painter.clipBoundingRect().intersects(frame.cards):
        paint_cards(painter, view, frame.cards, unit)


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
    """Paint the latest news in the order that it happened, with as much before it as fits."""
    painter.fillRect(foot, theme().color("sidebar"))
    line, size, gap = foot.adjusted(3 * unit, 0, -3 * unit, 0), 3.4 * unit, 4 * unit
    while len(news) > 1 and sum(width_of(each, size) + gap for each in news) > line.width():
        news = news[1:]
    for place, text in enumerate(news, start=1):
        write(painter, line, text, size, BRIGHT if place == len(news) else DIM)
        line.setLeft(line.left() + width_of(text, size) + gap)
