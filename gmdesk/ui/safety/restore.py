"""The Restore screen: a campaign's backups, and what each one holds."""

import os
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.safety.backups import contents, image_to_restore, latest_good, remark_on
from gmdesk.core.blocks import Block, Text, Title
from gmdesk.core.errors import UserError
from gmdesk.core.game import AnyGame
from gmdesk.store import backups, restoring
from gmdesk.store.backups import Backup
from gmdesk.store.folders import campaigns_folder
from gmdesk.store.places import unused_path
from gmdesk.store.whole_files import make_folder, mode_of
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.widgets.basics import button, label, row
from gmdesk.ui.widgets.card_view import CardView
from gmdesk.ui.widgets.dialog import Dialog
from gmdesk.ui.widgets.tables import CellModel, CellTable


def restore_in_place(desk: Desk, backup: Backup) -> None:
    """Replace the open campaign with a backup, and keep it beside that."""
    campaign, games = desk.campaign, {desk.game.key: desk.game}
    path = campaign.path
    restoring.restore_over(campaign.file, image_to_restore(backup, games, campaign.file.identity))
    backups.make_routine(backup)
    desk.switch_to(Campaign.open(path, games))
    desk.say(f"Restored. What you had is kept as {campaign.path.name}.")


def restore_open_campaign(desk: Desk) -> None:
    campaign, games = desk.campaign, {desk.game.key: desk.game}
    found = backups.backups_of(campaign.path, campaign.file.identity)
    if not found:
        raise UserError("This campaign has no backup yet; the first is made just after it opens.")
    text = "Nothing is lost by restoring: the campaign as it is now is kept in a file of its own."
    note, restore = label(text, "muted", wrap=True), partial(restore_in_place, desk)
    RestoreDialog(desk.window, campaign.path, found, games, restore, note, campaign).open()


def offer_backup(
    window: QWidget,
    path: Path,
    found: Sequence[Backup],
    games: Mapping[str, AnyGame],
    problem: str,
    then: Callable[[Campaign], None],
) -> Dialog:
    """The Restore screen for a file that would not open."""
    has_folder = os.path.isdir(path.parent)
    target = path if has_folder else unused_path(campaigns_folder() / path.name, "restored")

    def restore(backup: Backup) -> None:
        identity = backup.identity or max(each.identity for each in found)
        make_folder(target.parent)
        restoring.restore(target, image_to_restore(backup, games, identity), mode_of(backup.path))
        backups.make_routine(backup)
        then(Campaign.open(target, games))

    outcome = "That file is kept beside it." if os.path.exists(path) else f"It will be {target}."
    note = label(f"{problem} You can restore a backup. {outcome}", "warning", wrap=True)
    return RestoreDialog(window, path, found, games, restore, note)


class _Backups(CellModel):
    def __init__(self, campaign_path: Path) -> None:
        super().__init__(["Day", "Time", "Remark"])
        self._campaign_path = campaign_path

    def cell(self, item: Backup, column: int) -> str:
        if column == 2:
            return remark_on(item, self._campaign_path)
        return f"{item.taken:%H:%M:%S}" if column else f"{item.taken:%a %d %b %Y}"


class RestoreDialog(Dialog):
    def __init__(
        self,
        window: QWidget,
        path: Path,
        found: Sequence[Backup],
        games: Mapping[str, AnyGame],
        restore: Callable[[Backup], None],
        note: QWidget,
        present: Campaign | None = None,
    ) -> None:
        super().__init__(window, "Restore a backup", (900, 460))
        self._games, self._restore, self._present = games, restore, present
        self.table = CellTable("Backups", _Backups(path), (15, 9, 0))
        self.card = CardView("What it holds")
        self._problem = label("", "error", wrap=True)
        self._problem.hide()
        self._go = button("Restore", self._finish, role="primary")
        folder = QUrl.fromLocalFile(found[0].path.parent)
        self.lay_out(
            note,
            (row((self.table, 1), (self.card, 1), gap=16), 1),
            self._problem,
            left=(button("Show the folder", lambda: QDesktopServices.openUrl(folder)),),
            go=self._go,
        )
        good = latest_good(path, found, games)
        self.table.cells.show_rows(list(found))
        self.table.selectionModel().currentRowChanged.connect(self._describe)
        self.table.go_to(found.index(good) if good else 0)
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
