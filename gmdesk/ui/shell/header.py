"""The strip above every pane: its title and tools, the display, the clock, undo and redo."""

from enum import StrEnum
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from gmdesk.core.play.actions import ActionKey
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.base.names import CommandKey
from gmdesk.ui.look.icons import fading_icon
from gmdesk.ui.look.theme import theme
from gmdesk.ui.widgets.basics import OneLine, button, literal, restyle, row, tip

_DISPLAY_WIDTH = 130  # of its words


class PaneHeader(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.title = OneLine(role="title")
        self.subtitle = OneLine(role="muted")
        # It has only the room that the title leaves.
        self.subtitle.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.display = self._button(CommandKey.DISPLAY, "monitor")
        self.display.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.display.setMinimumWidth(self.display.sizeHint().height())  # its words can give way
        self.clock = self._button(ActionKey.PASS_TIME, "clock")
        self.undo = self._button(CommandKey.UNDO, "undo-2")
        self.redo = self._button(CommandKey.REDO, "redo-2")
        self._tools = row()
        palette = self._button(CommandKey.PALETTE, "search")
        common = row(self.display, self.clock, palette, self.undo, self.redo, gap=0)
        self.setLayout(row(self.title, (self.subtitle, 1), common, self._tools, gap=10))
        desk.changed.connect(self._refresh)
        desk.displayed.connect(self._show_displayed)
        self._refresh()

    def paintEvent(self, _event: QPaintEvent) -> None:
        self._desk.note_painted()

    def _button(self, key: StrEnum, icon: str) -> QPushButton:
        commands = self._desk.commands
        made = button("", partial(commands.run, key), role="quiet", hint=commands.hint(key))
        made.setIcon(fading_icon(icon))
        made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        return made

    def show_heading(self, title: str, subtitle: str) -> None:
        self.title.setText(title)
        self.subtitle.setText(subtitle)

    def show_tools(self, tools: QWidget) -> None:
        if self._tools.indexOf(tools) < 0:
            self._tools.addWidget(tools)
        for index in range(self._tools.count()):
            each = self._tools.itemAt(index).widget()
            each.setVisible(each is tools)

    def _show_displayed(self, words: str) -> None:
        """Say on its button what the players' display is showing."""
        most = theme().scaled(_DISPLAY_WIDTH)
        short = self.fontMetrics().elidedText(words, Qt.TextElideMode.ElideRight, most)
        self.display.setText(literal(f" {short}") if words else "")
        self.display.setAccessibleDescription(words)
        restyle(self.display, "role", "strong" if words else "quiet")

    def _refresh(self) -> None:
        campaign, actions = self._desk.campaign, self._desk.commands.actions
        self.clock.setText(" " + literal(campaign.time_text(self._desk.stage.fight.clock)))
        steps = (
            (CommandKey.UNDO, self.undo, campaign.undo_label),
            (CommandKey.REDO, self.redo, campaign.redo_label),
        )
        for key, its_button, label in steps:
            its_button.setEnabled(bool(label))
            its_button.setToolTip(tip(f"{self._desk.commands.hint(key)}: {label}" if label else ""))
            actions[key].setEnabled(bool(label))
