"""The frame that every dialog shares."""

from collections.abc import Callable
from typing import Self

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QPushButton, QWidget

from gmdesk.ui.look.theme import theme
from gmdesk.ui.widgets.basics import STRETCH, Item, button, column, label, panel, row
from gmdesk.ui.widgets.tab_order import step_focus


class Dialog(QDialog):
    """A dialog that deletes itself when it closes. Show it with `open()`."""

    def __init__(self, parent: QWidget, title: str, size: tuple[int, int]) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        room = self.screen().availableSize() * 0.94
        width, height = map(theme().scaled, size)
        self.resize(min(width, room.width()), min(height, room.height()))

    def focusNextPrevChild(self, forward: bool) -> bool:
        return step_focus(self, forward)

    def lay_out(
        self, *body: Item, left: tuple[Item, ...] = (), go: QPushButton | None = None
    ) -> Self:
        """The body on a panel, over Close, or over Cancel and the button that `go` gives."""
        self.closer = button("Cancel" if go else "Close", self.reject)
        if go is not None:
            go.setDefault(True)
        buttons = row(*left, STRETCH, self.closer, *([go] if go else []))
        self.setLayout(column((panel(*body, margin=12), 1), buttons, gap=10, margin=12))
        return self


def confirm(parent: QWidget, title: str, text: str, verb: str, then: Callable[[], object]) -> None:
    """Ask before doing something. Enter alone cancels."""
    dialog = Dialog(parent, title, (440, 140))
    dialog.accepted.connect(then)
    go = button(verb, dialog.accept, role="primary")
    dialog.lay_out(label(text, wrap=True), go=go).open()
    dialog.closer.setFocus()
