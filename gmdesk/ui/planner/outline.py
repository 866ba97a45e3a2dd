"""The planner's list: plans with their scenes, notes, nights, or whatever a search finds."""

from bisect import bisect_left, insort
from collections.abc import Iterator
from functools import cache, partial

from gmdesk.campaign.campaign import Notice
from gmdesk.campaign.prep import journal, plans
from gmdesk.campaign.prep.notes import TOPICS, by_link
from gmdesk.core.records.base import Change, Record
from gmdesk.core.records.kinds import LINKED_KINDS, Kind
from gmdesk.core.records.prep import JournalLine, Note, Plan, Scene
from gmdesk.core.text.markup import with_plain_links
from gmdesk.core.text.names import fold, holds, natural_key
from gmdesk.ui.planner.context import WHOLE, Context, Place
from gmdesk.ui.widgets.cells import Value, Words
from gmdesk.ui.widgets.tables import CellModel

_INDENT = "\u2003"
_WORDS_BEFORE = 2
_FEW = 500  # more changed notes than this are quicker sorted afresh


def _note_key(note: Record) -> tuple[str, int, str]:
    return natural_key(note.name), note.order, note.id


def _scene_text(scene: Scene) -> str:
    return "\n".join([scene.name, scene.text, *(each.name for each in scene.treasure)])


def _excerpt(text: str, word: str) -> str:
    """The text from just before the word."""
    if word not in fold(text):
        return ""
    words = with_plain_links(text).split()
    words = [each.strip("*") for each in words if each.strip(">#-*")]
    place = next((n for n, each in enumerate(words) if word in fold(each)), 0)
    start = max(0, place - _WORDS_BEFORE)
    return "…" * bool(start) + " ".join(words[start : start + 14])


class FoundModel(CellModel):
    """Places from anywhere, each over a line that says where it is or why it was found."""

    def __init__(self, context: Context) -> None:
        super().__init__([""])
        self.context = context
        self.word = ""

    def cell(self, item: Place, column: int) -> Value:
        record = self.context.record(item)
        if record is None or item.scene >= len(getattr(record, "scenes", ())):
            return ""
        name, where, text = record.name, self.context.noun(record), getattr(record, "text", "")
        if isinstance(record, JournalLine):
            name = journal.date_text(record.date)
        elif item.scene != WHOLE:
            name, where = plans.scene_name(record, item.scene), record.name
            text = record.scenes[item.scene].text
        why = _excerpt(text, self.word) if self.word and self.word not in fold(name) else ""
        return Words(name, why or where, stacked=True)


class OutlineModel(CellModel):
    def __init__(self, context: Context) -> None:
        super().__init__([""])
        self._context = context

    def cell(self, item: Place, column: int) -> Value:
        record = self._context.record(item)
        if isinstance(record, Note):
            return Words(record.name, "" if record.topic == "note" else TOPICS[record.topic])
        if isinstance(record, JournalLine):
            return journal.date_text(record.date)
        if record is None or item.scene >= len(record.scenes):
            return ""
        if item.scene == WHOLE:
            return Words(record.name, bold=True)
        return f"{_INDENT}{item.scene + 1}\u2002{plans.scene_name(record, item.scene)}"


class Outline:
    """The places of each kind in order. The notes' order is kept, as they may be thousands."""

    def __init__(self, context: Context) -> None:
        self._context, self._campaign = context, context.campaign
        self._notes: list[Place] | None = None
        self._keys: dict[Place, tuple[str, int, str]] = {}
        self._note_place = cache(partial(Place, Kind.NOTE))

    def follow(self, notice: Notice) -> None:
        changes = notice.of_kind(Kind.NOTE)
        if len(changes) > _FEW:
            self._notes = None
        elif self._notes is not None:
            for change in changes:
                self._move(self._notes, change)

    def _move(self, places: list[Place], change: Change) -> None:
        place = self._note_place(change.record.id)
        if place in self._keys:
            del places[bisect_left(places, self._keys[place], key=self._keys.__getitem__)]
            del self._keys[place]
        if change.after:
            self._keys[place] = _note_key(change.after)
            insort(places, place, key=self._keys.__getitem__)

    def places(self, kind: Kind) -> list[Place]:
        """Plans and nights from the latest back, and notes by name."""
        if kind is Kind.NOTE:
            return self._sorted_notes()
        if kind is Kind.JOURNAL:
            nights = reversed(journal.nights(self._campaign).values())
            return [Place(kind, lines[0].id) for lines in nights]
        return [
            Place(kind, plan.id, scene)
            for plan in reversed(self._campaign.all(Plan))
            for scene in range(WHOLE, len(plan.scenes))
        ]

    def listed_as(self, place: Place) -> Place:
        """A night is listed under its first line."""
        line = self._context.record(place)
        if isinstance(line, JournalLine):
            return place._replace(id=journal.nights(self._campaign)[line.date][0].id)
        return place

    def _sorted_notes(self) -> list[Place]:
        if self._notes is None:
            notes = self._campaign.all(Note)
            self._keys = {self._note_place(note.id): _note_key(note) for note in notes}
            self._notes = sorted(self._keys, key=self._keys.__getitem__)
        return self._notes

    def find(self, query: str) -> list[Place]:
        index = self._context.desk.index
        return [
            *map(self._note_place, index.find(Kind.NOTE, query)),
            *(p for id_ in reversed(index.find(Kind.PLAN, query)) for p in self._in(id_, query)),
            *(Place(Kind.JOURNAL, id_) for id_ in reversed(index.find(Kind.JOURNAL, query))),
        ]

    def _in(self, plan_id: str, query: str) -> list[Place]:
        """The scenes that hold every word, after the plan if its name does or they do not."""
        whole, words = Place(Kind.PLAN, plan_id), fold(query).split()
        plan: Plan = self._context.record(whole)
        texts = enumerate([plan.name, *map(_scene_text, plan.scenes)], start=WHOLE)
        found = [scene for scene, text in texts if holds(text, words)]
        return [whole._replace(scene=scene) for scene in found] or [whole]

    def prepare(self) -> Iterator[None]:
        """Work out ahead what the first search and the first link would need."""
        for kind in (Kind.PLAN, Kind.NOTE, Kind.JOURNAL):
            self._campaign.records(kind)
            yield
            self._context.desk.index.texts(kind)
            yield
            self.places(kind)
            yield
            self._campaign.lookup(kind, by_link)
            yield
        for kind in LINKED_KINDS:
            self._campaign.lookup(kind)
            yield
            self._campaign.lookup(kind, by_link)
            yield
