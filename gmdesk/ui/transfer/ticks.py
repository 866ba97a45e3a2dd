"""Ticking the rows of a table, by a click on the box or by Space."""

from collections.abc import Callable

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QKeySequence, QShortcut

from gmdesk.ui.widgets.cells import Words
from gmdesk.ui.widgets.tables import CellTable


def tick(is_on: bool) -> Words:
    return Words("☑", color="accent", hint="Included") if is_on else Words("☐", hint="Left out")


def make_tickable(table: CellTable, toggle: Callable[[], object]) -> None:
    """The boxes are in the first column. `toggle` acts on the current row."""

    def clicked(index: QModelIndex) -> None:
        if index.column() == 0:
            toggle()

    table.clicked.connect(clicked)
    space = QShortcut(QKeySequence(Qt.Key.Key_Space), table)
    space.setContext(Qt.ShortcutContext.WidgetShortcut)
    space.activated.connect(lambda: toggle())
