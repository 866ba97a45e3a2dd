from gmdesk.ui.commands import Command
from gmdesk.ui.desk import Desk


def commands(desk: Desk) -> list[Command]:
    return []
