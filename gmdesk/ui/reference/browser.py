"""One kind of entry: its list beside the selected card, or its editor."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget, QWidget

from gmdesk.campaign.prep import edits, notes, usage
from gmdesk.core.records.base import Entry
from gmdesk.core.records.kinds import STAT_LINE_KINDS, Kind
from gmdesk.core.rulebook.cards import card
from gmdesk.core.rulebook.catalog import Variation
from gmdesk.core.text.wording import listed
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.base.names import CommandKey
from gmdesk.ui.widgets.basics import (
    MenuItems,
    button,
    empty_state,
    holding,
    label,
    menu_button,
    panel,
    pop_up,
    row,
)
from gmdesk.ui.widgets.chips import Chip, Chips
from gmdesk.ui.widgets.dialog import confirm
from gmdesk.ui.widgets.entry_editor import EntryEditor
from gmdesk.ui.widgets.entry_uses import action_chips
from gmdesk.ui.widgets.keys import bind
from gmdesk.ui.widgets.linked_card import LinkedCard
from gmdesk.ui.widgets.record_list import NameCell, RecordList, plain_name, shown_entry

_MOST_NAMED = 6


class Browser(QStackedWidget):
    empty_text = "Make one by hand, or bring some in from a spreadsheet."

    def __init__(self, desk: Desk, kind: Kind, icon: str, name: NameCell = plain_name) -> None:
        super().__init__()
        self.desk, self.kind, self.campaign = desk, kind, desk.campaign
        self.catalog = catalog = desk.game.catalogs[kind]
        self._icon = icon
        self._editing = ""
        self._blank: Entry | None = None  # the entry that New made, as it was made
        self.editor: EntryEditor | None = None
        is_party, noun = kind in (Kind.CHARACTER, Kind.COMPANION), catalog.plural.lower()
        if kind in (Kind.CHARACTER, Kind.MONSTER):
            noun = f"the {noun}"
        self.list = RecordList(desk, kind, catalog.columns, name, filters=not is_party, noun=noun)
        self.card = LinkedCard(desk, catalog.singular)
        self.uses = Chips("Use it now")
        self.edit_button = button("Edit", self.edit, "pencil")
        more = menu_button("", self.menu, "ellipsis", hint="More")
        self._no_match = label(
            "Nothing matches. Try fewer words, or another filter.", "muted", wrap=True
        )
        self._footer = holding(row((self.uses, 1), self.edit_button, more))
        self.list_panel = panel((self.list, 1))
        side = panel(self._no_match, (self.card, 1), self._footer)
        self._reading = holding(row((self.list_panel, 7), (side, 5)))
        self._empty: QWidget | None = None
        self.addWidget(self._reading)
        self.setFocusProxy(self.list)
        self.list.selection_changed.connect(self.refresh)
        self.list.activated.connect(self._activated)
        self.list.table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.table.customContextMenuRequested.connect(lambda: pop_up(self, self.menu()))
        bind("Del", self.list.table, self.delete)

    @property
    def selected(self) -> Any:
        return self.campaign.records(self.kind).get(self._editing) or self.list.selected

    def makers(self) -> list[QWidget]:
        """The buttons that add entries."""
        noun = self.catalog.singular.lower()
        roll = [button(f"Roll {self.catalog.one}", self.roll, "dices")]
        return [
            button("Import…", partial(self.desk.commands.run, CommandKey.IMPORT), "download"),
            *(roll if self.catalog.random else []),
            button(f"New {noun}", self.create_new, "plus", "primary"),
        ]

    def tools(self) -> list[QWidget]:
        """The buttons over the pane."""
        return self.makers()

    def refresh(self) -> None:
        if self.list.is_behind:
            return
        entry = self.selected
        if self.editor is not None and entry is not None and entry.id == self._editing:
            self.editor.show_entry(entry)
            self.setCurrentWidget(self.editor)
            return
        self._editing = ""
        has_entries = bool(self.campaign.records(self.kind))
        page = self._reading if has_entries else self._nothing_yet()
        is_emptied = not has_entries and page is not self.currentWidget()
        self.setCurrentWidget(page)
        self.setFocusProxy(self.list if has_entries else page)
        if is_emptied and page.isAncestorOf(self.window().focusWidget()):
            page.setFocus()  # on its main button, where Qt chose the first
        self._no_match.setVisible(entry is None)
        self._footer.setVisible(entry is not None)
        rules, clock = self.campaign.rules, self.campaign.play_state.clock
        shown = entry and shown_entry(self.desk, entry)
        self.card.show_blocks(card(self.desk.game, shown, rules, clock) if shown else ())
        if entry is not None:
            self.edit_button.setText(" Edit a copy" if entry.built_in else " Edit")
            self.uses.show_chips(self.chips(entry))

    def _nothing_yet(self) -> QWidget:
        if self._empty is None:
            title = f"No {self.kind.plural} yet"
            self._empty = empty_state(self._icon, title, self.empty_text, *self.makers())
            self.addWidget(self._empty)
        return self._empty

    def chips(self, entry: Entry) -> list[Chip]:
        """The actions that use this entry, of which the first stands out, and its variations."""
        uses = [replace(each, on=not n) for n, each in enumerate(action_chips(self.desk, entry))]
        return uses + [
            Chip(each.label, partial(self.vary, each)) for each in self.catalog.variations
        ]

    def menu(self) -> MenuItems:
        entry, run = self.selected, self.desk.commands.run
        if entry is None:
            return []
        items: list[tuple[str, Callable[[], object]] | None] = [("Duplicate", self.duplicate)]
        if entry.kind in STAT_LINE_KINDS:
            items.append(("Copy as a stat line", partial(run, CommandKey.COPY_STAT_LINE)))
        items.append(("Print…", partial(run, CommandKey.PRINT_SELECTED)))
        if not (entry.built_in or entry.kind in (Kind.CHARACTER, Kind.COMPANION)):
            items.append(("Put in my library", partial(run, CommandKey.PUT_IN_LIBRARY)))
        return items + ([] if entry.built_in else [None, ("Delete", self.delete)])

    def reveal(self, entry_id: str) -> None:
        if entry_id != self._editing:
            self._editing = ""
            self.list.select(entry_id)

    # Verbs.

    def create_new(self) -> None:
        name = edits.free_name(self.campaign, self.kind, f"New {self.catalog.singular.lower()}")
        self._add(replace(self.catalog.blank(), name=name))
        self.edit()
        self._blank = self.selected

    def roll(self) -> None:
        assert self.catalog.random is not None
        entry = self.catalog.random(Random(), self.campaign.rules)
        self._add(replace(entry, name=edits.free_name(self.campaign, self.kind, entry.name)))

    def _add(self, entry: Entry) -> None:
        self.reveal(edits.add(self.campaign, entry).id)

    def duplicate(self) -> None:
        self.reveal(edits.duplicate(self.campaign, self.selected).id)

    def vary(self, variation: Variation[Any]) -> None:
        """Apply a variation to the selected entry. A built-in entry is varied as a copy."""
        varied = variation.apply(self.selected)
        if varied.built_in:
            self.reveal(edits.duplicate(self.campaign, varied).id)
        else:
            edits.update(self.campaign, varied, f"{variation.label} of {varied.name}")

    def _activated(self) -> None:
        if self.selected is not None and not self.selected.built_in:
            self.edit()

    def edit(self) -> None:
        if self.selected.built_in:
            self.duplicate()
        if self.editor is None:
            self.editor = self.new_editor()
            self.editor.done.connect(self.stop_editing)
            self.addWidget(self.editor)
        self._editing = self.selected.id
        self.editor.form.forget_errors()
        self.refresh()
        self.editor.form.start_typing()

    def new_editor(self) -> EntryEditor:
        return EntryEditor(self.desk, self.kind)

    def stop_editing(self) -> None:
        """Go back to the list. A new entry in which nothing was changed is not kept."""
        edited, self._editing = self._editing, ""
        blank, self._blank = self._blank, None
        if blank is not None and blank == self.campaign.records(self.kind).get(edited):
            edits.delete(self.campaign, blank)
            self.refresh()
            self.setFocus()
            return
        self.list.select(edited)
        self.list.setFocus()

    def delete(self) -> None:
        entry = self.selected
        if entry is None:
            return
        users = [] if entry.built_in else usage.users(self.campaign, entry)
        is_meant = not entry.built_in and notes.link_target(self.campaign, entry.name) == entry
        links = is_meant and notes.linking_to(self.campaign, entry.name)
        if not (users or links):
            self._delete(entry)
            return
        if len(users) > _MOST_NAMED:
            users = [*users[:_MOST_NAMED], f"{len(users) - _MOST_NAMED} more"]
        sentences = []
        if users:
            sentences.append(f"{entry.name} is used by {listed(users)}.")
            sentences.append("Deleting it breaks none of them.")
        if links:
            sentences.append(f"The links to {entry.name} will lead nowhere.")
        text = " ".join(sentences)
        confirm(self, "Delete", text, f"Delete {entry.name[:40]}", partial(self._delete, entry))

    def _delete(self, entry: Entry) -> None:
        edits.delete(self.campaign, entry)
        self.desk.say(
            f"Deleted {entry.name}. {self.desk.commands.hint(CommandKey.UNDO)} brings it back."
        )
