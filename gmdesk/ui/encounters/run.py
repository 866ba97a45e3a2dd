"""The forecast of several encounters, one after another."""

from collections.abc import Iterator, Sequence

from gmdesk.core.errors import UserError
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Encounter
from gmdesk.forecast import wording
from gmdesk.forecast.matchup import party_against_slots
from gmdesk.forecast.outlook import Forecast, forecast
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.odds.chart import tone_of
from gmdesk.ui.widgets.basics import STRETCH, button, column, label, row
from gmdesk.ui.widgets.cells import Badge, Value
from gmdesk.ui.widgets.dialog import Dialog
from gmdesk.ui.widgets.record_list import RecordList
from gmdesk.ui.widgets.tables import CellModel, CellTable


class RunDialog(Dialog):
    def __init__(self, desk: Desk, first: Sequence[Encounter], fresh: bool) -> None:
        super().__init__(desk.window, "Forecast a run of encounters", (920, 460))
        self._desk, self._fresh = desk, fresh
        self.run = list(first)
        self.choices = RecordList(desk, Kind.ENCOUNTER)
        self.choices.activated.connect(self._add)
        self._chances = {"win": "All won", **wording.hazards(desk.game)}
        model = CellModel(["The run", "So far", *self._chances.values()])
        self.table = CellTable("The run", model, [0, *[10] * len(model.headers[1:])])
        self.risk, self.note = label(wrap=True), label(role="small", wrap=True)
        self.worker = desk.worker(self, self._show_outlooks, self.note.setText)
        self.finished.connect(self.worker.stop)
        add = button("Add to the run", self._add, "plus")
        remove = button("Take out", self._remove, "x")
        results = column((self.table, 1), self.risk, self.note, row(remove, STRETCH))
        self.lay_out((row((column((self.choices, 1), add), 3), (results, 8), gap=16), 1))
        self.choices.setFocus()
        self._restart()

    def _add(self) -> None:
        encounter: Encounter | None = self.choices.selected
        if encounter is not None and all(slot.ally for slot in encounter.slots):
            self.note.setText(f"{encounter.name} has no enemy in it yet.")
        elif encounter is not None:
            self.run.append(encounter)
            self._restart()

    def _remove(self) -> None:
        if self.run:
            del self.run[self.table.currentIndex().row()]
            self._restart()

    def _restart(self) -> None:
        self.table.cells.show_rows(
            [(each.name, "", *[""] * len(self._chances)) for each in self.run]
        )
        self.table.go_to(len(self.run) - 1)
        self.risk.clear()
        self.worker.start(self._job())

    def _job(self) -> Iterator[list[Forecast] | None]:
        if not self.run:
            raise UserError("Add encounters in the order that the party will meet them.")
        campaign = self._desk.campaign
        matchups = [party_against_slots(campaign, each.slots, self._fresh) for each in self.run]
        yield from forecast(matchups)

    def _show_outlooks(self, outlooks: list[Forecast]) -> None:
        rows: list[tuple[Value, ...]] = [
            (
                encounter.name,
                Badge(outlook.verdict, tone_of(outlook.rating)),
                *(wording.chance_text(outlook, key) for key in self._chances),
            )
            for encounter, outlook in zip(self.run, outlooks, strict=True)
        ]
        self.table.cells.show_rows(rows)
        last = outlooks[-1]
        self.risk.setText(wording.risk_text(last))
        self.note.setText(
            f"Wounds and spent uses are carried along. {last.assumed} {wording.sample_text(last)}."
        )
