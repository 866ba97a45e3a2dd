"""The forecast of several encounters, one after another."""

from collections.abc import Sequence

from gmdesk.core.errors import UserError
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Encounter
from gmdesk.forecast.matchup import party_against
from gmdesk.forecast.night import NightStep
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.odds.run_table import RunForecast
from gmdesk.ui.widgets.basics import STRETCH, button, column, row
from gmdesk.ui.widgets.dialog import Dialog
from gmdesk.ui.widgets.record_list import RecordList


class RunDialog(Dialog):
    def __init__(self, desk: Desk, first: Sequence[Encounter], fresh: bool) -> None:
        super().__init__(desk.window, "Forecast a run of encounters", (980, 600))
        self._desk, self._fresh = desk, fresh
        self.run = list(first)
        self.choices = RecordList(desk, Kind.ENCOUNTER)
        self.choices.activated.connect(self._add)
        self.results = RunForecast(desk, first_aid=False)
        self.finished.connect(self.results.worker.stop)
        add = button("Add to the run", self._add, "plus")
        results = column((self.results, 1), row(button("Take out", self._remove, "x"), STRETCH))
        self.lay_out((row((column((self.choices, 1), add), 3), (results, 8), gap=16), 1))
        self.choices.setFocus()
        self.results.start(self._steps)

    def _add(self) -> None:
        encounter: Encounter | None = self.choices.selected
        if encounter is not None and all(slot.ally for slot in encounter.slots):
            self.results.note.setText(f"{encounter.name} has no enemy in it yet.")
        elif encounter is not None:
            self.run.append(encounter)
            self.results.start(self._steps)

    def _remove(self) -> None:
        """Take out the selected encounter, or with none selected, the last."""
        if self.run:
            del self.run[self.results.table.currentIndex().row()]
            self.results.start(self._steps)

    def _steps(self) -> list[NightStep]:
        if not self.run:
            raise UserError("Add encounters in the order that the party will meet them.")
        campaign = self._desk.campaign
        return [
            NightStep(each.name, party_against(campaign, each, self._fresh)) for each in self.run
        ]
