"""What an import would do, item by item. The GM can leave out, edit or mend any of them."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QModelIndex, Signal
from PySide6.QtWidgets import QWidget

from gmdesk.core.records import Entry
from gmdesk.exchange.arrival import Arrival, Verdict
from gmdesk.exchange.export import StatLines
from gmdesk.exchange.haul import Found, Haul, Problem
from gmdesk.ui.desk import Desk
from gmdesk.ui.transfer.detail import Detail
from gmdesk.ui.transfer.ticks import make_tickable, tick
from gmdesk.ui.widgets.basics import column, label, row, show_if_any
from gmdesk.ui.widgets.cells import Badge, Value, Words
from gmdesk.ui.widgets.chips import Chip, Chips
from gmdesk.ui.widgets.tables import CellModel, CellTable

ALL, NEW, CONVERTED, THERE = "All", "New", "Converted", "Already there"
UNREADABLE, LEFT_OUT, WARNED = "Unreadable", "Left out", "With warnings"
_TONES = {NEW: "accent", CONVERTED: "accent", THERE: "", UNREADABLE: "danger", LEFT_OUT: ""}


def status_of(item: Found | Problem, verdict: Verdict | Problem | None) -> str:
    if not isinstance(verdict, Verdict) or not isinstance(item, Found):
        return LEFT_OUT if verdict is None else UNREADABLE
    return THERE if not verdict.is_new else CONVERTED if item.converted_from else NEW


class PreviewModel(CellModel):
    """Its rows are places in the haul."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(["", "Name", "Kind", "Result"])
        self.arrival = Arrival(Haul(""), [])
        self._catalogs = desk.game.catalogs
        self._lines = StatLines(desk.campaign)

    def cell(self, item: int, column: int) -> Value:
        given, verdict = self.arrival.haul.items[item], self.arrival.verdicts[item]
        status = status_of(given, verdict)
        if column == 0:
            return "" if status in (THERE, UNREADABLE) else tick(status != LEFT_OUT)
        if column == 3:
            return Badge(status, _TONES[status])
        if isinstance(verdict, Problem):
            name = Words(verdict.name or "?", verdict.cause, "danger", stacked=True)
            return name if column == 1 else Words(verdict.where, color="muted")
        assert isinstance(given, Found)
        record = verdict.record if verdict else given.record
        if column == 2:
            catalog = self._catalogs.get(record.kind)
            return catalog.singular if catalog else record.kind.capitalize()
        is_entry = isinstance(record, Entry)
        return Words(
            record.name or getattr(record, "text", ""),
            self._lines.stats(record) if isinstance(record, Entry) else "",
            "ink" if status in (NEW, CONVERTED) else "muted",
            badges=(Badge("Warning", "warning"),) if verdict and verdict.warnings else (),
            stacked=is_entry,
        )


class Preview(QWidget):
    changed = Signal()  # the haul or `left_out` has changed, so the arrival is out of date

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.left_out: set[int] = set()
        self.model = PreviewModel(desk)
        self.table = CellTable("What was found", self.model, [2, 0, 9, 13], row_height=42)
        self.filters = Chips("Show only")
        self.detail = Detail(desk)
        self._remarks = label("", "muted", wrap=True)
        self._shown = ALL
        self._statuses: list[str] = []
        listing = column(self.filters, (self.table, 1), self._remarks)
        self.setLayout(row((listing, 3), (self.detail, 2), gap=14))
        self.setFocusProxy(self.table)
        make_tickable(self.table, self._toggle)
        self.table.selectionModel().currentRowChanged.connect(self._show_detail)
        self.table.doubleClicked.connect(self._double_clicked)
        self.detail.replaced.connect(self._replace)

    def show_arrival(self, arrival: Arrival) -> None:
        if arrival.haul is not self.model.arrival.haul:
            self.model.show_rows([])
            self._shown = ALL
        self.model.arrival = arrival
        self._statuses = list(map(status_of, arrival.haul.items, arrival.verdicts))
        remarks = " ".join([*_whole_campaign(arrival), *arrival.haul.remarks])
        show_if_any(self._remarks, remarks)
        self._filter(self._shown)

    def _filter(self, shown: str) -> None:
        verdicts = self.model.arrival.verdicts
        warned = [n for n, v in enumerate(verdicts) if isinstance(v, Verdict) and v.warnings]
        counts = Counter(self._statuses) + Counter({ALL: len(verdicts), WARNED: len(warned)})
        self._shown = shown = shown if counts[shown] else ALL
        self.filters.show_chips(
            [
                Chip(f"{each} {counts[each]:,}", partial(self._filter, each), on=each == shown)
                for each in (ALL, *_TONES, WARNED)
                if counts[each]
            ]
        )
        places = [n for n, status in enumerate(self._statuses) if shown in (ALL, status)]
        before = self.table.current
        rows = warned if shown == WARNED else places
        self.model.show_rows(rows)
        self.table.go_to(rows.index(before) if before in rows else 0)
        self._show_detail()

    def _show_detail(self) -> None:
        place, arrival = self.table.current, self.model.arrival
        if place is not None:
            self.detail.show_item(arrival.haul.items[place], arrival.verdicts[place])

    def _double_clicked(self, index: QModelIndex) -> None:
        if index.column():
            self.detail.edit()

    def _toggle(self) -> None:
        place = self.table.current
        if place is not None and self._statuses[place] not in (THERE, UNREADABLE):
            self.left_out ^= {place}
            self.changed.emit()

    def _replace(self, found: Found) -> None:
        self.model.arrival.haul.items[self.table.current] = found
        self.changed.emit()


def _whole_campaign(arrival: Arrival) -> Sequence[str]:
    if arrival.restores:
        return ["This campaign is unused, so it also takes the file's name, clock and house rules."]
    kept = "This campaign keeps its own clock, house rules and running fight."
    return [kept] if arrival.haul.state else []
