"""Runs a long search between the GM's key presses. A newer one takes the place of the older."""

from collections.abc import Callable, Iterator
from time import perf_counter
from typing import Any

from PySide6.QtCore import QObject, QTimer

from gmdesk.core.errors import UserError
from gmdesk.forecast.outlook import SLICE
from gmdesk.ui.base.desk import Desk

_BETWEEN_REPORTS = 0.035  # seconds


class Worker(QObject):
    """A job yields None to pause, and anything else as news. The last news is always reported."""

    def __init__(
        self,
        desk: Desk,
        parent: QObject,
        report: Callable[[Any], object],
        complain: Callable[[str], object],
    ) -> None:
        super().__init__(parent)
        self._report, self._complain = report, complain
        self._job: Iterator[Any] = iter(())
        self._news: Any = None
        self._next_report = 0.0
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._work)
        desk.closing.connect(self.stop)

    @property
    def is_busy(self) -> bool:
        return self._timer.isActive()

    def start(self, job: Iterator[Any]) -> None:
        self._job, self._news, self._next_report = job, None, 0.0
        self._timer.start()

    def stop(self) -> None:
        self._timer.stop()
        self._job = iter(())

    def _work(self) -> None:
        until, is_paused = perf_counter() + SLICE, False
        try:
            for news in self._job:
                self._news = self._news if news is None else news
                if is_paused := perf_counter() > until:
                    break
        except UserError as error:
            self.stop()
            self._complain(str(error))
            return
        if not is_paused:
            self.stop()
        if self._news is not None and (until > self._next_report or not is_paused):
            news, self._news, self._next_report = self._news, None, until + _BETWEEN_REPORTS
            self._report(news)
