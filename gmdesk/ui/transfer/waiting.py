"""A page that shows the progress of long work, and lets it be cancelled."""

import time
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QProgressBar, QWidget

from gmdesk.exchange.parsed import Cancelled
from gmdesk.ui.widgets.basics import STRETCH, column, label, row

_PATIENCE, _FRAME = 0.15, 0.03  # seconds before it shows, and between its repaints


class Waiting(QWidget):
    """The work runs on the window's thread, and gives it a turn at each report."""

    def __init__(self, reveal: Callable[[], object]) -> None:
        super().__init__()
        self.is_busy = self.is_cancelled = False
        self._reveal = reveal
        self._due = 0.0
        self._doing = label("", "strong")
        self._doing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.bar = QProgressBar()
        self.bar.setTextVisible(False)
        self.bar.setAccessibleName("Progress")
        middle = column(STRETCH, self._doing, self.bar, STRETCH, gap=12)
        self.setLayout(row(STRETCH, (middle, 2), STRETCH))

    def run(self, work: Callable[[], object]) -> bool:
        """False if it was cancelled."""
        self.is_busy, self.is_cancelled = True, False
        self._due = time.perf_counter() + _PATIENCE
        try:
            work()
        except Cancelled:
            return False
        finally:
            self.is_busy = False
        return True

    def cancel(self) -> None:
        self.is_cancelled = True

    def report(self, doing: str, done: int, total: int) -> None:
        if time.perf_counter() >= self._due:
            self.announce(f"{doing}: {done:,} of {total:,}" if total else f"{doing}…", done, total)
            QApplication.processEvents()
            self._due = time.perf_counter() + _FRAME
        if self.is_cancelled:
            raise Cancelled

    def announce(self, text: str, done: int, total: int) -> None:
        self._doing.setText(text)
        self.bar.setRange(0, total)
        self.bar.setValue(done)
        self._reveal()
