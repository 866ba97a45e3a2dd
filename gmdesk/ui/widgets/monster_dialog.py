"""The monster editor in a dialog: for an encounter's line, a person's stats, or a new entry."""

from collections.abc import Callable

from gmdesk.core.records.base import Foe
from gmdesk.core.records.kinds import Kind
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.widgets.basics import column
from gmdesk.ui.widgets.dialog import Dialog
from gmdesk.ui.widgets.entry_editor import EntryEditor

Save = Callable[[str, dict[str, object]], object]  # the key that was edited, and the new values


class _Editor(EntryEditor):
    def __init__(self, desk: Desk, save: Save) -> None:
        super().__init__(desk, Kind.MONSTER)
        self._saver = save

    def _name_objection(self, name: str) -> str:
        return ""  # links lead to the bestiary's entry, which keeps its name

    def _save(self, key: str, value: object) -> None:
        self._saver(key, self.form.page.values_for(key, value))


class MonsterDialog(Dialog):
    """Edits a monster. Without `save`, it edits the bestiary's entry."""

    def __init__(
        self, desk: Desk, title: str, monster: Callable[[], Foe | None], save: Save | None = None
    ) -> None:
        super().__init__(desk.window, title, (1040, 620))
        self._monster = monster
        self.editor = EntryEditor(desk, Kind.MONSTER) if save is None else _Editor(desk, save)
        self.editor.done.connect(self.accept)
        self.setLayout(column(self.editor, margin=12))
        desk.changed.connect(self._refresh)
        self._refresh()
        self.editor.form.start_typing()

    def _refresh(self) -> None:
        monster = self._monster()
        if monster is None:
            self.reject()
        else:
            self.editor.show_entry(monster)
