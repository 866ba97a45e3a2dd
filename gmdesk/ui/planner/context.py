"""What the planner's parts share: the desk, and the way to a page."""

from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from gmdesk.campaign.prep.notes import TOPICS
from gmdesk.core.records.base import Record
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Note
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.base.names import CommandKey

WHOLE = -1


class Place(NamedTuple):
    """A plan, one of its scenes, a note, or a journal line and with it its night."""

    kind: Kind
    id: str
    scene: int = WHOLE


class Context(QObject):
    wanted = Signal(object)  # a Place to show
    jumped = Signal(object)  # the same, with a way back
    made = Signal(object)  # a new Place, to be named

    def __init__(self, desk: Desk, parent: QObject) -> None:
        super().__init__(parent)
        self.desk, self.campaign = desk, desk.campaign
        self.subject: Record | None = None  # while a command runs, what it should act on
        self.is_writing = False

    def record(self, place: Place) -> Any:
        return self.campaign.records(place.kind).get(place.id)

    def noun(self, record: Record) -> str:
        if isinstance(record, Note):
            return TOPICS[record.topic]
        catalog = self.desk.game.catalogs.get(record.kind)
        return catalog.singular if catalog else record.kind.capitalize()

    def open(self, record: Record) -> None:
        if record.kind in (Kind.NOTE, Kind.PLAN):
            self.jumped.emit(Place(record.kind, record.id))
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
