"""The line that says how an encounter's last fight ended."""

from PySide6.QtWidgets import QFrame

from gmdesk.campaign.prep import encounters
from gmdesk.core.records.prep import Encounter
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.widgets.basics import button, label, row


class LastFight(QFrame):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._campaign = desk.campaign
        self._encounter = Encounter()
        self.setProperty("role", "banner")
        self.text = label(wrap=True)
        hint = "Forget the last fight, and bring back everyone and every trap"
        reset = button(
            "Reset", lambda: encounters.reset(self._campaign, self._encounter), hint=hint
        )
        self.setLayout(row((self.text, 1), reset, margin=6))
        self.hide()

    def show_encounter(self, encounter: Encounter | None) -> None:
        self.setVisible(bool(encounter and encounter.ending))
        if encounter is not None:
            self._encounter = encounter
            self.text.setText(encounters.ending_text(encounter))
