"""What an import would do, item by item. The GM can leave out, edit, mend or update by any."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QModelIndex, Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from gmdesk.core.records.base import Entry
from gmdesk.exchange.decoding import code_page_taken
from gmdesk.exchange.export import StatLines
from gmdesk.exchange.import_plan import ImportDecision, ImportPlan
from gmdesk.exchange.parsed import ParsedEntry, ParsedFile, Problem
from gmdesk.exchange.scales import scales_taken
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.transfer.detail import Detail
from gmdesk.ui.transfer.ticks import make_tickable, tick
from gmdesk.ui.widgets.basics import column, label, row, show_if_any
from gmdesk.ui.widgets.cells import Badge, Value, Words
from gmdesk.ui.widgets.chips import Chip, Chips
from gmdesk.ui.widgets.tables import CellModel, CellTable

ALL, NEW, CONVERTED, THERE = "All", "New", "Converted", "Already there"
UNREADABLE, LEFT_OUT, WARNED = "Unreadable", "Left out", "With warnings"
DIFFERS, UPDATE = "Differs", "Update"
_TONES = {NEW: "accent", CONVERTED: "accent", UPDATE: "accent", DIFFERS: "warning", THERE: ""}
_TONES |= {UNREADABLE: "danger", LEFT_OUT: ""}
_TAKEN = (NEW, CONVERTED, UPDATE)


def status_of(item: ParsedEntry | Problem, decision: ImportDecision | Problem | None) -> str:
    if not isinstance(decision, ImportDecision) or not isinstance(item, ParsedEntry):
        return LEFT_OUT if decision is None else UNREADABLE
    if decision.is_new:
        return CONVERTED if item.converted_from else NEW
    if decision.is_updated:
        return UPDATE
    return DIFFERS if decision.update else THERE


class PreviewModel(CellModel):
    """Its rows are places in the parsed file."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(["", "Name", "Kind", "Result"])
        self.plan = ImportPlan(ParsedFile(""), [])
        self._catalogs = desk.game.catalogs
        self._lines = StatLines(desk.campaign)

    def cell(self, item: int, column: int) -> Value:
        given, decision = self.plan.parsed.items[item], self.plan.decisions[item]
        status = status_of(given, decision)
        if column == 0:
            update = decision.update if isinstance(decision, ImportDecision) else None
            has_box = status in (*_TAKEN, LEFT_OUT) or (update and update.is_allowed)
            return tick(status in _TAKEN) if has_box else ""
        if column == 3:
            return Badge(status, _TONES[status])
        if isinstance(decision, Problem):
            name = Words(decision.name or "?", decision.cause, "danger", stacked=True)
            return name if column == 1 else Words(decision.where, color="muted")
        assert isinstance(given, ParsedEntry)
        record = decision.record if decision else given.record
        if column == 2:
            catalog = self._catalogs.get(record.kind)
            return catalog.singular if catalog else record.kind.capitalize()

        line = self._lines.stats(record) if isinstance(record, Entry) else given.about
        if decision and decision.update:
            fields = ", ".join(each.label for each in decision.update.differences)
            other = f" from {decision.update.before.name}" if decision.is_new else ""
            line = f"Differs{other} in {fields}"
        return Words(
            record.name or getattr(record, "text", ""),
            line,
            "ink" if status in (*_TAKEN, DIFFERS) else "muted",
            badges=(Badge("Warning", "warning"),) if decision and decision.warnings else (),
            stacked=bool(line),
        )


class Preview(QWidget):
    changed = Signal()  # the parsed file or a choice has changed, so the plan is out of date

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.left_out: set[int] = set()
        self.updating: set[int] = set()
        self.update_all = QCheckBox()
        self.update_all.clicked.connect(self._update_all)
        self.model = PreviewModel(desk)
        self.table = CellTable("What was found", self.model, [2, 0, 9, 13], row_height=42)
        self.filters = Chips("Show only")
        self.detail = Detail(desk)
        self._remarks = label("", wrap=True)
        self._shown = ALL
        self._statuses: list[str] = []
        listing = column(self.filters, (self.table, 1), self.update_all)
        self.setLayout(column((row((listing, 5), (self.detail, 6), gap=14), 1), self._remarks))
        self.setFocusProxy(self.table)
        make_tickable(self.table, self._toggle)
        self.table.selectionModel().currentRowChanged.connect(self._show_detail)
        self.table.doubleClicked.connect(self._double_clicked)
        self.detail.replaced.connect(self._replace)
        self.detail.update_toggled.connect(self._toggle_update)

    def show_plan(self, plan: ImportPlan) -> None:
        if plan.parsed is not self.model.plan.parsed:
            self.model.show_rows([])
            self._shown = ALL
        self.model.plan = plan
        self._statuses = list(map(status_of, plan.parsed.items, plan.decisions))
        show_if_any(self._remarks, "\n".join(_remarks(plan)))
        updatable = plan.updatable
        count = len(updatable)
        those = "the entry that differs" if count == 1 else f"all {count:,} entries that differ"
        self.update_all.setText(f"Update {those}")
        self.update_all.setChecked(updatable <= self.updating)
        self.update_all.setVisible(bool(updatable))
        self._filter(self._shown)

    def _filter(self, shown: str) -> None:
        decisions = self.model.plan.decisions
        warned = [
            n for n, v in enumerate(decisions) if isinstance(v, ImportDecision) and v.warnings
        ]
        counts = Counter(self._statuses) + Counter({ALL: len(decisions), WARNED: len(warned)})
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
        place, plan = self.table.current, self.model.plan
        if place is not None:
            self.detail.show_item(plan.parsed.items[place], plan.decisions[place])

    def _double_clicked(self, index: QModelIndex) -> None:
        if index.column():
            self.detail.edit()

    def _toggle(self) -> None:
        place = self.table.current
        if place is None:
            return
        if self._statuses[place] in (DIFFERS, UPDATE):
            self._toggle_update()
        elif self._statuses[place] not in (THERE, UNREADABLE):
            self.left_out ^= {place}
            self.changed.emit()

    def _toggle_update(self) -> None:
        self.updating ^= {self.table.current} & self.model.plan.updatable
        self.changed.emit()

    def _update_all(self, is_on: bool) -> None:
        self.updating = self.model.plan.updatable if is_on else set()
        self.changed.emit()

    def _replace(self, found: ParsedEntry) -> None:
        self.model.plan.parsed.items[self.table.current] = found
        self.changed.emit()


def _remarks(plan: ImportPlan) -> list[str]:
    """What there is to say of the file as a whole."""
    parsed, lines = plan.parsed, [*_whole_campaign(plan)]
    if scales := scales_taken(parsed.scales):
        lines.append(f"{scales} If that is wrong, choose their game below.")
    if code_page := code_page_taken(parsed):
        lines.append(f"{code_page} If that is misspelt, choose other letters below.")
    rest = " ".join(filter(None, [parsed.left_in_notes, *parsed.remarks]))
    return list(filter(None, [parsed.why_nothing_was_read, *lines, rest]))


def _whole_campaign(plan: ImportPlan) -> Sequence[str]:
    if plan.restores:
        return ["This campaign is empty, so it also takes the file's name, clock and house rules."]
    kept = "This campaign keeps its own clock, house rules and running fight."
    return [kept] if plan.parsed.state else []
