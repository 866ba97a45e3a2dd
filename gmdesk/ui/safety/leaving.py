"""The question before a campaign closes with its file behind."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from gmdesk.core.errors import UserError
from gmdesk.store.file import CampaignFile
from gmdesk.ui.widgets.basics import STRETCH, button, label
from gmdesk.ui.widgets.dialog import Dialog


def ask_to_leave(
    window: QWidget, file: CampaignFile, save_copy: Callable[[], None], is_backed_up: bool
) -> bool:
    outcome = "No backup could be made either, so closing loses whatever the file lacks."
    if is_backed_up:
        outcome = "A backup has everything, and is offered when you next open the campaign."
    dialog = Dialog(window, "Not saved", (560, 220))
    problem = label("", "error", wrap=True)

    def save() -> None:
        try:
            save_copy()
        except UserError as error:
            problem.setText(str(error))
        if not file.trouble:
            dialog.accept()

    go = button("Save a copy elsewhere…", save, role="primary")
    dialog.lay_out(
        label("This campaign is not saved", "title"),
        label(f"{file.path.name} cannot be written: {file.trouble}.", wrap=True),
        label(outcome, wrap=True),
        problem,
        STRETCH,
        left=(button("Close without saving", dialog.accept),),
        go=go,
    )
    go.setFocus()
    return bool(dialog.exec())
