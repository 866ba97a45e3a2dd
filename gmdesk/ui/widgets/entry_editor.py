"""An entry's form beside its live card. Each valid change is saved as it is typed."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from gmdesk.campaign import edits
from gmdesk.core.cards import card
from gmdesk.core.records import Entry, Kind
from gmdesk.ui.desk import Desk
from gmdesk.ui.widgets.basics import STRETCH, button, column, label, panel, row
from gmdesk.ui.widgets.card_view import CardView
from gmdesk.ui.widgets.chips import Chip, Chips
from gmdesk.ui.widgets.form import FormEditor


class EntryEditor(QWidget):
    done = Signal()

    def __init__(self, desk: Desk, kind: Kind) -> None:
        super().__init__()
        self._desk = desk
        self._catalog = catalog = desk.game.catalogs[kind]
        self._entry: Any = None
        self.form = FormEditor(desk.campaign, catalog.type, catalog.form)
        self.card = CardView(f"{catalog.singular} as edited")
        self.form.edited.connect(self._save)
        note = label("Saved as you type.", "small")
        done = button("Done", self.done.emit, "check", "primary", "Esc")
        self.suggested = Chips("What it still needs")
        side = column((panel((self.card, 1), self.suggested), 1), row(note, STRETCH, done))
        self.setLayout(row((panel(self.form, margin=12), 4), (side, 3)))

    def show_entry(self, entry: Entry) -> None:
        campaign = self._desk.campaign
        self._entry = entry
        self.form.show_record(entry, self._catalog.advise(entry, campaign.rules))
        offers = self._catalog.suggestions(entry)
        self.suggested.show_chips(
            [
                Chip(each.label, partial(self._desk.action_wanted.emit, each), on=True)
                for each in offers
            ]
        )
        self.card.show_blocks(card(campaign.game, entry, campaign.rules, campaign.present.clock))

    def _save(self, key: str, value: object) -> None:
        entry = self._entry
        edits.edit(self._desk.campaign, entry, {key: value}, merge=f"{entry.id} {key}")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.done.emit()
        else:
            super().keyPressEvent(event)
