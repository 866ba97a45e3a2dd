"""The shortcut sheet, where any shortcut can be changed."""

from typing import NamedTuple

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QKeySequenceEdit

from gmdesk.core.errors import UserError
from gmdesk.core.text.names import fold
from gmdesk.ui.base.commands import Command, Commands, is_bare
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.base.keyboard import spelled
from gmdesk.ui.console.keys import CONSOLE_KEYS
from gmdesk.ui.widgets.basics import button, label, row, search_field, show_if_any
from gmdesk.ui.widgets.cells import Badge, Value, Words
from gmdesk.ui.widgets.dialog import Dialog
from gmdesk.ui.widgets.secret_marks import SECRET_KEYS
from gmdesk.ui.widgets.tables import CellModel, CellTable


class _FixedKey(NamedTuple):
    keys: str
    does: str
    where: str


def _fixed_keys() -> list[_FixedKey]:
    asking = [
        _FixedKey(spelled(keys), spelled(does), "While an action asks")
        for keys, does in CONSOLE_KEYS.items()
    ]
    secret = "Mark the selected words as a secret, or unmark them"
    return [*asking, _FixedKey(spelled(SECRET_KEYS), secret, "In a text")]


class _SheetModel(CellModel):
    """The sheet's rows: the commands, and then the keys that are fixed."""

    def __init__(self, commands: Commands) -> None:
        super().__init__(["Command", "Keys", "Works"])
        self._commands = commands

    def cell(self, item: Command | _FixedKey, column: int) -> Value:
        if not isinstance(item, Command):
            return (item.does, Badge(item.keys), Words(item.where, color="muted"))[column]
        is_local = is_bare(self._commands.actions[item.key].shortcut())
        where = Words("In Combat" if is_local else "", color="muted")
        name = Words(item.label.removesuffix("…"), item.menu)
        return (name, Badge(self._commands.keys(item.key), "accent"), where)[column]


class ShortcutSheet(Dialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.window, "Shortcuts", (720, 620))
        self._commands = desk.commands
        self.search = search_field("Search commands")
        self.table = CellTable("Shortcuts", _SheetModel(desk.commands), [0, 15, 19])
        self.keys = QKeySequenceEdit()
        self.keys.setMaximumSequenceLength(1)
        self.keys.setAccessibleName("New shortcut")
        self.problem = label(role="error", wrap=True)
        change = row(
            label("New keys for the selected command"),
            (self.keys, 1),
            button("No keys", self._clear),
        )
        reset = button("Reset all", desk.commands.reset)
        self.lay_out(self.search, (self.table, 1), change, self.problem, left=(reset,))
        self.problem.hide()
        self.search.textChanged.connect(self._refill)
        self.table.activated.connect(self.keys.setFocus)
        self.keys.keySequenceChanged.connect(self._pressed)
        desk.commands.rebound.connect(self.table.viewport().update)
        self._refill()
        self.search.setFocus()

    def _refill(self) -> None:
        commands, wanted = self._commands, fold(self.search.text())
        ordered = sorted(
            commands.all.values(), key=lambda each: not is_bare(QKeySequence(each.shortcut))
        )
        rows = [
            each for each in ordered if wanted in fold(f"{each.label} {commands.keys(each.key)}")
        ]
        fixed = [each for each in _fixed_keys() if wanted in fold(f"{each.keys} {each.does}")]
        self.table.cells.show_rows([*rows, *fixed])
        self.table.go_to(0)

    def _pressed(self, keys: QKeySequence) -> None:
        if not keys.isEmpty():
            self._rebind(keys)
            self.keys.clear()
            self.table.setFocus()

    def _clear(self) -> None:
        self._rebind(QKeySequence())

    def _rebind(self, keys: QKeySequence) -> None:
        command, problem = self.table.current, ""
        try:
            if not isinstance(command, Command):
                raise UserError("Select a command; these keys are fixed.")
            self._commands.rebind(command.key, keys)
        except UserError as error:
            problem = str(error)
        show_if_any(self.problem, problem)
