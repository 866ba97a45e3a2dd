"""The planner's left side: a tab's contents, or what a search finds."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget

from gmdesk.core.records.kinds import Kind
from gmdesk.ui.planner.context import Context, Location
from gmdesk.ui.planner.found import FoundModel
from gmdesk.ui.planner.outline import Outline, OutlineModel
from gmdesk.ui.widgets.tables import CellTable


class Listing(QStackedWidget):
    chosen = Signal(object)  # the Location of a row that the GM has moved to

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.outline = Outline(context)
        self._found = FoundModel(context)
        self._is_filling = False
        self._pressed: Location | None = None  # the row that was last clicked
        self.contents = CellTable("Contents", OutlineModel(context, self.outline), [0], ruled=False)
        self.results = CellTable("Found", self._found, [0], 44)
        for table in (self.contents, self.results):
            self.addWidget(table)
            table.selectionModel().currentRowChanged.connect(self._row_chosen)
        self.contents.pressed.connect(self._row_pressed)
        context.campaign.listeners.insert(0, self.outline.follow)

    @property
    def table(self) -> CellTable:
        """The one that is showing."""
        return self.results if self.currentWidget() is self.results else self.contents

    def fill(self, location: Location, query: str = "", from_the_top: bool = False) -> None:
        """List the rows again, and select a location's. If that has gone, select its neighbour."""
        table = self.results if query else self.contents
        self.setCurrentWidget(table)
        self.setFocusProxy(table)
        self._found.word = query.partition(" ")[0]
        rows = self.outline.find(query) if query else self.outline.locations(location)
        wanted = location if query else self.outline.listed_as(location)
        if from_the_top:
            row_number = 0
        elif wanted in rows:
            row_number = rows.index(wanted)
        elif query and self._context.exists(location):
            row_number = -1  # it was edited until it no longer matched
        else:
            row_number = self._neighbour(location, rows)
        self._is_filling = True
        table.cells.show_rows(rows)
        table.go_to(row_number)
        self._is_filling = False

    def fold(self) -> None:
        """Fold or unfold the selected row, if it is a folder or an adventure."""
        location = self.table.current
        if self.table is self.results or location is None:
            return
        if location.is_folder or location.kind is Kind.ADVENTURE:
            self.outline.unfolded ^= {location}
            self.fill(location)

    def _neighbour(self, gone: Location, rows: list[Location]) -> int:
        row_number = self.table.currentIndex().row()
        if not (gone.id or gone.within):  # a first visit opens the latest plan's first scene
            return int(len(rows) > 1 and rows[1].kind is Kind.SCENE)
        if gone.kind is Kind.SCENE:
            row_number -= 1
        elif gone.kind is Kind.JOURNAL:
            row_number = max(1, row_number)
        return max(0, min(row_number, len(rows) - 1))

    def _row_chosen(self) -> None:
        self._pressed = None
        if self.table.current is not None and not self._is_filling:
            self.chosen.emit(self.table.current)

    def _row_pressed(self) -> None:
        """Unfold a folder or an adventure at a click, and fold it at a second."""
        location = self.contents.current
        if location not in self.outline.unfolded or location == self._pressed:
            self.fold()
        self._pressed = location
