"""A pane of entries: one kind, or a few under tabs."""

from PySide6.QtWidgets import QStackedWidget, QTabBar

from gmdesk.core.records.kinds import Kind
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.reference.browser import Browser
from gmdesk.ui.reference.browser_pane import BrowserPane
from gmdesk.ui.reference.table_browsers import BROWSERS
from gmdesk.ui.widgets.basics import column, holding, row


class ReferencePane(BrowserPane):
    def __init__(self, desk: Desk, kinds: tuple[Kind, ...], icon: str) -> None:
        super().__init__(desk)
        self.watches = kinds
        self.browsers = [BROWSERS.get(kind, Browser)(desk, kind, icon) for kind in kinds]
        self.browser = self.browsers[0]
        self.tabs = QTabBar()
        self.tabs.setExpanding(False)
        self.tabs.setAccessibleName("Kinds")
        self._pages = QStackedWidget()
        self._makers = [holding(row(*browser.makers())) for browser in self.browsers]
        for browser in self.browsers:
            self.tabs.addTab(browser.catalog.plural)
            self._pages.addWidget(browser)
        self.setLayout(column(self.tabs, (self._pages, 1), gap=6))
        self.tabs.setVisible(len(kinds) > 1)
        self.tools.setLayout(row(*self._makers))
        self.tabs.currentChanged.connect(self.refresh)
        self.setFocusProxy(self.browser)

    def refresh(self) -> None:
        self.browser = self.browsers[self.tabs.currentIndex()]
        self._pages.setCurrentWidget(self.browser)
        self.setFocusProxy(self.browser)
        for browser, makers in zip(self.browsers, self._makers, strict=True):
            makers.setVisible(browser is self.browser)
        self.browser.refresh()

    def reveal(self, kind: Kind, record_id: str) -> None:
        self.tabs.setCurrentIndex(self.watches.index(kind))
        self.browser.reveal(record_id)
