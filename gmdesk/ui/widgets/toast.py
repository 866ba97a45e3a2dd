"""A line at the foot of the window that says what happened, and never takes the focus."""

from PySide6.QtCore import QPoint, QPointF, QRect, Qt, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget

from gmdesk.ui.widgets.basics import restyle
from gmdesk.ui.widgets.spoken import announce

_READING_MS = 60  # for each character
_FIRST_DODGE_MS, _DODGE_MS, _MARGIN = 30, 300, 22


class Toast(QLabel):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setAccessibleName("Message")
        self.setMargin(10)
        self.hide()
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self.hide)
        self._dodging = QTimer(self)  # buttons come and go while it shows
        self._dodging.timeout.connect(self._dodge)

    def say(self, text: str) -> None:
        self._show(text, "toast", 1_500)

    def complain(self, text: str) -> None:
        self._show(text, "complaint", 5_000)

    def forgive(self) -> None:
        """Put a complaint away, now that something has been done."""
        if self.property("role") == "complaint":
            self.hide()

    def _show(self, text: str, role: str, least_ms: int) -> None:
        restyle(self, "role", role)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, role == "toast")
        self.setText(text)
        self.place()
        self.show()
        self.raise_()
        announce(self.window(), text)
        self._dodging.start(_FIRST_DODGE_MS)  # after the key's own frame
        self._timer.start(least_ms + _READING_MS * len(text))

    def place(self) -> None:
        room = self.window().rect()
        self.setWordWrap(False)
        width = min(self.sizeHint().width() + 2, room.width() * 2 // 3)
        self.setWordWrap(True)
        height = self.heightForWidth(width)
        self.resize(width, height)
        self.move((room.width() - width) // 2, room.height() - height - _MARGIN)

    def _dodge(self) -> None:
        """Move off any button, to the lowest free place."""
        if self.isHidden():
            self._dodging.stop()
            return
        self._dodging.setInterval(_DODGE_MS)
        window = self.window()
        found: list[QAbstractButton] = list(window.findChildren(QAbstractButton))
        shown = (each for each in found if each.isVisible())
        buttons = [QRect(each.mapTo(window, QPointF()).toPoint(), each.size()) for each in shown]
        spare = window.width() - self.width()
        places = (
            QRect(QPoint(spare * eighths // 8, top), self.size())
            for top in range(window.height() - self.height() - _MARGIN, 0, -_MARGIN)
            for eighths in (4, 3, 5, 2, 6, 1, 7)
        )
        if any(map(self.geometry().intersects, buttons)):
            free = (place for place in places if not any(map(place.intersects, buttons)))
            self.setGeometry(next(free, self.geometry()))

    def mousePressEvent(self, _event: QMouseEvent) -> None:
        self.hide()
