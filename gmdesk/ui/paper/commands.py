from gmdesk.ui.commands import Command
from gmdesk.ui.desk import Desk


def commands(desk: Desk) -> list[Command]:
    return [
        Command("print", "Print…", lambda: None, "File"),
        Command("print-selected", "Print this…", lambda: None, "File"),
    ]
