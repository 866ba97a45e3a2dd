"""The canvas with its buttons, over a line that says what is pointed at and what is in reach."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from gmdesk.core.records.squares import distance, square_name
from gmdesk.ui.grid.canvas import BoardCanvas
from gmdesk.ui.grid.view import ZOOM_STEP
from gmdesk.ui.widgets.basics import STRETCH, OneLine, button, column, restyle, row


class BoardEditor(QWidget):
    keys_hint = "Arrows move, Q and E turn, [ and ] size"

    def __init__(self, canvas: BoardCanvas, *more_buttons: QPushButton) -> None:
        super().__init__()
        self.canvas = canvas
        self.status = OneLine(role="muted")
        self.status.setAccessibleName("What it reaches")
        self.pointed = OneLine(role="muted")
        self.pointed.setAccessibleName("What is pointed at")
        tools = [
            button("", partial(canvas.zoom, ZOOM_STEP), "zoom-in", "quiet", "Zoom in (+)"),
            button("", partial(canvas.zoom, 1 / ZOOM_STEP), "zoom-out", "quiet", "Zoom out (-)"),
            button("", canvas.fit, "maximize", "quiet", "Show all of it (0)"),
            *more_buttons,
        ]
        for each in tools:
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        beside = row((canvas, 1), column(*tools, STRETCH, gap=0), gap=2)
        foot = row((self.status, 3), (self.pointed, 1))
        foot.setContentsMargins(4, 0, 4, 0)
        self.setLayout(column((beside, 1), foot, gap=2))
        self.pointed.setAlignment(Qt.AlignmentFlag.AlignRight)
        for each_line in (self.status, self.pointed):  # so that new words lay nothing out again
            each_line.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFocusProxy(canvas)
        canvas.overlay_changed.connect(self._tell)

    def _tell(self) -> None:
        canvas, overlay = self.canvas, self.canvas.overlay
        is_moving = canvas.hasFocus() and canvas.hand is canvas.tokens and canvas.board.tokens
        hint = self.keys_hint if is_moving and not overlay.is_warning else ""
        is_idle = canvas.hand is canvas.tokens and not (hint or overlay.is_warning or canvas.reach)
        if canvas.board.fog and is_idle:
            hint = "Drag a token to walk, and click a door to open it"
        if canvas.is_aiming:
            hint = "Arrows aim, and Enter throws" if canvas.hasFocus() else "Click a square to aim"
        self.status.setText(". ".join(filter(None, [overlay.text, hint])))
        restyle(self.status, "role", "warning" if overlay.is_warning else "muted")
        self.pointed.setText(self._what_is_pointed_at())

    def _what_is_pointed_at(self) -> str:
        board, square = self.canvas.board, self.canvas.pointed
        if square is None:
            return ""
        names = [each.name for each in board.tokens if not distance(each.square, square)]
        names += [each.name for each in board.pins if each.pin.place == square.place]
        return " \N{MIDDLE DOT} ".join([*names, square_name(square.place)])


def turning_buttons(canvas: BoardCanvas) -> list[QPushButton]:
    return [
        button("", partial(canvas.tokens.turn, -1), "rotate-ccw", "quiet", "Turn left (Q)"),
        button("", partial(canvas.tokens.turn, 1), "rotate-cw", "quiet", "Turn right (E)"),
    ]
