"""Long work on the window's thread, done a few milliseconds at a time between the GM's keys."""

from collections import deque
from collections.abc import Callable, Iterator
from time import perf_counter
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from gmdesk.core.errors import UserError

_SLICE = 0.003  # seconds of work before the window gets a turn
_BETWEEN_REPORTS = 0.035  # seconds
_CHORE_DELAY_MS = 100  # lets whatever asked for a chore be painted first


class Worker(QObject):
    """Runs one job at a time; a newer one takes the place of the older.

    A job is a generator. It yields None to pause, and anything else as news for `report`.
    News that comes too quickly is skipped, but the last is always reported.
    """

    finished = Signal()  # the job ran to its end
    failed = Signal()  # it raised. A UserError then goes to `complain`, if there is one

    def __init__(
        self,
        parent: QObject,
        report: Callable[[Any], object] | None = None,
        complain: Callable[[str], object] | None = None,
    ) -> None:
        super().__init__(parent)
        self._report, self._complain = report, complain
        self._job: Iterator[Any] = iter(())
        self._news: Any = None
        self._next_report = 0.0
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._take_turn)

    @property
    def is_busy(self) -> bool:
        return self._timer.isActive()

    def start(self, job: Iterator[Any], delay_ms: int = 0) -> None:
        self._job, self._news, self._next_report = job, None, 0.0
        self._timer.start(delay_ms)

    def stop(self) -> None:
        self._timer.stop()
        self._job = iter(())

    def _take_turn(self) -> None:
        self._timer.setInterval(0)
        until = perf_counter() + _SLICE
        try:
            is_over = self._work(until)
        except Exception as error:
            self.stop()
            self.failed.emit()
            if self._complain is None or not isinstance(error, UserError):
                raise
            self._complain(str(error))
            return
        if is_over:
            self.stop()
        if self._report and self._news is not None and (is_over or until > self._next_report):
            news, self._news, self._next_report = self._news, None, until + _BETWEEN_REPORTS
            self._report(news)
        if is_over:
            self.finished.emit()

    def _work(self, until: float) -> bool:
        """Step the job until that time, and say whether it ended first."""
        for news in self._job:
            if news is not None:
                self._news = news
            if perf_counter() > until:
                return False
        return True


class Chores:
    """Jobs that nobody waits for, run one after another once `begin` is called."""

    def __init__(self, worker: Worker) -> None:
        self.waiting: deque[Iterator[None]] = deque()
        self._has_begun = False
        self._worker = worker
        worker.failed.connect(self._wake)  # the other chores carry on

    def add(self, chore: Iterator[None]) -> None:
        self.waiting.append(chore)
        self._wake()

    def begin(self) -> None:
        if not self._has_begun:
            self._has_begun = True
            self._wake()

    def _wake(self) -> None:
        if self._has_begun and not self._worker.is_busy:
            self._worker.start(self._steps(), _CHORE_DELAY_MS)

    def _steps(self) -> Iterator[None]:
        while self.waiting:
            yield from self.waiting[0]
            self.waiting.popleft()
