"""The export dialog: the whole campaign, or the ticked records of one kind."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QStackedWidget

from gmdesk.core.errors import UserError
from gmdesk.core.records.base import Entry, Record
from gmdesk.core.records.kinds import Kind, Trait, kinds_with
from gmdesk.exchange import documents, export
from gmdesk.exchange.notes_out import save_notes
from gmdesk.exchange.parsed import SHEET_KINDS
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.transfer import files
from gmdesk.ui.transfer.ticks import make_tickable, tick
from gmdesk.ui.widgets.basics import (
    button,
    column,
    combo,
    empty_state,
    fill_combo,
    holding,
    label,
    row,
    search_field,
)
from gmdesk.ui.widgets.cells import Value, Words
from gmdesk.ui.widgets.chips import Chip, Chips
from gmdesk.ui.widgets.dialog import Dialog
from gmdesk.ui.widgets.record_list import plain_name
from gmdesk.ui.widgets.tables import CellModel, CellTable

_JSON = {"json": "JSON, for another campaign"}
_CSV = {"csv": "CSV, for a spreadsheet"}
_MARKDOWN = {"markdown": "Markdown, a file each"}
_WHOLE = (
    "One file with it all: the party, your own entries, encounters, adventures, notes, maps, "
    "pictures, fights and their logs, the journal, the clock and the house rules. It has all your "
    "secrets, so it is not for the players. Import it into a new campaign to get everything back."
)


class _Entries(CellModel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(["", "Name", "About"])
        self.ticked: set[str] = set()
        self._lines = export.StatLines(desk.campaign)

    def cell(self, item: Record, column: int) -> Value:
        if column == 0:
            return tick(item.id in self.ticked)
        if not isinstance(item, Entry):
            return item.name if column == 1 else Words(getattr(item, "folder", ""), color="muted")
        return plain_name(item) if column == 1 else Words(self._lines.stats(item), color="muted")


class ExportDialog(Dialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.window, "Export", (820, 560))
        self._desk = desk
        self._kind: Kind | None = None
        kinds = {kind.value: catalog.plural for kind, catalog in desk.game.catalogs.items()}
        kinds |= {
            kind.value: kind.plural.capitalize()
            for kind in kinds_with(Trait.FILE)
            if kind not in kinds
        }
        self.what = combo("What to export", {"": "The whole campaign", **kinds}, "", self.choose)
        self.form = combo("File format", _JSON, "json", lambda _form: None)
        self.model = _Entries(desk)
        self.table = CellTable("Entries to export", self.model, [2, 26, 0])
        self.search = search_field("Search")
        self.message = label("", "error", wrap=True)
        self._groups = Chips("Tick")
        self._whole = empty_state("upload", "The whole campaign", _WHOLE)
        self._listing = holding(column(row((self.search, 1), (self._groups, 1)), (self.table, 1)))
        self._pages = QStackedWidget()
        self._pages.addWidget(self._whole)
        self._pages.addWidget(self._listing)
        self.go = button("Export…", self._save, role="primary")
        top = row(label("Export"), (self.what, 1), label("as"), (self.form, 1))
        self.lay_out(top, (self._pages, 1), self.message, go=self.go)
        self.message.hide()
        make_tickable(self.table, self._toggle)
        self.table.steer_from(self.search)
        self.search.textChanged.connect(self._refill)
        selected = desk.selection()
        self.choose(selected.kind.value if selected and selected.kind in kinds else "")
        self.what.setFocus()

    def choose(self, key: str) -> None:
        """The GM's own entries start ticked."""
        self._kind = kind = Kind(key) if key else None
        self.what.setCurrentIndex(self.what.findData(key))
        forms = _JSON | _CSV if kind in SHEET_KINDS else _JSON
        forms = _MARKDOWN | _JSON if kind is Kind.NOTE else forms
        kept = self.form.currentData() if kind in SHEET_KINDS else ""
        fill_combo(self.form, forms, kept if kept in forms else next(iter(forms)))
        self.form.setEnabled(len(forms) > 1)
        self._pages.setCurrentWidget(self._listing if kind else self._whole)
        self.model.ticked = {each.id for each in self._entries(own=True)}
        self.search.clear()
        self._refill()

    def _entries(self, own: bool = False) -> list[Any]:
        return export.records_of(self._desk.campaign, self._kind, own) if self._kind else []

    def _refill(self) -> None:
        entries = sorted(self._entries(), key=lambda entry: getattr(entry, "built_in", False))
        typed = self.search.text().strip()
        if typed and self._kind:
            by_id = {entry.id: entry for entry in entries}
            entries = [by_id[each] for each in self._desk.index.find(self._kind, typed)]
        self.model.show_rows(entries)
        self.table.go_to(0)
        self._groups.show_chips(
            [
                Chip("Tick all shown", lambda: self._tick(self.model.ticked | self._shown())),
                Chip(
                    "Tick only my own", lambda: self._tick({e.id for e in self._entries(own=True)})
                ),
                Chip("Tick none", partial(self._tick, set())),
            ]
        )
        self._tick(self.model.ticked)

    def _shown(self) -> set[str]:
        return {entry.id for entry in self.model.rows}

    def _toggle(self) -> None:
        if self.table.current is not None:
            self._tick(self.model.ticked ^ {self.table.current.id})

    def _tick(self, ids: set[str]) -> None:
        self.model.ticked = ids
        self.model.repaint_rows(0, len(self.model.rows) - 1)
        self.go.setText(f"Export {len(ids):,}…" if self._kind else "Export…")
        self.go.setEnabled(bool(ids) or self._kind is None)

    def _ticked(self) -> list[Any]:
        return [entry for entry in self._entries() if entry.id in self.model.ticked]

    def _save_notes(self) -> str | None:
        folder = files.folder_chosen(self, self._desk, "Export notes to a folder")
        if folder is None:
            return None
        save_notes(self._desk.campaign, self._ticked(), folder)
        return f"Saved the notes in {folder.name}, with your secrets in them."

    def _content(self) -> bytes:
        campaign = self._desk.campaign
        if self._kind is None:
            return documents.whole_document(campaign, own=True)
        entries = self._ticked()
        if self.form.currentData() == "csv":
            return export.csv_bytes(export.table(campaign, self._kind, entries), for_excel=True)
        if self._kind not in campaign.game.catalogs:
            return documents.record_list(campaign, entries)
        return export.chosen_json(campaign, entries)

    def _save(self) -> None:
        name = f"{self._desk.campaign.settings.name} {self._kind.plural if self._kind else ''}"
        try:
            if (form := self.form.currentData()) in _MARKDOWN:
                saved = self._save_notes()
            else:
                saved = files.save_as(self, self._desk, name, form, self._content)
        except UserError as error:
            self.message.setText(str(error))
            self.message.show()
            return
        if saved:
            self.accept()
            self._desk.say(saved)
