"""The order as cards, as large as their number and the room allow."""

from math import ceil

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter, QPen

from gmdesk.campaign.players import DOWN, HURT, UNHURT, Figure, PlayersView
from gmdesk.ui.display.brush import CENTRE, plate, width_of, write
from gmdesk.ui.grid.tokens import paint_badge
from gmdesk.ui.look.gauges import gauge_picture
from gmdesk.ui.look.theme import theme

_ASPECT = 4.2  # a card is at least this many times as wide as it is tall
_LEAST, _MOST = 5.3, 20  # a card's height, in hundredths of the screen
_GAP = 0.1
_ROOM_FOR_ALL = 12  # line heights across, for conditions beside every gauge
_GAUGE_SIZE = 17  # a gauge is laid out at this size and enlarged, so tiny shapes become a bar


def capacity(room: QRectF, unit: float) -> int:
    least = _LEAST * unit
    return max(1, int(room.height() / least)) * max(1, int(room.width() / least / _ASPECT))


def excerpt(view: PlayersView, most: int) -> list[Figure]:
    """The part of a long order to show: the PCs, and the page of others that the turn is in."""
    kept = [each for each in view.figures if each.is_hero]
    if 2 * len(kept) > most:
        kept = []
    others = [each for each in view.figures if each not in kept]
    size = ceil(len(others) / ceil(len(others) / (most - len(kept))))
    before = view.figures[: view.figures.index(view.now)] if view.now else ()
    place = min(len(others) - 1, sum(each not in kept for each in before))
    first = min(place - place % size, len(others) - size)
    shown = {*kept, *others[first : first + size]}
    return [each for each in view.figures if each in shown]


def lay_out(count: int, room: QRectF, unit: float) -> list[QRectF]:
    """Place the cards, down each column in turn."""

    def merit(columns: int) -> tuple[float, int]:
        rows = ceil(count / columns)
        return min(room.height() / rows, room.width() / columns / _ASPECT, _MOST * unit), -rows

    columns = max(range(1, count + 1), key=merit)
    rows, (tall, _) = ceil(count / columns), merit(columns)
    wide = min(room.width() / columns, tall * _ASPECT * 2)
    corner, inset = room.center() - QPointF(wide * columns, tall * rows) * 0.5, tall * _GAP / 2
    card = QRectF(corner.x() + inset, corner.y() + inset, wide - 2 * inset, tall - 2 * inset)
    return [card.translated(wide * (n // rows), tall * (n % rows)) for n in range(count)]


def paint_cards(painter: QPainter, view: PlayersView, room: QRectF, unit: float) -> None:
    figures = list(view.figures)
    if len(figures) > capacity(room, unit):
        foot = QRectF(room.left(), room.bottom() - 3.5 * unit, room.width(), 3.5 * unit)
        room = room.adjusted(0, 0, 0, -foot.height())
        figures = excerpt(view, capacity(room, unit))
        more = f"and {len(view.figures) - len(figures)} more"
        write(painter, foot, more, 2.6 * unit, theme().color("muted"), align=CENTRE)
    for figure, box in zip(
        figures, lay_out(len(figures), room, unit) if figures else (), strict=True
    ):
        _paint_card(painter, view, figure, box)


def _paint_card(painter: QPainter, view: PlayersView, figure: Figure, box: QRectF) -> None:
    color, tall = theme().color, box.height()
    is_now, is_next = figure is view.now, figure is view.next
    fill = "warning_tint" if is_now else "surface" if figure.standing else "window"
    edge = QPen(color("warning" if is_now else "edge"), tall / 16 if is_now else 1)
    plate(painter, box, tall / 7, color(fill), edge)
    badge = QRectF(box.left() + tall * 0.08, box.top() + tall * 0.08, tall * 0.84, tall * 0.84)
    letter = figure.label or ("" if figure.portrait else figure.name[:1].upper())
    paint_badge(painter, badge, letter, figure.friendly, figure.standing, figure.portrait)
    inside = box.adjusted(tall * 0.95, tall * 0.07, -tall / 6, -tall * 0.1)
    top = inside.adjusted(0, 0, 0, -tall * 0.34)
    if is_now or is_next:
        word = "Now" if is_now else "Next"
        top.setRight(top.right() - width_of(word, tall * 0.22, "strong") - tall * 0.1)
        tag = QRectF(QPointF(top.right() + tall * 0.1, top.top()), inside.topRight())
        tag.setHeight(top.height())
        write(painter, tag, word, tall * 0.22, color("warning" if is_now else "muted"), "strong")
    ink = color("ink" if figure.standing else "faint")
    write(painter, top, figure.name, tall * 0.38, ink, "strong")
    _paint_health(painter, figure, QRectF(top.bottomLeft(), inside.bottomRight()))


def _paint_health(painter: QPainter, figure: Figure, line: QRectF) -> None:
    """Paint a figure's gauges, a word if it adds anything, and its conditions."""
    color, tall = theme().color, line.height()
    size, gap = tall * 0.74, tall * 0.3
    is_busy = bool(figure.conditions) or not figure.standing
    gauges = figure.gauges[:1] if is_busy and line.width() < tall * _ROOM_FOR_ALL else figure.gauges
    room = line.width() * (0.5 if is_busy else 1) - gap * len(gauges)
    for gauge in gauges:
        number = gauge.text.partition(",")[0] if not gauge.counts_up else ""
        number_width = width_of(number, size, "strong") + gap / 2 if number else 0
        most = room * (gauge.total + 5) / sum(each.total + 5 for each in gauges) - number_width
        write(painter, line, number, size, color("ink"), "strong")
        line.setLeft(line.left() + number_width)
        if most > tall * 2:
            ratio, scale = painter.device().devicePixelRatioF(), tall / _GAUGE_SIZE
            picture = gauge_picture(gauge, _GAUGE_SIZE, round(most / scale), ratio * scale)
            place = QRectF(line.topLeft(), QSizeF(picture.size()) * (1 / ratio))
            painter.drawPixmap(place, picture, QRectF(picture.rect()))
            line.setLeft(place.right())
        line.setLeft(line.left() + gap)
    has_number = figure.standing and not all(gauge.counts_up for gauge in gauges)
    is_told = has_number or figure.conditions or line.width() < tall * 3
    if not (gauges and is_told and figure.state in (UNHURT, HURT, DOWN)):
        tone = {UNHURT: "muted", HURT: "danger"}.get(figure.state, "faint")
        write(painter, line, figure.state, size, color(tone), "strong")
        line.setLeft(line.left() + width_of(figure.state, size, "strong") + gap)
    _paint_conditions(painter, figure.conditions, line, size * 0.9, gap)


def _paint_conditions(
    painter: QPainter, conditions: tuple[str, ...], line: QRectF, size: float, gap: float
) -> None:
    """Paint the conditions that fit, and count the rest."""
    color, tall = theme().color, line.height()
    for index, name in enumerate(conditions):
        rest = len(conditions) - index
        spare = line.width() - (tall * 1.9 if rest > 1 else 0)
        wide = width_of(name, size, "strong") + 2 * gap
        is_counted = wide > spare and spare < tall * 3.5
        chip = QRectF(line.left(), line.top(), tall * 1.6 if is_counted else min(wide, spare), tall)
        plate(painter, chip, tall / 4, color("warning_tint"), QPen(color("warning"), tall / 30))
        text = f"+{rest}" if is_counted else name
        inner = chip.adjusted(gap / 2, 0, -gap / 2, 0)
        write(painter, inner, text, size, color("warning"), "strong", CENTRE)
        if is_counted:
            break
        line.setLeft(chip.right() + gap / 2)
