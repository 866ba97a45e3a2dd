"""The console over any pane but Combat."""

from gmdesk.campaign.play.attempts import Attempt
from gmdesk.core.play.actions import PresetAction
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.console.console import Console
from gmdesk.ui.widgets.basics import column, panel
from gmdesk.ui.widgets.dialog import Dialog


class ActionDialog(Dialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.window, "", (560, 580))
        self._desk = desk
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
