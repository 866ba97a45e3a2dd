from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gmdesk.core.questions import Reach
from gmdesk.ui.desk import Desk


class GridPanel(QWidget):
    """The running fight's grid. The tracker shows it while the fight has one."""

    picked = Signal(str)  # a token was clicked: the tracker targets or selects that combatant

    def __init__(self, desk: Desk) -> None:
        super().__init__()

    def point_out(self, selected: str, reach: Reach | None, targets: tuple[str, ...]) -> None:
        """Who is selected in the order, and what the action being asked about reaches."""
