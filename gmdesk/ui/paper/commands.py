"""The ways into the Print dialog."""

from gmdesk.core.records.base import Hero, Record
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import SceneList
from gmdesk.ui.base.commands import Command
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.base.names import CommandKey


def commands(desk: Desk) -> list[Command]:
    def show(record: Record | None, job: str = "sheets") -> None:
        from gmdesk.ui.paper.dialog import PrintDialog

        PrintDialog(desk, job, record).open()

    def usual() -> None:
        """What is selected, except that one character stands for the whole party."""
        selected = desk.selection()
        job = "sheets" if desk.campaign.records(Kind.CHARACTER) else "blank"
        show(None if isinstance(selected, Hero) else selected, job)

    def pack() -> None:
        selected = desk.selection()
        show(selected if isinstance(selected, SceneList) else None, "pack")

    return [
        Command(CommandKey.PRINT, "Print…", usual, "File", "Ctrl+P", 60),
        Command(
            CommandKey.PRINT_SELECTED, "Print this…", lambda: show(desk.selection()), "File", "", 60
        ),
        Command(CommandKey.PRINT_PACK, "Print the session pack…", pack, "File", "Ctrl+Shift+P", 60),
        Command(
            "print-screen", "Print the GM screen…", lambda: show(None, "screen"), "File", "", 60
        ),
    ]
