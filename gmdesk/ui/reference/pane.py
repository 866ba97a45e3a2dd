"""A pane of entries: one kind, or a few under tabs."""

from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from gmdesk.core.records.base import Record
from gmdesk.core.records.kinds import Kind
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.base.pane import Pane
from gmdesk.ui.reference.browser import Browser
from gmdesk.ui.reference.table_browsers import BROWSERS
from gmdesk.ui.widgets.basics import column, holding, row
from gmdesk.ui.widgets.keys import bind_tabs


class ReferencePane(Pane):
    """A browser for each kind. All but the first are made when their tabs are first chosen."""

    def __init__(self, desk: Desk, kinds: tuple[Kind, ...], icon: str) -> None:
        super().__init__(desk)
        self.watches = self._kinds = kinds
        self._icon = icon
        self._made: dict[Kind, tuple[Browser, QWidget]] = {}  # each with its buttons
        self.tabs = QTabBar()
        self.tabs.setExpanding(False)
        self.tabs.setAccessibleName("Kinds")
        for kind in kinds:
            is_party = kind is Kind.CHARACTER  # its catalog is named as the whole pane is
            self.tabs.addTab("Characters" if is_party else desk.game.catalogs[kind].plural)
        self._pages, self._tool_row = QStackedWidget(), row()
        self.setLayout(column(self.tabs, (self._pages, 1), gap=6))
        self.tabs.setVisible(len(kinds) > 1)
        self.tools.setLayout(self._tool_row)
        self.tabs.currentChanged.connect(self.refresh)
        bind_tabs(self.tabs, self)
        self.setFocusProxy(self.browser)

    @property
    def browser(self) -> Browser:
        """The browser of the tab that is chosen."""
        kind = self._kinds[self.tabs.currentIndex()]
        if kind not in self._made:
            browser = self.new_browser(kind)
            self._made[kind] = browser, holding(row(*browser.tools()))
            self._pages.addWidget(browser)
            self._tool_row.addWidget(self._made[kind][1])
        return self._made[kind][0]

    def new_browser(self, kind: Kind) -> Browser:
        return BROWSERS.get(kind, Browser)(self.desk, kind, self._icon)

    def refresh(self) -> None:
        self._pages.setCurrentWidget(self.browser)
        self.setFocusProxy(self.browser)
        for browser, tools in self._made.values():
            tools.setVisible(browser is self.browser)
        self.browser.refresh()

    def reveal(self, kind: Kind, record_id: str) -> None:
        self.tabs.setCurrentIndex(self._kinds.index(kind))
        self.browser.reveal(record_id)

    def selected(self) -> Record | None:
        entry: Record | None = self.browser.selected
        return entry

    def create_new(self) -> None:
        self.browser.create_new()

    def roll_new(self) -> None:
        self.browser.roll()
