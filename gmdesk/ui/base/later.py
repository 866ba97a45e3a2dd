"""Running something once the events that are waiting have been dealt with."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer


def later(owner: QObject, run: Callable[[], object], milliseconds: int = 0) -> QTimer:
    """A timer that runs this once after each `start()`.

    `QTimer.singleShot` would keep the owner in memory for good, if it were deleted first.
    """
    timer = QTimer(owner)
    timer.setSingleShot(True)
    timer.setInterval(milliseconds)
    timer.timeout.connect(run)
    return timer
