"""A searchable list of records, each with a tick box."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractListModel, Qt, Signal
from PySide6.QtWidgets import QListView, QWidget

from gmdesk.core.records.base import Entry, Hero, Record
from gmdesk.core.records.kinds import Kind
from gmdesk.core.rulebook.sheets import sheet_digest
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.widgets.basics import STRETCH, button, column, frame, label, row, search_field
from gmdesk.ui.widgets.tables import ROOT, Index

_DISPLAY, _CHECK = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.CheckStateRole
_TICKED, _UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked
_TICKABLE = (
    Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsUserCheckable
)
_SHORT_LIST = 10  # needs no search


def _key(record: Record) -> tuple[Kind, str]:
    return record.kind, record.id


class _Ticks(QAbstractListModel):
    edited = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.shown: Sequence[Record] = ()
        self.ticked: set[tuple[Kind, str]] = set()

    def show(self, shown: Sequence[Record], ticked: set[tuple[Kind, str]]) -> None:
        self.beginResetModel()
        self.shown, self.ticked = shown, ticked
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.shown)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _TICKABLE if index.isValid() else Qt.ItemFlag.NoItemFlags

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if not index.isValid() or role not in (_DISPLAY, _CHECK):
            return None
        record = self.shown[index.row()]
        if role == _DISPLAY:
            return record.name
        return _TICKED if _key(record) in self.ticked else _UNTICKED

    def setData(self, index: Index, value: Any, role: int = _CHECK) -> bool:
        if not index.isValid() or role != _CHECK:
            return False
        tick = self.ticked.add if Qt.CheckState(value) == _TICKED else self.ticked.discard
        tick(_key(self.shown[index.row()]))
        self.dataChanged.emit(index, index)
        self.edited.emit()
        return True


class Chooser(QWidget):
    changed = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._choices: Sequence[Record] = ()
        self.ticks = _Ticks(self)
        self.ticks.edited.connect(self.changed)
        self.search = search_field("Search")
        self.search.textChanged.connect(self._filter)
        self.list = QListView()
        self.list.setAccessibleName("What to include")
        self.list.ensurePolished()
        self.list.setUniformItemSizes(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setModel(self.ticks)
        picks: dict[str, tuple[Callable[[Any], bool], str]] = {
            "All": (lambda _: True, "Everything that is listed"),
            "None": (lambda _: False, ""),
            "My own": (lambda entry: not entry.built_in, "Leave out what is built in"),
            "Changed": (
                self._needs_printing,
                "The sheets that were never printed, or are out of date",
            ),
        }
        self._picks = {
            text: button(text, partial(self._tick_only, wanted), role="chip", hint=hint)
            for text, (wanted, hint) in picks.items()
        }
        buttons = row(label("Include", "heading"), STRETCH, *self._picks.values(), gap=4)
        self.setLayout(column(frame("rule"), buttons, self.search, (self.list, 1), gap=6))

    @property
    def chosen(self) -> list[Record]:
        return [record for record in self._choices if _key(record) in self.ticks.ticked]

    def offer(self, choices: Sequence[Record], chosen: Sequence[Record]) -> None:
        ticked, offered = set(map(_key, chosen)), set(map(_key, choices))
        self._choices = [*(each for each in chosen if _key(each) not in offered), *choices]
        self.search.clear()
        self.ticks.show(self._choices, ticked)
        first = next((n for n, each in enumerate(self._choices) if _key(each) in ticked), 0)
        self.list.scrollTo(self.ticks.index(first))
        self.search.setVisible(len(choices) > _SHORT_LIST)
        self._picks["My own"].setVisible(any(isinstance(e, Entry) and e.built_in for e in choices))
        self._picks["Changed"].setVisible(any(isinstance(each, Hero) for each in choices))

    def _needs_printing(self, hero: Hero) -> bool:
        digest = sheet_digest(self._desk.game, hero, self._desk.campaign.rules)
        return hero.in_party and hero.printed != digest

    def _tick_only(self, wanted: Callable[[Any], bool]) -> None:
        shown = self.ticks.shown
        self.ticks.show(shown, {_key(record) for record in shown if wanted(record)})
        self.changed.emit()

    def _filter(self, typed: str) -> None:
        shown = self._choices
        if typed.strip():
            kinds = {record.kind for record in shown}
            found = {(kind, each) for kind in kinds for each in self._desk.index.find(kind, typed)}
            shown = [record for record in shown if _key(record) in found]
        self.ticks.show(shown, self.ticks.ticked)
