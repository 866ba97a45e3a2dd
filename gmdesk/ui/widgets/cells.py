"""What a table cell can hold, and how it is painted."""

from functools import lru_cache
from itertools import accumulate

from msgspec import Struct
from PySide6.QtCore import QPoint, QPointF, QRect, Qt
from PySide6.QtGui import QFontMetrics, QPainter

from gmdesk.core.blocks import Gauge, Stat
from gmdesk.core.text.markup import with_plain_links
from gmdesk.ui.look.gauges import gauge_picture, shape_at
from gmdesk.ui.look.theme import theme

PADDING = 7
_SMALL_SHAPE = 10  # hearts are many, and one size lets rows be compared
_ROOM_FOR_A_COUNT, _LEAST_WORDS = 30, 72
_LEAST_NOTE, _AROUND_A_BADGE, _UNBOUNDED = 44, 15, 10_000
_LEFT = int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter) | int(
    Qt.TextFlag.TextSingleLine
)
_CENTRE = int(Qt.AlignmentFlag.AlignCenter)
_NO_PEN = Qt.PenStyle.NoPen
# A badge's background and text, by tone.
_BADGES = {
    "": ("line", "ink"),
    "accent": ("tint", "accent"),
    "solid": ("accent", "surface"),
    "warning": ("warning_tint", "warning"),
    "danger": ("danger_tint", "danger"),
}


class Badge(Struct, frozen=True):
    text: str
    tone: str = ""  # accent, solid, warning or danger


class Words(Struct, frozen=True):
    """Text with more to it: a colour, a quieter note beside or under it, and badges."""

    text: str
    note: str = ""
    color: str = "ink"
    bold: bool = False
    badges: tuple[Badge, ...] = ()
    stacked: bool = False  # the note goes on a second line
    hint: str = ""
    keeps_end: bool = False  # if it is too long, its middle goes


Value = str | int | Stat | Gauge | Badge | Words


def cell_text(value: Value) -> str:
    """A cell as plain text, for a screen reader or an editor."""
    match value:
        case Words():
            return " ".join(filter(None, [value.text, value.note, *(b.text for b in value.badges)]))
        case Stat():
            return value.value
        case Gauge() | Badge():
            return value.text
    return str(value)


def cell_hint(value: Value) -> str:
    if isinstance(value, Stat):
        return value.detail
    hint = value.hint if isinstance(value, Words) else ""
    return with_plain_links(hint or cell_text(value))


def _inside(cell: QRect) -> QRect:
    return cell.adjusted(PADDING, 0, -2, 0)


def paint_cell(painter: QPainter, rect: QRect, value: Value) -> None:
    rect = _inside(rect)
    match value:
        case Words():
            _paint_words(painter, rect, value)
        case Badge():
            _paint_badge(painter, rect, value)
        case Gauge():
            _paint_gauge(painter, rect, value)
        case _:
            _paint_text(painter, rect, cell_text(value), "ink")


@lru_cache(maxsize=4096)
def _fitted(
    text: str, room: int, size: int, larger_by: int, bold: bool, keeps_end: bool = False
) -> tuple[str, int]:
    """The text, cut to fit, and its width. `size` only keys the cache."""
    metrics = QFontMetrics(theme().font(larger_by, bold))
    cut = Qt.TextElideMode.ElideMiddle if keeps_end else Qt.TextElideMode.ElideRight
    shown = metrics.elidedText(" ".join(with_plain_links(text[:400]).split("\n")), cut, room)
    return shown, metrics.horizontalAdvance(shown)


def _paint_text(
    painter: QPainter,
    rect: QRect,
    text: str,
    color: str,
    larger_by: int = 0,
    bold: bool = False,
    keeps_end: bool = False,
) -> int:
    """Paint a text, and give the width that it took."""
    if not text:
        return 0
    look = theme()
    shown, width = _fitted(text, rect.width(), look.text_size, larger_by, bold, keeps_end)
    painter.setFont(look.font(larger_by, bold))
    painter.setPen(look.color(color))
    painter.drawText(rect, _LEFT, shown)
    return width + PADDING


def _paint_words(painter: QPainter, rect: QRect, words: Words) -> None:
    if words.stacked and words.note:
        half = rect.height() // 2
        _paint_text(painter, rect.adjusted(0, half - 1, 0, -3), words.note, "muted", -1)
        rect = rect.adjusted(0, 3, 0, 1 - half)
    room, badges = share_out(words, rect.width())
    line = QRect(rect.left(), rect.top(), room, rect.height())
    taken = _paint_text(painter, line, words.text, words.color, 0, words.bold, words.keeps_end)
    rect.setLeft(rect.left() + taken)
    for badge in badges:
        rect.setLeft(rect.left() + _paint_badge(painter, rect, badge))
    whole_note = _width(words.note, -1)
    if not words.stacked and rect.width() >= min(whole_note, theme().scaled(_LEAST_NOTE)):
        _paint_text(painter, rect, words.note, "muted", -1)


def _width(text: str, larger_by: int, bold: bool = False) -> int:
    return _fitted(text, _UNBOUNDED, theme().text_size, larger_by, bold)[1] if text else 0


def share_out(words: Words, room: int) -> tuple[int, list[Badge]]:
    """The room for the text, and the badges that fit whole after it. A last one counts the rest.

    A long text gives way to the first badge, as long as enough of it is left to read.
    """
    badges = [each for each in words.badges if each.text]
    if not badges:
        return room, []
    whole = _width(words.text, 0, words.bold) + PADDING if words.text else 0
    least = min(whole, theme().scaled(_LEAST_WORDS))
    count_room = theme().scaled(_ROOM_FOR_A_COUNT)
    ends = list(accumulate(_width(each.text, -1, bold=True) + _AROUND_A_BADGE for each in badges))
    for shown in range(len(badges), 0, -1):
        rest = badges[shown:]
        needed = ends[shown - 1] + (count_room if rest else 0)
        if needed + (least if shown == 1 else whole) <= room:
            count = [Badge(f"+{len(rest)}", rest[0].tone)] if rest else []
            return room - needed - PADDING + 1, badges[:shown] + count
    if len(badges) == 1:  # which says more when it is cut short than when it is counted
        return min(least, room // 2), badges
    return room - count_room - PADDING, [Badge(f"+{len(badges)}", badges[0].tone)]


def _paint_badge(painter: QPainter, rect: QRect, badge: Badge) -> int:
    if not badge.text:
        return 0
    look = theme()
    height = min(look.scaled(20), rect.height())
    shown, width = _fitted(badge.text, rect.width() - PADDING, look.text_size, -1, True)
    box = QRect(rect.left(), rect.center().y() - height // 2 + 1, max(height, width + 11), height)
    background, ink = _BADGES[badge.tone]
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(_NO_PEN)
    painter.setBrush(look.color(background))
    painter.drawRoundedRect(box, 5, 5)
    painter.setFont(look.font(-1, True))
    painter.setPen(look.color(ink))
    painter.drawText(box, _CENTRE, shown)
    return box.width() + 4


def _gauge_room(rect: QRect, gauge: Gauge) -> tuple[int, QRect]:
    """The size of a gauge's shapes, and the room for them beside its figure."""
    look = theme()
    size = look.scaled(14 if gauge.counts_up else _SMALL_SHAPE)
    room = rect.adjusted(look.scaled(42), 3, 0, -2)
    room.setWidth(max(2 * size, room.width()))
    return size, room


def _paint_gauge(painter: QPainter, rect: QRect, gauge: Gauge) -> None:
    size, room = _gauge_room(rect, gauge)
    ratio = painter.device().devicePixelRatioF()
    picture = gauge_picture(gauge, size, room.width(), ratio, room.height())
    _paint_text(painter, rect, gauge.text.partition(",")[0], "muted", -1)
    top = rect.center().y() + 1 - round(picture.height() / ratio / 2)
    painter.drawPixmap(room.left(), top, picture)


def gauge_shape_at(cell: QRect, gauge: Gauge, point: QPoint) -> int | None:
    """The number of the pip or heart at a point of a gauge's cell, if there is one."""
    size, room = _gauge_room(_inside(cell), gauge)
    within = QPointF(point.x() - room.left(), point.y() - cell.center().y() - 1)
    return shape_at(gauge, size, room.width(), room.height(), within)
