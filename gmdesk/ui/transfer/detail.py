"""The side of the preview: an item's card, its editor, or the cells of one that needs mending."""

from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QLineEdit, QPlainTextEdit, QScrollArea, QStackedWidget

from gmdesk.core.blocks import Block, Markdown, Text, Title
from gmdesk.core.errors import UserError
from gmdesk.core.records.base import Entry
from gmdesk.core.records.fields import with_values
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Encounter
from gmdesk.core.rulebook.cards import card
from gmdesk.core.text.markup import without_title
from gmdesk.core.text.wording import at_most, listed
from gmdesk.exchange.import_plan import ImportDecision
from gmdesk.exchange.parsed import ParsedEntry, Problem, shortened
from gmdesk.exchange.scales import TITLES
from gmdesk.exchange.updating import Update
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.transfer.picture_preview import picture_preview
from gmdesk.ui.widgets.basics import (
    ENTER_KEYS,
    STRETCH,
    button,
    column,
    holding,
    label,
    literal,
    row,
    show_if_any,
)
from gmdesk.ui.widgets.card_view import CardView
from gmdesk.ui.widgets.form import FormEditor

_MOST_DIFFERENCES = 8  # that are shown with their values
_MOST_UNCONVERTED = 4  # that are named


class Detail(QStackedWidget):
    replaced = Signal(object)  # a ParsedEntry, to stand in the place of the item that is showing
    update_toggled = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._item: Any = None
        self._is_editing = False
        self.card = CardView("Entry")
        self.card.pictures = desk.campaign.pictures
        self.forms: dict[Kind, FormEditor] = {}
        self.fields: dict[str, QLineEdit] = {}
        self.cause = label("", "error", wrap=True)
        self.story = label("", "small", wrap=True)
        self._warnings = label("", "warning", wrap=True)
        self._edit = button("Edit", self.edit, "pencil", hint="Change it before it comes in")
        self.differences = label("", "strong", wrap=True)
        self.update_it = QCheckBox()
        self.update_it.clicked.connect(self.update_toggled)
        foot = row((self.story, 1), self._edit)
        notices = (self._warnings, self.differences, self.update_it)
        self.source = QPlainTextEdit()
        self.source.setReadOnly(True)
        self.source.setTabChangesFocus(True)
        self.source.setAccessibleName("What the file says")
        self._source_part = holding(column(label("The file says", "small"), self.source, gap=2))
        self._reading = holding(column((self.card, 5), (self._source_part, 2), *notices, foot))
        self._form_pages = QStackedWidget()
        done = button("Done", self.stop_editing, "check")
        self._editing = holding(column((self._form_pages, 1), row(STRETCH, done)))
        self._where = label("", "heading")
        self._cells = QScrollArea()
        self._cells.setWidgetResizable(True)
        self._again = button("Try it again", self._reread, "check")
        parts = (row((self._where, 1), self._again), self.cause, (self._cells, 1))
        self._mending = holding(column(*parts))
        for page in (self._reading, self._editing, self._mending):
            self.addWidget(page)

    def show_item(
        self, item: ParsedEntry | Problem, decision: ImportDecision | Problem | None
    ) -> None:
        if self._is_editing and item is self._item:
            return
        self._item, self._is_editing = item, False
        if isinstance(decision, Problem):
            self._show_problem(decision)
        elif isinstance(item, ParsedEntry):
            self._show_found(item, decision)

    def _show_found(self, found: ParsedEntry, decision: ImportDecision | None) -> None:
        campaign = self._desk.campaign
        record = decision.record if decision else found.record
        text = without_title(getattr(record, "text", ""), record.name)
        blocks: list[Block] = [Title(record.name), Markdown(text)]
        if isinstance(record, Entry):
            blocks = card(campaign.game, replace(record, source=""), campaign.rules)
        elif isinstance(record, Encounter):
            blocks = [Title(record.name), Text(found.about)]
        self.source.setPlainText(found.record.source if isinstance(found.record, Entry) else "")
        self._source_part.setVisible(bool(self.source.toPlainText()))
        self.card.show_blocks(picture_preview(record) or blocks)
        story = [f"From {found.where}."]
        if found.converted_from:
            game = TITLES[found.scale] if found.scale else found.converted_from
            story.append(f"Converted by gmdesk's own formula, from “{game}”.")
        if found.unconverted:
            names = at_most(_MOST_UNCONVERTED, [shortened(name) for name in found.unconverted])
            story.append(f"Not converted, and kept in its notes: {listed(names)}.")
        if decision and decision.is_updated:
            story.append("Shown as it will be.")
        elif decision and not decision.is_new:
            story.append("The campaign already has it, as shown.")
        elif record.name != found.record.name:
            story.append("Renamed, because another has its name.")
        self.story.setText(" ".join(story))
        warnings = decision.warnings if decision else ()
        self._warnings.setText(" · ".join(warnings))
        self._warnings.setVisible(bool(warnings))
        self._show_update(decision)
        self._edit.setVisible(isinstance(record, Entry))
        self.setCurrentWidget(self._reading)

    def _show_update(self, decision: ImportDecision | None) -> None:
        update = decision.update if decision else None
        show_if_any(self.differences, _differences(update) if update else "")
        self.update_it.setVisible(bool(update and update.is_allowed))
        if decision and update:
            offer = f"Update {shortened(update.before.name, 24)}"
            self.update_it.setText(
                literal(f"{offer} instead of adding" if decision.is_new else offer)
            )
            self.update_it.setChecked(decision.is_updated)

    # Editing.

    def edit(self) -> None:
        if self.currentWidget() is not self._reading or self._edit.isHidden():
            return
        kind = self._item.record.kind
        if kind not in self.forms:
            catalog = self._desk.game.catalogs[kind]
            self.forms[kind] = FormEditor(self._desk.campaign, catalog.type, catalog.form)
            self.forms[kind].edited.connect(self._change)
            self._form_pages.addWidget(self.forms[kind])
        self._is_editing = True
        self.forms[kind].forget_errors()
        self._form_pages.setCurrentWidget(self.forms[kind])
        self.setCurrentWidget(self._editing)
        self._show_form()
        self.forms[kind].start_typing()

    @property
    def is_editing(self) -> bool:
        return self._is_editing

    def _show_form(self) -> None:
        entry, campaign = self._item.record, self._desk.campaign
        advice = campaign.game.catalogs[entry.kind].advise(entry, campaign.rules)
        self.forms[entry.kind].show_record(entry, advice)

    def _change(self, key: str, value: object) -> None:
        if not self._is_editing:
            return
        entry = self._item.record
        if key == "name":  # so that the same file, imported again, finds it
            entry = replace(entry, imported_as=entry.imported_as or entry.name)
        fields = {*self._item.fields, key.partition(".")[0]}
        edited = with_values(entry, {key: value})
        self._item = replace(self._item, record=edited, fields=fields)
        self._show_form()
        self.replaced.emit(self._item)

    def stop_editing(self) -> None:
        self._is_editing = False
        self.replaced.emit(self._item)

    # Mending.

    def _show_problem(self, problem: Problem) -> None:
        self._where.setText(f"{problem.where[:1].upper()}{problem.where[1:]} could not be read")
        self.cause.setText(problem.cause)
        self.fields = {}
        lines = column(gap=4)
        for name, text in problem.cells.items() if problem.reread else ():
            field = self.fields[name] = QLineEdit()
            field.setMaxLength(max(field.maxLength(), 2 * len(text)))
            field.setText(text)
            field.setCursorPosition(0)
            field.setAccessibleName(name)
            lines.addLayout(
                row((label(name, "muted"), 1), (field, 3)) if len(problem.cells) > 1 else row(field)
            )
        lines.addStretch(1)
        self._cells.setWidget(holding(lines))
        self._again.setVisible(bool(self.fields))
        self.setCurrentWidget(self._mending)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Here, Enter and Esc finish with the item, not with the dialog."""
        is_enter = event.key() in ENTER_KEYS
        if self._is_editing and (is_enter or event.key() == Qt.Key.Key_Escape):
            self.stop_editing()
        elif is_enter and self.currentWidget() is self._mending and self.fields:
            self._reread()
        else:
            super().keyPressEvent(event)

    def _reread(self) -> None:
        try:
            found = self._item.reread({name: field.text() for name, field in self.fields.items()})
        except UserError as error:
            self.cause.setText(str(error))
        else:
            self.replaced.emit(found)


def _differences(update: Update) -> str:
    """A line for each field that the file would change."""
    lines = [
        each.label
        if each.held == each.given
        else f"{each.label}: {each.held or 'none'} → {each.given or 'none'}"
        for each in update.differences[:_MOST_DIFFERENCES]
    ]
    if rest := [each.label for each in update.differences[_MOST_DIFFERENCES:]]:
        lines.append(", ".join(rest))
    if not update.is_allowed:
        lines.append("A built-in entry is never updated.")
    return "\n".join(lines)
