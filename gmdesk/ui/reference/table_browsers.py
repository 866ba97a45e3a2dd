"""The lists of tables and of shops."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gmdesk.core.play.actions import ActionKey
from gmdesk.core.records.kinds import Kind
from gmdesk.ui.reference.browser import Browser
from gmdesk.ui.reference.table_editor import TableEditor
from gmdesk.ui.widgets.basics import button
from gmdesk.ui.widgets.entry_editor import EntryEditor


class TableBrowser(Browser):
    def new_editor(self) -> EntryEditor:
        return TableEditor(self.desk)

    def reveal(self, entry_id: str) -> None:
        """Select a table. One with no rows yet opens to be typed in."""
        super().reveal(entry_id)
        if self.selected is not None and self.selected.id == entry_id and not self.selected.rows:
            self.edit()


class ShopBrowser(Browser):
    empty_text = "A shop has its own stock and prices, and buys from the party."

    def makers(self) -> list[QWidget]:
        improvise = partial(self.desk.perform, ActionKey.IMPROVISE_SHOP)
        return [
            button("Improvise a shop", improvise, "dices"),
            button("New shop", self.create_new, "plus", "primary"),
        ]


BROWSERS: dict[Kind, type[Browser]] = {Kind.TABLE: TableBrowser, Kind.SHOP: ShopBrowser}
