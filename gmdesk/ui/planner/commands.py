"""The planner's commands."""

from functools import partial

from gmdesk.core.records.kinds import Kind
from gmdesk.ui.base.commands import Command
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.base.names import CommandKey


def commands(desk: Desk) -> list[Command]:
    return [
        Command("new-plan", "New plan", partial(_new, desk, Kind.PLAN), "Edit", "", 30),
        Command("new-note", "New note", partial(_new, desk, Kind.NOTE), "Edit", "", 30),
        Command(
            "journal", "Write in the journal", partial(_new, desk, Kind.JOURNAL), "Table", "Ctrl+J"
        ),
        Command(CommandKey.FROM_PAPER, "Update from paper…", partial(_from_paper, desk), "Table"),
        Command("recap", "Export the journal…", partial(_recap, desk), "File"),
    ]


def _new(desk: Desk, kind: Kind) -> None:
    desk.show(kind, "")
    desk.commands.run(CommandKey.NEW)


def _from_paper(desk: Desk) -> None:
    from gmdesk.ui.planner.tally import ask_tally

    ask_tally(desk)


def _recap(desk: Desk) -> None:
    from gmdesk.ui.planner.journal_page import export_recap

    export_recap(desk)
