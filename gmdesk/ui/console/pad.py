"""Numbers to click: the faces of a roll, or the usual amounts."""

from collections.abc import Sequence
from math import ceil

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gmdesk.ui.look.theme import theme

_ACROSS, _MOST, _HEIGHT = 10, 100, 31
_CENTRE = Qt.AlignmentFlag.AlignCenter


class NumberPad(QWidget):
    """The numbers that can be clicked.

    One painted widget, since twenty buttons would take most of a frame to show.
    """

    clicked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Numbers to click; each can also be typed")
        self.setMouseTracking(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.numbers: Sequence[int] = ()
        self._chosen: int | None = None
        self._needs: int | None = None
        self._hovered: int | None = None
        self.hide()

    def show_numbers(
        self, numbers: Sequence[int], chosen: int | None = None, needs: int | None = None
    ) -> None:
        """Offer these, unless they are too many. Those that reach `needs` are tinted."""
        look = (numbers if len(numbers) <= _MOST else (), chosen, needs)
        if look != (self.numbers, self._chosen, self._needs):
            self.numbers, self._chosen, self._needs = look
            self.setFixedHeight(ceil(len(self.numbers) / _ACROSS) * theme().scaled(_HEIGHT))
            self.setVisible(bool(self.numbers))
            self.update()

    def box_of(self, number: int) -> QRectF:
        line, place = divmod(self.numbers.index(number), _ACROSS)
        width, height = self.width() / _ACROSS, theme().scaled(_HEIGHT)
        return QRectF(place * width, line * height, width, height)

    def _at(self, point: QPointF) -> int | None:
        return next((each for each in self.numbers if self.box_of(each).contains(point)), None)

    def _hover(self, number: int | None) -> None:
        if number != self._hovered:
            self._hovered = number
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self._at(event.position()))

    def leaveEvent(self, _event: QEvent) -> None:
        self._hover(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        number = self._at(event.position())
        if number is not None and event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit(number)

    def paintEvent(self, _event: QPaintEvent) -> None:
        look = theme()
        with QPainter(self) as painter:
            for number in self.numbers:
                box = self.box_of(number).toRect().adjusted(0, 0, -3, -3)
                passes = self._needs is not None and number >= self._needs
                is_marked = number in (self._chosen, self._hovered)
                fill = "accent" if is_marked else "tint" if passes else "window"
                painter.fillRect(box, look.color(fill))
                painter.setFont(look.font(bold=passes or is_marked))
                painter.setPen(look.color("surface" if is_marked else "ink"))
                painter.drawText(box, _CENTRE, str(number))
