"""The canvas with its buttons, over a line that says what a move or an attack reaches."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QWidget

from gmdesk.ui.grid.canvas import ZOOM_STEP, BoardCanvas
from gmdesk.ui.widgets.basics import STRETCH, OneLine, button, column, restyle, row

_KEYS = "Arrows move, Q and E turn"


class BoardEditor(QWidget):
    def __init__(self, *more_buttons: QPushButton) -> None:
        super().__init__()
        self.canvas = canvas = BoardCanvas()
        self.status = OneLine(role="muted")
        self.status.setAccessibleName("What it reaches")
        tools = [
            button("", partial(canvas.turn, -1), "rotate-ccw", "quiet", "Turn left (Q)"),
            button("", partial(canvas.turn, 1), "rotate-cw", "quiet", "Turn right (E)"),
            button("", partial(canvas.zoom, ZOOM_STEP), "zoom-in", "quiet", "Zoom in (+)"),
            button("", partial(canvas.zoom, 1 / ZOOM_STEP), "zoom-out", "quiet", "Zoom out (-)"),
            button("", canvas.fit, "maximize", "quiet", "Show the whole grid (0)"),
            *more_buttons,
        ]
        for each in tools:
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        beside = row((canvas, 1), column(*tools, STRETCH, gap=0), gap=4)
        self.setLayout(column((beside, 1), self.status, gap=3))
        self.setFocusProxy(canvas)
        canvas.surveyed.connect(self._tell)

    def _tell(self) -> None:
        overlay = self.canvas.overlay
        hint = _KEYS if self.canvas.hasFocus() and not overlay.is_warning else ""
        self.status.setText(". ".join(filter(None, [overlay.text, hint])))
        restyle(self.status, "role", "warning" if overlay.is_warning else "muted")
