"""The banner for a roll or a ruling that is owed. It waits, and interrupts nothing."""

from functools import partial

from PySide6.QtWidgets import QFrame, QLabel

from gmdesk.campaign.play import attempts
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.base.names import CommandKey
from gmdesk.ui.look.icons import picture
from gmdesk.ui.widgets.basics import OneLine, button, literal, row
from gmdesk.ui.widgets.spoken import announce


def settle(desk: Desk, way: int) -> None:
    """Take the first or the second way out of whatever has been owed longest."""
    for offers in attempts.due(desk.stage)[:1]:
        for offer in offers[way : way + 1]:
            desk.action_wanted.emit(offer)


class DueBanner(QFrame):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.setProperty("role", "banner")
        mark = QLabel()
        mark.setPixmap(picture("triangle-alert", 18, "#c08a1e"))
        self.text = OneLine(role="strong")
        self.ways = {
            key: button("", partial(settle, desk, way), role="" if way else "primary")
            for way, key in enumerate((CommandKey.SETTLE_DUE, CommandKey.WAIVE_DUE))
        }
        layout = row(mark, (self.text, 1), *self.ways.values())
        layout.setContentsMargins(12, 5, 6, 5)
        self.setLayout(layout)
        self.hide()
        desk.changed.connect(self.refresh)

    def refresh(self) -> None:
        owed = attempts.due(self._desk.stage)
        if owed:
            more = f"  (and {len(owed) - 1} more)" if len(owed) > 1 else ""
            if self.isHidden() or self.text.text() != owed[0][0].detail + more:
                self.text.setText(owed[0][0].detail + more)
                announce(self.window(), self.text.text())
            for way, (key, each) in enumerate(self.ways.items()):
                each.setVisible(way < len(owed[0]))
                if way < len(owed[0]):
                    each.setText(literal(f"{owed[0][way].label}  {self._desk.commands.keys(key)}"))
                    each.setAccessibleName(owed[0][way].label)
        self.setVisible(bool(owed))
