"""The log of the running fight, of a past one, or of the time between them."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QSizePolicy, QWidget

from gmdesk.campaign.campaign import Notice
from gmdesk.core.game import CampaignView
from gmdesk.core.records.fights import FightRecord, LogLine, log_prefix
from gmdesk.core.records.kinds import Kind
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.widgets.basics import STRETCH, column, holding, label, row
from gmdesk.ui.widgets.cells import Value, Words
from gmdesk.ui.widgets.tables import CellModel, CellTable

_LISTED_FIGHTS = 50


class LogModel(CellModel):
    def __init__(self, campaign: CampaignView) -> None:
        super().__init__(["", ""])
        self._campaign = campaign

    def cell(self, item: LogLine, column: int) -> Value:
        if column:
            return Words(item.text, keeps_end=True)
        when = self._campaign.time_text(item.clock)
        return Words("", f"R{item.round}" if item.round else when[-5:], hint=when)


class LogPanel(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._fight_id = ""
        self.model = LogModel(desk.campaign)
        self.table = CellTable("Log", self.model, [5.4, 0], row_height=21, ruled=False)
        self.table.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.table.setSelectionMode(CellTable.SelectionMode.NoSelection)
        self.table.setVerticalScrollMode(CellTable.ScrollMode.ScrollPerItem)
        self.table.verticalScrollBar().rangeChanged.connect(self._to_end)
        self.which = QComboBox()
        self.which.setAccessibleName("Which log")
        self.which.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.which.setMinimumContentsLength(26)
        self.which.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.which.activated.connect(lambda index: self.read(self.which.itemData(index)))
        self.heading = holding(row(label("Log", "heading"), STRETCH, self.which))
        self.table.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setLayout(column(self.heading, (self.table, 1), gap=2))
        desk.changed.connect(self._follow)
        self.read(desk.campaign.play_state.fight)

    def read(self, fight_id: str) -> None:
        campaign = self._desk.campaign
        self._fight_id = fight_id
        fights = campaign.all(FightRecord)
        listed = [each for each in fights[:-_LISTED_FIGHTS] if each.id == fight_id] + fights[
            -_LISTED_FIGHTS:
        ]
        self.which.clear()
        for fight in reversed(listed):
            self.which.addItem(f"{fight.name[:40]}, {campaign.time_text(fight.started)}", fight.id)
        self.which.addItem("Between fights", "")
        self.which.setCurrentIndex(self.which.findData(fight_id))
        self.model.show_rows(campaign.log(fight_id))
        self.table.scrollToBottom()

    def _to_end(self, _least: int, most: int) -> None:
        self.table.verticalScrollBar().setValue(most)

    def _follow(self, notice: Notice) -> None:
        """Choose the log to show.

        A fight that has just ended stays in view until something else happens.
        """
        lines, running = notice.of_kind(Kind.LOG), self._desk.campaign.play_state.fight
        mine = [
            change for change in lines if change.record.id.startswith(log_prefix(self._fight_id))
        ]
        switched = any(
            getattr(c.before, "fight", "") != running for c in notice.of_kind(Kind.PLAY_STATE)
        )
        if (
            running != self._fight_id
            and (len(mine) < len(lines) or (switched and (running or not mine)))
        ) or any(change.after is None for change in notice.of_kind(Kind.FIGHT)):
            self.read(running)
        else:
            self.model.drop_last(sum(change.after is None for change in mine))
            self.model.extend([c.after for c in mine if isinstance(c.after, LogLine)])
