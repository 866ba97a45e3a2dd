"""The table view and model that every list in the window is made of."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    Qt,
)
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from gmdesk.ui.base.events import errors_shown
from gmdesk.ui.look.theme import theme
from gmdesk.ui.widgets.basics import ENTER_KEYS, tip
from gmdesk.ui.widgets.cells import PADDING, Value, cell_hint, cell_text, paint_cell

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
_DISPLAY, _EDIT = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.EditRole
_HINT, _SPOKEN = Qt.ItemDataRole.ToolTipRole, Qt.ItemDataRole.AccessibleTextRole
_HORIZONTAL = Qt.Orientation.Horizontal
_READ_ONLY = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _READ_ONLY | Qt.ItemFlag.ItemIsEditable
_CHARACTER_WIDTH = 7.4
_FEW_COLUMNS = 3
_SLACK = 2 * PADDING
_NARROW, _LEAST_STRETCH = 12, 13  # in characters
ARROW_STEPS = {
    Qt.Key.Key_Down.value: 1,
    Qt.Key.Key_Up.value: -1,
    Qt.Key.Key_PageDown.value: 10,
    Qt.Key.Key_PageUp.value: -10,
}


class CellModel(QAbstractTableModel):
    """Rows of anything. A subclass says what each cell holds, and which can be typed in."""

    def __init__(self, headers: Sequence[str], parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.headers = list(headers)
        self.rows: list[Any] = []

    def cell(self, item: Any, column: int) -> Value:
        """What a cell holds. By default a row is a sequence of values."""
        value: Value = item[column]
        return value

    def editable(self, item: Any, column: int) -> str | None:
        """The text to edit, or None if the cell cannot be."""
        return None

    def edit(self, item: Any, column: int, text: str) -> None:
        raise NotImplementedError

    def is_marked(self, item: Any) -> bool:
        """Whether a row has a bar at its edge, as the one whose turn it is does."""
        return False

    def show_rows(self, rows: Sequence[Any], changed: Iterable[int] | None = None) -> None:
        """Replace the rows. They come and go at the end, so that a view keeps its place."""
        before, after = len(self.rows), len(rows)
        self.drop_last(before - after)
        self.extend(rows[before:])
        self.rows = list(rows)
        if changed is None:
            self.repaint_rows(0, min(before, after) - 1)
        for row in changed or ():
            self.repaint_rows(row, row)

    def extend(self, rows: Sequence[Any]) -> None:
        if rows:
            self.beginInsertRows(ROOT, len(self.rows), len(self.rows) + len(rows) - 1)
            self.rows += rows
            self.endInsertRows()

    def drop_last(self, count: int) -> None:
        if count > 0:
            self.beginRemoveRows(ROOT, len(self.rows) - count, len(self.rows) - 1)
            del self.rows[-count:]
            self.endRemoveRows()

    def rename_columns(self, names: dict[int, str]) -> None:
        for column, name in names.items():
            if self.headers[column] != name:
                self.headers[column] = name
                self.headerDataChanged.emit(_HORIZONTAL, column, column)

    def repaint_rows(self, first: int, last: int) -> None:
        if first <= last:
            self.dataChanged.emit(self.index(first, 0), self.index(last, len(self.headers) - 1))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.headers)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        return self.headers[section] if role == _DISPLAY and orientation == _HORIZONTAL else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        is_fixed = self.editable(self.rows[index.row()], index.column()) is None
        return _READ_ONLY if is_fixed else _EDITABLE

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, _SPOKEN, _HINT, _EDIT) or not index.isValid():
            return None
        item, column = self.rows[index.row()], index.column()
        if role == _EDIT:
            return self.editable(item, column)
        value = self.cell(item, column)
        return tip(cell_hint(value)) if role == _HINT else cell_text(value)

    def setData(self, index: Index, value: Any, role: int = _EDIT) -> bool:
        if role != _EDIT or not index.isValid():
            return False
        item, column = self.rows[index.row()], index.column()
        if value != self.editable(item, column):
            with errors_shown():
                self.edit(item, column, str(value))
        return True


class _CellDelegate(QStyledItemDelegate):
    def __init__(self, table: "CellTable", model: CellModel, ruled: bool) -> None:
        super().__init__(table)
        self._table, self._model = table, model
        self._selection = table.selectionModel()
        self._ruled = ruled

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        given: Any = option
        rect, look, column = given.rect, theme(), index.column()
        item = self._model.rows[index.row()]
        if self._selection.isSelected(index):
            painter.fillRect(rect, look.color("tint"))
            if self._table.hasFocus():
                is_current = column == self._table.currentIndex().column()
                thick = 3 if is_current and self._model.editable(item, column) is not None else 1
                line = rect.adjusted(0, rect.height() - thick, 0, 0)
                painter.fillRect(line, look.color("accent"))
        elif self._ruled:
            painter.fillRect(rect.x(), rect.bottom(), rect.width(), 1, look.color("line"))
        if not column and self._model.is_marked(item):
            painter.fillRect(rect.x(), rect.y(), 3, rect.height(), look.color("accent"))
        paint_cell(painter, rect, self._model.cell(item, column))


class _Steering(QObject):
    def __init__(self, table: "CellTable") -> None:
        super().__init__(table)
        self._table = table

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        if event.key() in ARROW_STEPS:
            self._table.step(ARROW_STEPS[event.key()])
        return event.key() in ARROW_STEPS


class CellTable(QTableView):
    """A table of cells. `widths` are in characters; a column of width 0 takes the room left."""

    def __init__(
        self,
        name: str,
        model: CellModel,
        widths: Sequence[float],
        row_height: int = 30,
        ruled: bool = True,
    ) -> None:
        super().__init__()
        self.cells = model
        self.usual_column = 0
        self._room = 0  # the viewport's width, once it has one
        self._widths, self._row_height = list(widths), row_height
        self._left_out: set[int] = set()
        model.setParent(self)
        self.setModel(model)
        self.setItemDelegate(_CellDelegate(self, model, ruled))
        self.setAccessibleName(name)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        trigger = QAbstractItemView.EditTrigger
        self.setEditTriggers(trigger.DoubleClicked | trigger.EditKeyPressed)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header = self.horizontalHeader()
        header.setVisible(any(model.headers))
        header.setHighlightSections(False)
        header.setMinimumSectionSize(1)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self._fit()
        theme().changed.connect(self._fit)

    def set_width(self, column: int, characters: float) -> None:
        if self._widths[column] != characters:
            self._widths[column] = characters
            self._fit()

    def set_row_height(self, height: int) -> None:
        self._row_height = height
        self._fit()

    def show_column(self, column: int, shown: bool) -> None:
        """Show a column, or hide it and give its room to the others."""
        if shown == (column in self._left_out):
            self._left_out ^= {column}
            self.setColumnHidden(column, not shown)
            self._fit()

    def _fit(self) -> None:
        look, header, mode = theme(), self.horizontalHeader(), QHeaderView.ResizeMode
        self.verticalHeader().setDefaultSectionSize(look.scaled(self._row_height))
        pixels = [look.scaled(each * _CHARACTER_WIDTH) + 2 * PADDING for each in self._widths]
        wide = [n for n, width in enumerate(self._widths) if width > _NARROW]
        # In a narrow table the wide columns give way, so that the stretching ones keep some room.
        shown = [n for n in range(len(pixels)) if n not in self._left_out]
        stretching = sum(not self._widths[n] for n in shown)
        kept = look.scaled(_LEAST_STRETCH * _CHARACTER_WIDTH) * stretching
        lack = max(0, sum(pixels[n] for n in shown) + kept - self._room) if self._room else 0
        for column in wide:
            pixels[column] -= min(lack // len(wide), pixels[column] // 2)
        # If that is not enough, a list of names with several figures loses its last ones.
        sheds = self._room and not self._widths[0] and len(self._widths) > _FEW_COLUMNS
        for column, end in enumerate(accumulate(pixels)):
            header.setSectionResizeMode(
                column, mode.Fixed if self._widths[column] else mode.Stretch
            )
            if self._widths[column]:
                header.resizeSection(column, pixels[column])
            if sheds and column:
                header.setSectionHidden(column, end + kept > self._room + _SLACK)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != self._room:
            self._room = event.size().width()
            self._fit()
        if (
            event.size().height() < event.oldSize().height()
            and self.selectionModel().hasSelection()
        ):
            self.scrollTo(self.currentIndex())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Make Enter open a row and F2 edit a cell on every system. Qt's Mac keys differ."""
        current = self.currentIndex()
        if event.key() in ENTER_KEYS:
            if self.state() != self.State.EditingState or self.hasFocus():
                if current.isValid():
                    self.activated.emit(current)
                event.ignore()  # a dialog's default button gets it too
        elif event.key() == Qt.Key.Key_F2:
            event.setAccepted(self.edit(current, self.EditTrigger.EditKeyPressed, event))
        elif event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End) and current.isValid():
            row = 0 if event.key() == Qt.Key.Key_Home else len(self.cells.rows) - 1
            self.setCurrentIndex(current.siblingAtRow(row))  # Qt would stay in the row
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, _event: QFocusEvent) -> None:
        """Repaint only the current row, which alone shows the focus."""
        self._repaint_current()

    def focusOutEvent(self, _event: QFocusEvent) -> None:
        self._repaint_current()

    def _repaint_current(self) -> None:
        current = self.currentIndex()
        for column in range(len(self._widths)):
            self.update(current.siblingAtColumn(column))

    def visible_rows(self) -> range:
        last = self.rowAt(self.height())
        return range(max(0, self.rowAt(0)), len(self.cells.rows) if last < 0 else last + 1)

    @property
    def current(self) -> Any:
        """The item of the current row, or None."""
        row = self.currentIndex().row()
        return self.cells.rows[row] if 0 <= row < len(self.cells.rows) else None

    def go_to(self, row: int) -> None:
        """Make a row current and selected; -1 for none."""
        column = self.currentIndex().column()
        index = self.cells.index(row, self.usual_column if column < 0 else column)
        if index != self.currentIndex() or not self.selectionModel().hasSelection():
            self.setCurrentIndex(index)

    def steer_from(self, field: QWidget) -> None:
        """Let the arrows move through the rows while that field keeps the focus."""
        field.installEventFilter(_Steering(self))

    def step(self, rows: int) -> None:
        if self.cells.rows:
            self.go_to(max(0, min(len(self.cells.rows) - 1, self.currentIndex().row() + rows)))
