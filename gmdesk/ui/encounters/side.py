"""The builder's third column: the forecast, and the ways to change it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from gmdesk.campaign.prep import encounters
from gmdesk.core.errors import UserError
from gmdesk.core.records.prep import Encounter, EncounterLine
from gmdesk.forecast.balance import shifted
from gmdesk.forecast.matchup import Matchup, party_against_slots
from gmdesk.ui.base import prefs
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.base.names import CommandKey
from gmdesk.ui.encounters.balance import BalanceDialog
from gmdesk.ui.encounters.run import RunDialog
from gmdesk.ui.odds.odds import LiveForecast
from gmdesk.ui.widgets.basics import STRETCH, button, column, combo, frame, label, row

_STATES = {"standing": "Party as it stands", "fresh": "Party rested"}
_STATE = "forecast_party"


class ForecastSide(QWidget):
    def __init__(self, desk: Desk, encounter: Callable[[], Encounter | None]) -> None:
        super().__init__()
        self._desk, self._encounter = desk, encounter
        self._shift_label = ""
        self.state = combo("Party", _STATES, prefs.recall(_STATE, "standing"), self._choose_state)
        self.live = live = LiveForecast(desk, self._matchup, most_warnings=3)
        heading = row(live.verdict, STRETCH, live.rounds)
        words = (live.risk, live.warnings, frame("rule"), live.assumed, live.sample)
        live.answer.setLayout(column(heading, live.chart, *words, STRETCH))
        self.shifter = desk.worker(self, self._use_shifted, self._give_up)
        self._searching = label("Weighing line-ups…", "muted")
        self._searching.hide()
        hint = desk.commands.hint
        self._shifts = [
            button("Easier", partial(self.shift, -1), "minus", hint=hint(CommandKey.EASIER)),
            button("Harder", partial(self.shift, 1), "plus", hint=hint(CommandKey.HARDER)),
        ]
        balance = button("Balance…", self.balance, "scale", hint=hint(CommandKey.BALANCE))
        run = button("Forecast a run of encounters…", self.forecast_run, "route", "quiet")
        top = row(label("Forecast", "heading"), STRETCH, self.state)
        verbs = row(*self._shifts, balance, STRETCH, gap=6)
        self.setLayout(column(top, (live, 1), self._searching, verbs, run))

    @property
    def is_fresh(self) -> bool:
        return bool(self.state.currentData() == "fresh")

    def refresh(self) -> None:
        self._stop_shifting()
        encounter = self._encounter()
        for each in self._shifts:
            each.setEnabled(bool(encounter and encounter.slots))
        self.live.refresh()

    def hideEvent(self, _event: QHideEvent) -> None:
        self._stop_shifting()

    def _choose_state(self, state: str) -> None:
        prefs.remember(_STATE, state)
        self.refresh()

    def _slots(self) -> Sequence[EncounterLine]:
        encounter = self._encounter()
        if encounter is None or not encounter.slots:
            raise UserError(
                "Add enemies to see how the party would fare, or let Balance pick some."
            )
        return encounter.slots

    def _matchup(self) -> Matchup:
        return party_against_slots(self._desk.campaign, self._slots(), self.is_fresh)

    def shift(self, way: int) -> None:

        def search(slots: Sequence[EncounterLine]) -> Iterator[Sequence[EncounterLine] | None]:
            yield (yield from shifted(self._desk.campaign, slots, way, self.is_fresh))

        self.shifter.start(search(self._slots()))
        self._shift_label = "harder" if way > 0 else "easier"
        self._searching.show()

    def _use_shifted(self, slots: Sequence[EncounterLine]) -> None:
        self._stop_shifting()
        if (encounter := self._encounter()) is not None:
            label = f"Make {encounter.name} {self._shift_label}"
            encounters.set_slots(self._desk.campaign, encounter, slots, label)

    def _give_up(self, reason: str) -> None:
        self._stop_shifting()
        self._desk.say(reason)

    def _stop_shifting(self) -> None:
        self.shifter.stop()
        self._searching.hide()

    def balance(self) -> None:

        BalanceDialog(self._desk, self._encounter(), self.is_fresh).open()

    def forecast_run(self) -> None:

        encounter = self._encounter()
        first = [encounter] if encounter and encounter.slots else []
        RunDialog(self._desk, first, self.is_fresh).open()
