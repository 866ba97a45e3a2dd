"""What the planner's parts share: the desk, and the way to a page."""

from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from gmdesk.campaign.prep import journal, plans
from gmdesk.campaign.prep.folders import by_folder
from gmdesk.campaign.prep.notes import noun_of
from gmdesk.core.records.base import PlayState, Record
from gmdesk.core.records.kinds import Kind, Trait
from gmdesk.core.records.prep import Adventure, Plan, Scene, SceneList
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.base.names import CommandKey


class Location(NamedTuple):
    """Which page of the planner: a record's, or with no id, a folder's or tonight's."""

    kind: Kind
    id: str = ""
    within: str = ""  # the id of the plan or adventure around a scene, or a folder's path

    @property
    def is_folder(self) -> bool:
        return self.kind is Kind.NOTE and bool(self.within)


LAST_TIME = Location(Kind.PLAY_STATE, PlayState().id)
TONIGHT = Location(Kind.JOURNAL)


class Context(QObject):
    wanted = Signal(object)  # a Location to show
    jumped = Signal(object)  # the same, with a way back
    made = Signal(object)  # a new Location, to be named

    def __init__(self, desk: Desk, parent: QObject) -> None:
        super().__init__(parent)
        self.desk, self.campaign = desk, desk.campaign
        self.subject: Record | None = None  # while a command runs, what it should act on
        self.scene_id = ""  # of the scene that is showing
        self.is_writing = False

    def record(self, location: Location) -> Any:
        return self.campaign.records(location.kind).get(location.id)

    def holder(self, location: Location) -> SceneList | None:
        """The plan or adventure that a location is, or is in."""
        wanted = location.within if location.kind is Kind.SCENE else location.id
        if location.kind not in (Kind.SCENE, Kind.PLAN, Kind.ADVENTURE):
            return None
        return self.campaign.get(Plan, wanted) or self.campaign.get(Adventure, wanted)

    def location_of(self, record: Record, near: SceneList | None = None) -> Location:
        """A record's page. A scene's is in `near`, if that lists it."""
        if record.kind is Kind.REMINDER:
            return LAST_TIME
        if not isinstance(record, Scene):
            return Location(record.kind, record.id)
        is_near = near is not None and record.id in near.scenes
        holder = near if is_near else plans.holder_of(self.campaign, record)
        return Location(record.kind, record.id, holder.id if holder else "")

    def night(self, location: Location) -> journal.Night | None:
        """The night that a location in the journal is in, once that has a line."""
        line = self.record(location)
        if line is None:
            return journal.night_under_way(self.campaign)
        return journal.night_of(self.campaign, line)

    def exists(self, location: Location) -> bool:
        if location.is_folder:
            return location.within in self.campaign.lookup(Kind.NOTE, by_folder)
        record = self.record(location)
        return record is not None and self.location_of(record, self.holder(location)) == location

    def noun(self, record: Record) -> str:
        return noun_of(self.desk.game, record)

    def open(self, record: Record) -> None:
        if record.kind.traits & Trait.WRITTEN:
            self.jumped.emit(self.location_of(record))
        else:
            self.desk.show(record.kind, record.id)

    def run_on(self, record: Record, command: CommandKey) -> None:
        self.subject = record
        try:
            self.desk.commands.run(command)
        finally:
            self.subject = None

    def say_deleted(self, name: str) -> None:
        self.desk.say(f"Deleted {name}. {self.desk.commands.hint(CommandKey.UNDO)} brings it back.")
