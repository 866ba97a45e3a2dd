"""The dialog that gives the clock the world's own months and weekdays."""

from msgspec.structs import replace
from PySide6.QtWidgets import QComboBox, QLineEdit, QPlainTextEdit, QSpinBox

from gmdesk.campaign.prep import edits
from gmdesk.core.clock import DAY
from gmdesk.core.errors import UserError
from gmdesk.core.records.calendar import MOST_DAYS, MOST_MONTHS, MOST_YEARS, Calendar
from gmdesk.core.records.fields import with_values
from gmdesk.core.rulebook import dates
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.widgets.basics import button, column, label, restyle, row
from gmdesk.ui.widgets.dialog import Dialog


def _refill(box: QComboBox, names: list[str]) -> None:
    """Give a box these choices, and keep its place among them."""
    place = max(0, min(box.currentIndex(), len(names) - 1))
    box.blockSignals(True)
    box.clear()
    box.addItems(names)
    box.setCurrentIndex(place)
    box.blockSignals(False)
    box.setEnabled(bool(names))


class CalendarDialog(Dialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.window, "The world's calendar", (560, 420))
        self._campaign = desk.campaign
        self._now = desk.campaign.play_state.clock
        calendar = desk.campaign.calendar
        self.months = QPlainTextEdit("\n".join(f"{m.name} {m.days}" for m in calendar.months))
        self.months.setPlaceholderText("Thaw 30\nSeeding 31")
        self.months.setTabChangesFocus(True)
        self.weekdays = QLineEdit(", ".join(calendar.weekdays))
        self.weekdays.setPlaceholderText("Moonday, Forgeday, Market, Rest")
        self.weekday, self.month, self.day, self.year = (
            QComboBox(),
            QComboBox(),
            QSpinBox(),
            QSpinBox(),
        )
        self.day.setRange(1, MOST_DAYS)
        self.year.setRange(-MOST_YEARS, MOST_YEARS)
        self.year.setValue(1)
        for name in ("months", "weekdays", "weekday", "month", "day", "year"):
            getattr(self, name).setAccessibleName(name.capitalize())
        self.reading = label(wrap=True)
        self._keep = button("Keep", self._save, role="primary")
        today = [
            (column(label(caption, "small"), field), share)
            for caption, field, share in (
                ("Today's weekday", self.weekday, 3),
                ("Day", self.day, 1),
                ("Month", self.month, 3),
                ("Year", self.year, 2),
            )
        ]
        self.lay_out(
            label("Months, one a line, each with its number of days", "small"),
            (self.months, 1),
            label("Weekdays, with commas", "small"),
            self.weekdays,
            row(*today),
            self.reading,
            go=self._keep,
        )
        self._follow()
        self._show_today(calendar)
        for field in (self.months, self.weekdays):
            field.textChanged.connect(self._follow)
        for box in (self.weekday, self.month):
            box.currentIndexChanged.connect(self._follow)
        for number in (self.day, self.year):
            number.valueChanged.connect(self._follow)
        self._follow()

    def _show_today(self, calendar: Calendar) -> None:
        if calendar.weekdays:
            self.weekday.setCurrentIndex(dates.weekday_of(calendar, self._now // DAY))
        if calendar.months:
            today = dates.date_of(calendar, self._now // DAY)
            self.month.setCurrentIndex(today.month)
            self.day.setValue(today.day)
            self.year.setValue(today.year)

    def _typed(self) -> Calendar:
        """The calendar as the fields have it, once the boxes for today offer its names."""
        months = dates.read_months(self.months.toPlainText())
        weekdays = dates.read_names(self.weekdays.text())
        if max(len(months), len(weekdays)) > MOST_MONTHS:
            raise UserError(f"A calendar has at most {MOST_MONTHS} months, and as many weekdays.")
        calendar = with_values(self._campaign.calendar, {"months": months, "weekdays": weekdays})
        _refill(self.month, [each.name for each in months])
        _refill(self.weekday, list(weekdays))
        self.day.setEnabled(bool(months))
        self.year.setEnabled(bool(months))
        today = dates.Date(self.year.value(), self.month.currentIndex(), self.day.value())
        return dates.set_to(calendar, self._now // DAY, today, self.weekday.currentIndex())

    def _follow(self) -> None:
        try:
            text, role = (
                f"The clock will read {dates.time_text(self._typed(), self._now)}.",
                "strong",
            )
        except UserError as error:
            text, role = str(error), "error"
        self.reading.setText(text)
        restyle(self.reading, "role", role)
        self._keep.setEnabled(role != "error")

    def _save(self) -> None:
        calendar = replace(self._typed(), name="The calendar")
        save = edits.update if calendar.id else edits.add
        save(self._campaign, calendar, "Change the calendar")
        self.accept()
