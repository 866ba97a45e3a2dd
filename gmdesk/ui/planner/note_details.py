"""What a note has besides its text: a folder and tags, a thread's tick, and a person's stats."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QStringListModel
from PySide6.QtWidgets import QCheckBox, QCompleter, QLineEdit, QWidget

from gmdesk.campaign.prep import edits, encounters, folders
from gmdesk.core import limits
from gmdesk.core.play.actions import ActionKey
from gmdesk.core.records.base import Foe, Record
from gmdesk.core.records.fields import with_values
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import EncounterLine, Note
from gmdesk.ui.planner.context import Context
from gmdesk.ui.widgets.basics import (
    STRETCH,
    MenuItems,
    button,
    column,
    holding,
    label,
    menu_button,
    row,
)
from gmdesk.ui.widgets.keys import pass_history_keys
from gmdesk.ui.widgets.monster_dialog import MonsterDialog
from gmdesk.ui.widgets.monster_stats import stats_text
from gmdesk.ui.widgets.pickers import LinkPicker
from gmdesk.ui.widgets.typing_runs import typing_step


class NoteDetails(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._campaign = context, context.campaign
        self._note = Note()
        self._is_showing = False
        self.folder = self._field("Folder", "folder", folders.read_folder)
        self.folder.setMaxLength(limits.NAME_LENGTH)
        self._folders = QStringListModel(self)
        self.folder.setCompleter(QCompleter(self._folders, self))
        self.tags = self._field("Tags, with commas", "tags", folders.read_tags)
        self.closed = QCheckBox("Closed: this thread is tied up")
        self.closed.clicked.connect(lambda closed: self._edit({"closed": closed}))
        self.stats = label(role="muted", wrap=True)
        self.stats_menu = menu_button("Stats", self._stats_menu, hint="What they fight as")
        self._fight = button("Fight", self._send, "swords", hint="Send them into combat")
        buttons = row(self.stats_menu, self._fight, STRETCH, gap=6)
        self._person = holding(column(self.stats, buttons, gap=4))
        filing = row(self.folder, self.tags, gap=6)
        self.setLayout(column(filing, self.closed, self._person, gap=6))

    def _field(self, name: str, key: str, read: Callable[[str], object]) -> QLineEdit:
        def save(typed: str) -> None:
            if self._is_showing:
                return
            self._edit({key: read(typed)}, typing_step(f"{self._note.id} {key}"))

        field = QLineEdit()
        field.setAccessibleName(name)
        field.setPlaceholderText(name)
        field.textChanged.connect(save)  # a completion changes the text without editing it
        pass_history_keys(field)
        return field

    def show_note(self, note: Note, is_new: bool) -> None:
        self._note, self._is_showing = note, True
        if is_new or folders.read_folder(self.folder.text()) != note.folder:
            self.folder.setText(note.folder)
            self._folders.setStringList(sorted(self._campaign.lookup(Kind.NOTE, folders.by_folder)))
        if is_new or folders.read_tags(self.tags.text()) != note.tags:
            self.tags.setText(", ".join(note.tags))
        self._is_showing = False
        self.closed.setVisible(note.topic == "thread")
        self.closed.setChecked(note.closed)
        self._person.setVisible(note.topic == "person" or note.stats is not None)
        self._fight.setVisible(note.stats is not None)
        monster = self._monster()
        self.stats.setText(stats_text(self._campaign, monster) if monster else "No stats yet")

    def _edit(self, values: dict[str, Any], merge: str = "") -> None:
        edits.edit(self._campaign, self._note, values, merge=merge)

    # Stats.

    def _monster(self) -> Foe | None:
        note = self._campaign.get(Note, self._note.id)
        return encounters.person_as_monster(self._campaign, note) if note and note.stats else None

    def _send(self) -> None:
        self._context.desk.perform(ActionKey.SEND_PERSON, {Kind.NOTE: self._note.id})

    def _stats_menu(self) -> MenuItems:
        yield "Take them from the bestiary…", self._pick_stats
        yield "Adjust them…" if self._note.stats else "Write them…", self._adjust
        if self._note.stats:
            yield "Remove them", partial(self._edit, {"stats": None})

    def _pick_stats(self) -> None:
        def take(monster: Record) -> None:
            self._edit({"stats": EncounterLine(monster=monster.id)})

        title = f"What {self._note.name} fights as"
        LinkPicker(self._context.desk, title, (Kind.MONSTER,), take).open()

    def _set_stats(self, monster: Foe, merge: str = "") -> None:
        line = encounters.with_monster(self._campaign, self._note.stats or EncounterLine(), monster)
        self._edit({"stats": line}, merge)

    def _adjust(self) -> None:
        def save(key: str, values: dict[str, object]) -> None:
            if monster := self._monster():
                step = typing_step(f"{self._note.id} stats {key}")
                self._set_stats(with_values(monster, values), step)

        if self._note.stats is None:
            self._set_stats(self._campaign.game.catalogs[Kind.MONSTER].blank())
        title = f"The stats of {self._note.name}"
        MonsterDialog(self._context.desk, title, self._monster, save).open()
