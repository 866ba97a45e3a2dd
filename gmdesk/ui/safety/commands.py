"""The File menu's commands for copies and backups."""

from functools import partial

from gmdesk.ui.base.commands import Command
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.base.names import CommandKey
from gmdesk.ui.safety.guard import Guard
from gmdesk.ui.safety.restore import restore_open_campaign


def commands(desk: Desk) -> list[Command]:
    guard = desk.part(Guard)
    restore = partial(restore_open_campaign, desk)
    return [
        Command("save-copy", "Save a copy elsewhere…", guard.save_copy, "File", "Ctrl+Shift+S", 80),
        Command(CommandKey.RESTORE, "Restore a backup…", restore, "File", "", 80),
    ]
