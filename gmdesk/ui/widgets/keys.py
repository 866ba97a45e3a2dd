"""Keys that belong to one widget, and keys that a text field must let by."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QTabBar, QWidget

from gmdesk.ui.base.keyboard import with_mac_twins
from gmdesk.ui.widgets.typing_runs import RUNS

_HISTORY = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)
# A menu or another window takes the focus without the field being left.
_BRIEF = (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason)


def _has_selection(field: QObject) -> bool:
    if isinstance(field, QPlainTextEdit):
        return field.textCursor().hasSelection()
    line = field if isinstance(field, QLineEdit) else field.findChild(QLineEdit)
    return line is not None and line.hasSelectedText()


class _PassHistory(QObject):
    def eventFilter(self, field: QObject, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(event, QKeyEvent):
            if kind == QEvent.Type.KeyPress:
                RUNS.press(event, over_selection=_has_selection(field))
            return kind == QEvent.Type.ShortcutOverride and any(map(event.matches, _HISTORY))
        if kind == QEvent.Type.InputMethod:
            RUNS.strike("typing", over_selection=_has_selection(field))
        elif isinstance(event, QFocusEvent) and event.lostFocus() and event.reason() not in _BRIEF:
            RUNS.leave()
        return False


def bind(keys: str, within: QWidget, run: Callable[[], object]) -> None:
    """Give a widget a shortcut of its own. `keys` is one, or several as "+; Ins"."""
    shortcut = QShortcut(within)
    shortcut.setKeys(with_mac_twins(QKeySequence.listFromString(keys)))
    shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
    shortcut.activated.connect(lambda: run())


def bind_tabs(tabs: QTabBar, pane: QWidget) -> None:
    """Let keys step through a pane's tabs from anywhere in it."""

    def step(by: int) -> None:
        tabs.setCurrentIndex((tabs.currentIndex() + by) % tabs.count())
        pane.setFocus()

    bind("Ctrl+Tab; Ctrl+PgDown", pane, lambda: step(1))
    bind("Ctrl+Shift+Tab; Ctrl+PgUp", pane, lambda: step(-1))


def pass_history_keys(*fields: QWidget) -> None:
    """Keep undo and redo the campaign's while these fields have the focus."""
    for field in fields:
        field.installEventFilter(_PassHistory(field))
