"""The planner: one list of plans, notes and nights, beside the page that is chosen."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from gmdesk.campaign.campaign import Notice
from gmdesk.campaign.prep import edits, plans
from gmdesk.campaign.prep.notes import WRITTEN_KINDS
from gmdesk.core.records.base import Change, Record
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Note, Plan
from gmdesk.core.text.names import fold
from gmdesk.ui.base import prefs
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.base.names import CommandKey
from gmdesk.ui.base.pane import Pane
from gmdesk.ui.base.requests import PaneRequest, ShowScene
from gmdesk.ui.planner.context import WHOLE, Context, Place
from gmdesk.ui.planner.journal_page import JournalPage
from gmdesk.ui.planner.note_page import NotePage
from gmdesk.ui.planner.outline import FoundModel, Outline, OutlineModel
from gmdesk.ui.planner.page import Page
from gmdesk.ui.planner.plan_page import PlanPage, add_scene
from gmdesk.ui.planner.scene_page import ScenePage
from gmdesk.ui.widgets.basics import button, empty_state, holding, panel, pop_up, row, search_field
from gmdesk.ui.widgets.keys import bind
from gmdesk.ui.widgets.tables import CellTable

_TABS = ("Plans", "Notes", "Journal")
_NO_PLANS = "A plan is one game night: its scenes, with the fights, traps and treasure of each."
_NO_NOTES = "Keep people, places and handouts here, and link to them from anywhere as [[a name]]."
_NO_MATCH = "No plan, note or journal line holds all of those words. Try fewer."


class PlannerPane(Pane):
    watches = WRITTEN_KINDS

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.context = context = Context(desk, self)
        self._outline = Outline(context)
        self._places = {kind: Place(kind, "") for kind in WRITTEN_KINDS}  # the last in each tab
        self._kind = Kind.PLAN
        self._trail: list[Place] = []
        self._is_listing = self._is_behind = False
        self._made_pages: dict[object, QWidget] = {}
        self._pages, self._lists = QStackedWidget(), QStackedWidget()
        self.search = search_field("Search the planner")
        self.search.setAccessibleName("Search plans, notes and the journal")
        self.tabs = QTabBar()
        self.tabs.setAccessibleName("Parts of the planner")
        self.tabs.setUsesScrollButtons(False)
        for title in _TABS:
            self.tabs.addTab(title)
        self._found = FoundModel(context)
        self.list = self._table(CellTable("Contents", OutlineModel(context), [0], ruled=False))
        self.results = self._table(CellTable("Found", self._found, [0], 44))
        self._add_scene = button("Add a scene", self._new_scene, "plus", "quiet")
        left = panel(self.tabs, self.search, (self._lists, 1), self._add_scene, gap=6)
        self.setLayout(row((left, 4), (self._pages, 14)))
        self._lay_out_tools()
        self.setFocusProxy(self._lists)
        self.results.steer_from(self.search)
        self.search.textChanged.connect(self._search)
        self.search.returnPressed.connect(lambda: self._table_showing.setFocus())
        self.tabs.currentChanged.connect(self._tab_chosen)
        bind("Esc", self.search, self.search.clear)
        bind("F2", self, partial(self._ask_page, "start_naming"))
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
        last = Place(Kind.PLAN, prefs.recall("plan", ""), prefs.recall("scene", WHOLE))
        if self._exists(last):
            self._places[Kind.PLAN] = last

    def _remember_scene(self) -> None:
        prefs.remember("plan", self._places[Kind.PLAN].id)
        prefs.remember("scene", self._places[Kind.PLAN].scene)

    def _table(self, table: CellTable) -> CellTable:
        self._lists.addWidget(table)
        table.selectionModel().currentRowChanged.connect(self._row_chosen)
        table.doubleClicked.connect(partial(self._ask_page, "start_writing"))
        table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        table.customContextMenuRequested.connect(self._pop_up)
        for keys, verb in {
            "Return": "start_writing",
            "Right": "go_to_things",
            "+; Ins": "add_thing",
            "Del": "delete",
        }.items():
            bind(keys, table, partial(self._ask_page, verb))
        return table

    def _lay_out_tools(self) -> None:
        run = self.desk.commands.run
        self._back = button("Back", self._go_back, "arrow-left", "quiet", "Alt+Left")
        pack = "The plan and all that it needs, with the party's sheets, as one PDF"
        self._pack = button(
            "Print the pack", partial(run, CommandKey.PRINT_PACK), "printer", hint=pack
        )
        paper = button("Update from paper…", partial(run, CommandKey.FROM_PAPER), "clipboard-list")
        self._tools = {
            Kind.PLAN: holding(row(self._pack, self._maker(Kind.PLAN))),
            Kind.NOTE: self._maker(Kind.NOTE),
            Kind.JOURNAL: paper,
        }
        self.tools.setLayout(row(self._back, *self._tools.values()))

    def _maker(self, kind: Kind) -> QWidget:
        return button(f"New {kind}", self.create_new, "plus", "primary")

    def _prepare(self) -> Iterator[None]:
        for page in (ScenePage, NotePage, PlanPage, JournalPage):
            self._made(page, partial(page, self.context)).ensurePolished()
            yield
        yield from self._outline.prepare()

    # Showing.

    @property
    def place(self) -> Place:
        return self._places[self._kind]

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
        """If the place has gone, its neighbour takes over."""
        table, place, query = self._table_showing, self.place, self._query
        self._found.word = query.partition(" ")[0]
        places = self._outline.find(query) if query else self._outline.places(self._kind)
        wanted = place if query else self._outline.listed_as(place)
        if from_the_top:
            row_number = 0
        elif wanted in places:
            row_number = places.index(wanted)
        elif query and self._exists(place):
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

    def _exists(self, place: Place) -> bool:
        record = self.context.record(place)
        return record is not None and place.scene < len(getattr(record, "scenes", ()))

    def _neighbour(self, places: list[Place]) -> int:
        place = self.place
        before = place._replace(scene=place.scene - 1)
        if before in places:
            return places.index(before)
        if not place.id:  # the first visit opens the latest plan at its first scene
            return int(len(places) > 1 and places[1].scene == 0)
        return max(0, min(self._table_showing.currentIndex().row(), len(places) - 1))

    def _settle_on(self, place: Place) -> None:
        self._kind, self._places[place.kind] = place.kind, place

    def _show_page(self) -> None:
        place, kind = self.place, self._kind
        self.tabs.blockSignals(True)
        self.tabs.setCurrentIndex(WRITTEN_KINDS.index(kind))
        self.tabs.blockSignals(False)
        for each, tools in self._tools.items():
            tools.setVisible(each is kind)
        has_plan = kind is Kind.PLAN and self._exists(place)
        self._pack.setVisible(has_plan)
        self._add_scene.setVisible(has_plan and not self._query)
        self._back.setVisible(bool(self._trail))
        self.heading_changed.emit("", self.context.record(place).name if has_plan else "")
        page = self._page_for(place)
        self._pages.setCurrentWidget(page)
        if isinstance(page, Page):
            page.show_place(place)
            page.reader.point_out(self._query.split())

    def _page_for(self, place: Place) -> QWidget:
        kind = place.kind
        is_typing = self._pages.isAncestorOf(self.focusWidget() or self)
        if self._query and not self._found.rows and not (is_typing and self._exists(place)):
            return self._made("", partial(empty_state, "search", "Nothing matches", _NO_MATCH))
        if kind is not Kind.JOURNAL and not self._exists(place):
            icon, text = (
                ("notebook-pen", _NO_PLANS) if kind is Kind.PLAN else ("scroll-text", _NO_NOTES)
            )
            title = f"No {kind.plural} yet"
            return self._made(kind, lambda: empty_state(icon, title, text, self._maker(kind)))
        of_plans = PlanPage if place.scene == WHOLE else ScenePage
        page = {Kind.NOTE: NotePage, Kind.JOURNAL: JournalPage}.get(kind, of_plans)
        return self._made(page, partial(page, self.context))

    def _made(self, key: object, make: Callable[[], QWidget]) -> QWidget:
        if key not in self._made_pages:
            self._made_pages[key] = make()
            self._pages.addWidget(self._made_pages[key])
        return self._made_pages[key]

    # Moving about.

    def _go(self, place: Place) -> None:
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
        self._ask_page("start_naming")

    def _tab_chosen(self, index: int) -> None:
        self.context.is_writing = False
        self._go(self._places[WRITTEN_KINDS[index]])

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
        last = self._places[kind]
        if record_id not in ("", last.id):
            self.context.is_writing = False
        self._go(last if record_id in ("", last.id) else Place(kind, record_id))

    def serve(self, request: PaneRequest) -> None:
        if isinstance(request, ShowScene):
            self.show_scene(request.plan_id, request.place)

    def show_scene(self, plan_id: str, scene: int) -> None:
        self._visit(Place(Kind.PLAN, plan_id, scene))

    def encounter_at_hand(self) -> str:
        return self.page.things.encounter_at_hand() if isinstance(self.page, ScenePage) else ""

    def selected(self) -> Record | None:
        record: Record | None = self.context.record(self.place)
        return self.context.subject or (record if self._kind is not Kind.JOURNAL else None)

    def _notice(self, notice: Notice) -> None:
        """Show what an undo changed, and keep the cards of other panes' records fresh."""
        changes = [change for change in notice.changes if change.record.kind in WRITTEN_KINDS]
        if not self.isVisible():
            self._is_behind = True
        elif not changes:
            self._show_page()
        elif notice.how != "done" and not notice.touches(Kind.LOG):
            place = _changed_place(max(changes, key=_is_renaming))
            if self._exists(place):
                self._go(place)

    # Verbs.

    def _ask_page(self, verb: str, *_: object) -> None:
        if self.page is not None:
            getattr(self.page, verb)()

    def _pop_up(self) -> None:
        if self.page is not None and self._exists(self.place):
            pop_up(self, self.page.menu())

    def create_new(self) -> None:
        if self._kind is Kind.PLAN:
            self._name(Place(Kind.PLAN, plans.new_plan(self.campaign).id))
        elif self._kind is Kind.NOTE:
            note = Note(name=edits.free_name(self.campaign, Kind.NOTE, "New note"))
            self._name(Place(Kind.NOTE, edits.add(self.campaign, note).id))
        else:
            self._name(self.place)

    def _new_scene(self) -> None:
        add_scene(self.context, self.place, len(self.context.record(self.place).scenes))

    def _move_scene(self, step: int) -> None:
        if isinstance(self.page, ScenePage):
            self.page.move_by(step)


def _is_renaming(change: Change) -> bool:
    return bool(change.before and change.after and change.before.name != change.after.name)


def _changed_place(change: Change) -> Place:
    """For a plan, its first scene that differs."""
    before, after = change.before, change.after
    scene = WHOLE
    if isinstance(before, Plan) and isinstance(after, Plan) and before.scenes != after.scenes:
        same = [old == new for old, new in zip(before.scenes, after.scenes, strict=False)]
        scene = min([*same, False].index(False), len(after.scenes) - 1)
    return Place(change.record.kind, change.record.id, scene)
