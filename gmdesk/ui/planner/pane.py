"""The planner: one list of plans, notes and nights, beside the page that is chosen."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTabBar, QWidget

from gmdesk.campaign.campaign import Notice
from gmdesk.campaign.prep import edits, journal, nights, plans
from gmdesk.core.errors import UserError
from gmdesk.core.records.base import Record
from gmdesk.core.records.kinds import Kind, Trait, kinds_with
from gmdesk.core.records.prep import Adventure, Note, Plan, Scene, SceneList
from gmdesk.core.text.names import fold
from gmdesk.ui.base import prefs
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.base.keyboard import spelled
from gmdesk.ui.base.names import CommandKey
from gmdesk.ui.base.pane import Pane
from gmdesk.ui.base.requests import AddScene, CarryOver, ForecastNight, NewAdventure, PaneRequest
from gmdesk.ui.odds.night import NightDialog
from gmdesk.ui.planner.context import LAST_TIME, TONIGHT, Context, Location
from gmdesk.ui.planner.listing import Listing
from gmdesk.ui.planner.note_filter import NoteFilter
from gmdesk.ui.planner.outline import TABS, tab_of
from gmdesk.ui.planner.page import Page
from gmdesk.ui.planner.page_stack import PageStack
from gmdesk.ui.planner.plan_page import add_scene, carry_over
from gmdesk.ui.planner.scene_page import ScenePage
from gmdesk.ui.planner.undone import changed_record
from gmdesk.ui.widgets.basics import button, holding, panel, pop_up, row, search_field
from gmdesk.ui.widgets.keys import bind, bind_tabs
from gmdesk.ui.widgets.tables import CellTable


class PlannerPane(Pane):
    watches = kinds_with(Trait.WRITTEN)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.context = context = Context(desk, self)

        self._locations = {tab: Location(tab) for tab in TABS}  # the last in each tab
        self._tab = Kind.PLAN
        self._trail: list[Location] = []
        self._is_behind = False
        self._pages, self._listing = PageStack(context, self._maker), Listing(context)
        self.search = search_field("Search the planner")
        self.search.setAccessibleName("Search plans, notes and the journal")
        self.tabs = QTabBar()
        self.tabs.setAccessibleName("Parts of the planner")
        self.tabs.setUsesScrollButtons(False)
        for title in TABS.values():
            self.tabs.addTab(title)
        self.list, self.results = self._listing.contents, self._listing.results
        self._bind_verbs(self.list)
        self._bind_verbs(self.results)
        self._add_scene = button("Add a scene", partial(self.serve, AddScene()), "plus", "quiet")
        self.filter = NoteFilter(desk.campaign)
        left = panel(
            self.tabs, self.search, self.filter, (self._listing, 1), self._add_scene, gap=6
        )
        self.setLayout(row((left, 4), (self._pages, 14)))
        self._lay_out_tools()
        self.setFocusProxy(self._listing)
        bind_tabs(self.tabs, self)
        self.results.steer_from(self.search)
        self.search.textChanged.connect(self._search)
        self.search.returnPressed.connect(lambda: self._listing.table.setFocus())
        self.tabs.currentChanged.connect(self._tab_chosen)
        self.filter.activated.connect(self._filter_chosen)
        self._listing.chosen.connect(self._row_chosen)
        bind("Space", self.list, self._flip)
        bind("Esc", self.search, self.search.clear)
        bind("F2", self, partial(self._ask_page, lambda page: page.start_naming()))
        bind("Alt+Left", self, self._go_back)
        bind("Alt+Up", self, partial(self._move_scene, -1))
        bind("Alt+Down", self, partial(self._move_scene, 1))
        context.wanted.connect(self._visit)
        context.jumped.connect(self._jump)
        context.made.connect(self._name)

        desk.changed.connect(self._notice)
        desk.when_idle(self._prepare())
        desk.closing.connect(self._remember_scene)
        self._recall_scene()

    def _recall_scene(self) -> None:
        holder = self.context.holder(Location(Kind.PLAN, prefs.recall("plan", "")))
        last = self.campaign.get(Scene, prefs.recall("scene_id", "")) or holder
        if last is not None:
            self._locations[Kind.PLAN] = self.context.location_of(last, holder)

    def _remember_scene(self) -> None:
        location = self._locations[Kind.PLAN]
        prefs.remember("plan", location.within or location.id)
        prefs.remember("scene_id", location.id)

    def _bind_verbs(self, table: CellTable) -> None:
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
        yield from self._pages.prepare()
        yield from self._listing.outline.prepare()

    # Showing.

    @property
    def location(self) -> Location:
        return self._locations[self._tab]

    @property
    def page(self) -> Page | None:
        return self._pages.page

    @property
    def _query(self) -> str:
        return fold(self.search.text()).strip()

    def refresh(self) -> None:
        self._is_behind = False
        self._relist()
        self._show_page()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._is_behind:
            self.refresh()

    def _relist(self, from_the_top: bool = False) -> None:
        self._listing.fill(self.location, self._query, from_the_top)
        if selected := self._listing.table.current:
            self._settle_on(selected)

    def _settle_on(self, location: Location) -> None:
        self._tab = tab_of(location)
        self._locations[self._tab] = location

    def _show_page(self) -> None:
        location, tab = self.location, self._tab
        self.tabs.blockSignals(True)
        self.tabs.setCurrentIndex(list(TABS).index(tab))
        self.tabs.blockSignals(False)
        for each, tools in self._tools.items():
            tools.setVisible(each is tab)
        if tab is Kind.NOTE and not self._query:
            self.filter.refresh()
        else:
            self.filter.hide()
        holder = self.context.holder(location)
        self._pack.setVisible(holder is not None)
        self._add_scene.setVisible(holder is not None and not self._query)
        self._back.setVisible(bool(self._trail))
        self.heading_changed.emit("", holder.name if holder else "")
        self.context.scene_id = location.id if location.kind is Kind.SCENE else ""
        is_typing = self._pages.isAncestorOf(self.focusWidget() or self)
        finds_nothing = self._query and not self.results.cells.rows
        if finds_nothing and not (is_typing and self.context.exists(location)):
            self._pages.show_no_match()
        else:
            self._pages.show_location(location, self._query.split())

    # Moving about.

    def _go(self, location: Location) -> None:
        if tab_of(location) is Kind.JOURNAL and tab_of(self.location) is not Kind.JOURNAL:
            self.context.is_writing = False  # a recap opens for writing only when asked to
        self._settle_on(location)
        self.search.blockSignals(True)
        self.search.clear()
        self.search.blockSignals(False)
        self.refresh()

    def _visit(self, location: Location) -> None:
        self._go(location)
        self.list.setFocus()

    def _jump(self, location: Location) -> None:
        if location != self.location:
            self._trail.append(self.location)
            self._visit(location)

    def _go_back(self) -> None:
        if self._trail:
            self.context.is_writing = False
            self._visit(self._trail.pop())

    def _name(self, location: Location) -> None:
        self._go(location)
        self._ask_page(lambda page: page.start_naming())

    def _tab_chosen(self, index: int) -> None:
        self.context.is_writing = False
        self._go(self._last_in(list(TABS)[index]))

    def _last_in(self, tab: Kind) -> Location:
        """Where to come back to in a tab. In the journal, at first that is the latest night."""
        night = journal.last_night(self.campaign) if self._locations[tab] == TONIGHT else None
        return Location(tab, night.lines[0].id) if night else self._locations[tab]

    def _filter_chosen(self) -> None:
        self._listing.outline.note_filter = self.filter.test
        self._go(Location(Kind.NOTE))

    def _flip(self) -> None:
        self._listing.fold()
        self._ask_page(lambda page: page.flip())

    def _row_chosen(self, location: Location) -> None:
        self._settle_on(location)
        self._show_page()

    def _search(self) -> None:
        self.context.is_writing = False
        self._relist(from_the_top=bool(self._query))
        self._show_page()

    def reveal(self, kind: Kind, record_id: str) -> None:
        last = self._last_in(tab_of(Location(kind))) if kind is not Kind.REMINDER else LAST_TIME
        record = self.campaign.records(kind).get(record_id)
        location = self.context.location_of(record, self.context.holder(last)) if record else last
        if location == self.location:
            self._go(location)
        else:
            self.context.is_writing = False
            self._visit(location)
            if isinstance(record, Note) and not record.text:  # as when a link has just made it
                self._ask_page(lambda page: page.start_writing())

    def serve(self, request: PaneRequest) -> None:
        match request:
            case NewAdventure():
                self._new_adventure()
            case AddScene():
                holder = self._holder_at_hand()
                add_scene(self.context, holder, len(holder.scenes))
            case ForecastNight():
                NightDialog(self.desk, self._holder_at_hand()).open()
            case CarryOver():
                plan = self._holder_at_hand()
                if not isinstance(plan, Plan):
                    raise UserError(f"{plan.name} is an adventure. Choose a night's plan first.")
                carry_over(self.context, plan)
            case _:
                self._visit(LAST_TIME)

    def _holder_at_hand(self) -> SceneList:
        """The plan or adventure that is showing, or else the plan that play has reached."""
        holder = self.context.holder(self.location) or nights.plan_to_play(self.campaign)
        if holder is None:
            raise UserError("Choose a plan in the Planner first, or make one.")
        return holder

    def encounter_at_hand(self) -> str:
        return self.page.things.encounter_at_hand() if isinstance(self.page, ScenePage) else ""

    def selected(self) -> Record | None:
        """The note that is showing, or the plan or adventure, or the recap."""
        if self._tab is Kind.JOURNAL and self.context.subject is None:
            is_last_time = self.location == LAST_TIME
            night = (
                journal.last_time(self.campaign)
                if is_last_time
                else self.context.night(self.location)
            )
            return night.recap if night else None
        note = self.campaign.get(Note, self.location.id) if self._tab is Kind.NOTE else None
        return self.context.subject or note or self.context.holder(self.location)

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
        if record is not None and self.location != LAST_TIME:
            self._go(self.context.location_of(record, self.context.holder(self.location)))

    # Verbs.

    def _ask_page(self, verb: Callable[[Page], None]) -> None:
        if self.page is not None:
            verb(self.page)

    def _pop_up(self) -> None:
        if self.page is not None and self.context.exists(self.location):
            pop_up(self, self.page.menu())

    def create_new(self) -> None:
        campaign = self.campaign
        if self._tab is Kind.PLAN:
            plan = plans.add_with_scenes(campaign, plans.next_plan(campaign), [Scene()])
            self._name(Location(Kind.PLAN, plan.id))
        elif self._tab is Kind.NOTE:
            beside = self.context.record(self.location)
            folder = beside.folder if beside else self.location.within
            note = Note(name=edits.free_name(campaign, Kind.NOTE, "New note"), folder=folder)
            self._name(Location(Kind.NOTE, edits.add(campaign, self.filter.fitting(note)).id))
        elif journal.awaits_recap(campaign):
            self._visit(LAST_TIME)
            self._ask_page(lambda page: page.start_writing())
        else:
            self.context.is_writing = False
            self._name(TONIGHT if self.location == LAST_TIME else self.location)

    def _new_adventure(self) -> None:
        adventure = Adventure(name=edits.free_name(self.campaign, Kind.ADVENTURE, "New adventure"))
        self._name(Location(Kind.ADVENTURE, edits.add(self.campaign, adventure).id))

    def _move_scene(self, step: int) -> None:
        if isinstance(self.page, ScenePage):
            self.page.move_by(step)
