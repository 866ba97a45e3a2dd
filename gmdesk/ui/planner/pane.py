"""The planner: one list of plans, notes and nights, beside the page that is chosen."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from gmdesk.campaign.campaign import Notice
from gmdesk.campaign.prep import edits, journal, plans
from gmdesk.core.records.base import Record
from gmdesk.core.records.kinds import Kind, Trait, kinds_with
from gmdesk.core.records.prep import Adventure, Note, Scene
from gmdesk.core.text.names import fold
from gmdesk.ui.base import prefs
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.base.keyboard import spelled
from gmdesk.ui.base.names import CommandKey
from gmdesk.ui.base.pane import Pane
from gmdesk.ui.base.requests import NewAdventure, PaneRequest
from gmdesk.ui.planner.context import LAST_TIME, TONIGHT, Context, Place
from gmdesk.ui.planner.folder_page import FolderPage
from gmdesk.ui.planner.found import FoundModel
from gmdesk.ui.planner.journal_page import JournalPage
from gmdesk.ui.planner.last_time_page import LastTimePage
from gmdesk.ui.planner.note_filter import NoteFilter
from gmdesk.ui.planner.note_page import NotePage
from gmdesk.ui.planner.outline import TABS, Outline, OutlineModel, tab_of
from gmdesk.ui.planner.page import Page
from gmdesk.ui.planner.plan_page import AdventurePage, PlanPage, add_scene
from gmdesk.ui.planner.scene_page import ScenePage
from gmdesk.ui.planner.undone import changed_record
from gmdesk.ui.widgets.basics import button, empty_state, holding, panel, pop_up, row, search_field
from gmdesk.ui.widgets.keys import bind, bind_tabs
from gmdesk.ui.widgets.tables import CellTable

_PAGES: dict[Kind, Callable[[Context], Page]] = {
    Kind.SCENE: ScenePage,
    Kind.NOTE: NotePage,
    Kind.PLAN: PlanPage,
    Kind.JOURNAL: JournalPage,
    Kind.ADVENTURE: AdventurePage,
    Kind.PLAY_STATE: LastTimePage,
}
_NO_PLANS = "A plan is one game night: its scenes, with the fights, traps and treasure of each."
_NO_NOTES = "Keep people, places and handouts here, and link to them from anywhere as [[a name]]."
_NO_MATCH = "No scene, note or journal line holds all of those words. Try fewer."


class PlannerPane(Pane):
    watches = kinds_with(Trait.WRITTEN)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.context = context = Context(desk, self)
        self._outline = Outline(context)
        self._places = {tab: Place(tab) for tab in TABS}  # the last in each tab
        self._tab = Kind.PLAN
        self._trail: list[Place] = []
        self._is_listing = self._is_behind = False
        self._pressed: Place | None = None  # the row that was last clicked
        self._made_pages: dict[object, QWidget] = {}
        self._pages, self._lists = QStackedWidget(), QStackedWidget()
        self.search = search_field("Search the planner")
        self.search.setAccessibleName("Search plans, notes and the journal")
        self.tabs = QTabBar()
        self.tabs.setAccessibleName("Parts of the planner")
        self.tabs.setUsesScrollButtons(False)
        for title in TABS.values():
            self.tabs.addTab(title)
        self._found = FoundModel(context)
        self.list = self._table(
            CellTable("Contents", OutlineModel(context, self._outline), [0], ruled=False)
        )
        self.results = self._table(CellTable("Found", self._found, [0], 44))
        self._add_scene = button("Add a scene", self._new_scene, "plus", "quiet")
        self.filter = NoteFilter(desk.campaign)
        left = panel(self.tabs, self.search, self.filter, (self._lists, 1), self._add_scene, gap=6)
        self.setLayout(row((left, 4), (self._pages, 14)))
        self._lay_out_tools()
        self.setFocusProxy(self._lists)
        bind_tabs(self.tabs, self)
        self.results.steer_from(self.search)
        self.search.textChanged.connect(self._search)
        self.search.returnPressed.connect(lambda: self._table_showing.setFocus())
        self.tabs.currentChanged.connect(self._tab_chosen)
        self.filter.activated.connect(self._filter_chosen)
        self.list.pressed.connect(self._row_pressed)
        bind("Space", self.list, self._flip)
        bind("Esc", self.search, self.search.clear)
        bind("F2", self, partial(self._ask_page, lambda page: page.start_naming()))
        bind("Alt+Left", self, self._go_back)
        bind("Alt+Up", self, partial(self._move_scene, -1))
        bind("Alt+Down", self, partial(self._move_scene, 1))
        context.wanted.connect(self._visit)
        context.jumped.connect(self._jump)
        context.made.connect(self._name)
        desk.campaign.listeners.insert(0, self._outline.follow)
        desk.changed.connect(self._notice)
        desk.when_idle(self._prepare())
        desk.closing.connect(self._remember_scene)
        self._recall_scene()

    def _recall_scene(self) -> None:
        holder = self.context.holder(Place(Kind.PLAN, prefs.recall("plan", "")))
        last = self.campaign.get(Scene, prefs.recall("scene_id", "")) or holder
        if last is not None:
            self._places[Kind.PLAN] = self.context.place_of(last, holder)

    def _remember_scene(self) -> None:
        place = self._places[Kind.PLAN]
        prefs.remember("plan", place.within or place.id)
        prefs.remember("scene_id", place.id)

    def _table(self, table: CellTable) -> CellTable:
        self._lists.addWidget(table)
        table.selectionModel().currentRowChanged.connect(self._row_chosen)
        table.doubleClicked.connect(lambda: self._ask_page(lambda page: page.start_writing()))
        table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        table.customContextMenuRequested.connect(self._pop_up)
        verbs: dict[str, Callable[[Page], None]] = {
            "Return": lambda page: page.start_writing(),
            "Right": lambda page: page.go_to_things(),
            "+; Ins": lambda page: page.add_thing(),
            "Del": lambda page: page.delete(),
        }
        for keys, verb in verbs.items():
            bind(keys, table, partial(self._ask_page, verb))
        return table

    def _lay_out_tools(self) -> None:
        run = self.desk.commands.run
        self._back = button("Back", self._go_back, "arrow-left", "quiet", spelled("Alt+Left"))
        pack = "The plan and all that it needs, with the party's sheets, as one PDF"
        self._pack = button(
            "Print the pack", partial(run, CommandKey.PRINT_PACK), "printer", hint=pack
        )
        paper = button("Update from paper…", partial(run, CommandKey.FROM_PAPER), "clipboard-list")
        hint = "A story's scenes, from which each night's plan picks"
        adventure = button("New adventure", self._new_adventure, hint=hint)
        self._tools = {
            Kind.PLAN: holding(row(self._pack, adventure, self._maker(Kind.PLAN))),
            Kind.NOTE: self._maker(Kind.NOTE),
            Kind.JOURNAL: paper,
        }
        self.tools.setLayout(row(self._back, *self._tools.values()))

    def _maker(self, kind: Kind) -> QWidget:
        return button(f"New {kind}", self.create_new, "plus", "primary")

    def _prepare(self) -> Iterator[None]:
        for page in _PAGES.values():
            self._made(page, partial(page, self.context)).ensurePolished()
            yield
        yield from self._outline.prepare()

    # Showing.

    @property
    def place(self) -> Place:
        return self._places[self._tab]

    @property
    def page(self) -> Page | None:
        page = self._pages.currentWidget()
        return page if isinstance(page, Page) else None

    @property
    def _query(self) -> str:
        return fold(self.search.text()).strip()

    @property
    def _table_showing(self) -> CellTable:
        return self.results if self._query else self.list

    def refresh(self) -> None:
        self._is_behind = False
        self._relist()
        self._show_page()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._is_behind:
            self.refresh()

    def _relist(self, from_the_top: bool = False) -> None:
        """List the places again. If the current one has gone, its neighbour takes over."""
        table, place, query = self._table_showing, self.place, self._query
        self._found.word = query.partition(" ")[0]
        places = self._outline.find(query) if query else self._outline.places(place)
        wanted = place if query else self._outline.listed_as(place)
        if from_the_top:
            row_number = 0
        elif wanted in places:
            row_number = places.index(wanted)
        elif query and self.context.exists(place):
            row_number = -1  # it was edited until it no longer matched
        else:
            row_number = self._neighbour(places)
        self._is_listing = True
        table.cells.show_rows(places)
        table.go_to(row_number)
        self._is_listing = False
        self._lists.setCurrentWidget(table)
        self._lists.setFocusProxy(table)
        if table.current is not None:
            self._settle_on(table.current)

    def _neighbour(self, places: list[Place]) -> int:
        place, row_number = self.place, self._table_showing.currentIndex().row()
        if not (place.id or place.within):  # a first visit opens the latest plan's first scene
            return int(len(places) > 1 and places[1].kind is Kind.SCENE)
        if place.kind is Kind.SCENE:
            row_number -= 1
        elif place.kind is Kind.JOURNAL:
            row_number = max(1, row_number)
        return max(0, min(row_number, len(places) - 1))

    def _settle_on(self, place: Place) -> None:
        self._tab = tab_of(place)
        self._places[self._tab] = place

    def _show_page(self) -> None:
        place, tab = self.place, self._tab
        self.tabs.blockSignals(True)
        self.tabs.setCurrentIndex(list(TABS).index(tab))
        self.tabs.blockSignals(False)
        for each, tools in self._tools.items():
            tools.setVisible(each is tab)
        if tab is Kind.NOTE and not self._query:
            self.filter.refresh()
        else:
            self.filter.hide()
        holder = self.context.holder(place)
        self._pack.setVisible(holder is not None)
        self._add_scene.setVisible(holder is not None and not self._query)
        self._back.setVisible(bool(self._trail))
        self.heading_changed.emit("", holder.name if holder else "")
        self.context.scene_id = place.id if place.kind is Kind.SCENE else ""
        page = self._page_for(place)
        self._pages.setCurrentWidget(page)
        if isinstance(page, Page):
            page.show_place(place)
            page.reader.point_out(self._query.split())

    def _page_for(self, place: Place) -> QWidget:
        kind = tab_of(place)
        is_typing = self._pages.isAncestorOf(self.focusWidget() or self)
        if self._query and not self._found.rows and not (is_typing and self.context.exists(place)):
            return self._made("", partial(empty_state, "search", "Nothing matches", _NO_MATCH))
        if kind is not Kind.JOURNAL and not self.context.exists(place):
            icon, text = (
                ("notebook-pen", _NO_PLANS) if kind is Kind.PLAN else ("scroll-text", _NO_NOTES)
            )
            title = f"No {kind.plural} yet"
            return self._made(kind, lambda: empty_state(icon, title, text, self._maker(kind)))
        page = FolderPage if place.is_folder else _PAGES[place.kind]
        return self._made(page, partial(page, self.context))

    def _made(self, key: object, make: Callable[[], QWidget]) -> QWidget:
        if key not in self._made_pages:
            self._made_pages[key] = make()
            self._pages.addWidget(self._made_pages[key])
        return self._made_pages[key]

    # Moving about.

    def _go(self, place: Place) -> None:
        if tab_of(place) is Kind.JOURNAL and tab_of(self.place) is not Kind.JOURNAL:
            self.context.is_writing = False  # a recap opens for writing only when asked to
        self._settle_on(place)
        self.search.blockSignals(True)
        self.search.clear()
        self.search.blockSignals(False)
        self.refresh()

    def _visit(self, place: Place) -> None:
        self._go(place)
        self.list.setFocus()

    def _jump(self, place: Place) -> None:
        if place != self.place:
            self._trail.append(self.place)
            self._visit(place)

    def _go_back(self) -> None:
        if self._trail:
            self.context.is_writing = False
            self._visit(self._trail.pop())

    def _name(self, place: Place) -> None:
        self._go(place)
        self._ask_page(lambda page: page.start_naming())

    def _tab_chosen(self, index: int) -> None:
        self.context.is_writing = False
        self._go(self._last_in(list(TABS)[index]))

    def _last_in(self, tab: Kind) -> Place:
        """The place to come back to in a tab. In the journal, at first that is the latest night."""
        night = journal.last_night(self.campaign) if self._places[tab] == TONIGHT else None
        return Place(tab, night.lines[0].id) if night else self._places[tab]

    def _filter_chosen(self) -> None:
        self._outline.note_filter = self.filter.test
        self._go(Place(Kind.NOTE))

    def _row_pressed(self) -> None:
        """Unfold a folder or an adventure at a click, and fold it at a second."""
        place = self.place
        if place not in self._outline.unfolded or place == self._pressed:
            self._fold()
        self._pressed = place

    def _fold(self) -> None:
        if self.place.is_folder or self.place.kind is Kind.ADVENTURE:
            self._outline.unfolded ^= {self.place}
            self._relist()

    def _flip(self) -> None:
        self._fold()
        self._ask_page(lambda page: page.flip())

    def _row_chosen(self) -> None:
        place = self._table_showing.current
        if place is not None and not self._is_listing:
            self._settle_on(place)
            self._show_page()

    def _search(self) -> None:
        self.context.is_writing = False
        self._relist(from_the_top=bool(self._query))
        self._show_page()

    def reveal(self, kind: Kind, record_id: str) -> None:
        last = self._last_in(tab_of(Place(kind))) if kind is not Kind.REMINDER else LAST_TIME
        record = self.campaign.records(kind).get(record_id)
        place = self.context.place_of(record, self.context.holder(last)) if record else last
        if place == self.place:
            self._go(place)
        else:
            self.context.is_writing = False
            self._visit(place)

    def serve(self, request: PaneRequest) -> None:
        if isinstance(request, NewAdventure):
            self._new_adventure()
        else:
            self._visit(LAST_TIME)

    def encounter_at_hand(self) -> str:
        return self.page.things.encounter_at_hand() if isinstance(self.page, ScenePage) else ""

    def selected(self) -> Record | None:
        """The note that is showing, or the plan or adventure."""
        note = self.campaign.get(Note, self.place.id) if self._tab is Kind.NOTE else None
        return self.context.subject or note or self.context.holder(self.place)

    def _notice(self, notice: Notice) -> None:
        """Show what an undo changed, and keep the cards of other panes' records fresh."""
        changes = [change for change in notice.changes if change.record.kind in self.watches]
        if not self.isVisible():
            self._is_behind = True
        elif not changes:
            self._show_page()
        elif notice.how != "done" and not notice.touches(Kind.LOG):
            self._show_undone(changed_record(self.campaign, changes))

    def _show_undone(self, record: Record | None) -> None:
        if record is not None and self.place != LAST_TIME:
            self._go(self.context.place_of(record, self.context.holder(self.place)))

    # Verbs.

    def _ask_page(self, verb: Callable[[Page], None]) -> None:
        if self.page is not None:
            verb(self.page)

    def _pop_up(self) -> None:
        if self.page is not None and self.context.exists(self.place):
            pop_up(self, self.page.menu())

    def create_new(self) -> None:
        campaign = self.campaign
        if self._tab is Kind.PLAN:
            plan = plans.add_with_scenes(campaign, plans.next_plan(campaign), [Scene()])
            self._name(Place(Kind.PLAN, plan.id))
        elif self._tab is Kind.NOTE:
            beside = self.context.record(self.place)
            folder = beside.folder if beside else self.place.within
            note = Note(name=edits.free_name(campaign, Kind.NOTE, "New note"), folder=folder)
            self._name(Place(Kind.NOTE, edits.add(campaign, self.filter.fitting(note)).id))
        else:
            self.context.is_writing = False
            self._name(TONIGHT if self.place == LAST_TIME else self.place)

    def _new_adventure(self) -> None:
        adventure = Adventure(name=edits.free_name(self.campaign, Kind.ADVENTURE, "New adventure"))
        self._name(Place(Kind.ADVENTURE, edits.add(self.campaign, adventure).id))

    def _new_scene(self) -> None:
        if holder := self.context.holder(self.place):
            add_scene(self.context, holder, len(holder.scenes))

    def _move_scene(self, step: int) -> None:
        if isinstance(self.page, ScenePage):
            self.page.move_by(step)
