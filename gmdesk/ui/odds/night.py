"""The forecast of a night's plan."""

from gmdesk.core.records.prep import SceneList
from gmdesk.forecast.night import night_of
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.odds.run_table import RunForecast
from gmdesk.ui.widgets.basics import STRETCH, combo, label, row
from gmdesk.ui.widgets.dialog import Dialog

PARTY_STATES = {"standing": "Party as it stands", "fresh": "Party rested"}


class NightDialog(Dialog):
    def __init__(self, desk: Desk, plan: SceneList) -> None:
        super().__init__(desk.window, f"Forecast {plan.name}", (860, 620))
        self._campaign, self._plan = desk.campaign, plan
        self.run = RunForecast(desk, first_aid=True)
        self.finished.connect(self.run.worker.stop)
        state = combo("Party", PARTY_STATES, "standing", self._start)
        about = label("The fights, traps and rests of the scenes still to be played.", "muted")
        self.lay_out(row(about, STRETCH, state), (self.run, 1))
        self._start("standing")

    def _start(self, state: str) -> None:
        self.run.start(lambda: night_of(self._campaign, self._plan, fresh=state == "fresh"))
