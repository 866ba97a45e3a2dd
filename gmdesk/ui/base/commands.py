"""The one list of commands. Menus, shortcuts, the palette and the key sheet come from it."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from itertools import groupby

from msgspec import Struct
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenuBar

from gmdesk.core.errors import UserError
from gmdesk.ui.base import prefs
from gmdesk.ui.base.keyboard import with_mac_twins

MENUS = ("File", "Edit", "View", "Campaign", "Party", "Fight", "Help")
_MNEMONICS = {"Fight": "F&ight"}
_WITHIN = " > "


class Command(Struct, frozen=True):
    key: str
    label: str
    run: Callable[[], object]
    menu: str  # one of MENUS, or a submenu of one: "Edit > New"
    shortcut: str = ""
    group: int = 50  # its place in the menu; a line parts one group from the next
    also: str = ""  # another usual shortcut, which goes if the first is changed

    @property
    def top_menu(self) -> str:
        return self.menu.partition(_WITHIN)[0]


def is_bare(keys: QKeySequence) -> bool:
    """Whether the keys would otherwise type or move, and so work only in the Combat pane."""
    text = keys.toString()
    is_function_key = text.rpartition("+")[2][1:].isdigit()
    return bool(text) and not (text.startswith(("Ctrl+", "Meta+")) or is_function_key)


class Commands(QObject):
    rebound = Signal()

    def __init__(self, commands: Iterable[Command], parent: QObject) -> None:
        super().__init__(parent)
        ordered = sorted(commands, key=lambda each: (MENUS.index(each.top_menu), each.group))
        self.all = {command.key: command for command in ordered}
        assert len(self.all) == len(ordered), "two commands share a key"
        self.actions = {key: self._action(command) for key, command in self.all.items()}
        rebound = prefs.recall("shortcuts", [])
        self._own: dict[str, str] = dict(each.split(" ", 1) for each in rebound)
        self._bind()

    def run(self, key: StrEnum) -> None:
        self.all[key].run()

    def keys(self, key: str) -> str:
        """A command's shortcut, as this platform writes it."""
        return self.actions[key].shortcut().toString(QKeySequence.SequenceFormat.NativeText)

    def hint(self, key: str) -> str:
        """A command's label with its shortcut, for a tooltip or a message."""
        label, keys = self.all[key].label.removesuffix("…"), self.keys(key)
        return f"{label} ({keys})" if keys else label

    def rebind(self, key: str, keys: QKeySequence) -> None:
        for other, action in self.actions.items():
            if other != key and not keys.isEmpty() and action.shortcut() == keys:
                raise UserError(f"{self.keys(other)} already does “{self.all[other].label}”.")
        self._remember(self._own | {key: keys.toString()})

    def reset(self) -> None:
        self._remember({})

    def fill(self, bar: QMenuBar) -> None:
        for title, commands in groupby(self.all.values(), lambda each: each.top_menu):
            menu = bar.addMenu(_MNEMONICS.get(title, f"&{title}"))
            self.destroyed.connect(menu.deleteLater)
            places = {title: menu}
            for _, group in groupby(commands, lambda each: each.group):
                menu.addSeparator()
                for command in group:
                    if command.menu not in places:
                        places[command.menu] = menu.addMenu(command.menu.partition(_WITHIN)[2])
                    places[command.menu].addAction(self.actions[command.key])

    def _action(self, command: Command) -> QAction:
        action = QAction(command.label.replace("&", "&&"), self)
        action.triggered.connect(lambda: command.run())
        return action

    def _remember(self, own: dict[str, str]) -> None:
        self._own = own
        prefs.remember("shortcuts", [f"{key} {keys}" for key, keys in own.items()] or None)
        self._bind()
        self.rebound.emit()

    def _bind(self) -> None:
        """Give each action its keys. One that the GM has chosen is taken from its usual command."""
        taken = {keys for key, keys in self._own.items() if key in self.all}
        for key, command in self.all.items():
            usual = "" if command.shortcut in taken else command.shortcut
            keys = QKeySequence(self._own.get(key, usual))
            context = Qt.ShortcutContext
            has_both = command.also and key not in self._own and command.also not in taken
            shortcuts = [keys, QKeySequence(command.also)] if has_both else [keys]
            self.actions[key].setShortcuts(with_mac_twins(shortcuts))
            self.actions[key].setShortcutContext(
                context.WidgetWithChildrenShortcut if is_bare(keys) else context.WindowShortcut
            )
