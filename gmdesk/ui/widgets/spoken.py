"""Messages for a screen reader."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QLabel, QWidget


def announce(source: QWidget, text: str) -> None:
    """Have a screen reader say this, wherever the focus is."""
    if text:
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(source, text))


class SpokenLabel(QLabel):
    """A label whose text is announced whenever it changes on a page that is showing."""

    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)

    def setText(self, text: str) -> None:
        page = self.parentWidget()
        if text != self.text() and page is not None and page.isVisible():
            announce(self, text)
        super().setText(text)
