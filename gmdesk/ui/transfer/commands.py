from gmdesk.ui.commands import Command
from gmdesk.ui.desk import Desk


def commands(desk: Desk) -> list[Command]:
    return [
        Command("import", "Import…", lambda: None, "File"),
        Command("copy-stat-line", "Copy as a stat line", lambda: None, "Edit"),
    ]
