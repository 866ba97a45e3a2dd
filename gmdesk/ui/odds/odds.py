"""The live forecast, as the builder and the tracker show it."""

from collections.abc import Callable

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from gmdesk.core.errors import UserError
from gmdesk.forecast import wording
from gmdesk.forecast.matchup import Matchup, as_it_stands
from gmdesk.forecast.outlook import Forecast, forecast
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.odds.chart import Chart
from gmdesk.ui.widgets.basics import STRETCH, OneLine, column, frame, holding, label, row, tip


class LiveForecast(QWidget):
    """It works only while it shows, and starts again only when the question has changed."""

    def __init__(self, desk: Desk, question: Callable[[], Matchup], most_warnings: int) -> None:
        super().__init__()
        self.outlook: Forecast | None = None
        self._question, self._most_warnings = question, most_warnings
        self._asked: Matchup | None = None
        self.worker = desk.worker(self, self._show_outlook, self._show_problem)
        self.verdict, self.rounds = label(role="title"), OneLine(role="muted")
        self.chart = Chart(desk.game)
        self.risk, self.warnings = label(wrap=True), label(role="warning", wrap=True)
        self.assumed, self.sample = label(role="small", wrap=True), OneLine(role="small")
        self.problem = label(role="muted", wrap=True)
        self.answer = QWidget()  # its owner lays the parts out in it
        self.answer.hide()
        self.setLayout(column(self.problem, (self.answer, 1), STRETCH, gap=0))

    def refresh(self) -> None:
        if not self.isVisible():
            return
        try:
            matchup = self._question()
        except UserError as error:
            self._show_problem(str(error))
            return
        if matchup != self._asked:
            self._asked = matchup
            self.worker.start(forecast([matchup]))

    def showEvent(self, _event: QShowEvent) -> None:
        self.refresh()

    def hideEvent(self, _event: QHideEvent) -> None:
        if self.worker.is_busy:
            self._forget()

    def _forget(self) -> None:
        self.worker.stop()
        self._asked = self.outlook = None

    def _show_problem(self, text: str) -> None:
        self._forget()
        self.problem.setText(text)
        self.answer.hide()
        self.problem.show()

    def _show_outlook(self, outlooks: list[Forecast]) -> None:
        self.outlook = outlook = outlooks[0]
        self.verdict.setText(outlook.verdict)
        self.rounds.setText(wording.rounds_text(outlook))
        self.chart.show_outlook(outlook)
        self.risk.setText(wording.risk_text(outlook))
        shown, rest = (
            outlook.warnings[: self._most_warnings],
            outlook.warnings[self._most_warnings :],
        )
        self.warnings.setText("\n".join(shown) + f" And {len(rest)} more." * bool(rest))
        self.warnings.setToolTip(tip("\n".join(rest)))
        self.warnings.setVisible(bool(shown))
        self.assumed.setText(outlook.assumed)
        self.sample.setText(wording.sample_text(outlook) + "…" * (not outlook.settled))
        self.problem.hide()
        self.answer.show()


class OddsPanel(LiveForecast):
    """The odds from the current turn. The tracker shows it on request, under the order."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, lambda: as_it_stands(desk.stage), most_warnings=1)
        heading = row(self.verdict, (self.rounds, 1))
        words = holding(column(heading, self.risk, self.warnings, self.sample, STRETCH, gap=2))
        figures = row((words, 1), (self.chart, 1), gap=16)
        self.answer.setLayout(column(frame("rule"), figures, self.assumed, gap=4))
        desk.changed.connect(self.refresh)
