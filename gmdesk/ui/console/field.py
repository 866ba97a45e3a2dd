"""The one field that every answer is typed in. It sorts keys into text, commands and options."""

from collections.abc import Callable

from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit

from gmdesk.ui.base.events import errors_shown
from gmdesk.ui.widgets.keys import pass_history_keys

Handler = Callable[[], object]


class PromptField(QLineEdit):
    def __init__(
        self,
        handler_for: Callable[[QKeyEvent], Handler | None],
        is_text: Callable[[QKeyEvent], bool],
    ) -> None:
        """A key that has no handler and is not text is left to the window's shortcuts."""
        super().__init__()
        self._handler_for, self._is_text = handler_for, is_text
        self.setProperty("role", "prompt")
        self.setAccessibleName("Answer")
        pass_history_keys(self)

    def event(self, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return super().event(event)
        if self._handler_for(event) is not None:
            event.accept()
            return True
        if not self._is_text(event):
            event.ignore()
            return False
        return super().event(event)

    @errors_shown()
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (handler := self._handler_for(event)) is not None:
            handler()
        elif self._is_text(event):
            super().keyPressEvent(event)
