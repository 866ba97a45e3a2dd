"""A line at the foot of the window that says what happened, and never takes the focus."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QLabel, QWidget

from gmdesk.ui.widgets.basics import restyle

_READING_MS = 60  # for each character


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
        self._timer.start(least_ms + _READING_MS * len(text))

    def place(self) -> None:
        room = self.window().rect()
        self.setWordWrap(False)
        width = min(self.sizeHint().width() + 2, room.width() * 2 // 3)
        self.setWordWrap(True)
        height = self.heightForWidth(width)
        self.setGeometry((room.width() - width) // 2, room.height() - height - 22, width, height)

    def mousePressEvent(self, _event: QMouseEvent) -> None:
        self.hide()
