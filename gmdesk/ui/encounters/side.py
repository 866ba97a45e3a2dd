"""The Encounters pane's third column: the forecast, and the ways to change it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from gmdesk.campaign.prep import encounters
from gmdesk.core.errors import UserError
from gmdesk.core.records.base import Change
from gmdesk.core.records.prep import Encounter, EncounterLine
from gmdesk.forecast.balance import shifted
from gmdesk.forecast.matchup import Matchup, party_against
from gmdesk.forecast.what_ifs import Variant
from gmdesk.ui.base import prefs
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.base.names import CommandKey
from gmdesk.ui.encounters.balance import BalanceDialog
from gmdesk.ui.encounters.run import RunDialog
from gmdesk.ui.odds.night import PARTY_STATES
from gmdesk.ui.odds.odds import LiveForecast
from gmdesk.ui.odds.watch import WatchDialog
from gmdesk.ui.odds.what_ifs import WhatIfs
from gmdesk.ui.widgets.basics import STRETCH, button, column, combo, frame, holding, label, row

_STATE = "forecast_party"


class ForecastSide(QWidget):
    def __init__(self, desk: Desk, encounter: Callable[[], Encounter | None]) -> None:
        super().__init__()
        self._desk, self._encounter = desk, encounter
        self._shift_label = ""
        self.state = combo(
            "Party", PARTY_STATES, prefs.recall(_STATE, "standing"), self._choose_state
        )
        self.live = live = LiveForecast(desk, self._matchup, most_warnings=3)
        heading = row(live.verdict, STRETCH, live.rounds)
        self.what_ifs = WhatIfs(desk, self._apply)
        live.asked.connect(self.what_ifs.clear)
        live.sharpened.connect(lambda: self.what_ifs.weigh(self._chosen(), self.is_fresh))
        words = (live.risk, self.what_ifs, live.warnings, frame("rule"), live.assumed, live.sample)
        live.answer.setLayout(column(heading, live.chart, *words, STRETCH))
        self.shifter = desk.worker(self, self._use_shifted, self._give_up)
        cancel = button("Cancel", self._cancel, role="quiet")
        self._searching = holding(row(label("Weighing line-ups…", "muted"), STRETCH, cancel))
        self._searching.hide()
        hint = desk.commands.hint
        self._shifts = [
            button("Easier", partial(self.shift, -1), "minus", hint=hint(CommandKey.EASIER)),
            button("Harder", partial(self.shift, 1), "plus", hint=hint(CommandKey.HARDER)),
        ]
        balance = button("Balance…", self.balance, "scale", hint=hint(CommandKey.BALANCE))
        self._watch = button("Watch one…", self.watch, "eye", "quiet", "See a fight played out")
        several = button("A run…", self.forecast_run, "route", "quiet", "Forecast several in a row")
        run = row(self._watch, several, STRETCH, gap=6)
        top = row(label("Forecast", "heading"), STRETCH, self.state)
        verbs = row(*self._shifts, balance, STRETCH, gap=6)
        self.setLayout(column(top, (live, 1), self._searching, verbs, run))

    @property
    def is_fresh(self) -> bool:
        return bool(self.state.currentData() == "fresh")

    def refresh(self) -> None:
        self._stop_shifting()
        encounter = self._encounter()
        for each in (*self._shifts, self._watch):
            each.setEnabled(bool(encounter and encounter.slots))
        self.live.refresh()

    def hideEvent(self, _event: QHideEvent) -> None:
        self._stop_shifting()

    def _choose_state(self, state: str) -> None:
        prefs.remember(_STATE, state)
        self.refresh()

    def _chosen(self) -> Encounter:
        encounter = self._encounter()
        if encounter is None or not encounter.slots:
            raise UserError(
                "Add enemies to see how the party would fare, or let Balance pick some."
            )
        return encounter

    def _matchup(self) -> Matchup:
        return party_against(self._desk.campaign, self._chosen(), self.is_fresh)

    def _apply(self, variant: Variant) -> None:
        self._watch.setFocus()  # before the what-if's own button goes
        if variant.fresh != self.is_fresh:
            self.state.setCurrentIndex(self.state.findData("fresh"))
            self._choose_state("fresh")
        else:
            label = f"Apply “{variant.name}”"
            self._desk.campaign.commit(label, [Change(self._chosen(), variant.encounter)])

    def watch(self) -> None:
        WatchDialog(self._desk, self._chosen().name, self._matchup()).open()

    def shift(self, way: int) -> None:

        def search(encounter: Encounter) -> Iterator[Sequence[EncounterLine] | None]:
            yield (yield from shifted(self._desk.campaign, encounter, way, self.is_fresh))

        self.shifter.start(search(self._chosen()))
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

    def _cancel(self) -> None:
        self._watch.setFocus()
        self._stop_shifting()

    def _stop_shifting(self) -> None:
        self.shifter.stop()
        self._searching.hide()

    def balance(self) -> None:

        BalanceDialog(self._desk, self._encounter(), self.is_fresh).open()

    def forecast_run(self) -> None:

        encounter = self._encounter()
        first = [encounter] if encounter and encounter.slots else []
        RunDialog(self._desk, first, self.is_fresh).open()
