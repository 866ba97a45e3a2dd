"""A searchable, sortable list of one kind of record, which follows the campaign by itself."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QComboBox, QWidget

from gmdesk.campaign.campaign import Notice
from gmdesk.core.blocks import Gauge
from gmdesk.core.play.vitals import with_passives
from gmdesk.core.records.base import Entry, Record
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.lookup import by_tag
from gmdesk.core.rulebook.catalog import Column
from gmdesk.core.text.names import natural_key
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.widgets.basics import column, fill_combo, row, search_field
from gmdesk.ui.widgets.cells import Value, Words, cell_text
from gmdesk.ui.widgets.tables import CellModel, CellTable

_ORIGINS = {"own": "My own", "rules": "From the rules", "gmdesk": "gmdesk's"}
_TAG = "tag "
_MOST_TAGS = 60
NameCell = Callable[[Any], Value]


def plain_name(record: Record) -> Value:
    is_gmdesks = isinstance(record, Entry) and record.origin == "gmdesk"
    return Words(record.name, "gmdesk" if is_gmdesks else "")


def _sort_key(value: Value) -> tuple[int, str]:
    if isinstance(value, Gauge):
        return value.filled, ""
    text = cell_text(value)
    is_number = text.isascii() and text.lstrip("+-").isdigit() and len(text) < 9
    return (int(text), "") if is_number else (1 << 30, natural_key(text))


def shown_entry(desk: Desk, entry: Any) -> Any:
    """An entry for its row and its card. One of the party has all that counts for it now."""
    is_member = entry.kind in (Kind.CHARACTER, Kind.COMPANION)
    who = desk.stage.find(entry.id) if is_member and not desk.stage.is_try_out else None
    return with_passives(who) if who is not None and who.passives() else entry


class RecordModel(CellModel):
    """A list's rows, as record ids. It sorts and filters them, far quicker than a proxy would."""

    def __init__(
        self, desk: Desk, kind: Kind, columns: Sequence[Column[Any]], name: NameCell
    ) -> None:
        super().__init__(["Name", *(each.label for each in columns)])
        self._desk, self._kind, self._columns, self._name = desk, kind, columns, name
        self._rules = desk.campaign.rules
        self._keys: list[dict[str, tuple[int, str]]] = [{} for _ in self.headers]

    def record(self, record_id: str) -> Any:
        return self._desk.campaign.records(self._kind).get(record_id)

    def cell(self, item: str, column: int) -> Value:
        record = self.record(item)
        if record is None:
            return ""
        if not column:
            return self._name(record)
        return self._columns[column - 1].cell(shown_entry(self._desk, record), self._rules)

    def sort_key(self, record_id: str, column: int) -> tuple[int, str]:
        keys = self._keys[column]
        if record_id not in keys:
            value = self.cell(record_id, column) if column else self.record(record_id).name
            keys[record_id] = _sort_key(value)
        return keys[record_id]

    def forget(self, record_id: str | None = None) -> None:
        """Drop what was worked out for one record, or for all."""
        self._rules = self._desk.campaign.rules
        for keys in self._keys:
            if record_id is None:
                keys.clear()
            else:
                keys.pop(record_id, None)


class RecordList(QWidget):
    selection_changed = Signal()
    activated = Signal()  # by Enter or a double click
    refilled = Signal()

    def __init__(
        self,
        desk: Desk,
        kind: Kind,
        columns: Sequence[Column[Any]] = (),
        name: NameCell = plain_name,
        filters: bool = False,
        noun: str = "",
    ) -> None:
        super().__init__()
        self._desk, self._kind = desk, kind
        self._selected_id = ""
        self._choices: dict[str, str] = {}
        self._is_outdated = False  # an edit may have changed which rows belong, or their order
        self._sorted_by = (-1, Qt.SortOrder.AscendingOrder)
        self.model = RecordModel(desk, kind, columns, name)
        noun = noun or kind.plural
        self.search = search_field(f"Search {noun}")
        self.filter = QComboBox()
        self.filter.setAccessibleName("Show only")
        self.table = CellTable(
            noun.capitalize(), self.model, [0, *(each.width for each in columns)]
        )
        self.search_row = row((self.search, 1), self.filter)
        self.setLayout(column(self.search_row, (self.table, 1)))
        self.filter.setVisible(filters)
        self.setFocusProxy(self.table)
        header = self.table.horizontalHeader()
        header.setVisible(bool(columns))
        header.setSortIndicator(*self._sorted_by)
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.sortIndicatorChanged.connect(self._sort)
        self.search.textChanged.connect(self._search)
        self.search.returnPressed.connect(self.activated)
        self.table.steer_from(self.search)
        self.filter.activated.connect(self._search)
        self.table.activated.connect(self.activated)
        self.table.selectionModel().currentRowChanged.connect(self._row_chosen)
        desk.changed.connect(self._follow)
        self._columns = columns
        self._hide_unused_columns()
        self._list_filters()
        self._refill()
        desk.when_idle(self._prepare())

    @property
    def selected(self) -> Any:
        return self.model.record(self._selected_id)

    @property
    def is_behind(self) -> bool:
        """Whether the selected record has just gone, and the list has yet to hear of it."""
        return bool(self._selected_id) and self.selected is None

    def select(self, record_id: str) -> None:
        """Select a record, clearing the search and the filter if they hide it."""
        self._selected_id = record_id
        if is_hidden := record_id not in self.model.rows:
            self.filter.setCurrentIndex(0)
            self.search.clear()
        self._refill(None if self._is_outdated or is_hidden else self.model.rows)

    def _prepare(self) -> Iterator[None]:
        """Work out ahead what the first search and each first sort would need."""
        self._desk.index.texts(self._kind)
        for place in range(len(self.model.headers)):
            for record_id in list(self.model.rows):
                yield
                if self.model.record(record_id) is not None:
                    self.model.sort_key(record_id, place)

    def _hide_unused_columns(self) -> None:
        for place, each in enumerate(self._columns, start=1):
            self.table.setColumnHidden(place, not each.is_used(self._desk.campaign.rules))

    def _list_filters(self) -> None:
        if self.filter.isHidden():
            return
        chosen = self.filter.currentData()
        tagged = self._desk.campaign.lookup(self._kind, by_tag)
        unusable = self._desk.campaign.unusable(self._kind)
        tags = [t for t in tagged if any(each.id not in unusable for each in tagged.unordered(t))]
        choices = {"": "All", **_ORIGINS, **{_TAG + t: t for t in sorted(tags)[:_MOST_TAGS]}}
        if choices == self._choices:
            return
        self._choices = choices
        shown = {key: text[:24] for key, text in choices.items()}
        fill_combo(self.filter, shown, chosen if chosen in choices else "")

    def _wanted(self) -> list[str]:
        campaign, only = self._desk.campaign, self.filter.currentData()
        records: Any = campaign.records(self._kind)
        ids = list(records)
        for unusable in campaign.unusable(self._kind):
            ids.remove(unusable)
        if issubclass(self._desk.game.record_types[self._kind], Entry):  # the GM's own come first
            ids.sort(key=lambda id_: records[id_].built_in)
        if only in _ORIGINS:
            ids = [id_ for id_ in ids if records[id_].origin == only]
        elif only:
            ids = [id_ for id_ in ids if only.removeprefix(_TAG) in records[id_].tags]
        if self.search.text().strip():
            allowed = set(ids)
            ids = [
                id_
                for id_ in self._desk.index.find(self._kind, self.search.text())
                if id_ in allowed
            ]
        place, order = self._sorted_by
        if place >= 0:
            key = self.model.sort_key
            ids.sort(key=lambda id_: key(id_, place), reverse=order == Qt.SortOrder.DescendingOrder)
        return ids

    def _refill(self, ids: list[str] | None = None) -> None:
        ids, wanted = ids or self._wanted(), self._selected_id
        self._is_outdated = False
        near = min(max(0, self.table.currentIndex().row()), len(ids) - 1)
        place = ids.index(wanted) if self.selected and wanted in ids else near
        with QSignalBlocker(self):
            self.model.show_rows(ids)
            self.table.go_to(place)
        self._row_chosen()
        self.refilled.emit()

    def _search(self) -> None:
        if self.search.text().strip():
            self._selected_id = ""
            with QSignalBlocker(self):  # or the card would be drawn for no record first
                self.table.selectionModel().clear()
        self._refill()

    def _sort(self, place: int, order: Qt.SortOrder) -> None:
        self._sorted_by = (place, order)
        self._refill()

    def _row_chosen(self) -> None:
        if not self.signalsBlocked():
            self._selected_id = self.table.current or ""
            self.selection_changed.emit()

    def _follow(self, notice: Notice) -> None:
        """Repaint after an edit, and make the list again when records come or go."""
        changes = notice.of_kind(self._kind)
        for change in changes:
            self.model.forget(change.record.id)
        if notice.touches(Kind.SETTINGS):
            self.model.forget()
            self._hide_unused_columns()
        if notice.touches(Kind.SETTINGS) or any(not (c.before and c.after) for c in changes):
            self._list_filters()
            self._refill()
        elif changes:
            self._is_outdated = True
            self.model.repaint_rows(0, len(self.model.rows) - 1)
            if any(getattr(c.before, "tags", ()) != getattr(c.after, "tags", ()) for c in changes):
                self._list_filters()
