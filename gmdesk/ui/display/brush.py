"""Text and plates at any size, for a display that scales with its screen."""

from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from gmdesk.ui.look.theme import BODY_FONT, TITLE_FONT

BRIGHT, DIM, GOLD = "#f6f3ea", "#9fb0ae", "#f2c66d"  # on the band, which is dark in both themes
LEFT, CENTRE = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignHCenter
_LEAST_SHRINK = 0.72
_ONE_LINE = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine | Qt.TextFlag.TextDontClip


@lru_cache(maxsize=128)
def font_of(size: float, face: str = "plain") -> QFont:
    """A font in one of the faces: plain, strong or title."""
    font = QFont(TITLE_FONT if face == "title" else BODY_FONT)
    font.setPixelSize(max(1, round(size)))
    weight = QFont.Weight
    font.setWeight({"title": weight.Bold, "strong": weight.DemiBold}.get(face, weight.Normal))
    return font


@lru_cache(maxsize=1024)
def width_of(text: str, size: float, face: str = "plain") -> float:
    return QFontMetricsF(font_of(size, face)).horizontalAdvance(text)


def write(
    painter: QPainter,
    box: QRectF,
    text: str,
    size: float,
    color: QColor | str,
    face: str = "plain",
    align: Qt.AlignmentFlag = LEFT,
) -> None:
    """Draw one line. It shrinks a little to fit, and is then cut, but never at a final number."""
    wanted = width_of(text, size, face)
    if wanted > box.width():
        size *= max(_LEAST_SHRINK, 0.96 * box.width() / max(1, wanted))
        cut = Qt.TextElideMode.ElideMiddle if text[-1:].isdigit() else Qt.TextElideMode.ElideRight
        text = QFontMetricsF(font_of(size, face)).elidedText(text, cut, box.width() + 1)
    painter.setFont(font_of(size, face))
    painter.setPen(QColor(color))
    painter.drawText(box, int(align) | _ONE_LINE, text)


def plate(
    painter: QPainter, box: QRectF, corner: float, fill: QColor, edge: QPen | None = None
) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(edge or QPen(Qt.PenStyle.NoPen))
    painter.setBrush(fill)
    painter.drawRoundedRect(box, corner, corner)
