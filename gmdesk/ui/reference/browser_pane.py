"""A pane whose selection and verbs are those of a browser."""

from gmdesk.core.records.base import Record
from gmdesk.ui.base.pane import Pane
from gmdesk.ui.reference.browser import Browser


class BrowserPane(Pane):
    browser: Browser  # the one that is showing

    def selected(self) -> Record | None:
        entry: Record | None = self.browser.selected
        return entry

    def create_new(self) -> None:
        self.browser.create_new()

    def roll_new(self) -> None:
        self.browser.roll()
