from PySide6.QtWidgets import QWidget

from gmdesk.ui.desk import Desk


class OddsPanel(QWidget):
    """The odds from the current turn. The tracker shows it on request, under the order."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
