"""An entry's form beside its live card. Each valid change is saved as it is typed."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from gmdesk.campaign.prep import edits
from gmdesk.core.records.base import Creature, Entry, Hero
from gmdesk.core.records.kinds import Kind
from gmdesk.core.rulebook.cards import card
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.widgets.basics import STRETCH, Item, button, column, label, panel, row
from gmdesk.ui.widgets.chips import Chip, Chips
from gmdesk.ui.widgets.form import FormEditor
from gmdesk.ui.widgets.linked_card import LinkedCard, follow_link
from gmdesk.ui.widgets.naming import link_objection
from gmdesk.ui.widgets.portrait_button import portrait_button
from gmdesk.ui.widgets.typing_runs import naming_step, typing_step


class EntryEditor(QWidget):
    done = Signal()

    def __init__(self, desk: Desk, kind: Kind) -> None:
        super().__init__()
        self._desk = desk
        self._catalog = catalog = desk.game.catalogs[kind]
        self._entry: Any = None
        self.form = FormEditor(desk.campaign, catalog.type, catalog.form)
        self.card = LinkedCard(desk, f"{catalog.singular} as edited")
        self.form.edited.connect(self._save)
        self.form.link_clicked.connect(partial(follow_link, desk, self))
        self.form.name_objection = self._name_objection
        note = label("Saved as you type.", "small")
        done = button("Done", self.done.emit, "check", "primary", "Esc")
        self.suggested = Chips("What it still needs")
        foot = row(note, STRETCH, done)

        side = column((panel((self.card, 1), self.suggested), 1), foot)
        self.setLayout(row((panel(*self.fields(), margin=12), 4), (side, 3)))
        if issubclass(catalog.type, Creature):  # once the fields are in, for it to watch
            pictures, save = desk.campaign.pictures, self._save_portrait
            portrait = portrait_button(self, pictures, lambda: self._entry.portrait, save)
            foot.insertWidget(0, portrait)

    def fields(self) -> list[Item]:
        """What is typed in, from top to bottom."""
        return [self.form]

    def show_entry(self, entry: Entry) -> None:
        campaign = self._desk.campaign
        self._entry = entry
        self.form.show_record(entry, self._catalog.advise(entry, campaign.rules))
        offers = campaign.game.suggestions(entry) if isinstance(entry, Hero) else ()
        self.suggested.show_chips(
            [
                Chip(each.label, partial(self._desk.action_wanted.emit, each), on=True)
                for each in offers
            ]
        )
        self.card.show_blocks(card(campaign.game, entry, campaign.rules, campaign.play_state.clock))

    def _name_objection(self, name: str) -> str:
        return link_objection(self._desk.campaign, self._entry, name)

    def _save_portrait(self, picture_id: str) -> None:
        edits.edit(self._desk.campaign, self._entry, {"portrait": picture_id})

    def _save(self, key: str, value: object) -> None:
        campaign, entry, page = self._desk.campaign, self._entry, self.form.page
        step = naming_step(campaign, entry) if key == "name" else typing_step(f"{entry.id} {key}")
        edits.edit(campaign, entry, page.values_for(key, value), merge=page.shared_step or step)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.done.emit()
        else:
            super().keyPressEvent(event)
