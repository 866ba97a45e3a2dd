"""One night of the journal, and the recap."""

from functools import partial
from pathlib import Path
from zlib import crc32

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QLineEdit

from gmdesk.campaign.prep import journal
from gmdesk.campaign.saving import save_file
from gmdesk.core import limits
from gmdesk.core.blocks import Markdown, Text
from gmdesk.core.errors import UserError
from gmdesk.core.play.nights import tonight
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import JournalLine
from gmdesk.core.text.file_names import file_stem
from gmdesk.ui.base import prefs
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.planner.context import Context, Location
from gmdesk.ui.planner.page import Page
from gmdesk.ui.widgets.basics import MenuItems, OneLine, button, label, menu_button, row
from gmdesk.ui.widgets.files import ask_where_to_save
from gmdesk.ui.widgets.linked_card import follow_link
from gmdesk.ui.widgets.secret_marks import secret_button, with_secret_toggled
from gmdesk.ui.widgets.typing_runs import typing_step
from gmdesk.ui.widgets.writer import Writer, index_at, units

_EMPTY = (
    "The journal fills itself as you play, with each fight and what the party gains and loses. "
    "Add lines of your own below."
)
_IN_THE_RECAP = "Your lines go into the players' recap, except for what you mark as secret."
_EDITING = "Enter keeps the change, or deletes the line if it is empty. Esc leaves it as it was."
_RECAP = "What happened, in Markdown. The players' recap gets it, but for what you mark as secret."


def export_recap(desk: Desk, night: journal.Night | None = None) -> None:
    """Save one night for the players, or with none given, all of them."""
    campaign = desk.campaign
    chosen = [night] if night else journal.nights(campaign)
    if not chosen:
        raise UserError("The journal is empty, so there is nothing to export yet.")

    def save(path: str) -> None:
        save_file(Path(path), journal.for_players(campaign, chosen).encode())
        desk.say(f"Saved {path}")

    stem = file_stem(f"{campaign.path.stem} recap {night.key.date if night else ''}")
    offered = campaign.path.with_name(f"{stem}.md")
    ask_where_to_save(desk.window, "Export the journal", offered, "Markdown", save)


class JournalPage(Page):
    """A night's recap above its lines. It is found by any of those, or as tonight."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._editing = self._draft = ""
        self.title = OneLine(role="title")
        self.field = QLineEdit()
        self.field.setAccessibleName("A line for the journal")
        self.field.setPlaceholderText("What happened? [[Links]] work here too")
        self.field.setMaxLength(limits.TEXT_LENGTH)
        self._draft_key = f"drafts/{crc32(bytes(self.campaign.path))}"
        self.field.setText(prefs.recall(self._draft_key, ""))
        self._add = button("Add", self._save)
        self._how = label(_IN_THE_RECAP, "small", wrap=True)
        self.export = menu_button("Export", self.menu, "upload", hint="As a Markdown recap")
        secret = secret_button(self.field, self._toggle_secret, "Secret")
        self.recap = Writer(self.campaign, larger_by=1)
        self.recap.setAccessibleName("Recap")
        self.recap.setPlaceholderText(_RECAP)
        self.recap.hold_tools(secret_button(self.recap, self.recap.toggle_secret))
        self.recap.edited.connect(self._save_recap)
        self.recap.link_clicked.connect(partial(follow_link, self.desk, self, arrive=self.follow))
        self._write = button("", self._switch, "pencil")
        self._end = button("End the night", self._end_night, "flag")
        self._end.setToolTip("Whatever is played next starts a new night in the journal")
        heading = row((self.title, 1), self._write, self._end, self.export)
        foot = row((self.field, 1), secret, self._add)
        self.lay_out([heading, (self.recap, 1), (self.reader, 1), self._how, foot], [])
        self.reader.handlers |= {"log": partial(self.desk.show, Kind.FIGHT), "edit": self._edit}
        self.field.returnPressed.connect(self._save)
        self.desk.closing.connect(self._remember_draft)

    @property
    def _night(self) -> journal.Night | None:
        return self.context.night(self.location)

    def refresh(self, is_new: bool) -> None:
        night, is_writing = self._night, self.context.is_writing
        recap = night.recap_text if night else ""
        if self._editing and self._edited is None:
            self._edit("")
        self.export.setVisible(night is not None)
        self._end.setVisible(night is not None and night.key == tonight(self.campaign))
        self.title.setText(night.title if night else "Nothing has happened yet")
        self._write.setText(
            " Done" if is_writing else " Edit the recap" if recap else " Write a recap"
        )
        self.recap.setVisible(is_writing)
        self.recap.show_text(recap)
        if night is None:
            self.reader.show_blocks([Text(_EMPTY)])
            return
        lines = Markdown(journal.lines_markdown(self.campaign, night.events, self._line))
        self.reader.show_blocks([Markdown(recap), lines] if recap and not is_writing else [lines])

    def _end_night(self) -> None:
        journal.end_night(self.campaign)
        self._write.setFocus()  # the button that was pressed has gone

    def _switch(self) -> None:
        self.context.is_writing = not self.context.is_writing
        self.refresh(is_new=False)
        if self.context.is_writing:
            self.start_naming()
        else:
            self._write.setFocus()

    def _save_recap(self, text: str) -> None:
        journal.write_recap(self.campaign, self._night, text, typing_step("recap"))

    def _line(self, line: JournalLine) -> str:
        reader = self.reader
        has_log = line.fight in self.campaign.records(Kind.FIGHT)
        parts = [journal.line_markdown(line)]
        if has_log:
            parts.append(reader.control("log", "log", line.fight))
        if line.written:
            parts.append(reader.control("edit", "edit", line.id))
        return " ".join(parts)

    def _toggle_secret(self) -> None:
        field, text = self.field, self.field.text()
        start = field.selectionStart() if field.hasSelectedText() else field.cursorPosition()
        end = start + field.selectionLength()
        marked = with_secret_toggled(text, index_at(text, start), index_at(text, end))
        field.selectAll()
        field.insert(marked.text.replace("\n", " "))  # unlike setText, it can be undone
        field.setCursorPosition(units(marked.text[: marked.cursor]))
        field.setFocus()

    def _remember_draft(self) -> None:
        """Keep a line that still waits for Enter, for when the campaign is next opened."""
        draft = self._draft if self._editing else self.field.text()
        if draft != prefs.recall(self._draft_key, ""):
            prefs.remember(self._draft_key, draft)

    @property
    def _edited(self) -> JournalLine | None:
        return self.campaign.get(JournalLine, self._editing)

    def _edit(self, line_id: str) -> None:
        """Put a line in the field, or with no id, what was being typed before."""
        self._draft = self._draft if self._editing else self.field.text()
        self._editing = line_id
        line = self._edited
        self.field.setText(line.text if line else self._draft)
        self._add.setText("Keep" if line else "Add")
        self._how.setText(_EDITING if line else _IN_THE_RECAP)
        if line:
            self.field.setFocus()

    def _save(self) -> None:
        text, line = self.field.text().strip(), self._edited
        if line is not None:
            journal.rewrite_line(self.campaign, line, text)
            self._edit("")
        elif text:
            added = journal.write_line(self.campaign, text)
            self.field.clear()
            self.context.is_writing = False
            self.context.made.emit(Location(Kind.JOURNAL, added.id))
            self.reader.moveCursor(QTextCursor.MoveOperation.End)

    def start_naming(self) -> None:
        if self.context.is_writing:
            self.recap.setFocus()
            self.recap.moveCursor(QTextCursor.MoveOperation.End)
        else:
            self.field.setFocus()

    start_writing = start_naming

    def menu(self) -> MenuItems:
        return [
            ("This night…", partial(export_recap, self.desk, self._night)),
            ("The whole journal…", partial(export_recap, self.desk)),
        ]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self._editing:
            self._edit("")
        elif event.key() == Qt.Key.Key_Escape and self.context.is_writing:
            self._switch()
        else:
            super().keyPressEvent(event)
