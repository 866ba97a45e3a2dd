"""The forecast of several steps in a row: a table of chances, and a chart of what is left."""

from collections.abc import Callable, Iterator, Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from gmdesk.forecast import wording
from gmdesk.forecast.night import NightStep, most_dangerous
from gmdesk.forecast.playing import Forecast, forecast
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.look.theme import theme
from gmdesk.ui.odds.chart import tone_of
from gmdesk.ui.widgets.basics import column, label, show_if_any
from gmdesk.ui.widgets.cells import Badge, Value, Words
from gmdesk.ui.widgets.tables import CellModel, CellTable

_CENTRE = Qt.AlignmentFlag.AlignCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_MOST_CAVEATS = 2


class ReservesChart(QWidget):
    """A line for the party's health, and one for its uses, after each step."""

    def __init__(self) -> None:
        super().__init__()
        self._lines: dict[tuple[str, str], list[float]] = {}  # by name and colour
        self.setAccessibleName("Health and uses left")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.MinimumExpanding)

    def sizeHint(self) -> QSize:
        return QSize(theme().scaled(400), theme().scaled(150))

    def show_steps(self, health_at_first: float, steps: Sequence[Forecast]) -> None:
        reached = [each for each in steps if each.odds.win]
        self._lines = {("Health", "accent"): [health_at_first, *(each.health for each in reached)]}
        if reached and reached[0].uses is not None:
            self._lines["Uses", "warning"] = [1, *(each.uses or 0 for each in reached)]
        self.setAccessibleDescription(". ".join(map(wording.left_text, reached)))
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        look = theme()
        text = look.scaled(20)
        plot = QRectF(self.rect()).adjusted(2.4 * text, text / 2, -4.6 * text, -text * 1.2)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(look.font())
            for share in (0, 0.5, 1):
                y = plot.bottom() - share * plot.height()
                painter.setPen(look.color("line"))
                painter.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y))
                painter.setPen(look.color("muted"))
                painter.drawText(QRectF(0, y - text / 2, 2.1 * text, text), _RIGHT, f"{share:.0%}")
            for place, ((name, colour), shares) in enumerate(self._lines.items()):
                self._paint_line(painter, plot, shares, colour, is_labelled=place == 0)
                key = QRectF(plot.right() + text / 2, plot.top() + place * text, 4 * text, text)
                painter.setPen(look.color(colour))
                painter.drawText(key, f"\u25cf {name}")

    def _paint_line(
        self, painter: QPainter, plot: QRectF, shares: list[float], colour: str, is_labelled: bool
    ) -> None:
        look, step = theme(), plot.width() / max(1, len(shares) - 1)
        points = [
            QPointF(plot.left() + place * step, plot.bottom() - share * plot.height())
            for place, share in enumerate(shares)
        ]
        painter.setPen(QPen(look.color(colour), 2))
        painter.setBrush(look.color(colour))
        painter.drawPolyline(points)
        for point in points:
            painter.drawEllipse(point, 2.5, 2.5)
        painter.setPen(look.color("muted"))
        for place, point in enumerate(points if is_labelled else ()):
            under = QRectF(point.x() - 30, plot.bottom() + 3, 60, look.scaled(20))
            painter.drawText(under, _CENTRE, str(place or "Start"))


class RunForecast(QWidget):
    def __init__(self, desk: Desk, first_aid: bool) -> None:
        super().__init__()
        self._first_aid = first_aid
        self._steps: Sequence[NightStep] = ()
        self.forecasts: list[Forecast] = []
        self._chances = {"win": "Comes through", **wording.hazards(desk.game)}
        model = CellModel(["In order", "Risk so far", *self._chances.values()])
        self.table = CellTable("The run", model, [0, 11, 13, *[10] * (len(self._chances) - 1)])
        self.chart = ReservesChart()
        self.risk, self.note = label(wrap=True), label(role="small", wrap=True)
        self.caveats = label(role="warning", wrap=True)
        self.worker = desk.worker(self, self._show_forecasts, self.note.setText)
        self.setLayout(column((self.table, 1), (self.chart, 1), self.risk, self.caveats, self.note))

    def start(self, steps: Callable[[], Sequence[NightStep]]) -> None:
        """Forecast these steps. A UserError from listing them is shown in their place."""
        self.forecasts = []
        self.table.cells.show_rows([])
        for each in (self.chart, self.risk, self.caveats):
            each.hide()
        self.worker.start(self._job(steps))

    def _job(self, steps: Callable[[], Sequence[NightStep]]) -> Iterator[list[Forecast] | None]:
        self._steps = steps()
        yield from forecast([step.matchup for step in self._steps], first_aid=self._first_aid)

    def _show_forecasts(self, forecasts: list[Forecast]) -> None:
        self.forecasts, last = forecasts, forecasts[-1]
        matchups = [step.matchup for step in self._steps]
        worst = most_dangerous(matchups, forecasts) if len(matchups) > 1 else None
        rows = [
            (
                Words(f"{place + 1} \u00b7 {step.name}", bold=place == worst),
                *self._figures(step, found),
            )
            for place, (step, found) in enumerate(zip(self._steps, forecasts, strict=True))
        ]
        self.table.cells.show_rows(rows)
        self.chart.show_steps(last.health_at_first, forecasts)
        self.chart.setVisible(len(forecasts) > 1)
        named = "" if worst is None else f"The most dangerous fight is {self._steps[worst].name}. "
        show_if_any(self.risk, f"{named}{wording.risk_text(last.odds)}.")
        caveats = dict.fromkeys(
            text for each in forecasts for text in (*each.caveats.warnings, *each.caveats.left_out)
        )
        show_if_any(self.caveats, "\n".join(list(caveats)[:_MOST_CAVEATS]))
        sample = wording.sample_text(last.odds) + ("." if last.settled else "…")
        self.note.setText(f"Wounds and spent uses are carried along. {last.assumed} {sample}")

    def _figures(self, step: NightStep, found: Forecast) -> list[Value]:
        """A step's rating and chances. A rest changes none of them, and shows none."""
        if step.matchup.is_rest:
            return [""] * (1 + len(self._chances))
        chances = (wording.chance_text(found.odds, key) for key in self._chances)
        return [Badge(found.verdict, tone_of(found.rating)), *chances]
