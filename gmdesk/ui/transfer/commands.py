"""Import and export in the menus, and what is dropped on the window."""

from pathlib import Path

from PySide6.QtGui import QGuiApplication

from gmdesk.campaign.campaign import SUFFIX
from gmdesk.core.errors import UserError
from gmdesk.core.records.base import Entry
from gmdesk.core.records.kinds import STAT_LINE_KINDS
from gmdesk.ui.base.commands import Command
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.base.names import CommandKey
from gmdesk.ui.transfer.drops import Drops, source_in


def commands(desk: Desk) -> list[Command]:

    def bring_in(source: Path | str | None = None) -> None:
        from gmdesk.ui.transfer.importing import ImportDialog

        if isinstance(source, Path) and source.suffix.lower() == SUFFIX:
            desk.open_campaign(source)
            return
        dialog = ImportDialog(desk, desk.games)
        dialog.open()
        if source:
            dialog.take(source)

    def paste() -> None:
        bring_in(source_in(QGuiApplication.clipboard().mimeData()))

    def let_out() -> None:
        from gmdesk.ui.transfer.exporting import ExportDialog

        ExportDialog(desk).open()

    def copy_stat_line() -> None:
        from gmdesk.exchange.export import stat_line

        entry = desk.selection()
        if not isinstance(entry, Entry) or entry.kind not in STAT_LINE_KINDS:
            raise UserError("Select a character, monster, trap or poison first.")
        QGuiApplication.clipboard().setText(stat_line(desk.campaign, entry))
        desk.say(f"Copied the stat line of {entry.name}.")

    desk.closing.connect(Drops(desk.window, bring_in).stop)
    return [
        Command(CommandKey.IMPORT, "Import…", bring_in, "File", "Ctrl+Shift+I", 40),
        Command("export", "Export…", let_out, "File", "Ctrl+Shift+E", 40),
        Command(
            CommandKey.COPY_STAT_LINE, "Copy as a stat line", copy_stat_line, "Edit", "Ctrl+Shift+C"
        ),
        Command("paste-import", "Paste entries…", paste, "Edit", "Ctrl+V"),
    ]
