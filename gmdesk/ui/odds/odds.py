"""The live forecast, as the Encounters and Combat panes show it."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from gmdesk.core.errors import UserError
from gmdesk.forecast import wording
from gmdesk.forecast.matchup import Matchup, as_it_stands
from gmdesk.forecast.playing import Forecast, forecast
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.odds.chart import Chart
from gmdesk.ui.widgets.basics import STRETCH, OneLine, column, frame, holding, label, row, tip

_SHARP = 0.02


class LiveForecast(QWidget):
    """A forecast that follows the campaign.

    It works only while it shows, and starts again only when the question has changed.
    """

    asked = Signal()  # the question has changed, or has no answer
    sharpened = Signal()  # the answer has come within two points

    def __init__(self, desk: Desk, question: Callable[[], Matchup], most_warnings: int) -> None:
        super().__init__()
        self.forecast: Forecast | None = None
        self._question, self._most_warnings = question, most_warnings
        self._asked: Matchup | None = None
        self._is_sharp = False
        self.worker = desk.worker(self, self._show_forecast, self._show_problem)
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
            self._asked, self._is_sharp = matchup, False
            self.asked.emit()
            self.worker.start(forecast([matchup]))

    def showEvent(self, _event: QShowEvent) -> None:
        self.refresh()

    def hideEvent(self, _event: QHideEvent) -> None:
        if self.worker.is_busy:
            self._forget()

    def _forget(self) -> None:
        self.worker.stop()
        self._asked = self.forecast = None
        self.asked.emit()

    def _show_problem(self, text: str) -> None:
        self._forget()
        self.problem.setText(text)
        self.answer.hide()
        self.problem.show()

    def _show_forecast(self, forecasts: list[Forecast]) -> None:
        self.forecast = found = forecasts[0]
        self.verdict.setText(found.verdict)
        self.rounds.setText(wording.rounds_text(found.odds))
        self.chart.show_forecast(found)
        self.risk.setText(wording.risk_text(found.odds))
        caveats = (*found.caveats.warnings, *found.caveats.left_out)
        shown, rest = caveats[: self._most_warnings], caveats[self._most_warnings :]
        self.warnings.setText("\n".join(shown) + (f" And {len(rest)} more." if rest else ""))
        self.warnings.setToolTip(tip("\n".join(rest)))
        self.warnings.setVisible(bool(shown))
        self.assumed.setText(found.assumed)
        self.sample.setText(wording.sample_text(found.odds) + ("" if found.settled else "…"))
        self.problem.hide()
        self.answer.show()
        if not self._is_sharp and (found.settled or found.odds.margin <= _SHARP):
            self._is_sharp = True
            self.sharpened.emit()


class OddsPanel(LiveForecast):
    """The odds from the current turn. Combat shows it on request."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, lambda: as_it_stands(desk.stage), most_warnings=1)
        heading = row(self.verdict, (self.rounds, 1))
        words = holding(column(heading, self.risk, self.warnings, self.sample, STRETCH, gap=2))
        figures = row((words, 1), (self.chart, 1), gap=16)
        self.rule = frame("rule")
        self.answer.setLayout(column(self.rule, figures, self.assumed, gap=4))
        desk.changed.connect(self.refresh)
