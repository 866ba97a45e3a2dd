"""What the planner's pages share: a side column, a name, and a text to read or write."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QStackedWidget, QWidget

from gmdesk.campaign.prep import edits
from gmdesk.campaign.prep.notes import is_linkable
from gmdesk.core.blocks import Block, Markdown
from gmdesk.core.records.kinds import Kind
from gmdesk.core.text.markup import without_title
from gmdesk.core.text.names import name_key
from gmdesk.ui.look.icons import icon
from gmdesk.ui.planner.context import Context, Location
from gmdesk.ui.planner.peek import LinkPreview
from gmdesk.ui.planner.reader import ReadingCard
from gmdesk.ui.planner.title_field import TitleField
from gmdesk.ui.widgets.basics import (
    Item,
    MenuItems,
    OneLine,
    button,
    column,
    label,
    menu_button,
    panel,
    row,
    show_if_any,
)
from gmdesk.ui.widgets.linked_card import follow_link
from gmdesk.ui.widgets.naming import link_objection
from gmdesk.ui.widgets.picture_picking import choose_picture
from gmdesk.ui.widgets.secret_marks import secret_button
from gmdesk.ui.widgets.typing_runs import naming_step
from gmdesk.ui.widgets.writer import Writer

_SYNTAX = "[[link]]  %%secret%%  **bold**  *italic*  - list  > read aloud  # heading"
_SAVED = "Saved as you type"


class Page(QWidget):
    """One location of the planner, with a side column."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context, self.desk, self.campaign = context, context.desk, context.campaign
        self.location = Location(Kind.PLAN)
        self.reader = ReadingCard(context, "Page")
        self.peek = LinkPreview(context)
        self.reader.followed.connect(self.follow)

    @property
    def record(self) -> Any:
        return self.context.record(self.location)

    def lay_out(self, main: list[Item], side: list[Item]) -> None:
        """A side column that has only the picked card shows only while there is one."""
        self._side = panel(*side, (self.peek, 1), gap=6)
        self._side_stays = bool(side)
        self.setLayout(row((panel(*main, gap=6, margin=12), 9), (self._side, 5)))

    def show_location(self, location: Location) -> None:
        is_new, self.location = location != self.location, location
        if is_new:
            self.peek.link = None
        self.refresh(is_new)
        self.peek.refresh()
        self._side.setVisible(self._side_stays or self.peek.link is not None)
        if is_new:
            self.reader.verticalScrollBar().setValue(0)

    def refresh(self, is_new: bool) -> None:
        raise NotImplementedError

    def follow(self, record: Any, heading: str) -> None:
        self._side.show()
        self.peek.show_record(record, heading)

    def menu(self) -> MenuItems:
        return []

    def start_naming(self) -> None:
        """Begin typing the name of a location that has just been made."""

    def start_writing(self) -> None:
        """Begin writing in the page. Enter in the list calls this."""

    def go_to_things(self) -> None:
        """Move the focus to what the page holds. The right arrow in the list calls this."""

    def flip(self) -> None:
        """Switch whatever the page has to switch, such as Played. Space in the list calls this."""

    def add_thing(self) -> None:
        """Offer to add something to the page. Plus in the list calls this."""

    def delete(self) -> None:
        """Delete the page's record. Delete in the list calls this."""


class NamedPage(Page):
    """A page with a name to edit.

    A name is saved as it is typed. While it will not do, the record keeps the one it had.
    """

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.title = TitleField()
        self.problem = label(role="error", wrap=True)
        self.problem.hide()
        self.more = menu_button("", self.menu, "ellipsis", hint="More")
        self.is_saving = False
        self._name_before = self._saved_name = ""
        self.title.textEdited.connect(self._name_typed)
        self.title.returnPressed.connect(self.start_writing)
        self.title.editingFinished.connect(self._name_finished)

    def show_name(self, name: str, is_new: bool) -> None:
        if is_new or (name != self._saved_name and not self.is_saving):
            self._name_before = name
            self.title.setText(name)
            self.title.setCursorPosition(0)
            self.problem.hide()
        self._saved_name = name

    def start_naming(self) -> None:
        self.title.setFocus()
        self.title.selectAll()

    def objection(self, name: str) -> str:
        noun = self.location.kind
        if not is_linkable(name):
            return "A name cannot hold [, ] or |, which mark links." if name else "It needs a name."
        other = self.campaign.lookup(noun).latest(name_key(name))
        if other is not None and other.id != self.location.id:
            return f"Another {noun} has this name."
        return link_objection(self.campaign, self.record, name)

    def save_name(self, name: str) -> None:
        record = self.record
        step = f"Rename {self._name_before}"
        edits.edit(self.campaign, record, {"name": name}, step, naming_step(self.campaign, record))

    def _name_typed(self, typed: str) -> None:
        name = typed.strip()
        problem = "" if name == self._name_before else self.objection(name)
        show_if_any(self.problem, problem)
        self.is_saving = True
        try:
            self.save_name(self._name_before if problem else name)
        finally:
            self.is_saving = False

    def _name_finished(self) -> None:
        if not self.problem.isHidden():
            self.desk.say(f"{self.problem.text()} It is still called {self._saved_name}.")
        self.show_name(self._saved_name, is_new=True)

    def duplicate(self) -> None:
        copy = edits.duplicate(self.campaign, self.record)
        self.context.made.emit(Location(copy.kind, copy.id))

    def delete(self) -> None:
        record = self.record
        edits.delete(self.campaign, record)
        self.context.say_deleted(record.name)


class WrittenPage(NamedPage):
    """A page with a text to read and write. A page with no text yet is ready to be written in."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.writer = Writer(context.campaign, larger_by=1)
        self.secret = secret_button(self.writer, self.writer.toggle_secret, "Secret")
        choose = partial(choose_picture, self, self.writer.insert_picture)
        self.picture = button("", choose, "image", hint="Add a picture, or drop or paste one")
        self.readers = label(role="small", wrap=True)  # who else will read the text
        self.readers.hide()
        self.writer.link_clicked.connect(partial(follow_link, self.desk, self, arrive=self.follow))
        self.switch = button("Write", self._switch, "pencil", hint="Enter to write, Esc to read")
        self._syntax = OneLine(f"{_SYNTAX}  ·  {_SAVED}", "small")
        self._body = QStackedWidget()
        self._body.addWidget(self.reader)
        self._body.addWidget(self.writer)
        self.writer.edited.connect(self._text_typed)
        self.reader.double_clicked.connect(self.start_writing)

    def main_column(self) -> list[Item]:
        tools = row((self.title, 1), self.picture, self.secret, self.switch, self.more, gap=6)
        return [column(tools, self.problem, self.readers, gap=2), (self._body, 1), self._syntax]

    def show_text(self, text: str, is_new: bool, below: Sequence[Block] = ()) -> None:
        is_writing = self.context.is_writing or not (text or below)
        shown = self.writer if is_writing else self.reader
        if not is_writing:
            self.reader.show_blocks([Markdown(without_title(text, self.record.name)), *below])
        else:
            self.writer.show_text(text)
            if is_new:
                self.writer.moveCursor(QTextCursor.MoveOperation.Start)
        self._body.setCurrentWidget(shown)
        self._syntax.setVisible(is_writing)
        self.picture.setVisible(is_writing)
        self.secret.setVisible(is_writing)
        self.switch.setText(" Done" if is_writing else " Write")
        self.switch.setIcon(icon("check" if is_writing else "pencil"))
        self.switch.setEnabled(bool(text or below))

    def save_text(self, text: str) -> None:
        raise NotImplementedError

    def _text_typed(self, text: str) -> None:
        self.context.is_writing = True
        self.save_text(text)

    def start_writing(self) -> None:
        was_writing, self.context.is_writing = self.writer.isVisible(), True
        self.refresh(is_new=False)
        self.writer.setFocus()
        if not was_writing:
            self.writer.moveCursor(QTextCursor.MoveOperation.End)

    def stop_writing(self) -> None:
        self.context.is_writing = False
        self.context.wanted.emit(self.location)

    def _switch(self) -> None:
        (self.stop_writing if self.writer.isVisible() else self.start_writing)()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.stop_writing()
        else:
            super().keyPressEvent(event)
