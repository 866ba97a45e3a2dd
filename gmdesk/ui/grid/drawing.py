"""Draws a board. The GM's window and the players' display share it."""

from collections import defaultdict
from functools import lru_cache
from math import floor

from msgspec import Struct
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap, QPolygonF

from gmdesk.campaign.maps.board import Board, RangeOverlay, Token, Zone
from gmdesk.core.records.squares import GridSize, Square
from gmdesk.ui.look.theme import Colors, theme

_BOLD_EVERY = 5
_UNIT = 100  # a token is drawn on a square of this side, then scaled
_OVERHANG = 1.3  # its picture is this much larger than its square, for the point
_LEAST_LETTERED = 9
_NOSE = QPolygonF([QPointF(0, -61), QPointF(21, -31), QPointF(-21, -31)])


class Lens(Struct, frozen=True):
    """Where the grid's top left corner falls, and the side of a square, in pixels."""

    corner: QPointF
    side: float

    @classmethod
    def fitting(cls, squares: QRectF, room: QRectF) -> "Lens":
        side = max(1.0, min(room.width() / squares.width(), room.height() / squares.height()))
        return cls(room.center() - squares.center() * side, side)

    def box(self, x: float, y: float, across: float = 1, down: float = 1) -> QRectF:
        side = self.side
        return QRectF(
            self.corner.x() + x * side, self.corner.y() + y * side, across * side, down * side
        )

    def place_at(self, point: QPointF) -> tuple[int, int]:
        offset = point - self.corner
        return floor(offset.x() / self.side), floor(offset.y() / self.side)


def extent(grid: GridSize) -> QRectF:
    return QRectF(0, 0, grid.width, grid.height)


def token_boxes(board: Board, lens: Lens) -> list[tuple[Token, QRectF]]:
    """From the bottom up. Those who share a square are set along its diagonal."""
    sharing: defaultdict[tuple[int, int], list[Token]] = defaultdict(list)
    for token in sorted(board.tokens, key=lambda each: each.standing):
        sharing[token.square.x, token.square.y].append(token)
    found = []
    for (x, y), tokens in sharing.items():
        size = 1 if len(tokens) == 1 else 0.66
        step = (1 - size) / max(1, len(tokens) - 1)
        found += [
            (token, lens.box(x + n * step, y + n * step, size, size))
            for n, token in enumerate(tokens)
        ]
    return found


def paint_board(
    painter: QPainter,
    board: Board,
    lens: Lens,
    overlay: RangeOverlay | None = None,
    selected: str = "",
) -> None:
    look, overlay = theme(), overlay or RangeOverlay()
    whole = lens.box(0, 0, board.grid.width, board.grid.height)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.fillRect(whole, look.color("field"))
    zones = ((overlay.move, "accent"), (overlay.reach, "warning"), (overlay.blast, "danger"))
    shaded = [(_zone_box(zone, lens) & whole, look.color(name)) for zone, name in zones if zone]
    for box, color in shaded:
        painter.fillRect(box, _faded(color, 0.13))
    boxes = token_boxes(board, lens)
    for token, box in boxes:
        if token.key in overlay.targets:
            painter.fillRect(box, _faded(look.color("danger"), 0.4))
        elif token.active:
            painter.fillRect(box, _faded(look.color("warning"), 0.4))
    _paint_lines(painter, board.grid, lens, whole)
    for box, color in shaded:
        painter.setPen(color)
        painter.drawRect(box)
    shown = QRectF(painter.window()).adjusted(-lens.side, -lens.side, lens.side, lens.side)
    for token, box in boxes:
        if shown.intersects(box):
            paint_token(painter, token, box)
    for token, box in boxes:
        marks = (
            (token.key in overlay.targets, "danger", 3),
            (token.key == selected, "ink", 2),
            (token.key in overlay.reached, "warning", 1),
        )
        for _, name, width in [mark for mark in marks if mark[0]][:1]:
            painter.setPen(QPen(look.color(name), min(width, 1 + lens.side // 12)))
            painter.drawRect(box)


def paint_path(painter: QPainter, lens: Lens, start: Square, end: Square, is_far: bool) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    color = theme().color("danger" if is_far else "accent")
    painter.setPen(QPen(color, 2, Qt.PenStyle.DashLine))
    line = QLineF(lens.box(start.x, start.y).center(), lens.box(end.x, end.y).center())
    line.setLength(line.length() - lens.side / 2)
    painter.drawLine(line)
    painter.drawEllipse(line.p1(), lens.side / 8, lens.side / 8)


def paint_token(painter: QPainter, token: Token, box: QRectF) -> None:
    state = (token.friendly, token.standing, token.hidden)
    _paint_piece(painter, box, token.label, state, token.square.facing, token.health)


def paint_badge(painter: QPainter, box: QRectF, label: str, friendly: bool, standing: bool) -> None:
    """A token as a list shows it, with no facing and no health."""
    _paint_piece(painter, box, label, (friendly, standing, False), None, None)


def _paint_piece(
    painter: QPainter,
    box: QRectF,
    label: str,
    state: tuple[bool, bool, bool],
    facing: int | None,
    health: float | None,
) -> None:
    ratio = painter.device().devicePixelRatioF()
    pixels = max(1, round(box.width() * _OVERHANG * ratio))
    picture = _picture(label, state, facing, health, pixels, ratio, theme().colors)
    half = pixels / ratio / 2
    painter.drawPixmap(box.center() - QPointF(half, half), picture)


def _zone_box(zone: Zone, lens: Lens) -> QRectF:
    span = 2 * zone.radius + 1
    return lens.box(zone.centre.x - zone.radius, zone.centre.y - zone.radius, span, span)


def _faded(color: QColor, opacity: float) -> QColor:
    return QColor(color.red(), color.green(), color.blue(), round(255 * opacity))


def _paint_lines(painter: QPainter, grid: GridSize, lens: Lens, whole: QRectF) -> None:
    left, top, right, bottom = whole.left(), whole.top(), whole.right(), whole.bottom()
    for step, color in ((1, "line"), (_BOLD_EVERY, "edge")):
        across = (left + n * lens.side for n in range(step, grid.width, step))
        down = (top + n * lens.side for n in range(step, grid.height, step))
        painter.setPen(QPen(theme().color(color), 1 + lens.side // 50))
        painter.drawLines(
            [QLineF(x, top, x, bottom) for x in across] + [QLineF(left, y, right, y) for y in down]
        )
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(whole)


@lru_cache(maxsize=400)
def _picture(
    label: str,
    state: tuple[bool, bool, bool],
    facing: int | None,
    health: float | None,
    pixels: int,
    ratio: float,
    colors: Colors,
) -> QPixmap:
    """The party's side is round and its enemies square. The hidden and the fallen are hollow."""
    friendly, standing, hidden = state
    color = QColor(colors.faint if not standing else colors.accent if friendly else colors.danger)
    is_solid = standing and not hidden
    picture = QPixmap(pixels, pixels)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(pixels / 2, pixels / 2)
        painter.scale(pixels / _UNIT / _OVERHANG, pixels / _UNIT / _OVERHANG)
        if standing and facing is not None:
            painter.save()
            painter.rotate(45 * facing)
            painter.translate(0, -(6 if friendly else 11) * (facing % 2))  # a corner has more room
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colors.ink))
            painter.drawPolygon(_NOSE)
            painter.restore()
        painter.setPen(QPen(color, 6, Qt.PenStyle.DotLine if hidden else Qt.PenStyle.SolidLine))
        painter.setBrush(color if is_solid else QColor(colors.field))
        half, corner = (35, 35) if friendly else (32, 12)
        body = QRectF(-half, -half, 2 * half, 2 * half)
        painter.drawRoundedRect(body, corner, corner)
        has_bar = standing and health is not None and health < 1
        if pixels >= _LEAST_LETTERED * _OVERHANG:
            font = theme().font(bold=True).resolve(painter.font())
            font.setPixelSize(56 if len(label) == 1 else 42)
            font.setStrikeOut(not standing)
            painter.setFont(font)
            painter.setPen(QColor(colors.field) if is_solid else color)
            painter.drawText(
                body.translated(0, -5 - 5 * has_bar), Qt.AlignmentFlag.AlignCenter, label
            )
        if has_bar and health is not None:
            painter.fillRect(QRectF(-38, 21, 76, 20), QColor(colors.ink))
            painter.fillRect(QRectF(-34, 25, max(6, 68 * health), 12), QColor(colors.field))
    picture.setDevicePixelRatio(ratio)
    return picture
