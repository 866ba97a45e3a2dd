"""The planner's right side: the page for a location, or what shows in place of one."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QStackedWidget, QWidget

from gmdesk.core.records.kinds import Kind
from gmdesk.ui.planner.context import Context, Location
from gmdesk.ui.planner.folder_page import FolderPage
from gmdesk.ui.planner.journal_page import JournalPage
from gmdesk.ui.planner.last_time_page import LastTimePage
from gmdesk.ui.planner.note_page import NotePage
from gmdesk.ui.planner.outline import tab_of
from gmdesk.ui.planner.page import Page
from gmdesk.ui.planner.plan_page import AdventurePage, PlanPage
from gmdesk.ui.planner.scene_page import ScenePage
from gmdesk.ui.widgets.basics import empty_state

_PAGES: dict[Kind, Callable[[Context], Page]] = {
    Kind.SCENE: ScenePage,
    Kind.NOTE: NotePage,
    Kind.PLAN: PlanPage,
    Kind.JOURNAL: JournalPage,
    Kind.ADVENTURE: AdventurePage,
    Kind.PLAY_STATE: LastTimePage,
}
# The icon and the words of an empty tab.
_EMPTY = {
    Kind.PLAN: (
        "notebook-pen",
        "A plan is one game night: its scenes, with the fights, traps and treasure of each.",
    ),
    Kind.NOTE: (
        "scroll-text",
        "Keep people, places and handouts here, and link to them from anywhere as [[a name]].\n"
        "Random tables are under Bestiary > Tables.",
    ),
}
_NO_MATCH = "No scene, note or journal line holds all of those words. Try fewer."


class PageStack(QStackedWidget):
    """One page of each sort, made when it is first wanted. `maker` gives an empty tab's button."""

    def __init__(self, context: Context, maker: Callable[[Kind], QWidget]) -> None:
        super().__init__()
        self._context, self._maker = context, maker
        self._widgets: dict[object, QWidget] = {}

    @property
    def page(self) -> Page | None:
        page = self.currentWidget()
        return page if isinstance(page, Page) else None

    def prepare(self) -> Iterator[None]:
        for page in _PAGES.values():
            self._made(page, partial(page, self._context)).ensurePolished()
            yield

    def show_location(self, location: Location, sought: list[str]) -> None:
        self.setCurrentWidget(self._widget_for(location))
        if self.page is not None:
            self.page.show_location(location)
            self.page.reader.point_out(sought)

    def show_no_match(self) -> None:
        make = partial(empty_state, "search", "Nothing matches", _NO_MATCH)
        self.setCurrentWidget(self._made(_NO_MATCH, make))

    def _widget_for(self, location: Location) -> QWidget:
        tab = tab_of(location)
        if tab in _EMPTY and not self._context.exists(location):
            icon, text = _EMPTY[tab]
            title = f"No {tab.plural} yet"
            return self._made(tab, lambda: empty_state(icon, title, text, self._maker(tab)))
        page = FolderPage if location.is_folder else _PAGES[location.kind]
        return self._made(page, partial(page, self._context))

    def _made(self, key: object, make: Callable[[], QWidget]) -> QWidget:
        if key not in self._widgets:
            self._widgets[key] = make()
            self.addWidget(self._widgets[key])
        return self._widgets[key]
