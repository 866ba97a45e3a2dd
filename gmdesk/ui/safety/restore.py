"""The Restore screen: a campaign's backups, and what each one holds."""

from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from gmdesk.campaign.backups import contents, latest_good
from gmdesk.campaign.campaign import Campaign
from gmdesk.core.blocks import Block, Text, Title
from gmdesk.core.errors import UserError
from gmdesk.core.folders import campaigns_folder
from gmdesk.core.game import Game
from gmdesk.store import backups
from gmdesk.store.backups import Backup
from gmdesk.store.places import unused_path
from gmdesk.ui.desk import Desk
from gmdesk.ui.widgets.basics import button, label, row
from gmdesk.ui.widgets.card_view import CardView
from gmdesk.ui.widgets.dialog import Dialog
from gmdesk.ui.widgets.tables import CellModel, CellTable


def restore_open_campaign(desk: Desk) -> None:
    campaign, games = desk.campaign, {desk.game.key: desk.game}
    path = campaign.path

    def restore(backup: Backup) -> None:
        backups.restore_over(campaign.file, backup)
        desk.switch_to(Campaign.open(path, games))
        desk.say(f"Restored. What you had is kept as {campaign.path.name}.")

    if not backups.backups_of(path):
        raise UserError("This campaign has no backup yet; the first is made just after it opens.")
    note = "Restoring keeps the campaign as it is now too, in a file beside this one."
    RestoreDialog(desk.window, path, games, restore, label(note, "muted", True), campaign).open()


def offer_backup(
    window: QWidget,
    path: Path,
    games: Mapping[str, Game],
    problem: str,
    then: Callable[[Campaign], None],
) -> Dialog:
    """For a file that would not open."""
    has_folder = path.parent.is_dir()
    target = path if has_folder else unused_path(campaigns_folder() / path.name, "restored")

    def restore(backup: Backup) -> None:
        if not has_folder:
            target.parent.mkdir(parents=True, exist_ok=True)
        backups.restore(target, backup)
        then(Campaign.open(target, games))

    outcome = "That file is kept beside it." if path.exists() else f"It will be {target}."
    note = label(f"{problem} You can restore a backup. {outcome}", "warning", wrap=True)
    return RestoreDialog(window, path, games, restore, note)


class _Backups(CellModel):
    def cell(self, item: Backup, column: int) -> str:
        return f"{item.taken:%H:%M:%S}" if column else f"{item.taken:%a %d %b %Y}"


class RestoreDialog(Dialog):
    def __init__(
        self,
        window: QWidget,
        path: Path,
        games: Mapping[str, Game],
        restore: Callable[[Backup], None],
        note: QWidget,
        present: Campaign | None = None,
    ) -> None:
        super().__init__(window, "Restore a backup", (760, 460))
        self._games, self._restore, self._present = games, restore, present
        self.table = CellTable("Backups", _Backups(["Day", "Time"]), (0, 9))
        self.card = CardView("What it holds")
        self._problem = label("", "error", wrap=True)
        self._problem.hide()
        self._go = button("Restore", self._finish, role="primary")
        folder = QUrl.fromLocalFile(backups.backup_folder(path))
        self.lay_out(
            note,
            (row((self.table, 2), (self.card, 3), gap=16), 1),
            self._problem,
            left=(button("Show the folder", lambda: QDesktopServices.openUrl(folder)),),
            go=self._go,
        )
        found, good = backups.backups_of(path), latest_good(path, games)
        self.table.cells.show_rows(found)
        self.table.selectionModel().currentRowChanged.connect(self._describe)
        self.table.go_to(found.index(good) if good in found else 0)
        self.table.setFocus()

    def _describe(self) -> None:
        backup: Backup = self.table.current
        shown: list[Block]
        try:
            with Campaign.open(backup.path, self._games, read_only=True) as held:
                title = Title(held.settings.name, f"{backup.taken:%A %d %B %Y, %H:%M}")
                facts = contents(held, self._present).items()
                shown = [title, *(Text(text, lead=heading) for heading, text in facts)]
        except UserError as error:
            shown = [Title("This backup cannot be used"), Text(str(error))]
            self._go.setEnabled(False)
        else:
            self._go.setEnabled(True)
        self.card.show_blocks(shown)

    def _finish(self) -> None:
        try:
            self._restore(self.table.current)
        except UserError as error:
            self._problem.setText(str(error))
            self._problem.show()
        else:
            self.accept()
