from gmdesk.ui.commands import Command
from gmdesk.ui.desk import Desk


def commands(desk: Desk) -> list[Command]:
    return [
        Command("from-paper", "Update from paper…", lambda: None, "Table"),
    ]
