from gmdesk.ui.commands import Command
from gmdesk.ui.desk import Desk


def commands(desk: Desk) -> list[Command]:
    return [
        Command("display", "Players' display", lambda: None, "View"),
        Command("grid", "Use a grid", lambda: None, "Combat"),
    ]
