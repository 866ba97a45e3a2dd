"""A page that shows the progress of long work."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressBar, QWidget

from gmdesk.exchange.jobs import Progress
from gmdesk.ui.widgets.basics import STRETCH, column, label, row


class Waiting(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._doing = label("", "strong")
        self._doing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.bar = QProgressBar()
        self.bar.setTextVisible(False)
        self.bar.setAccessibleName("Progress")
        middle = column(STRETCH, self._doing, self.bar, STRETCH, gap=12)
        self.setLayout(row(STRETCH, (middle, 2), STRETCH))

    def show_progress(self, progress: Progress) -> None:
        doing, done, total = progress
        self._doing.setText(f"{doing}: {done:,} of {total:,}" if total else f"{doing}…")
        self.bar.setRange(0, total)
        self.bar.setValue(done)
