"""Messages for a screen reader."""

from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QShowEvent
from PySide6.QtWidgets import QLabel, QWidget


def announce(source: QWidget, text: str) -> None:
    """Have a screen reader say this, wherever the focus is."""
    if text:
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(source, text))


class SpokenLabel(QLabel):
    """A label whose text is announced when it comes into sight, and when it changes."""

    def setText(self, text: str) -> None:
        if text != self.text() and self.isVisible():
            announce(self, text)
        super().setText(text)

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            announce(self, self.text())
