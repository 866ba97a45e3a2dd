"""The forecast drawn: where it stands on the scale, and a bar for each chance."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gmdesk.core.game import AnyGame
from gmdesk.forecast import wording
from gmdesk.forecast.odds import Odds
from gmdesk.forecast.playing import Forecast
from gmdesk.forecast.rating import Rating
from gmdesk.ui.look.theme import theme

_TONES = ("accent", "accent", "accent", "warning", "danger", "danger")  # by rating
_BAR_COLORS = {"win": "accent", "pc_down": "warning", "pc_dead": "danger", "stalemate": "muted"}
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_ROW, _BAR, _LABELS, _FIGURES = 22, 9, 78, 48


def tone_of(rating: Rating) -> str:
    return _TONES[rating]


def _bar(painter: QPainter, rect: QRectF, color: QColor) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(color)
    painter.drawRoundedRect(rect, 3, 3)


class Chart(QWidget):
    def __init__(self, game: AnyGame) -> None:
        super().__init__()
        self._headings = wording.headings(game)
        self._forecast: Forecast | None = None
        self.setAccessibleName("Chances")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        theme().changed.connect(self.updateGeometry)

    def sizeHint(self) -> QSize:
        return QSize(theme().scaled(260), theme().scaled(_ROW) * (len(self._headings) + 1))

    def show_forecast(self, found: Forecast) -> None:
        self._forecast = found
        chances = (
            f"{label} {wording.chance_text(found.odds, key)}"
            for key, label in self._headings.items()
        )
        self.setAccessibleDescription(", ".join(chances))
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        if self._forecast is None:
            return
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_scale(painter, self._forecast.rating)
            for place, key in enumerate(self._headings, 1):
                self._paint_chance(painter, self._forecast.odds, key, place * theme().scaled(_ROW))

    def _paint_scale(self, painter: QPainter, rating: Rating) -> None:
        look, step = theme(), (self.width() + 4) / len(Rating)
        for each in Rating:
            color = look.color(tone_of(rating) if each <= rating else "line")
            _bar(painter, QRectF(each * step, 2, step - 4, look.scaled(6)), color)

    def _paint_chance(self, painter: QPainter, odds: Odds, key: str, top: int) -> None:
        look = theme()
        line = QRectF(0, top, self.width(), look.scaled(_ROW))
        painter.setPen(look.color("ink"))
        painter.setFont(look.font())
        painter.drawText(line, _LEFT, self._headings[key])
        painter.setFont(look.font(bold=True))
        painter.drawText(line, _RIGHT, wording.chance_text(odds, key))
        edge = (line.height() - look.scaled(_BAR)) / 2
        track = line.adjusted(look.scaled(_LABELS), edge, -look.scaled(_FIGURES), -edge)
        _bar(painter, track, look.color("line"))
        part = track.adjusted(0, 0, (getattr(odds, key) - 1) * track.width(), 0)
        _bar(painter, part, look.color(_BAR_COLORS[key]))
