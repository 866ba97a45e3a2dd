"""The planner's list: plans and adventures with their scenes, notes in folders, or nights."""

from bisect import bisect_left, insort
from collections.abc import Callable, Iterator
from functools import cache, partial

from gmdesk.campaign.campaign import Notice
from gmdesk.campaign.prep import journal, plans
from gmdesk.campaign.prep.folders import by_folder, with_parents
from gmdesk.campaign.prep.notes import by_link
from gmdesk.core.play.nights import NightKey
from gmdesk.core.records.base import Change
from gmdesk.core.records.kinds import LINKED_KINDS, Kind, Trait, kinds_with
from gmdesk.core.records.prep import Adventure, JournalLine, Note, Plan, Scene, SceneList
from gmdesk.core.text.names import natural_key
from gmdesk.ui.planner.context import LAST_TIME, TONIGHT, Context, Location
from gmdesk.ui.widgets.cells import Value, Words
from gmdesk.ui.widgets.tables import CellModel

TABS = {Kind.PLAN: "Plans", Kind.NOTE: "Notes", Kind.JOURNAL: "Journal"}
_TAB_OF = {Kind.SCENE: Kind.PLAN, Kind.ADVENTURE: Kind.PLAN, Kind.PLAY_STATE: Kind.JOURNAL}
_INDENT, _GAP = "\u2003", "\u2002"
_OPEN, _SHUT, _TICK = "\u25be", "\u25b8", "\u2713"
_FEW = 500  # more changed notes than this are quicker sorted afresh
NoteKey = tuple[list[tuple[str, ...]], int, str]


def tab_of(location: Location) -> Kind:
    return _TAB_OF.get(location.kind, location.kind)


def _note_key(note: Note) -> NoteKey:
    """Sorts by name, with the folders of each level before its notes."""
    folders = [("0", natural_key(name), name) for name in note.folder.split("/") if note.folder]
    return [*folders, ("1", natural_key(note.name))], note.order, note.id


class Outline:
    """The locations of each tab in order. The notes' order is kept, as they may be thousands."""

    def __init__(self, context: Context) -> None:
        self._context, self._campaign = context, context.campaign
        self.unfolded: set[Location] = set()  # the folders and adventures whose contents are listed
        self.note_filter: Callable[[Note], bool] | None = None
        self._notes: list[Location] | None = None
        self._keys: dict[Location, NoteKey] = {}
        self._note_location = cache(partial(Location, Kind.NOTE))

    def follow(self, notice: Notice) -> None:
        changes = notice.of_kind(Kind.NOTE)
        if len(changes) > _FEW:
            self._notes = None
        elif self._notes is not None:
            for change in changes:
                self._move(self._notes, change)

    def _move(self, locations: list[Location], change: Change) -> None:
        location = self._note_location(change.record.id)
        if location in self._keys:
            del locations[bisect_left(locations, self._keys[location], key=self._keys.__getitem__)]
            del self._keys[location]
        if isinstance(change.after, Note):
            self._keys[location] = _note_key(change.after)
            insort(locations, location, key=self._keys.__getitem__)

    def locations(self, current: Location) -> list[Location]:
        """The rows of the tab that holds this location, unfolded so far as to show it."""
        tab, record = tab_of(current), self._context.record(current)
        if tab is Kind.JOURNAL:
            return self._nights()
        if tab is Kind.NOTE:
            folder = record.folder if record else current.within.rpartition("/")[0]
            self.unfolded.update(Location(tab, "", each) for each in with_parents(folder))
            return self._filtered_notes(current) if self.note_filter else self._notes_in_folders()
        if current.kind is Kind.SCENE:
            self.unfolded.add(Location(Kind.ADVENTURE, current.within))
        return list(self._scene_lists())

    def listed_as(self, location: Location) -> Location:
        """The row for a location. A night is listed under its first line."""
        is_night = location == TONIGHT or (
            location.kind is Kind.JOURNAL and self._context.exists(location)
        )
        night = self._context.night(location) if is_night else None
        return Location(Kind.JOURNAL, night.lines[0].id) if night else location

    def _nights(self) -> list[Location]:
        played = [
            Location(Kind.JOURNAL, each.lines[0].id) for each in journal.nights(self._campaign)
        ]
        coming = [] if journal.night_under_way(self._campaign) else [TONIGHT]
        return [LAST_TIME, *coming, *reversed(played)]

    def _scene_lists(self) -> Iterator[Location]:
        """Plans from the latest back, then adventures, then any scenes that are in neither."""
        listed: set[str] = set()
        holders: list[SceneList] = [*self._campaign.all(Plan)[::-1], *self._campaign.all(Adventure)]
        for holder in holders:
            listed.update(holder.scenes)
            yield (location := Location(holder.kind, holder.id))
            if isinstance(holder, Plan) or location in self.unfolded:
                scenes = plans.scenes_of(self._campaign, holder)
                yield from (Location(Kind.SCENE, each.id, holder.id) for each in scenes)
        loose = (each for each in self._campaign.records(Kind.SCENE) if each not in listed)
        yield from (Location(Kind.SCENE, each) for each in loose)

    def _sorted_notes(self) -> list[Location]:
        if self._notes is None:
            notes = self._campaign.all(Note)
            self._keys = {self._note_location(note.id): _note_key(note) for note in notes}
            self._notes = sorted(self._keys, key=self._keys.__getitem__)
        return self._notes

    def _filtered_notes(self, current: Location) -> list[Location]:
        """The notes that pass the filter. The one being edited stays, even if it no longer does."""
        passes, record = self.note_filter, self._context.record
        assert passes is not None
        return [each for each in self._sorted_notes() if each == current or passes(record(each))]

    def _notes_in_folders(self) -> list[Location]:
        if not any(self._campaign.lookup(Kind.NOTE, by_folder)):
            return self._sorted_notes()
        rows: dict[Location, None] = {}
        last_folder, is_in_view = "", True
        for location in self._sorted_notes():
            folder = self._context.record(location).folder
            if folder != last_folder:
                last_folder, is_in_view = folder, True
                for each in (Location(Kind.NOTE, "", path) for path in with_parents(folder)):
                    if is_in_view:
                        rows[each] = None
                        is_in_view = each in self.unfolded
            if is_in_view:
                rows[location] = None
        return list(rows)

    def find(self, query: str) -> list[Location]:
        """Notes, and then the rest from the latest back."""
        find, campaign = self._context.desk.index.find, self._campaign
        others = (Kind.PLAN, Kind.ADVENTURE, Kind.SCENE, Kind.JOURNAL)
        records = (campaign.records(k)[each] for k in others for each in reversed(find(k, query)))
        return [
            *map(self._note_location, find(Kind.NOTE, query)),
            *map(self._context.location_of, records),
        ]

    def prepare(self) -> Iterator[None]:
        """Work out ahead what the first search and the first link would need."""
        for kind in kinds_with(Trait.WRITTEN):
            self._campaign.records(kind)
            yield
            self._context.desk.index.texts(kind)
            yield
            self._campaign.lookup(kind, by_link)
            yield
        for tab in TABS:
            self.locations(Location(tab))
            yield
        for kind in LINKED_KINDS:
            self._campaign.lookup(kind)
            yield
            self._campaign.lookup(kind, by_link)
            yield


class OutlineModel(CellModel):
    def __init__(self, context: Context, outline: Outline) -> None:
        super().__init__([""])
        self._context, self._outline = context, outline

    def cell(self, item: Location, column: int) -> Value:
        record = self._context.record(item)
        arrow = _OPEN if item in self._outline.unfolded else _SHUT
        match record:
            case Note():
                depth = 0 if self._outline.note_filter else len(with_parents(record.folder))
                about = "" if record.topic == "note" else self._context.noun(record)
                color = "muted" if record.is_closed_thread else "ink"
                return Words(_INDENT * depth + record.name, about, color)
            case JournalLine():
                return journal.night_title(NightKey(record.date, record.night))
            case Scene():
                return self._scene(record, self._context.holder(item))
            case Plan():
                return Words(record.name, bold=True)
            case Adventure():
                return Words(f"{arrow}{_GAP}{record.name}", "Adventure", bold=True)
        if item.is_folder:
            *around, name = item.within.split("/")
            return Words(f"{_INDENT * len(around)}{arrow}{_GAP}{name}", bold=True)
        return {LAST_TIME: Words("Last time", bold=True), TONIGHT: Words("Tonight")}.get(item, "")

    def _scene(self, scene: Scene, holder: SceneList | None) -> Value:
        name = plans.scene_name(scene, holder)
        if holder is None or scene.id not in holder.scenes:
            return Words(name, "In no plan")
        if plans.is_played(scene, holder):
            return Words(f"{_INDENT}{_TICK}{_GAP}{name}", color="muted", hint=f"{name}, played")
        return _INDENT + _GAP.join(plans.numbered(scene, holder))
