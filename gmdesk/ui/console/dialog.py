"""The console over any pane but Combat."""

from gmdesk.campaign.play.attempts import Attempt
from gmdesk.core.play.actions import PresetAction
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.base.later import later
from gmdesk.ui.console.console import Console
from gmdesk.ui.look.theme import theme
from gmdesk.ui.widgets.basics import column, panel
from gmdesk.ui.widgets.dialog import Dialog

_SHORTEST = 240


class ActionDialog(Dialog):
    """It starts short and only grows, downwards, so that nothing moves from under the pointer."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.window, "", (560, 580))
        self._desk = desk
        self._tallest = self.height()
        self._growing = later(self, self._grow)  # once the console is laid out
        self.move(desk.window.geometry().center() - self.rect().center())
        self.resize(self.width(), min(self._tallest, theme().scaled(_SHORTEST)))
        self.console = Console(desk)
        self.setLayout(column(panel(self.console, margin=14), margin=8))
        self.console.committed.connect(self._report)
        self.console.changed.connect(self._close_when_done)

    def _report(self, done: Attempt) -> None:
        lines = [line.text for line in done.lines]
        self._desk.say(
            "\n".join(lines if len(lines) <= 4 else [lines[0], "…", *lines[-2:]]) or "Done"
        )

    def _close_when_done(self) -> None:
        if self.console.dialogue is None:
            self.accept()
        else:
            self.setWindowTitle(self.console.dialogue.request.action.label)
            self._growing.start()

    def _grow(self) -> None:
        if self.isVisible() and (lacking := self.console.height_lacking()) > 0:
            self.resize(self.width(), min(self._tallest, self.height() + lacking))


def run_in_dialog(desk: Desk, offer: PresetAction) -> None:
    desk.stage.require_real_party()
    dialog = ActionDialog(desk)
    selected = desk.selection()
    try:
        dialog.console.start(offer, selected.id if selected else "")
    finally:
        if dialog.console.dialogue is None:
            dialog.deleteLater()
        else:
            dialog.open()
