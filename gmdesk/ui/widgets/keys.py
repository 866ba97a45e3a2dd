"""Keys that belong to one widget, and keys that a text field must let by."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

_HISTORY = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)


class _PassHistory(QObject):
    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        return any(event.matches(keys) for keys in _HISTORY)


def bind(keys: str, within: QWidget, run: Callable[[], object]) -> None:
    """`keys` is one shortcut, or several as "Del; Backspace"."""
    shortcut = QShortcut(within)
    shortcut.setKeys(QKeySequence.listFromString(keys))
    shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
    shortcut.activated.connect(lambda: run())


def pass_history_keys(*fields: QWidget) -> None:
    """Undo and redo stay the campaign's while these have the focus."""
    for field in fields:
        field.installEventFilter(_PassHistory(field))
