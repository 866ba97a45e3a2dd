"""What the workspace expects of a pane."""

from collections.abc import Iterable

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from gmdesk.campaign.campaign import Notice
from gmdesk.core.records.base import Record
from gmdesk.core.records.kinds import Kind
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.base.requests import PaneRequest


class Pane(QWidget):
    """One page of the window. It is refreshed when a kind that it watches changes."""

    heading_changed = Signal(str, str)  # a title in place of the pane's name, and a line beside it
    room_wanted = Signal()
    wants_room = False  # the sidebar shrinks to its icons while the pane shows
    watches: tuple[Kind, ...] = ()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.campaign = desk.campaign
        self.tools = QWidget()  # give it a layout of buttons; it stands in the window's header
        self._stale = True
        desk.changed.connect(self._follow)

    def refresh(self) -> None:
        """Show the campaign as it now is."""

    def reveal(self, kind: Kind, record_id: str) -> None:
        """Select a record of a kind that this pane is registered for."""

    def serve(self, request: PaneRequest) -> None:
        """Carry out a request that names this pane."""
        raise NotImplementedError(request)

    def search_field(self) -> QLineEdit | None:
        """The search field that is showing, if there is one."""
        fields: Iterable[QLineEdit] = self.findChildren(QLineEdit, "search")
        return next((each for each in fields if each.isVisible()), None)

    def create_new(self) -> None:
        """Make a new record of the kind that the pane is showing."""

    def roll_new(self) -> None:
        """Make a random record of the kind that the pane is showing."""

    def encounter_at_hand(self) -> str:
        """The id of the encounter that the GM would mean to start, if that is plain."""
        return ""

    def selected(self) -> Record | None:
        return None

    def ask_for_room(self, is_wanted: bool) -> None:
        self.wants_room = is_wanted
        self.room_wanted.emit()

    def showEvent(self, _event: QShowEvent) -> None:
        self.catch_up()

    def catch_up(self) -> None:
        """Refresh the pane if the campaign changed while it was hidden."""
        if self._stale:
            self._stale = False
            self.refresh()

    def _follow(self, notice: Notice) -> None:
        if notice.touches(Kind.SETTINGS, *self.watches):
            self._stale = not self.isVisible()
            if not self._stale:
                self.refresh()
