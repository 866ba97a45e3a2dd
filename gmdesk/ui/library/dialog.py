"""The dialog that lists the GM's library, to take entries from it or remove them."""

from functools import partial
from typing import Any

from gmdesk.campaign.prep import edits
from gmdesk.campaign.prep.search import searchable
from gmdesk.core.records.base import Entry
from gmdesk.core.rulebook.cards import card
from gmdesk.core.text.names import fold, natural_key
from gmdesk.core.text.wording import at_most, listed
from gmdesk.exchange import library
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.widgets.basics import (
    button,
    column,
    empty_state,
    holding,
    label,
    row,
    search_field,
    show_if_any,
)
from gmdesk.ui.widgets.card_view import CardView
from gmdesk.ui.widgets.cells import Value, Words
from gmdesk.ui.widgets.dialog import Dialog, confirm
from gmdesk.ui.widgets.tables import CellModel, CellTable

_EMPTY = (
    "Select a monster, an item, a special or a table of your own,\nand choose “Put in my library”. "
    "Every {game} campaign can then take a copy."
)
_MOST_NAMED = 6


class _Entries(CellModel):
    def __init__(self, desk: Desk) -> None:
        super().__init__([""])
        self._catalogs = desk.game.catalogs

    def cell(self, item: Entry, column: int) -> Value:
        return Words(item.name, self._catalogs[item.kind].singular)


class LibraryDialog(Dialog):
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._load()
        super().__init__(desk.window, "My library", (860, 540))
        self.search = search_field("Search my library")
        self.table = CellTable("My library", _Entries(desk), [0])
        self.card = CardView("The selected entry")
        self.remark = label(role="muted", wrap=True)
        self._for_entries = [
            button("Remove from the library", self._ask_to_remove, "trash"),
            button("Take all listed", lambda: self._take(self.table.cells.rows)),
            button("Take a copy", self._take_current, "download", "primary"),
        ]
        remove, take_all, take = self._for_entries
        sides = row((column(self.search, (self.table, 1)), 2), (self.card, 3), gap=12)
        self._sides = holding(sides)
        how = _EMPTY.format(game=desk.game.title)
        self.empty = empty_state("book-open", "Your library is empty", how)
        self.empty.setProperty("role", "")  # it is on the dialog's panel already
        body = (self._sides, 1), (self.empty, 1), self.remark
        self.lay_out(*body, left=(remove, take_all), go=take)
        self.table.steer_from(self.search)
        self.table.selectionModel().currentChanged.connect(self._show_current)
        self.table.doubleClicked.connect(self._take_current)
        self.search.textChanged.connect(self._refill)
        self.finished.connect(lambda: self._library.close())
        self._refill()

    def _load(self) -> None:
        """Open the library only for reading, so that other windows can still add to it."""
        game = self._desk.game
        self._library = library.open_library(game, read_only=True)
        entries = sorted(
            library.own_entries(self._library), key=lambda each: natural_key(each.name)
        )
        self._searchable = [
            (entry, f"{searchable(entry)}\n{fold(game.catalogs[entry.kind].plural)}")
            for entry in entries
        ]

    def _refill(self) -> None:
        words = fold(self.search.text()).split()
        shown = [entry for entry, text in self._searchable if all(word in text for word in words)]
        self._sides.setVisible(bool(self._searchable))
        self.empty.setVisible(not self._searchable)
        self.table.cells.show_rows(shown)
        self.table.go_to(0 if shown else -1)
        self._show_current()

    def _show_current(self) -> None:
        entry: Entry | None = self.table.current
        game = self._desk.game
        for each in self._for_entries:
            each.setEnabled(entry is not None)
        self.card.pictures = self._library.pictures
        self.card.show_blocks(card(game, entry, self._desk.campaign.rules) if entry else ())
        if entry is None:
            remark = "Nothing matches." if self._searchable else ""
        else:
            names = [each.name for each in library.with_all_needs(self._library, [entry])[1:]]
            remark = f"It brings {listed(at_most(_MOST_NAMED, names))}." if names else ""
        show_if_any(self.remark, remark)

    def _take_current(self) -> None:
        self._take([self.table.current])

    def _take(self, entries: list[Any]) -> None:
        plan = library.take(self._desk.campaign, self._library, entries)
        self.accept()
        self._desk.say(plan.summary())
        if plan.added:
            self._desk.show(plan.added[0].kind, plan.added[0].id)

    def _ask_to_remove(self) -> None:
        entry: Entry = self.table.current
        text = f"Remove {entry.name} from your library? Campaigns keep their own copies."
        confirm(self, "My library", text, "Remove", partial(self._remove, entry))

    def _remove(self, entry: Entry) -> None:
        with library.open_library(self._desk.game) as shelved:
            edits.delete(shelved, entry)
        self._library.close()
        self._load()
        self._refill()
