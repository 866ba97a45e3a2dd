"""The running fight's grid."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent

from gmdesk.campaign.maps import positions
from gmdesk.core.play.actions import ActionKey
from gmdesk.core.play.questions import Reach
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.base.pane import Pane
from gmdesk.ui.grid.editor import BoardEditor
from gmdesk.ui.widgets.basics import button


class GridPanel(BoardEditor):
    """The tracker shows it while the fight has a grid, and points it out after every change."""

    picked = Signal(str)  # a token was clicked: the tracker targets or selects that combatant

    def __init__(self, desk: Desk) -> None:
        resize = partial(desk.perform, ActionKey.GRID_SIZE)
        super().__init__(button("", resize, "scaling", "quiet", "Size the grid"))
        self._desk = desk
        self._pointed: tuple[str, Reach | None, tuple[str, ...]] = ("", None, ())
        self.canvas.picked.connect(self.picked)
        self.canvas.moved.connect(partial(positions.move_in_fight, desk.campaign))
        self.canvas.left.connect(self._hand_back)

    def point_out(self, selected: str, reach: Reach | None, targets: tuple[str, ...]) -> None:
        """Who is selected in the order, and what the action being asked about reaches."""
        self._pointed = selected, reach, targets
        if board := positions.fight_board(self._desk.stage, measured=selected):
            self.canvas.show_board(board, selected, reach, targets)

    def showEvent(self, _event: QShowEvent) -> None:
        self.point_out(*self._pointed)

    def _hand_back(self) -> None:
        pane = self.parentWidget()
        while pane is not None and not isinstance(pane, Pane):
            pane = pane.parentWidget()
        if pane is not None:
            pane.setFocus()
