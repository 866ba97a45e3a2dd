"""Ticking the rows of a table, by a click on the box or by Space."""

from collections.abc import Callable

from PySide6.QtCore import QModelIndex

from gmdesk.ui.widgets.cells import Words
from gmdesk.ui.widgets.keys import bind
from gmdesk.ui.widgets.tables import CellTable


def tick(is_on: bool) -> Words:
    return Words("☑", color="accent", hint="Included") if is_on else Words("☐", hint="Left out")


def make_tickable(table: CellTable, toggle: Callable[[], object]) -> None:
    """The boxes are in the first column. `toggle` acts on the current row."""

    def clicked(index: QModelIndex) -> None:
        if index.column() == 0:
            toggle()

    table.clicked.connect(clicked)
    bind("Space", table, toggle)
