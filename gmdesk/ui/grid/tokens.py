"""Draws tokens: on a board, and as the badges of a list."""

from functools import lru_cache
from math import ceil, log2
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap, QPolygonF

from gmdesk.campaign.maps.board import Board, Token, spread_out
from gmdesk.core.rulebook.portraits import Portrait
from gmdesk.ui.grid.lens import Lens
from gmdesk.ui.look.pictures import paint_portrait
from gmdesk.ui.look.theme import Colors, theme

_UNIT = 100  # a token is drawn on a square of this side, then scaled
_OVERHANG = 1.3  # its picture is this much larger than its square, for the point
_LEAST_LETTERED = 9
_LEAST_PICTURED = 28  # a smaller token has only its letter
_MOST_CONDITIONS = 3
_NOSE = QPolygonF([QPointF(0, -61), QPointF(21, -31), QPointF(-21, -31)])
_CENTRED = Qt.AlignmentFlag.AlignCenter


class _Face(NamedTuple):
    """All that decides how a token looks."""

    label: str
    friendly: bool
    standing: bool
    hidden: bool = False
    facing: int | None = None
    health: float = 1
    initials: str = ""  # of its conditions
    portrait: Portrait | None = None


def token_boxes(board: Board, lens: Lens) -> list[tuple[Token, QRectF]]:
    return [(token, lens.box(*box)) for token, box in spread_out(board.tokens)]


def paint_token(painter: QPainter, token: Token, box: QRectF) -> None:
    """A token on a board. Faces are kept at sizes that double, so that a zoom seldom draws one."""
    initials = "".join(name[:1].upper()[:1] for name in token.conditions[:_MOST_CONDITIONS])
    face = _Face(
        token.label,
        token.friendly,
        token.standing,
        token.hidden,
        token.square.facing,
        token.health,
        initials,
        _if_room(token.portrait, box),
    )
    span = box.width() * _OVERHANG
    pixels = 2 ** ceil(log2(max(1, span * painter.device().devicePixelRatioF())))
    place = QRectF(0, 0, span, span)
    place.moveCenter(box.center())
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawPixmap(place, _picture(face, pixels, theme().colors), QRectF(0, 0, pixels, pixels))


def paint_badge(
    painter: QPainter,
    box: QRectF,
    label: str,
    friendly: bool,
    standing: bool,
    portrait: Portrait | None,
) -> None:
    """A token as a list shows it, with no facing and no health.

    A list never zooms, so its faces are kept at their own size, which is far quicker to paint.
    """
    face = _Face(label, friendly, standing, portrait=_if_room(portrait, box))
    ratio = painter.device().devicePixelRatioF()
    pixels = max(1, round(box.width() * _OVERHANG * ratio))
    left, top = (round(at * ratio - pixels / 2) for at in (box.center().x(), box.center().y()))
    place = QRectF(left / ratio, top / ratio, pixels / ratio, pixels / ratio)
    painter.drawPixmap(place, _picture(face, pixels, theme().colors), QRectF(0, 0, pixels, pixels))


def _if_room(portrait: Portrait | None, box: QRectF) -> Portrait | None:
    return portrait if box.width() >= _LEAST_PICTURED else None


@lru_cache(maxsize=400)
def _picture(face: _Face, pixels: int, colors: Colors) -> QPixmap:
    side = colors.accent if face.friendly else colors.danger
    color = side if face.standing else colors.faint
    is_solid, has_bar = face.standing and not face.hidden, face.standing and face.health < 1
    fill, ink = (color, colors.field) if is_solid else (colors.field, color)
    picture = QPixmap(pixels, pixels)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(pixels / 2, pixels / 2)
        painter.scale(pixels / _UNIT / _OVERHANG, pixels / _UNIT / _OVERHANG)
        if face.standing and face.facing is not None:
            _paint_nose(painter, face.facing, face.friendly, colors)
        body = _paint_body(painter, face, color, fill, colors.field)
        if face.portrait is not None:
            painter.setOpacity(1 if is_solid else 0.6)
            room = body.adjusted(-3, -7, 7, 3) if face.portrait.is_icon else body  # it has a margin
            paint_portrait(painter, room, face.portrait, ink, 0.5 if face.friendly else 0.14)
            painter.setOpacity(1)
        elif pixels >= _LEAST_LETTERED * _OVERHANG:
            lift = 10 if has_bar else 5 if face.label.islower() else 0  # small letters sit low
            _write(painter, body.translated(0, -lift), face, ink, 56)
        if has_bar:
            left = -38 if face.portrait is None else -10
            painter.fillRect(QRectF(left, 21, 38 - left, 20), QColor(colors.ink))
            health = QRectF(left + 4, 25, max(6, (30 - left) * face.health), 12)
            painter.fillRect(health, QColor(colors.field))
        if face.portrait is not None and face.label:
            _paint_spot(painter, QRectF(-51, 8, 43, 43), face, colors.ink, colors.field)
        for place, initial in enumerate(face.initials):
            spot, mark = QRectF(18 - 34 * place, -54, 36, 36), _Face(initial, False, standing=True)
            _paint_spot(painter, spot, mark, colors.warning, colors.field)

    return picture


def _paint_nose(painter: QPainter, facing: int, friendly: bool, colors: Colors) -> None:
    painter.save()
    painter.rotate(45 * facing)
    painter.translate(0, -(6 if friendly else 11) * (facing % 2))  # a corner has more room
    painter.setPen(QPen(QColor(colors.field), 3))
    painter.setBrush(QColor(colors.ink))
    painter.drawPolygon(_NOSE)
    painter.restore()


def _paint_body(painter: QPainter, face: _Face, edge: str, fill: str, rim: str) -> QRectF:
    """Paint a token's shape.

    The party's side is round and its enemies square. Gives the room inside.
    """
    half, corner = (35, 35) if face.friendly else (32, 12)
    body = QRectF(-half, -half, 2 * half, 2 * half)
    painter.setPen(QPen(QColor(rim), 13))  # parts it from a dark picture
    painter.drawRoundedRect(body, corner, corner)
    style = Qt.PenStyle.DotLine if face.hidden else Qt.PenStyle.SolidLine
    painter.setPen(QPen(QColor(edge), 6, style))
    painter.setBrush(QColor(fill))
    painter.drawRoundedRect(body, corner, corner)
    return body.adjusted(1, 1, -1, -1)


def _paint_spot(painter: QPainter, box: QRectF, face: _Face, fill: str, ink: str) -> None:
    """A face's letter on a small disc."""
    painter.setPen(QPen(QColor(ink), 3))
    painter.setBrush(QColor(fill))
    painter.drawEllipse(box)
    _write(painter, box.translated(0, -2), face, ink, 0.86 * box.height())


def _write(painter: QPainter, box: QRectF, face: _Face, ink: str, size: float) -> None:
    font = theme().font(bold=True).resolve(painter.font())
    font.setPixelSize(round(size if len(face.label) == 1 else 0.75 * size))
    font.setStrikeOut(not face.standing)
    painter.setFont(font)
    painter.setPen(QColor(ink))
    painter.drawText(box, _CENTRED | Qt.TextFlag.TextDontClip, face.label)
