"""A note: its text beside everything that links to it."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gmdesk.campaign.prep import edits
from gmdesk.campaign.prep.notes import TOPICS, linking_to
from gmdesk.campaign.prep.usage import users_of
from gmdesk.core.records.base import Record
from gmdesk.core.records.kinds import Trait
from gmdesk.core.records.prep import Note
from gmdesk.ui.base.names import CommandKey
from gmdesk.ui.look.theme import theme
from gmdesk.ui.planner.context import Context, Location
from gmdesk.ui.planner.found import FoundModel
from gmdesk.ui.planner.note_details import NoteDetails
from gmdesk.ui.planner.page import WrittenPage
from gmdesk.ui.widgets.basics import MenuItems, button, combo, label, row, show_if_any
from gmdesk.ui.widgets.tables import CellTable
from gmdesk.ui.widgets.typing_runs import typing_step

_ROW_HEIGHT, _MOST_IN_VIEW = 44, 5
_PLAYERS_READ = "The players will read this, except for what you mark as secret."


def backlinks(context: Context, note: Note) -> list[Location]:
    """The scenes that hold the note, and every text that links to it."""
    records = [*users_of(context.campaign, note), *linking_to(context.campaign, note.name)]
    shown = (each for each in records if each.kind.traits & (Trait.LINKABLE | Trait.WRITTEN))
    return list(dict.fromkeys(context.location_of(each) for each in shown if each.id != note.id))


class NotePage(WrittenPage):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.topic = combo("Kind of note", TOPICS, "note", self._set_topic)
        show = partial(self._run, CommandKey.SHOW_HANDOUT)
        self._show = button("Show", show, "monitor", hint="Show it to the players")
        paper = button("", partial(self._run, CommandKey.PRINT_SELECTED), "printer", hint="Print…")
        self.backlinks = CellTable("Linked from", FoundModel(context), [0], _ROW_HEIGHT)
        self._unlinked = label(role="muted", wrap=True)
        tools = row((self.topic, 1), self._show, paper, gap=6)
        links: list[QWidget] = [label("Linked from", "heading"), self._unlinked, self.backlinks]
        self.details = NoteDetails(context)
        self.lay_out(self.main_column(), [tools, self.details, *links])
        self.writer.setPlaceholderText("Who or what is this?")
        self.backlinks.clicked.connect(self._go_to_backlink)
        self.backlinks.activated.connect(self._go_to_backlink)

    def refresh(self, is_new: bool) -> None:
        note: Note = self.record
        self.show_name(note.name, is_new)
        self.show_text(note.text, is_new)
        self.topic.setCurrentIndex(self.topic.findData(note.topic))
        self.details.show_note(note, is_new)
        self._show.setVisible(note.topic == "handout")
        show_if_any(self.readers, _PLAYERS_READ if note.topic == "handout" else "")
        if not self.writer.hasFocus() or is_new:
            self._show_backlinks(note)

    def _show_backlinks(self, note: Note) -> None:
        locations = backlinks(self.context, note)
        self.backlinks.selectionModel().clear()
        self.backlinks.cells.show_rows(locations)
        self.backlinks.setVisible(bool(locations))
        self.backlinks.setFixedHeight(
            theme().scaled(_ROW_HEIGHT) * min(len(locations), _MOST_IN_VIEW)
        )
        self._unlinked.setText(f"Nothing yet. Write [[{note.name[:40]}]] in any text.")
        self._unlinked.setVisible(not locations)

    def _go_to_backlink(self) -> None:
        location: Location | None = self.backlinks.current
        if location is not None:
            self.context.open(self.context.record(location))

    def follow(self, record: Record, heading: str) -> None:
        if isinstance(record, Note):
            self.context.open(record)
            self.reader.show_heading(heading)
        else:
            super().follow(record, heading)

    def _run(self, command: CommandKey) -> None:
        self.context.run_on(self.record, command)

    def _set_topic(self, topic: str) -> None:
        edits.edit(self.campaign, self.record, {"topic": topic})

    def save_text(self, text: str) -> None:
        note = self.record
        step = typing_step(f"{note.id} text")
        edits.edit(self.campaign, note, {"text": text}, f"Write in {note.name}", step)

    def menu(self) -> MenuItems:
        return [
            ("Rename", self.start_naming),
            ("Duplicate", self.duplicate),
            ("Print…", partial(self._run, CommandKey.PRINT_SELECTED)),
            None,
            ("Delete", self.delete),
        ]
