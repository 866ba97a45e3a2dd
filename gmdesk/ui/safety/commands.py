from functools import partial

from gmdesk.ui.commands import Command
from gmdesk.ui.desk import Desk
from gmdesk.ui.safety.guard import Guard


def commands(desk: Desk) -> list[Command]:
    guard = Guard(desk)
    return [
        Command("save-copy", "Save a copy elsewhere…", guard.save_copy, "File", "Ctrl+Shift+S", 80),
        Command("restore", "Restore a backup…", partial(_restore, desk), "File", "", 80),
    ]


def _restore(desk: Desk) -> None:
    from gmdesk.ui.safety.restore import restore_open_campaign

    restore_open_campaign(desk)
